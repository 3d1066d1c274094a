package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.Numbers;
import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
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

    static final String SHORTENED =
            "looks like a long number that a spreadsheet has shortened, so that its last digits are lost";

    /** Teradata's NUMBER keeps 38 digits for sure, from 1E-130 to below 1E126. */
    private static final int NUMBER_LEAST_EXPONENT = -130;

    private static final int NUMBER_GREATEST_EXPONENT = 125;

    private final Name name;
    private final SqlType type;
    private final Vardate vardate;
    private final Numeral numeral;
    private final boolean declared;
    private final FileFormat format;
    private final List<Spelling> spellings;
    private final Optional<Spelling> settled;
    private final boolean dotsInDoubt;
    private final boolean usualNumeral;
    private final boolean keptAsWritten;

    /** Unless it was {@code declared}, the type is inferred. With no spelling or format, a field goes to the database as text. */
    FileColumn(
            Name name,
            Declared form,
            boolean declared,
            FileFormat format,
            List<Spelling> spellings,
            Optional<Spelling> settled,
            boolean dotsInDoubt) {
        this.name = name;
        this.type = form.type();
        this.vardate = form.vardate();
        this.numeral = form.numeral();
        this.declared = declared;
        this.format = format;
        this.spellings = spellings;
        this.settled = settled;
        this.dotsInDoubt = dotsInDoubt;
        this.usualNumeral = numeral.equals(Numeral.USUAL);
        this.keptAsWritten = type instanceof SqlType.Text && vardate.in().isEmpty();
    }

    /** The reader of values of a type as the database itself writes them. */
    public static FileColumn plain(Name name, SqlType type) {
        return new ColumnSurvey(name, Optional.of(new Declared(type)), FileFormat.DEFAULT).finish(Optional.empty());
    }

    /** The same reader for a type of the same family, such as the one that a table was given for these values. */
    public FileColumn storedAs(SqlType other) {
        return new FileColumn(
                name, new Declared(other, vardate, numeral), true, format, spellings, settled, dotsInDoubt);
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

    /** The decimal mark, or the order of day and month, where the values turned on one. */
    public Optional<Spelling> settled() {
        return dotsInDoubt ? Optional.empty() : settled;
    }

    boolean isParsed() {
        return !spellings.isEmpty() || vardate.in().isPresent() || !usualNumeral;
    }

    boolean isPacked() {
        return numeral.notation() == Numeral.Notation.PACKED;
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
        if (field == null || standsForNull(field)) {
            return null;
        }
        Object value;
        if (vardate.in().isPresent()) {
            value = formatted(field);
        } else if (usualNumeral) {
            value = spelt(field);
        } else {
            value = typed(
                    number(field.strip()).orElseThrow(() -> new Misfit(name, field, "is not " + numeral.description())),
                    field);
        }
        if (declared && type instanceof SqlType.Text text && text.characterSet() == SqlType.CharacterSet.LATIN) {
            requireLatin(value.toString());
        }
        if (declared && !fits(value)) {
            throw misfit(name, field, type);
        }
        return value;
    }

    /** Reads a value for a table. It also refuses a number that is too small for a FLOAT, or that a NUMBER would round, on the {@code local} target or on Teradata. */
    public @Nullable Object readToStore(@Nullable String field, boolean local) {
        Object value = read(field);
        if (field == null) {
            return value;
        }
        if (value instanceof Double real && Math.abs(real) < Double.MIN_NORMAL) {
            refuseRoundedFloat(field.strip());
        }
        if (type instanceof SqlType.Number && !hasFixedDigits() && value instanceof BigDecimal number) {
            if (!isNumberOfTeradata(number)) {
                throw misfit(name, field, type);
            }
            if (local && !holds(number)) {
                throw new Misfit(
                        name,
                        field,
                        "does not fit NUMBER on the local target, which keeps " + Numbers.wholeDigits(type)
                                + " digits before the point and "
                                + Numbers.digits(type).scale() + " after it");
            }
        }
        return value;
    }

    private void refuseRoundedFloat(String text) {
        if (!number(text).map(Floats::holds).orElse(true)) {
            throw new Misfit(name, text, "does not fit FLOAT, which would round it to " + read(text));
        }
    }

    private static boolean isNumberOfTeradata(BigDecimal number) {
        int exponent = number.precision() - number.scale() - 1;
        int most = SqlType.Decimal.MAXIMUM_PRECISION;
        return number.signum() == 0
                || (exponent >= NUMBER_LEAST_EXPONENT
                        && exponent <= NUMBER_GREATEST_EXPONENT
                        && (number.precision() <= most
                                || number.stripTrailingZeros().precision() <= most));
    }

    /** For a column that is a number only because its first values were: refuses a code, whose zeros, plus or dots would be lost, or whose digits are. */
    public void refuseCode(@Nullable String field) {
        if (field == null || !type.isNumeric() || field.isBlank()) {
            return;
        }
        String text = field.strip();
        if (ColumnSurvey.isCode(text) || (dotsInDoubt && text.indexOf('.') >= 0)) {
            throw new Misfit(
                    name,
                    field,
                    "looks like a code, and the column was inferred to be " + type.sql()
                            + ". If it is a number, declare that data_type; if not, the column must become text");
        }
        // Whoever declares a FLOAT has chosen its rounding.
        if (type == SqlType.Simple.FLOAT && text.length() > Floats.SURE_DIGITS) {
            refuseRoundedFloat(text);
        }
        if (type.isExact() && WrittenNumber.isShortened(text)) {
            throw shortened(field);
        }
    }

    /** A field's number, whether or not it fits the column. */
    Optional<BigDecimal> number(String text) {
        if (text.isEmpty()) {
            return Optional.empty();
        }
        if (!usualNumeral) {
            return numeral.read(text, format.encoding());
        }
        if (settled.orElse(Spelling.POINT_NUMBER).read(text) instanceof BigDecimal number) {
            return Optional.of(number);
        }
        if (spellings.contains(Spelling.SPACED_NUMBER)
                && Spelling.SPACED_NUMBER.read(text) instanceof BigDecimal number) {
            return Optional.of(number);
        }
        return Spelling.FLOAT.read(text) == null ? Optional.empty() : Optional.of(new BigDecimal(text));
    }

    /** A total that is written in zoned digits, where the column's values are packed. */
    Optional<BigDecimal> zonedTotal(String text) {
        return text.isEmpty()
                ? Optional.empty()
                : new Numeral(Numeral.Notation.OVERPUNCH, numeral.impliedDecimals()).read(text, format.encoding());
    }

    /** A total may have a decimal mark where the column's values have none. */
    Optional<BigDecimal> total(String text) {
        return number(text)
                .or(() -> Stream.of(Spelling.POINT_NUMBER, Spelling.COMMA_NUMBER)
                        .map(spelling -> spelling.read(text))
                        .filter(BigDecimal.class::isInstance)
                        .map(BigDecimal.class::cast)
                        .findFirst());
    }

    private void requireLatin(String text) {
        if (!Latin.holds(text)) {
            int character = text.codePoints()
                    .filter(point -> !Latin.holds(point))
                    .findFirst()
                    .orElseThrow();
            throw new Misfit(
                    name,
                    text,
                    String.format(
                            Locale.ROOT, "does not fit %s: LATIN lacks the character U+%04X", type.sql(), character));
        }
    }

    private boolean standsForNull(String field) {
        return !keptAsWritten && (field.isBlank() || format.isNullWord(field.strip()));
    }

    static Misfit misfit(Name column, String field, SqlType type) {
        boolean isShort = type.isTemporal() && Spelling.hasShortYear(field.strip());
        return new Misfit(
                column,
                field,
                "does not fit " + type.sql()
                        + (isShort ? ": a year of two digits needs a format_in, such as DD/MM/YY" : ""));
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
        if (format.origin() == FileFormat.Origin.DBT_SEED
                && type.isNumeric()
                && format.decimalMark().equals(Optional.of('.'))) {
            Optional<BigDecimal> number = DbtSeedTypes.number(field.strip());
            if (number.isPresent()) {
                if (type != SqlType.Simple.FLOAT && WrittenNumber.isShortened(field.strip())) {
                    throw shortened(field);
                }
                return typed(number.get(), field);
            }
        }
        if (type instanceof SqlType.Bytes && isHexadecimal(field.strip())) {
            return HexFormat.of().parseHex(field.strip());
        }
        for (int i = 0; i < spellings.size(); i++) {
            Object value = spellings.get(i).read(field.strip());
            if (value != null) {
                return typed(value, field);
            }
        }
        if (type.isNumeric() && format.decimalMark().isPresent()) {
            throw new Misfit(
                    name,
                    field,
                    "does not fit " + type.sql() + ", where decimal_mark is '"
                            + format.decimalMark().get() + "'");
        }
        if (!spellings.isEmpty()) {
            throw misfit(name, field, type);
        }
        String fitted = SecondFractions.fitted(field, type);
        if (fitted == null) {
            throw misfit(name, field, type);
        }
        return fitted;
    }

    private static boolean isHexadecimal(String text) {
        return text.length() % 2 == 0 && StringUtils.containsOnly(text, "0123456789ABCDEFabcdef");
    }

    private Object typed(Object value, String field) {
        if (value instanceof Number number) {
            if (type == SqlType.Simple.FLOAT) {
                return number.doubleValue();
            }
            return value instanceof BigDecimal ? value : exact(field);
        }
        if (type instanceof SqlType.Timestamp) {
            if (format.origin() == FileFormat.Origin.DBT_SEED
                    && !type.isZoned()
                    && value instanceof OffsetDateTime zoned) {
                return zoned.withOffsetSameInstant(ZoneOffset.UTC).toLocalDateTime();
            }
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

    /** For a number with an exponent. */
    private BigDecimal exact(String field) {
        if (declared && WrittenNumber.hasDroppedDigits(field.strip())) {
            throw shortened(field);
        }
        return new BigDecimal(field.strip());
    }

    Misfit shortened(String field) {
        return new Misfit(name, field, SHORTENED + ". If it is right, write all its digits");
    }

    private boolean fits(Object value) {
        if (type instanceof SqlType.Text text) {
            return value.toString().stripTrailing().length() <= text.length();
        }
        if (value instanceof BigDecimal number && hasFixedDigits()) {
            return holds(number);
        }
        if (type != SqlType.Simple.DATE && value instanceof TemporalAccessor moment) {
            int precision =
                    type instanceof SqlType.Time time ? time.precision() : ((SqlType.Timestamp) type).precision();
            return moment.get(ChronoField.MICRO_OF_SECOND) % (int) Math.pow(10, 6 - precision) == 0
                    && type.isZoned() == moment.isSupported(ChronoField.OFFSET_SECONDS);
        }
        if (type instanceof SqlType.Bytes bytes) {
            return value instanceof byte[] given && given.length <= bytes.length();
        }
        return type != SqlType.Simple.DATE || value instanceof LocalDate;
    }

    private boolean hasFixedDigits() {
        return type.isExact() || (type instanceof SqlType.Number && !type.equals(SqlType.Number.FLOATING));
    }

    private boolean holds(BigDecimal number) {
        if (number.signum() == 0) {
            return true;
        }
        SqlType.Decimal digits = Numbers.digits(type);
        boolean keepsFraction =
                number.scale() <= digits.scale() || number.stripTrailingZeros().scale() <= digits.scale();
        if (!keepsFraction || number.precision() - number.scale() > digits.precision() - digits.scale()) {
            return false;
        }
        return !(type instanceof SqlType.Integral integral)
                || number.precision() - number.scale() < digits.precision()
                || number.toBigInteger().bitLength() < Byte.SIZE * integral.bytes();
    }
}
