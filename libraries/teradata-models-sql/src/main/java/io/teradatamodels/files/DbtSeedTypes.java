package io.teradatamodels.files;

import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Latin;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The types that dbt-teradata gives to the columns of a seed. Where one of those could not hold the values, a wider one of its kind does. */
public final class DbtSeedTypes {
    private static final Pattern NUMBER =
            Pattern.compile("[-+]?([1-9]\\d{0,2}(,\\d{3})++(\\.\\d*+)?|\\d++\\.?\\d*+|\\.\\d++)([eE][-+]?\\d{1,2})?");
    private static final Pattern CURRENCY_OR_PERCENT = Pattern.compile("^(-?)[$£€¥]|[$£€¥%]$");
    private static final int LONGEST_TEXT = 32_000;

    /** In the order in which dbt tries them. */
    private enum Family {
        NUMBER(""),
        DATE("\\d{4}-\\d\\d?-\\d\\d?"),
        TIMESTAMP("\\d{4}-\\d\\d?-\\d\\d? \\d\\d?:\\d\\d:\\d\\d"),
        ISO_TIMESTAMP("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d(:\\d\\d(\\.\\d{1,6})?)?(Z|[-+]\\d\\d(:?\\d\\d)?)?"),
        FLAG("(?i)true|false"),
        TEXT("(?s).*");

        private final Pattern form;

        Family(String form) {
            this.form = Pattern.compile(form);
        }

        boolean has(String text) {
            return switch (this) {
                case NUMBER -> number(text).isPresent();
                case DATE, TIMESTAMP, ISO_TIMESTAMP ->
                    form.matcher(text).matches() && Spelling.YEAR_FIRST.read(text) != null;
                case FLAG, TEXT -> form.matcher(text).matches();
            };
        }
    }

    /** What the values of one column allow. */
    private static final class Column {
        private final Set<Family> families = EnumSet.allOf(Family.class);
        private BigDecimal largest = BigDecimal.ZERO;
        private boolean fractions;
        private boolean latin = true;

        void see(String field) {
            String text = field.strip();
            families.removeIf(family -> !family.has(text));
            latin = latin && Latin.holds(field);
            if (families.contains(Family.NUMBER)) {
                BigDecimal number = number(text).orElseThrow();
                largest = largest.max(number.abs());
                fractions |= number.stripTrailingZeros().scale() > 0;
            } else if (families.contains(Family.ISO_TIMESTAMP)) {
                fractions |= text.matches(".*\\.0*[1-9].*");
            }
        }

        SqlType type() {
            return switch (families.iterator().next()) {
                case NUMBER -> fractions ? SqlType.Simple.FLOAT : integerType();
                case DATE -> SqlType.Simple.DATE;
                case TIMESTAMP, ISO_TIMESTAMP -> new SqlType.Timestamp(fractions ? 6 : 0, false);
                case FLAG -> SqlType.Integral.BYTEINT;
                case TEXT ->
                    latin
                            ? SqlParser.parseDataType("LONG VARCHAR")
                            : SqlType.Text.varchar(LONGEST_TEXT, SqlType.CharacterSet.UNICODE);
            };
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
        file.forEachRow(row -> {
            for (int i = 0; i < columns.size(); i++) {
                String field = row.fields().get(i);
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
        String bare = CURRENCY_OR_PERCENT.matcher(text).replaceAll("$1");
        boolean isNumber = bare.length() <= 2 * SqlType.Decimal.MAXIMUM_PRECISION
                && NUMBER.matcher(bare).matches();
        return isNumber ? Optional.of(new BigDecimal(bare.replace(",", ""))) : Optional.empty();
    }
}
