package io.teradatamodels.local.translate;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.function.Functions;
import io.teradatamodels.sql.function.Implementation;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Text;
import io.teradatamodels.sql.value.Conversion;
import io.teradatamodels.sql.value.Numbers;
import io.teradatamodels.sql.value.Operation;
import io.teradatamodels.sql.value.Values;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Translates values and conditions. DuckDB computes those for which it gives Teradata's result, and calls Java for the
 * rest. No operand is written twice, so the translation grows as the original does.
 */
final class ScalarTranslator {
    private static final Set<String> SESSION_VALUES = Set.of("NOW", "USER", "SESSION", "GETQUERYBAND");
    private static final Set<String> CONNECTIVES = Set.of("AND", "OR");
    private static final Set<String> PREDICATES =
            Set.of("NOT", "IS NULL", "=", "<>", "<", "<=", ">", ">=", "IN", "LIKE");

    private final Surroundings surroundings;
    private final Translator plans;

    ScalarTranslator(Surroundings surroundings, Translator plans) {
        this.surroundings = surroundings;
        this.plans = plans;
    }

    String value(Scalar scalar) {
        if (scalar instanceof Variable variable) {
            return plans.reference(variable);
        }
        Optional<String> constant = constant(scalar);
        if (constant.isPresent()) {
            return typed(Storage.quote(constant.get()), scalar.type());
        }
        if (scalar instanceof Scalar.Cast cast) {
            return cast(cast);
        }
        if (scalar instanceof Scalar.Call call) {
            return call(call);
        }
        if (scalar instanceof Scalar.Subquery subquery) {
            return subquery(subquery);
        }
        if (scalar instanceof Scalar.Aggregate aggregate) {
            return new AggregateTranslator(this).aggregate(aggregate, false, "");
        }
        return scalar instanceof Scalar.Window window
                ? new AggregateTranslator(this).window(window)
                : "NULL::" + Storage.type(scalar.type());
    }

    /** A value for a place that needs no parentheses around it. A pair costs DuckDB's parser as much as the expression inside. */
    String alone(Scalar scalar) {
        return calls(scalar, CONNECTIVES) || calls(scalar, PREDICATES)
                ? condition((Scalar.Call) scalar)
                : value(scalar);
    }

    private static boolean calls(Scalar scalar, Set<String> functions) {
        return scalar instanceof Scalar.Call call && functions.contains(call.function());
    }

    private static String typed(String literal, SqlType type) {
        String storage = Storage.type(type);
        return storage.equals("VARCHAR") ? literal : literal + "::" + storage;
    }

    /** The stored form of a value that is known now and is not null. DuckDB takes longer to plan a cast than Java does to make it. */
    Optional<String> constant(Scalar scalar) {
        if (scalar instanceof Scalar.Literal literal) {
            return Optional.of(Values.literal(literal.type(), literal.text(), surroundings.timeSettings()));
        }
        if (scalar instanceof Scalar.Call call && SESSION_VALUES.contains(call.function())) {
            return Optional.of(surroundings.sessionValue(call.function(), call.type()));
        }
        if (scalar instanceof Scalar.Call call && call.type().isZoned() && movesInTime(call)) {
            return computed(call.arguments(), () -> operation(call));
        }
        return scalar instanceof Scalar.Cast cast
                ? computed(List.of(cast.operand()), () -> conversion(cast))
                : Optional.empty();
    }

    private static boolean movesInTime(Scalar.Call call) {
        return call.arguments().stream().anyMatch(argument -> argument.type() instanceof SqlType.Interval)
                && implementation(call.function()) instanceof Implementation.InJava;
    }

    private Optional<String> computed(List<Scalar> operands, Supplier<Operation> operation) {
        List<@Nullable String> values = new ArrayList<>();
        for (Scalar operand : operands) {
            Optional<String> value = isStoredAsIs(operand.type()) ? constant(operand) : Optional.empty();
            if (value.isEmpty()) {
                return Optional.empty();
            }
            values.add(value.get());
        }
        try {
            return Optional.ofNullable(operation.get().apply(values));
        } catch (Failure failure) {
            // It is an error only if some row comes to need the value.
            return Optional.empty();
        }
    }

    /** Whether DuckDB would hand Java a constant in the very spelling that it was given. */
    private static boolean isStoredAsIs(SqlType type) {
        return type instanceof Text
                || type instanceof SqlType.Integral
                || type instanceof SqlType.Interval
                || type.isZoned();
    }

    String key(Scalar scalar) {
        return Storage.key(value(scalar), scalar.type());
    }

    String order(List<SortKey> keys) {
        return keys.isEmpty() ? "" : keys.stream().map(this::sortKey).collect(joining(", ", " ORDER BY ", ""));
    }

    private String sortKey(SortKey key) {
        String direction = key.descending() ? " DESC" : "";
        String nulls = key.nullsFirst() ? " NULLS FIRST" : " NULLS LAST";
        return key(key.value()) + direction + nulls;
    }

    static String stored(String sql, SqlType type) {
        return "CAST(" + sql + " AS " + Storage.type(type) + ")";
    }

    /** Converts an expression that is already DuckDB's. */
    String convert(String sql, SqlType from, SqlType to) {
        return convert(
                sql,
                new Conversion(
                        from,
                        Optional.empty(),
                        to,
                        Optional.empty(),
                        Scalar.Cast.Kind.IMPLICIT,
                        surroundings.mode(),
                        surroundings.timeSettings()));
    }

    private String convert(String sql, Conversion conversion) {
        return stored(surroundings.operations().call(conversion, List.of(sql)), conversion.to());
    }

    Conversion conversion(Scalar.Cast cast) {
        SqlType from = cast.operand().type();
        Optional<String> sourceFormat = cast.operand()
                .format()
                .or(() -> Optional.of(surroundings.dateFormat()).filter(format -> from == SqlType.Simple.DATE));
        return new Conversion(
                from,
                sourceFormat,
                cast.type(),
                cast.format(),
                cast.kind(),
                surroundings.mode(),
                surroundings.timeSettings());
    }

    String java(String function, List<SqlType> types, List<String> arguments, SqlType result) {
        return surroundings.operations().call(operation(function, types, result), arguments);
    }

    Operation operation(Scalar.Call call) {
        return operation(
                call.function(), call.arguments().stream().map(Scalar::type).toList(), call.type());
    }

    private Operation operation(String function, List<SqlType> types, SqlType result) {
        if (!(implementation(function) instanceof Implementation.InJava inJava)) {
            throw new IllegalStateException(function + " has no body in Java");
        }
        return inJava.call(types, result, surroundings.timeSettings());
    }

    /** A call that Java computes, as text. */
    String java(Scalar.Call call) {
        return surroundings.operations().call(operation(call), values(call.arguments()));
    }

    private List<String> values(List<Scalar> scalars) {
        return scalars.stream().map(this::value).toList();
    }

    private String cast(Scalar.Cast cast) {
        SqlType from = cast.operand().type();
        SqlType to = cast.type();
        String operand = value(cast.operand());
        if (keepsEveryValue(from, to) || isLiteralThatFits(cast.operand(), to)) {
            boolean hasTheType =
                    Storage.type(from).equals(Storage.type(to)) && !(cast.operand() instanceof Scalar.Call);
            return hasTheType ? operand : stored(operand, to);
        }
        // A zoned value is stored as its time in UTC, so there its date needs no computing.
        if (to == SqlType.Simple.DATE
                && from instanceof SqlType.Timestamp
                && from.isZoned()
                && surroundings.timeSettings().zone().equals(ZoneOffset.UTC)) {
            return stored("left(" + operand + ", 10)", to);
        }
        return convert(operand, conversion(cast));
    }

    /** A literal is UNICODE, but one of LATIN's characters needs no translating. */
    private static boolean isLiteralThatFits(Scalar operand, SqlType to) {
        return operand instanceof Scalar.Literal literal
                && literal.type() instanceof Text source
                && to instanceof Text target
                && Latin.holds(literal.text())
                && keepsEveryValue(source.with(target.characterSet()), to);
    }

    /** Whether DuckDB's own cast gives the same value, or else overflows as Teradata would. */
    private static boolean keepsEveryValue(SqlType from, SqlType to) {
        if (from instanceof Text source && to instanceof Text target) {
            boolean keepsLength = target.kind() == Text.Kind.CHAR
                    ? source.kind() == Text.Kind.CHAR && source.length() == target.length()
                    : source.length() <= target.length();
            boolean keepsCharacters = target.characterSet() != SqlType.CharacterSet.LATIN
                    || source.characterSet() == SqlType.CharacterSet.LATIN;
            return keepsLength && keepsCharacters;
        }
        if (from.isExact()
                && to.equals(SqlType.Number.FLOATING)
                && Numbers.wholeDigits(from) > Numbers.wholeDigits(to)) {
            return false;
        }
        if (from.isNumeric() && to.isNumeric() && from != SqlType.Simple.FLOAT) {
            return to == SqlType.Simple.FLOAT
                    ? Numbers.digits(from).scale() == 0 || Numbers.digits(from).precision() <= 15
                    : Numbers.digits(from).scale() <= Numbers.digits(to).scale();
        }
        if (from instanceof SqlType.Timestamp source && to instanceof SqlType.Timestamp target) {
            return source.zoned() == target.zoned() && source.precision() <= target.precision();
        }
        return from.equals(to);
    }

    private String call(Scalar.Call call) {
        if (calls(call, CONNECTIVES) || calls(call, PREDICATES)) {
            return "(" + condition(call) + ")";
        }
        List<Scalar> arguments = call.arguments();
        return switch (call.function()) {
            case "CASE" -> choice(arguments.stream().map(this::alone).toList());
            case "COALESCE" -> "coalesce(" + String.join(", ", values(arguments)) + ")";
            case "CONCAT" -> "(" + String.join(" || ", values(arguments)) + ")";
            case "NEGATE" -> "(- " + value(arguments.get(0)) + ")";
            case "ADD", "SUBTRACT", "MULTIPLY", "DIVIDE", "MOD" -> arithmetic(call);
            case "RANDOM" -> random(call);
            default -> function(call);
        };
    }

    private String condition(Scalar.Call call) {
        List<Scalar> arguments = call.arguments();
        String operator = " " + call.function() + " ";
        return switch (call.function()) {
            case "AND", "OR" ->
                arguments.stream()
                        .map(part -> calls(part, PREDICATES) ? alone(part) : value(part))
                        .collect(joining(operator));
            case "NOT" -> "NOT " + value(arguments.get(0));
            case "IS NULL" -> value(arguments.get(0)) + " IS NULL";
            case "IN" -> in(keys(arguments));
            case "LIKE" -> like(arguments);
            default -> String.join(operator, keys(arguments));
        };
    }

    private static String in(List<String> keys) {
        return "%s IN (%s)".formatted(keys.get(0), String.join(", ", keys.subList(1, keys.size())));
    }

    private String like(List<Scalar> arguments) {
        String eachText = caseSpecific(arguments.subList(0, 2)) ? "%s" : "upper(%s)";
        List<String> texts = values(arguments).stream().map(eachText::formatted).toList();
        String escape = texts.size() > 2 ? " ESCAPE " + texts.get(2) : "";
        return "%s LIKE %s%s".formatted(texts.get(0), texts.get(1), escape);
    }

    private static String choice(List<String> parts) {
        StringBuilder sql = new StringBuilder("CASE");
        for (int i = 0; i + 1 < parts.size(); i += 2) {
            sql.append(" WHEN ").append(parts.get(i)).append(" THEN ").append(parts.get(i + 1));
        }
        return sql + " ELSE " + parts.get(parts.size() - 1) + " END";
    }

    private String random(Scalar.Call call) {
        if (!call.arguments().stream().allMatch(Scalar.Literal.class::isInstance)) {
            throw new Failure(ErrorCode.SYNTAX_ERROR, "The bounds of RANDOM must be integer literals.");
        }
        return function(call);
    }

    private String function(Scalar.Call call) {
        if (implementation(call.function()) instanceof Implementation.InDuckDb inDuckDb) {
            return inDuckDb.sql().formatted(values(call.arguments()).toArray());
        }
        return stored(java(call), call.type());
    }

    private static Implementation implementation(String function) {
        return Functions.find(function)
                .orElseThrow(() -> Failure.unsupported("The function " + function))
                .implementation();
    }

    private String arithmetic(Scalar.Call call) {
        SqlType type = call.type();
        String operator = switch (call.function()) {
            case "ADD" -> "+";
            case "SUBTRACT" -> "-";
            case "MULTIPLY" -> "*";
            case "DIVIDE" -> type instanceof SqlType.Integral ? "//" : "/";
            default -> "%";
        };
        Scalar left = call.arguments().get(0);
        Scalar right = call.arguments().get(1);
        if (type instanceof SqlType.Integral || (type == SqlType.Simple.FLOAT && !operator.equals("%"))) {
            return "(" + value(left) + " " + operator + " " + value(right) + ")";
        }
        if (!(type instanceof SqlType.Decimal result) || operator.equals("/") || operator.equals("%")) {
            return stored(java(call), type);
        }
        // DuckDB sizes a result by its operands, and would overflow at 18 digits where Teradata goes on.
        Function<Scalar, String> widened = operand -> stored(
                value(operand),
                operator.equals("*")
                        ? new SqlType.Decimal(
                                result.precision(),
                                Numbers.digits(operand.type()).scale())
                        : result);
        return stored(widened.apply(left) + " " + operator + " " + widened.apply(right), type);
    }

    static boolean caseSpecific(List<? extends Scalar> values) {
        return values.stream().anyMatch(value -> value.type() instanceof Text && Storage.isCaseSpecific(value.type()));
    }

    private List<String> keys(List<Scalar> compared) {
        boolean caseSpecific = caseSpecific(compared);
        return compared.stream().map(value -> comparedKey(value, caseSpecific)).toList();
    }

    private String comparedKey(Scalar value, boolean caseSpecific) {
        return constant(value)
                .filter(text -> value.type() instanceof Text)
                .flatMap(text -> Storage.keyOfText(text, caseSpecific))
                .map(Storage::quote)
                .orElseGet(() -> Storage.key(value(value), value.type(), caseSpecific));
    }

    private String subquery(Scalar.Subquery subquery) {
        String query = "(" + plans.plan(subquery.query()) + ")";
        if (subquery.values().isEmpty()) {
            return subquery.operator().equals("EXISTS") ? "EXISTS " + query : query;
        }
        List<String> values = new ArrayList<>();
        List<String> columns = new ArrayList<>();
        for (int i = 0; i < subquery.values().size(); i++) {
            List<String> pair = keys(
                    List.of(subquery.values().get(i), subquery.query().outputs().get(i)));
            values.add(pair.get(0));
            columns.add(pair.get(1));
        }
        String comparison = subquery.operator().equals("=") ? "IN" : subquery.operator() + " ANY";
        return "((%s) %s (SELECT %s FROM %s))"
                .formatted(String.join(", ", values), comparison, String.join(", ", columns), query);
    }
}
