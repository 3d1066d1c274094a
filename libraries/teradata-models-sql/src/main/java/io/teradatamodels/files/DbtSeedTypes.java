package io.teradatamodels.files;

import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/** The types that dbt-teradata gives to the columns of a seed. Where one of those could not hold the values, a wider one of its kind does. */
public final class DbtSeedTypes {
    private static final String CURRENCIES = "$£€¥";
    private static final int LONGEST_TEXT = 32_000;

    /** In the order in which dbt tries them. */
    enum Family {
        NUMBER,
        DATE,
        TIMESTAMP,
        ISO_TIMESTAMP,
        FLAG,
        TEXT;

        boolean has(String text) {
            return switch (this) {
                case NUMBER -> number(text).isPresent();
                case DATE, TIMESTAMP, ISO_TIMESTAMP -> hasFormOfMoment(text) && Spelling.YEAR_FIRST.read(text) != null;
                case FLAG -> Spelling.FLAG.read(text) != null;
                case TEXT -> true;
            };
        }

        /** dbt takes fewer forms than we do. */
        private boolean hasFormOfMoment(String written) {
            ValueCursor text = new ValueCursor(written);
            int fewestDigits = this == ISO_TIMESTAMP ? 2 : 1;
            text.number(4, 4);
            text.expect('-');
            text.number(fewestDigits, 2);
            text.expect('-');
            text.number(fewestDigits, 2);
            if (this == DATE) {
                return text.matchedAll();
            }
            text.expect(this == ISO_TIMESTAMP ? 'T' : ' ');
            text.number(fewestDigits, 2);
            if (this == ISO_TIMESTAMP) {
                // Of what else we take after the hour, it lacks only blanks and the half of the day.
                return !text.hasFailed() && StringUtils.containsNone(written, " Mm");
            }
            text.expect(':');
            text.number(2, 2);
            text.expect(':');
            text.number(2, 2);
            return text.matchedAll();
        }
    }

    /** What the values of one column allow. */
    private static final class Column {
        private final Set<Family> families = EnumSet.allOf(Family.class);
        private BigDecimal largest = BigDecimal.ZERO;
        private final Extent extent = new Extent();
        private boolean rounded;
        private boolean fractions;
        private boolean latin = true;

        void see(String field) {
            String text = field.strip();
            families.removeIf(family -> !family.has(text));
            latin = latin && Latin.holds(field);
            if (families.contains(Family.NUMBER)) {
                BigDecimal number = number(text).orElseThrow();
                largest = largest.max(number.abs());
                extent.add(number);
                rounded = rounded || !Floats.holds(number);
                fractions |= number.stripTrailingZeros().scale() > 0;
            } else if (families.contains(Family.ISO_TIMESTAMP)) {
                fractions |= Spelling.YEAR_FIRST.read(text) instanceof TemporalAccessor moment
                        && moment.get(ChronoField.MICRO_OF_SECOND) != 0;
            }
        }

        SqlType type() {
            return switch (families.iterator().next()) {
                case NUMBER -> fractions ? fractionType() : integerType();
                case DATE -> SqlType.Simple.DATE;
                case TIMESTAMP, ISO_TIMESTAMP -> new SqlType.Timestamp(fractions ? 6 : 0, false);
                case FLAG -> SqlType.Integral.BYTEINT;
                case TEXT ->
                    latin
                            ? SqlParser.parseDataType("LONG VARCHAR")
                            : SqlType.Text.varchar(LONGEST_TEXT, SqlType.CharacterSet.UNICODE);
            };
        }

        private SqlType fractionType() {
            return extent.numberType().filter(exact -> rounded).orElse(SqlType.Simple.FLOAT);
        }

        private SqlType integerType() {
            int bits = largest.toBigInteger().bitLength();
            if (bits < Integer.SIZE) {
                return SqlType.Integral.INTEGER;
            }
            return bits < Long.SIZE
                    ? SqlType.Integral.BIGINT
                    : new SqlType.Decimal(SqlType.Decimal.MAXIMUM_PRECISION, 0);
        }
    }

    private DbtSeedTypes() {}

    /** The type of each column of a file. */
    public static Map<Name, SqlType> of(DelimitedFile file, List<Name> names) {
        List<Column> columns = names.stream().map(name -> new Column()).toList();
        file.forEachRow((fields, line) -> {
            for (int i = 0; i < columns.size(); i++) {
                String field = fields.get(i);
                if (field != null) {
                    columns.get(i).see(field);
                }
            }
        });
        Map<Name, SqlType> types = new LinkedHashMap<>();
        IntStream.range(0, names.size())
                .forEach(i -> types.put(names.get(i), columns.get(i).type()));
        return types;
    }

    /** A number as dbt reads it, which passes over a sign of currency or percent. */
    static Optional<BigDecimal> number(String text) {
        String bare = withoutUnit(text);
        ValueCursor number = new ValueCursor(bare);
        number.takeOneOf("+-");
        int digits = WrittenNumber.skipWholePart(number, ",");
        digits += number.take('.') ? number.skipDigits() : 0;
        if (number.takeOneOf("eE")) {
            number.takeOneOf("+-");
            number.number(1, 2);
        }
        boolean isNumber = digits > 0 && number.matchedAll() && bare.length() <= 2 * SqlType.Decimal.MAXIMUM_PRECISION;
        return isNumber ? Optional.of(new BigDecimal(bare.replace(",", ""))) : Optional.empty();
    }

    private static String withoutUnit(String text) {
        int start = text.startsWith("-") ? 1 : 0;
        String rest = isOneOf(CURRENCIES, text, start) ? text.substring(0, start) + text.substring(start + 1) : text;
        return isOneOf(CURRENCIES + "%", rest, rest.length() - 1) ? StringUtils.chop(rest) : rest;
    }

    private static boolean isOneOf(String characters, String text, int place) {
        return place >= 0 && place < text.length() && characters.indexOf(text.charAt(place)) >= 0;
    }
}
