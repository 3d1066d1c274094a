package io.teradatamodels.files;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.SqlType.Integral;
import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.ArrayList;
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
        final Spelling spelling;
        /** The value of the field in hand, or null if it is not spelt this way. */
        @Nullable
        Object last;

        int wholeDigits;
        int scale;
        int bits;
        boolean timed;
        boolean zoned;

        Reading(Spelling spelling) {
            this.spelling = spelling;
        }

        void see(String text) {
            Object value = spelling.read(text);
            last = value;
            if (value instanceof BigDecimal number) {
                wholeDigits = Math.max(wholeDigits, number.precision() - number.scale());
                scale = Math.max(scale, number.scale());
                bits = number.precision() < 10
                        ? bits
                        : Math.max(bits, number.unscaledValue().bitLength());
            } else if (value instanceof TemporalAccessor moment && moment.isSupported(ChronoField.MICRO_OF_SECOND)) {
                timed = true;
                zoned |= moment.isSupported(ChronoField.OFFSET_SECONDS);
                scale = Math.max(scale, moment.get(ChronoField.MICRO_OF_SECOND) == 0 ? 0 : 6);
            }
        }
    }

    private final Name name;
    private final Optional<SqlType> declared;
    private final Vardate vardate;
    private final List<Reading> readings = new ArrayList<>();
    private final Map<Set<Spelling>, Runnable> disagreements = new HashMap<>();
    private @Nullable DiagnosticException impossibleDate;
    private @Nullable Diagnostic firstText;
    private long typedValues;
    private long values;
    private boolean dates = true;
    private boolean empty = true;
    private boolean latin = true;
    private int length = 1;

    ColumnSurvey(DelimitedFile file, Name name, Optional<Declared> form) {
        this.name = name;
        this.declared = form.map(Declared::type);
        this.vardate = form.map(Declared::vardate).orElse(Vardate.NONE);
        Set<Spelling> ruledOut = file.format()
                .decimalMark()
                .map(mark ->
                        mark == ',' ? Set.of(Spelling.POINT_NUMBER, Spelling.FLOAT) : Set.of(Spelling.COMMA_NUMBER))
                .orElse(Set.of());
        Stream.of(Spelling.values())
                .filter(spelling -> vardate.in().isEmpty()
                        && declared.map(spelling::suits).orElse(true)
                        && !ruledOut.contains(spelling))
                .forEach(spelling -> readings.add(new Reading(spelling)));
    }

    void see(DelimitedFile file, int line, String field) {
        length = Math.max(length, field.length());
        latin = latin && Latin.holds(field);
        String text = field.strip();
        values += text.isEmpty() ? 0 : 1;
        if (vardate.in().isPresent()) {
            try {
                new FileColumn(name, new Declared(declared.orElseThrow(), vardate), true, List.of()).read(field);
            } catch (FileColumn.Misfit misfit) {
                throw misfit.at(file.at(line));
            }
        }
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
        if (declared.isEmpty() && isCode(text)) {
            readings.removeIf(reading -> reading.spelling.suits(Integral.INTEGER));
        }
        for (int i = readings.size() - 1; i >= 0; i--) {
            readings.get(i).see(text);
            if (readings.get(i).last == null) {
                readings.remove(i);
            }
        }
        if (!readings.isEmpty()) {
            typedValues++;
        } else if (firstText == null && !isCode(text)) {
            firstText = Diagnostic.warning(
                    file.at(line),
                    "Column " + name + " is text because of '" + StringUtils.abbreviate(text, 60)
                            + "', though most of its values are not.",
                    "Mend the value, set null_marker, or declare the column's type.");
        }
        noteDisagreement(Spelling.POINT_NUMBER, Spelling.COMMA_NUMBER, file, line, text);
        noteDisagreement(Spelling.DAY_FIRST, Spelling.MONTH_FIRST, file, line, text);
        if (readings.isEmpty() && declared.isPresent()) {
            throw FileColumn.misfit(name, text, declared.get()).at(file.at(line));
        }
        if (dates && readings.isEmpty() && impossibleDate == null) {
            impossibleDate = FileColumn.misfit(name, text, SqlType.Simple.DATE).at(file.at(line));
        }
    }

    /** A leading zero or plus marks a code, such as a postal code or a telephone number. */
    private static boolean isCode(String text) {
        return text.charAt(0) <= '0' && CODE.matcher(text).matches();
    }

    private @Nullable Object last(Spelling spelling) {
        for (Reading reading : readings) {
            if (reading.spelling == spelling) {
                return reading.last;
            }
        }
        return null;
    }

    private void noteDisagreement(Spelling one, Spelling other, DelimitedFile file, int line, String text) {
        Object first = last(one);
        Object second = first == null ? null : last(other);
        if (second != null && !second.equals(first)) {
            disagreements.putIfAbsent(
                    Set.of(one, other),
                    () -> refuseIfAmbiguous(
                            file, name, one == Spelling.DAY_FIRST, new DelimitedFile.Row(line, 1, List.of(text))));
        }
    }

    /** For a value that reads in two ways, where no other value tells which is meant. */
    static void refuseIfAmbiguous(DelimitedFile file, Name name, boolean date, DelimitedFile.Row example) {
        String text = String.valueOf(example.fields().get(0));
        if (date) {
            throw new DiagnosticException(
                    file.at(example.line()),
                    "Column " + name + ": the date '" + text + "' could have its day or its month first.",
                    "Give the column a format_in, such as DD/MM/YYYY, or write dates as 2024-01-31.");
        }
        // In a file whose fields commas separate, a point is a decimal point.
        if (text.contains(",") || !file.delimiter().equals(",")) {
            throw new DiagnosticException(
                    file.at(example.line()),
                    "Column " + name + ": in '" + text + "' the mark could be a decimal mark or separate thousands.",
                    "Set decimal_mark to '.' or ','.");
        }
    }

    /** A warning if a stray value, such as a total or a unit, made text of a column that is mostly numbers or dates. */
    Optional<Diagnostic> doubt() {
        return Optional.ofNullable(firstText)
                .filter(stray -> declared.isEmpty() && 2 * typedValues > Math.min(values, SURVEYED_FOR_STRAYS));
    }

    FileColumn finish() {
        if (dates && impossibleDate != null) {
            throw impossibleDate;
        }
        disagreements.forEach((pair, refusal) -> {
            if (readings.stream().map(reading -> reading.spelling).toList().containsAll(pair)) {
                refusal.run();
            }
        });
        Optional<Reading> reading = readings.stream().findFirst();
        Optional<SqlType> type =
                declared.or(() -> reading.filter(found -> !empty).flatMap(ColumnSurvey::type));
        return new FileColumn(
                name,
                new Declared(
                        type.orElse(SqlType.Text.varchar(
                                length, latin ? SqlType.CharacterSet.LATIN : SqlType.CharacterSet.UNICODE)),
                        vardate),
                declared.isPresent(),
                reading.filter(found -> type.isPresent()).map(found -> found.spelling).stream()
                        .toList());
    }

    private static Optional<SqlType> type(Reading reading) {
        int precision = Math.max(1, reading.wholeDigits + reading.scale);
        return switch (reading.spelling) {
            case POINT_NUMBER, COMMA_NUMBER ->
                reading.scale == 0 && reading.bits < 64
                        ? Optional.of(reading.bits < 32 ? Integral.INTEGER : Integral.BIGINT)
                        : precision > SqlType.Decimal.MAXIMUM_PRECISION
                                ? Optional.empty()
                                : Optional.of(new SqlType.Decimal(
                                        precision <= 18 ? 18 : SqlType.Decimal.MAXIMUM_PRECISION, reading.scale));
            case FLOAT -> Optional.of(SqlType.Simple.FLOAT);
            case FLAG -> Optional.of(Integral.BYTEINT);
            case TIME -> Optional.of(new SqlType.Time(reading.scale, reading.zoned));
            case YEAR_FIRST, DAY_FIRST, MONTH_FIRST ->
                Optional.of(reading.timed ? new SqlType.Timestamp(reading.scale, reading.zoned) : SqlType.Simple.DATE);
        };
    }
}
