package io.teradatamodels.files;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import java.math.BigDecimal;
import java.time.OffsetDateTime;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Watches the values of one column go by, and then says how they are spelt and which type holds them exactly. */
final class ColumnSurvey {
    private static final Pattern CODE = Pattern.compile("[+-]?0\\d.*|\\+\\d+");

    private static final int SURVEYED_FOR_STRAYS = 1000;

    /** What the values need if they are spelt in one way. */
    private static final class Reading {
        int wholeDigits;
        int scale;
        int bits;
        boolean timed;
        boolean zoned;

        void see(Object value) {
            if (value instanceof BigDecimal number) {
                wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
                scale = Math.max(scale, number.scale());
                bits = Math.max(bits, number.unscaledValue().bitLength());
            } else if (value instanceof TemporalAccessor moment && moment.isSupported(ChronoField.MICRO_OF_SECOND)) {
                timed = true;
                zoned |= value instanceof OffsetDateTime;
                scale = Math.max(scale, moment.get(ChronoField.MICRO_OF_SECOND) == 0 ? 0 : 6);
            }
        }
    }

    private final DelimitedFile file;
    private final Name name;
    private final Optional<SqlType> declared;
    private final Map<Spelling, Reading> readings = new EnumMap<>(Spelling.class);
    private final Map<Set<Spelling>, DelimitedFile.Row> disagreements = new HashMap<>();
    private DelimitedFile.@Nullable Row impossibleDate;
    private DelimitedFile.@Nullable Row firstText;
    private long typedValues;
    private long values;
    private boolean dates = true;
    private boolean empty = true;
    private boolean latin = true;
    private int length = 1;

    ColumnSurvey(DelimitedFile file, Name name, Optional<SqlType> declared) {
        this.file = file;
        this.name = name;
        this.declared = declared;
        Stream.of(Spelling.values())
                .filter(spelling -> declared.map(spelling::suits).orElse(true))
                .forEach(spelling -> readings.put(spelling, new Reading()));
        file.format()
                .decimalMark()
                .ifPresent(mark -> readings.keySet()
                        .removeAll(
                                mark == ','
                                        ? Set.of(Spelling.POINT_NUMBER, Spelling.FLOAT)
                                        : Set.of(Spelling.COMMA_NUMBER)));
    }

    void see(int line, String field) {
        length = Math.max(length, field.length());
        latin = latin && Latin.holds(field);
        String text = field.strip();
        values += text.isEmpty() ? 0 : 1;
        if (!text.isEmpty()
                && readings.isEmpty()
                && values < SURVEYED_FOR_STRAYS
                && (Spelling.POINT_NUMBER.read(text) != null || Spelling.looksLikeDate(text))) {
            typedValues++;
        }
        if (text.isEmpty() || (readings.isEmpty() && (!dates || declared.isPresent()))) {
            return;
        }
        empty = false;
        dates = dates && Spelling.looksLikeDate(text);
        // A leading zero or plus marks a code, such as a postal code or a telephone number.
        if (declared.isEmpty() && CODE.matcher(text).matches()) {
            readings.keySet().removeIf(spelling -> spelling.suits(Integral.INTEGER));
        }
        Map<Spelling, Object> read = new EnumMap<>(Spelling.class);
        readings.entrySet().removeIf(reading -> {
            Object value = reading.getKey().read(text);
            if (value != null) {
                reading.getValue().see(value);
                read.put(reading.getKey(), value);
            }
            return value == null;
        });
        if (!readings.isEmpty()) {
            typedValues++;
        } else if (firstText == null && !CODE.matcher(text).matches()) {
            firstText = new DelimitedFile.Row(line, List.of(text));
        }
        noteDisagreement(read, Spelling.POINT_NUMBER, Spelling.COMMA_NUMBER, line, text);
        noteDisagreement(read, Spelling.DAY_FIRST, Spelling.MONTH_FIRST, line, text);
        if (readings.isEmpty() && declared.isPresent()) {
            throw misfit(file, line, name, text, declared.get());
        }
        if (dates && readings.isEmpty() && impossibleDate == null) {
            impossibleDate = new DelimitedFile.Row(line, List.of(text));
        }
    }

    private void noteDisagreement(Map<Spelling, Object> values, Spelling one, Spelling other, int line, String text) {
        if (values.containsKey(one)
                && values.containsKey(other)
                && !values.get(one).equals(values.get(other))) {
            disagreements.putIfAbsent(Set.of(one, other), new DelimitedFile.Row(line, List.of(text)));
        }
    }

    static DiagnosticException misfit(DelimitedFile file, int line, Name column, String text, SqlType type) {
        return new DiagnosticException(
                file.at(line),
                "Column " + column + ": '" + StringUtils.abbreviate(text, 60) + "' does not fit " + type.sql() + ".",
                "Mend the value, or give the column another type in column_types.");
    }

    /** A warning if a stray value, such as a total or a unit, made text of a column that is mostly numbers or dates. */
    Optional<Diagnostic> doubt() {
        return Optional.ofNullable(firstText)
                .filter(row -> declared.isEmpty() && 2 * typedValues > Math.min(values, SURVEYED_FOR_STRAYS))
                .map(row -> Diagnostic.warning(
                        file.at(row.line()),
                        "Column " + name + " is text because of '"
                                + StringUtils.abbreviate(row.fields().get(0), 60)
                                + "', though most of its values are not.",
                        "Mend the value, set null_marker, or give the column a type in column_types."));
    }

    TypedFile.Column finish() {
        if (dates && impossibleDate != null) {
            throw misfit(
                    file,
                    impossibleDate.line(),
                    name,
                    String.valueOf(impossibleDate.fields().get(0)),
                    SqlType.Simple.DATE);
        }
        disagreements.forEach((pair, example) -> {
            String text = String.valueOf(example.fields().get(0));
            // In a file whose fields commas separate, a point is a decimal point.
            if (readings.keySet().containsAll(pair)
                    && (pair.contains(Spelling.DAY_FIRST)
                            || text.contains(",")
                            || !file.delimiter().equals(","))) {
                throw pair.contains(Spelling.DAY_FIRST)
                        ? new DiagnosticException(
                                file.at(example.line()),
                                "Column " + name + ": the date '" + text + "' could have its day or its month first.",
                                "Write dates as 2024-01-31, or make the column a VARCHAR in column_types.")
                        : new DiagnosticException(
                                file.at(example.line()),
                                "Column " + name + ": in '" + text
                                        + "' the mark could be a decimal mark or separate thousands.",
                                "Set decimal_mark to '.' or ','.");
            }
        });
        Optional<Spelling> spelling = readings.keySet().stream().findFirst();
        Optional<SqlType> type =
                declared.or(() -> spelling.filter(found -> !empty).flatMap(this::type));
        return new TypedFile.Column(
                name,
                type.orElse(SqlType.Text.varchar(
                        length, latin ? SqlType.CharacterSet.LATIN : SqlType.CharacterSet.UNICODE)),
                declared.isPresent(),
                type.isPresent() ? spelling.orElse(null) : null);
    }

    private Optional<SqlType> type(Spelling spelling) {
        Reading reading = requireNonNull(readings.get(spelling));
        int precision = Math.max(1, reading.wholeDigits + reading.scale);
        return switch (spelling) {
            case POINT_NUMBER, COMMA_NUMBER ->
                reading.scale == 0 && reading.bits < 64
                        ? Optional.of(reading.bits < 32 ? Integral.INTEGER : Integral.BIGINT)
                        : precision > SqlType.Decimal.MAXIMUM_PRECISION
                                ? Optional.empty()
                                : Optional.of(new SqlType.Decimal(
                                        precision <= 18 ? 18 : SqlType.Decimal.MAXIMUM_PRECISION, reading.scale));
            case FLOAT -> Optional.of(SqlType.Simple.FLOAT);
            case FLAG -> Optional.of(Integral.BYTEINT);
            case TIME -> Optional.of(new SqlType.Time(reading.scale, false));
            case YEAR_FIRST, DAY_FIRST, MONTH_FIRST ->
                Optional.of(reading.timed ? new SqlType.Timestamp(reading.scale, reading.zoned) : SqlType.Simple.DATE);
        };
    }
}
