package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One column of a file, which turns its fields into values of its type. None is cut or rounded to fit. */
public final class FileColumn {
    /** Says why a field is not a value of its column. */
    public static final class Misfit extends RuntimeException {
        Misfit(Name column, String field, String problem) {
            super(
                    "Column " + column + ": '" + StringUtils.abbreviate(field, 60) + "' " + problem + ".",
                    null,
                    false,
                    false);
        }

        DiagnosticException at(Position position) {
            return new DiagnosticException(
                    position,
                    String.valueOf(getMessage()),
                    "Mend the value, or give the column another type in column_types.");
        }
    }

    private final Name name;
    private final SqlType type;
    private final Vardate vardate;
    private final boolean declared;
    private final List<Spelling> spellings;

    /** Unless it was {@code declared}, the type is the one that holds every value. With no spelling, a field goes to the database as text. */
    FileColumn(Name name, Declared form, boolean declared, List<Spelling> spellings) {
        this.name = name;
        this.type = form.type();
        this.vardate = form.vardate();
        this.declared = declared;
        this.spellings = spellings;
    }

    public Name name() {
        return name;
    }

    public SqlType type() {
        return type;
    }

    public Optional<String> format() {
        return vardate.phrase(type);
    }

    public boolean declared() {
        return declared;
    }

    /** Whether a value that passes here is sure to be stored. For other types, the database has the last word. */
    public static boolean checksWhole(SqlType type) {
        return !type.isLarge()
                && (type.isExact()
                        || type.isTemporal()
                        || type == SqlType.Simple.FLOAT
                        || type instanceof SqlType.Text
                        || type instanceof SqlType.Bytes);
    }

    /** All the values of a column are of one class, as a JDBC batch needs. */
    public @Nullable Object read(@Nullable String field) {
        if (field == null || ((vardate.in().isPresent() || !(type instanceof SqlType.Text)) && field.isBlank())) {
            return null;
        }
        Object value = vardate.in().isPresent() ? formatted(field) : spelt(field);
        if (declared && !fits(value)) {
            throw misfit(name, field, type);
        }
        return value;
    }

    static Misfit misfit(Name column, String field, SqlType type) {
        return new Misfit(column, field, "does not fit " + type.sql());
    }

    private Object formatted(String field) {
        try {
            return vardate.read(field.strip(), type);
        } catch (DateTimeException impossible) {
            throw new Misfit(
                    name, field, "is not a value of the format " + vardate.in().orElseThrow());
        }
    }

    private Object spelt(String field) {
        if (type instanceof SqlType.Bytes && field.strip().matches("(\\p{XDigit}{2})*+")) {
            return HexFormat.of().parseHex(field.strip());
        }
        for (Spelling spelling : spellings) {
            Object value = spelling.read(field.strip());
            if (value != null) {
                return typed(value, field);
            }
        }
        if (!spellings.isEmpty()) {
            throw misfit(name, field, type);
        }
        return field;
    }

    private Object typed(Object value, String field) {
        if (value instanceof Number number) {
            return type == SqlType.Simple.FLOAT
                    ? (Object) number.doubleValue()
                    : value instanceof BigDecimal ? value : new BigDecimal(field.strip());
        }
        if (type instanceof SqlType.Timestamp) {
            Object timed = value instanceof LocalDate day ? day.atStartOfDay() : value;
            return type.isZoned() && timed instanceof LocalDateTime local ? local.atOffset(ZoneOffset.UTC) : timed;
        }
        if (value instanceof LocalTime time && type.isZoned()) {
            return time.atOffset(ZoneOffset.UTC);
        }
        return value instanceof LocalDateTime moment && moment.toLocalTime().equals(LocalTime.MIDNIGHT)
                ? moment.toLocalDate()
                : value;
    }

    private boolean fits(Object value) {
        if (type instanceof SqlType.Text text) {
            return value.toString().stripTrailing().length() <= text.length()
                    && (text.characterSet() != SqlType.CharacterSet.LATIN || Latin.holds(value.toString()));
        }
        if (value instanceof BigDecimal number
                && (type.isExact()
                        || (type instanceof SqlType.Number sized
                                && (sized.precision().isPresent()
                                        || sized.scale().isPresent())))) {
            SqlType.Decimal digits = type instanceof SqlType.Number sized
                    ? new SqlType.Decimal(
                            sized.precision().orElse(SqlType.Decimal.MAXIMUM_PRECISION),
                            sized.scale().orElse(0))
                    : SqlType.Decimal.holding(type);
            return number.signum() == 0
                    || ((number.scale() <= digits.scale()
                                    || number.stripTrailingZeros().scale() <= digits.scale())
                            && number.precision() - number.scale() <= digits.precision() - digits.scale()
                            && !(type instanceof SqlType.Integral integral
                                    && number.toBigInteger().bitLength() >= 8 * integral.bytes()));
        }
        if (type != SqlType.Simple.DATE && value instanceof TemporalAccessor moment) {
            int precision =
                    type instanceof SqlType.Time time ? time.precision() : ((SqlType.Timestamp) type).precision();
            return moment.get(ChronoField.MICRO_OF_SECOND) % (int) Math.pow(10, 6 - precision) == 0
                    && type.isZoned() == moment.isSupported(ChronoField.OFFSET_SECONDS);
        }
        return type == SqlType.Simple.DATE
                ? value instanceof LocalDate
                : !(type instanceof SqlType.Bytes bytes)
                        || (value instanceof byte[] given && given.length <= bytes.length());
    }
}
