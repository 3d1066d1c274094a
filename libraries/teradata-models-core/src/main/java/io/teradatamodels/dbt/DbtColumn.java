package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** dbt's Column, with the names that dbt-teradata gives to types. */
record DbtColumn(
        String name,
        String dtype,
        @Nullable Object size,
        @Nullable Object precision,
        @Nullable Object scale) implements JinjaObject {
    private static final Set<String> TEXTS = Set.of("text", "character varying", "character", "varchar");
    private static final Set<String> INTEGERS = Set.of("byteint", "smallint", "integer", "bigint");
    private static final Set<String> DECIMALS = Set.of("numeric", "decimal");
    private static final Set<String> FLOATS = Set.of("real", "float", "double precision", "double");
    private static final Pattern DESCRIPTION =
            Pattern.compile("([^(]+)(?:\\(\\s*(\\d{1,9})\\s*(?:,\\s*(\\d{1,9})\\s*)?\\))?.*");
    private static final int USUAL_SIZE = 256;

    /** {@code api.Column}, which makes a column when it is called. */
    static final class Factory implements JinjaObject, JinjaFunction {
        @Override
        public Object call(CallArguments arguments) {
            return new DbtColumn(
                    arguments.text(0, "column"),
                    arguments.text(1, "dtype"),
                    arguments.get(2, "char_size", null),
                    arguments.get(3, "numeric_precision", null),
                    arguments.get(4, "numeric_scale", null));
        }

        @Override
        public Object attribute(String name) {
            JinjaFunction method = switch (name) {
                case "create" ->
                    arguments -> new DbtColumn(
                            arguments.text(0, "name"),
                            translate(arguments.text(1, "label_or_dtype")),
                            null,
                            null,
                            null);
                case "from_description" ->
                    arguments -> described(arguments.text(0, "name"), arguments.text(1, "raw_data_type"));
                case "translate_type" -> arguments -> translate(arguments.text(0, "dtype"));
                case "string_type" -> arguments -> stringType(arguments.require(0, "size"));
                case "numeric_type" ->
                    arguments -> numericType(
                            arguments.text(0, "dtype"),
                            arguments.require(1, "precision"),
                            arguments.require(2, "scale"));
                default -> null;
            };
            return method == null ? Undefined.named(name) : method;
        }
    }

    static DbtColumn of(Catalog.Column column) {
        String name = column.name().text();
        SqlType type = column.type();
        if (type instanceof SqlType.Text text && !type.isLob()) {
            return new DbtColumn(name, "CHARACTER", text.length(), null, null);
        }
        if (type instanceof SqlType.Decimal decimal) {
            return new DbtColumn(name, "DECIMAL", null, decimal.precision(), decimal.scale());
        }
        return new DbtColumn(name, dtype(type), null, null, null);
    }

    private static String dtype(SqlType type) {
        if (type == SqlType.Simple.FLOAT) {
            return "DOUBLE PRECISION";
        }
        if (type instanceof SqlType.Text) {
            return "CHARACTER LARGE OBJECT";
        }
        // dbt-teradata drops every size. For bytes and periods that leaves a type which holds less, or is no type at
        // all.
        boolean needsItsSize = type instanceof SqlType.Bytes || type instanceof SqlType.Period;
        return needsItsSize ? type.brief() : type.brief().replaceAll("\\([^)]*\\)", "");
    }

    private static DbtColumn described(String name, String description) {
        Matcher parts = DESCRIPTION.matcher(description);
        if (!parts.matches()) {
            throw new DiagnosticException("'" + description + "' is not a type.", "");
        }
        Integer first = parts.group(2) == null ? null : Integer.valueOf(parts.group(2));
        return parts.group(3) == null
                ? new DbtColumn(name, parts.group(1), first, null, null)
                : new DbtColumn(name, parts.group(1), null, first, Integer.valueOf(parts.group(3)));
    }

    private static String translate(String label) {
        return label.equalsIgnoreCase("string") ? "LONG VARCHAR" : label;
    }

    private static String stringType(@Nullable Object size) {
        return "character varying(" + size + ")";
    }

    private static String numericType(String dtype, @Nullable Object precision, @Nullable Object scale) {
        return precision == null || scale == null ? dtype : dtype + "(" + precision + "," + scale + ")";
    }

    @Override
    public @Nullable Object attribute(String wanted) {
        return switch (wanted) {
            case "name", "column" -> name;
            case "quoted" -> new Name(name).quoted();
            case "dtype" -> dtype;
            case "data_type", "expanded_data_type" -> dataType();
            case "char_size" -> size;
            case "numeric_precision" -> precision;
            case "numeric_scale" -> scale;
            default -> method(wanted);
        };
    }

    private Object method(String wanted) {
        JinjaFunction method = switch (wanted) {
            case "is_string" -> arguments -> is(TEXTS);
            case "is_integer" -> arguments -> is(INTEGERS);
            case "is_numeric" -> arguments -> is(DECIMALS);
            case "is_float" -> arguments -> is(FLOATS);
            case "is_number" -> arguments -> is(INTEGERS) || is(DECIMALS) || is(FLOATS);
            case "string_size" -> arguments -> stringSize();
            case "can_expand_to" ->
                arguments -> arguments.require(0, "other_column") instanceof DbtColumn other
                        && is(TEXTS)
                        && other.is(TEXTS)
                        && other.stringSize() > stringSize();
            case "literal" -> arguments -> "CAST(" + arguments.text(0, "value") + " AS " + dataType() + ")";
            default -> null;
        };
        return method == null ? new Factory().attribute(wanted) : method;
    }

    private String dataType() {
        if (is(TEXTS)) {
            return stringType(stringSize());
        }
        return is(DECIMALS) ? numericType(dtype, precision, scale) : dtype;
    }

    private int stringSize() {
        return size instanceof Number number ? number.intValue() : USUAL_SIZE;
    }

    private boolean is(Set<String> types) {
        return types.contains(dtype.toLowerCase(Locale.ROOT));
    }

    @Override
    public String toString() {
        return "<TeradataColumn " + name + " (" + dataType() + ")>";
    }
}
