package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import io.teradatamodels.sql.types.SqlType.Simple;
import io.teradatamodels.sql.types.SqlType.Text;
import java.util.List;
import java.util.Optional;

/** The values that have a syntax of their own: EXTRACT, TRIM, RANGE_N, the session's keywords and the like. */
final class KeywordForms {
    static final Name SAMPLE_ID = new Name("SAMPLEID");

    private static final Scalar CLOCK = Scalar.call("NOW", new SqlType.Time(0, false));
    private static final Scalar CLOCK_NUMBER = new Scalar.Cast(
            Scalar.call("CLOCK_NUMBER", Simple.FLOAT, CLOCK),
            Simple.FLOAT,
            Optional.of("99:99:99"),
            Scalar.Cast.Kind.IMPLICIT);

    private final ExpressionAnalyzer expressions;
    private final Context context;

    KeywordForms(ExpressionAnalyzer expressions) {
        this.expressions = expressions;
        this.context = expressions.context;
    }

    Scalar analyze(Expression expression) {
        if (expression instanceof Expression.BuiltIn builtIn) {
            return builtIn(builtIn);
        }
        if (expression instanceof Expression.Extract extract) {
            return extract(extract);
        }
        if (expression instanceof Expression.Trim trim) {
            return trim(trim);
        }
        if (expression instanceof Expression.Translate translate) {
            return translate(translate);
        }
        if (expression instanceof Expression.IntervalQualified qualified) {
            return asInterval(qualified);
        }
        if (expression instanceof Expression.PeriodDuration duration) {
            Scalar period = expressions.repeated(duration.period(), 2);
            return new Arithmetic(context)
                    .difference(duration, bound("END", period), bound("BEGIN", period), duration.type());
        }
        if (expression instanceof Expression.AtTimeZone zone) {
            return atTimeZone(zone);
        }
        if (expression instanceof Expression.CaseN partitions) {
            return new PartitionFunctions(expressions).caseN(partitions);
        }
        if (expression instanceof Expression.RangeN partitions) {
            return new PartitionFunctions(expressions).rangeN(partitions);
        }
        if (expression instanceof Expression.MethodCall call) {
            return new CallAnalyzer(expressions)
                    .method(call, expressions.value(call.target()), call.method(), call.arguments());
        }
        if (expression instanceof Expression.New constructor) {
            return construct(constructor);
        }
        if (expression instanceof Expression.Unread unread) {
            return context.unsupported(unread, unread.construct());
        }
        if (expression instanceof Expression.Default) {
            return context.unsupported(expression, "DEFAULT inside an expression");
        }
        return context.error(
                expression,
                ErrorCode.SYNTAX_ERROR,
                "A single value must stand here.",
                "Remove the list, the star or the alias.");
    }

    /** {@code (a - b) DAY} is the difference of two moments. After any other value, the interval's fields are a cast. */
    private Scalar asInterval(Expression.IntervalQualified qualified) {
        if (qualified.operand() instanceof Expression.Binary binary
                && binary.operator() == Expression.Binary.Operator.SUBTRACT) {
            Scalar later = expressions.value(binary.left());
            Scalar earlier = expressions.value(binary.right());
            return new Arithmetic(context).difference(qualified, later, earlier, qualified.type());
        }
        return context.coercions.implicit(qualified, expressions.value(qualified.operand()), qualified.type());
    }

    private Scalar construct(Expression.New constructor) {
        if (!constructor.type().name().text().equalsIgnoreCase("JSON")) {
            return context.unsupported(constructor, "NEW " + constructor.type().text());
        }
        List<Expression> arguments = constructor.arguments();
        Scalar document = arguments.isEmpty() ? context.text("{}") : expressions.value(arguments.get(0));
        return context.coercions.implicit(constructor, document, SqlType.Json.LARGEST);
    }

    static Scalar bound(String which, Scalar period) {
        return Scalar.call(
                which, period.type() instanceof SqlType.Period type ? type.element() : Scalar.UNKNOWN, period);
    }

    private Scalar text(Expression expression) {
        return context.coercions.text(expression, expressions.value(expression));
    }

    private Scalar trim(Expression.Trim trim) {
        Scalar operand = expressions.value(trim.operand());
        if (operand.type().isLob()) {
            context.typeError(
                    trim,
                    ErrorCode.LARGE_OBJECT_IN_EXPRESSION,
                    "TRIM cannot take a large object.",
                    "Cast it to VARCHAR or VARBYTE first.");
        }
        if (operand.type() instanceof SqlType.Bytes bytes) {
            SqlType type = new SqlType.Bytes(SqlType.Bytes.Kind.VARBYTE, bytes.length());
            Scalar unwanted = trim.character().map(expressions::value).orElse(new Scalar.Literal(type, "00"));
            return Scalar.call("TRIM_" + trim.side(), type, operand, context.coercions.implicit(trim, unwanted, type));
        }
        Scalar text = context.coercions.text(trim, operand);
        Scalar character = trim.character().map(this::text).orElse(context.text(" "));
        return Scalar.call(
                "TRIM_" + trim.side(),
                text.type() instanceof Text type ? type.varying(type.length()) : Scalar.UNKNOWN,
                text,
                character);
    }

    private Scalar builtIn(Expression.BuiltIn builtIn) {
        String keyword = builtIn.keyword();
        int precision = Math.min(6, builtIn.precision().orElse(keyword.equals("CURRENT_TIME") ? 0 : 6));
        return switch (keyword) {
            case "CURRENT_DATE", "DATE", "TEMPORAL_DATE" -> Scalar.call("NOW", Simple.DATE);
            case "CURRENT_TIME" -> Scalar.call("NOW", new SqlType.Time(precision, true));
            case "TIME" -> CLOCK_NUMBER;
            case "CURRENT_TIMESTAMP", "TEMPORAL_TIMESTAMP" ->
                Scalar.call("NOW", new SqlType.Timestamp(precision, true));
            case "USER", "CURRENT_USER" -> Scalar.call("USER", context.varchar(128));
            case "DATABASE" ->
                new Scalar.Literal(
                        context.varchar(128), context.settings.defaultDatabase().text());
            case "SESSION" -> Scalar.call("SESSION", Integral.INTEGER);
            case "ROLE", "CURRENT_ROLE", "PROFILE" -> new Scalar.Null(context.varchar(128));
            case "SAMPLEID" ->
                Optional.ofNullable(expressions.scope.aliases.get(SAMPLE_ID))
                        .map(alias -> alias.value)
                        .orElseGet(() -> context.error(
                                builtIn, ErrorCode.SYNTAX_ERROR, "SAMPLEID needs a SAMPLE clause.", "Add one."));
            case "VALIDTIME" ->
                expressions
                        .columns
                        .known(new Identifier(builtIn.span(), SelectAnalyzer.VALID_TIME, false))
                        .orElseGet(() -> context.unsupported(builtIn, keyword));
            case "UNTIL_CHANGED" ->
                context.error(
                        builtIn,
                        ErrorCode.SYNTAX_ERROR,
                        "UNTIL_CHANGED can only end a period.",
                        "Write PERIOD(start, UNTIL_CHANGED).");
            default -> context.unsupported(builtIn, keyword);
        };
    }

    private Scalar extract(Expression.Extract extract) {
        Scalar operand = expressions.value(extract.operand());
        String field = extract.field();
        boolean calendar = field.equals("YEAR") || field.equals("MONTH") || field.equals("DAY");
        if (operand instanceof Scalar.Null || (operand.type() instanceof Text && field.startsWith("TIMEZONE"))) {
            operand = context.coercions.implicit(
                    extract, operand, calendar ? Simple.DATE : new SqlType.Timestamp(6, false));
        }
        SqlType type = operand.type();
        if (!hasField(type, field)) {
            return context.typeError(
                    extract,
                    ErrorCode.INVALID_EXTRACT_OPERAND,
                    "Operand of EXTRACT is not a valid data type or value: " + type.sql() + " has no " + field + ".",
                    "Cast it to a type that has.");
        }
        int secondDigits = type instanceof SqlType.Interval ? 10 : 8;
        SqlType result = field.equals("SECOND") ? new SqlType.Decimal(secondDigits, 6) : Integral.INTEGER;
        return Scalar.call("EXTRACT_" + field, result, operand);
    }

    /** Text is read when it is known, and a FLOAT is a time of the form hhmmss. */
    private static boolean hasField(SqlType type, String field) {
        if (type instanceof SqlType.Timestamp || type instanceof Text || type.equals(Scalar.UNKNOWN)) {
            return true;
        }
        if (field.startsWith("TIMEZONE")) {
            return type instanceof SqlType.Time;
        }
        SqlType.Interval.Field wanted = SqlType.Interval.Field.valueOf(field);
        if (type instanceof SqlType.Interval interval) {
            return wanted.compareTo(interval.leading()) >= 0 && wanted.compareTo(interval.last()) <= 0;
        }
        boolean ofDate = wanted.compareTo(SqlType.Interval.Field.DAY) <= 0;
        return ofDate ? type == Simple.DATE : type instanceof SqlType.Time || type == Simple.FLOAT;
    }

    private Scalar translate(Expression.Translate translate) {
        Scalar text = text(translate.operand());
        boolean toLatin = translate.translation().equals("UNICODE_TO_LATIN");
        if (!toLatin && !translate.translation().equals("LATIN_TO_UNICODE")) {
            return context.unsupported(translate, "The translation " + translate.translation());
        }
        if (translate.check()) {
            return Scalar.call("TRANSLATE_CHK", Integral.INTEGER, text);
        }
        if (!(text.type() instanceof Text source)) {
            return text;
        }
        Text type = source.with(toLatin ? SqlType.CharacterSet.LATIN : SqlType.CharacterSet.UNICODE);
        return translate.withError() && toLatin
                ? Scalar.call("TRANSLATE_WITH_ERROR", type, text)
                : context.coercions.implicit(translate, text, type);
    }

    private Scalar atTimeZone(Expression.AtTimeZone expression) {
        Scalar operand = timeOfDay(expressions.value(expression.operand()));
        Optional<Scalar> zone = expression.zone().map(expressions::value);
        if (operand.equals(Scalar.call("NOW", Simple.DATE))) {
            return Scalar.call(
                    "OWN_DATE",
                    Simple.DATE,
                    CastAnalyzer.moved(Scalar.call("NOW", new SqlType.Timestamp(6, true)), zone));
        }
        if (operand.type() instanceof SqlType.Timestamp || operand.type() instanceof SqlType.Time) {
            return CastAnalyzer.moved(operand, zone);
        }
        return operand.type().equals(Scalar.UNKNOWN)
                ? operand
                : context.doubt(
                        expression,
                        ErrorCode.INVALID_DATETIME_OPERATION,
                        "AT takes a time, a timestamp or CURRENT_DATE, and this is "
                                + operand.type().brief() + ".",
                        "Cast it to TIMESTAMP first.");
    }

    /** The keyword TIME is a number. Where a time is wanted, it stands for the time that it was made from. */
    static Scalar timeOfDay(Scalar value) {
        return value.equals(CLOCK_NUMBER) ? CLOCK : value;
    }
}
