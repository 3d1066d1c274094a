package io.teradatamodels.local.translate;

import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.Operation;
import io.teradatamodels.sql.value.Values;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntPredicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Answers a plain question to the views of DBC without DuckDB, which takes milliseconds to plan one. Their rows are in Java already.
 * It knows filters, UNION and ORDER BY, on text and whole numbers. Whatever else it meets, an error included, it leaves to DuckDB.
 */
public final class DictionaryQuery {
    private static final String TRUE = "true";
    private static final String FALSE = "false";

    /** The stored values of a row, and the place among them of each variable, by its id. */
    private record Row(Map<Integer, Integer> places, List<@Nullable String> values) {
        @Nullable
        String get(Variable variable) {
            Integer place = places.get(variable.id());
            return place == null ? null : values.get(place);
        }
    }

    /** A stored value. That of a condition is {@link #TRUE}, {@link #FALSE} or null. */
    private interface Value {
        @Nullable
        String of(Row row);
    }

    private static final class LeftToDuckDb extends RuntimeException {
        private static final long serialVersionUID = 1;

        LeftToDuckDb() {
            super(null, null, false, false);
        }
    }

    private final Surroundings surroundings;
    private final ScalarTranslator scalars;

    public DictionaryQuery(Surroundings surroundings) {
        this.surroundings = surroundings;
        this.scalars = new ScalarTranslator(surroundings, new Translator(surroundings));
    }

    public Optional<List<List<@Nullable String>>> rows(Command.Rows query) {
        try {
            List<Value> columns = values(query.variables());
            Comparator<Row> order = query.order().stream()
                    .map(this::order)
                    .reduce(Comparator::thenComparing)
                    .orElse(Comparator.comparingInt(row -> 0));
            return Optional.of(rows(query.plan()).stream()
                    .sorted(order)
                    .map(row -> apply(columns, row))
                    .toList());
        } catch (LeftToDuckDb | Failure beyond) {
            return Optional.empty();
        }
    }

    private List<Row> rows(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return scan(scan, Optional.empty());
        }
        if (plan instanceof Plan.Filter filter) {
            Value condition = value(filter.condition());
            List<Row> rows = filter.source() instanceof Plan.Scan scan
                    ? scan(scan, Optional.of(filter.condition()))
                    : rows(filter.source());
            return rows.stream().filter(row -> TRUE.equals(condition.of(row))).toList();
        }
        if (plan instanceof Plan.Project project) {
            List<Value> columns =
                    values(project.columns().stream().map(Binding::value).toList());
            Map<Integer, Integer> places = places(project.outputs());
            return rows(project.source()).stream()
                    .map(row -> new Row(places, apply(columns, row)))
                    .toList();
        }
        if (plan instanceof Plan.SetOperation union && union.kind() == Plan.SetOperation.Kind.UNION) {
            return union(union);
        }
        throw new LeftToDuckDb();
    }

    private List<Row> scan(Plan.Scan scan, Optional<Scalar> condition) {
        Map<Integer, Integer> places = places(scan.outputs());
        return surroundings.listing(scan, condition).orElseThrow(LeftToDuckDb::new).stream()
                .map(values -> new Row(places, values))
                .toList();
    }

    private List<Row> union(Plan.SetOperation union) {
        List<Value> keys = union.all()
                ? List.of()
                : union.outputs().stream().map(this::key).toList();
        Set<List<@Nullable String>> seen = new HashSet<>();
        Map<Integer, Integer> places = places(union.outputs());
        List<Row> rows = new ArrayList<>();
        for (Plan branch : union.branches()) {
            List<Value> columns = values(branch.outputs());
            for (Row source : rows(branch)) {
                Row row = new Row(places, apply(columns, source));
                if (union.all() || seen.add(apply(keys, row))) {
                    rows.add(row);
                }
            }
        }
        return rows;
    }

    private Comparator<Row> order(SortKey sort) {
        Value key = key(sort.value());
        Comparator<String> ascending = comparator(sort.value().type());
        Comparator<String> directed = sort.descending() ? ascending.reversed() : ascending;
        return (left, right) -> {
            String first = key.of(left);
            String second = key.of(right);
            if (first != null && second != null) {
                return directed.compare(first, second);
            }
            int nullsLast = Boolean.compare(first == null, second == null);
            return sort.nullsFirst() ? -nullsLast : nullsLast;
        };
    }

    private List<Value> values(List<? extends Scalar> list) {
        return list.stream().map(this::value).toList();
    }

    private Value value(Scalar scalar) {
        SqlType type = scalar.type();
        if (!(type instanceof SqlType.Text || type instanceof SqlType.Integral || type.equals(Scalar.TRUTH))) {
            throw new LeftToDuckDb();
        }
        if (scalar instanceof Variable variable) {
            return row -> row.get(variable);
        }
        if (scalar instanceof Scalar.Null) {
            return row -> null;
        }
        if (scalar instanceof Scalar.Literal literal) {
            String text = type instanceof SqlType.Integral
                    ? Values.encode(type, Values.decode(type, literal.text()))
                    : literal.text();
            return row -> text;
        }
        if (scalar instanceof Scalar.Cast cast) {
            return computed(scalars.conversion(cast), List.of(cast.operand()));
        }
        if (scalar instanceof Scalar.Call call) {
            return call(call);
        }
        throw new LeftToDuckDb();
    }

    private Value call(Scalar.Call call) {
        List<Scalar> arguments = call.arguments();
        return switch (call.function()) {
            case "AND" -> connected(values(arguments), FALSE, TRUE);
            case "OR" -> connected(values(arguments), TRUE, FALSE);
            case "NOT" -> negated(value(arguments.get(0)));
            case "IS NULL" -> isNull(value(arguments.get(0)));
            case "=", "IN" -> compared(arguments, order -> order == 0);
            case "<>" -> compared(arguments, order -> order != 0);
            case "USER" -> constant(surroundings.sessionValue(call.function(), call.type()));
            case "UPPER" -> inUpperCase(value(arguments.get(0)));
            case "SUBSTR" -> computed(scalars.operation(call), arguments);
            default -> throw new LeftToDuckDb();
        };
    }

    private Value computed(Operation operation, List<Scalar> arguments) {
        List<Value> values = values(arguments);
        return row -> operation.apply(apply(values, row));
    }

    private static Value connected(List<Value> conditions, String decisive, String otherwise) {
        return row -> {
            String result = otherwise;
            for (Value condition : conditions) {
                String part = condition.of(row);
                if (decisive.equals(part)) {
                    return decisive;
                }
                result = part == null ? null : result;
            }
            return result;
        };
    }

    private static Value constant(String text) {
        return row -> text;
    }

    private static Value inUpperCase(Value value) {
        return row -> {
            String text = value.of(row);
            if (text != null && !StringUtils.isAsciiPrintable(text)) {
                throw new LeftToDuckDb();
            }
            return StringUtils.upperCase(text, Locale.ROOT);
        };
    }

    private static Value negated(Value condition) {
        return row -> {
            String truth = condition.of(row);
            return truth == null ? null : Boolean.toString(truth.equals(FALSE));
        };
    }

    private static Value isNull(Value value) {
        return row -> Boolean.toString(value.of(row) == null);
    }

    /** Whether the first operand passes the test against any of the others. */
    private Value compared(List<Scalar> operands, IntPredicate test) {
        boolean caseSpecific = ScalarTranslator.caseSpecific(operands);
        List<Value> keys =
                operands.stream().map(operand -> key(operand, caseSpecific)).toList();
        Comparator<String> comparator = comparator(operands.get(0).type());
        List<Value> comparisons = keys.stream()
                .skip(1)
                .<Value>map(other -> row -> {
                    String left = keys.get(0).of(row);
                    String right = other.of(row);
                    return left == null || right == null
                            ? null
                            : Boolean.toString(test.test(comparator.compare(left, right)));
                })
                .toList();
        return connected(comparisons, TRUE, FALSE);
    }

    private static Comparator<String> comparator(SqlType type) {
        return type instanceof SqlType.Integral ? Comparator.comparingLong(Long::parseLong) : Comparator.naturalOrder();
    }

    private Value key(Scalar scalar) {
        return key(scalar, ScalarTranslator.caseSpecific(List.of(scalar)));
    }

    private Value key(Scalar scalar, boolean caseSpecific) {
        Value value = value(scalar);
        return row -> {
            String stored = value.of(row);
            return stored == null
                    ? null
                    : Storage.keyOfText(stored, caseSpecific).orElseThrow(LeftToDuckDb::new);
        };
    }

    private static List<@Nullable String> apply(List<Value> values, Row row) {
        List<@Nullable String> results = new ArrayList<>(values.size());
        values.forEach(value -> results.add(value.of(row)));
        return results;
    }

    private static Map<Integer, Integer> places(List<Variable> variables) {
        Map<Integer, Integer> places = new HashMap<>();
        for (int place = 0; place < variables.size(); place++) {
            places.put(variables.get(place).id(), place);
        }
        return places;
    }
}
