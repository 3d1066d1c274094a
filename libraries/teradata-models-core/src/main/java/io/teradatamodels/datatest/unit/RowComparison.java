package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Compares the rows that a model gives with those that a unit test expects, in any order. */
record RowComparison(List<Name> columns, List<SqlType> types) {
    private static final int SHOWN_ROWS = 50;
    private static final MathContext FLOAT_DIGITS = new MathContext(12);

    /** Gives nothing if they are the same. Otherwise a header, then each row that is missing or unexpected after a sign that says which. */
    List<List<@Nullable String>> differences(
            List<List<@Nullable String>> expected, List<List<@Nullable String>> actual) {
        List<List<@Nullable String>> differences = new ArrayList<>();
        surplus(expected, actual).forEach(row -> differences.add(signed("- missing", row)));
        surplus(actual, expected).forEach(row -> differences.add(signed("+ unexpected", row)));
        if (!differences.isEmpty()) {
            // Rows that differ in a later column then stand together.
            differences.sort(Comparator.comparing(row -> String.valueOf(row.get(1))));
            differences.add(
                    0,
                    signed(
                            "",
                            columns.stream().<@Nullable String>map(Name::text).toList()));
        }
        return differences;
    }

    /** The rows of one side that the other lacks, counting duplicates. */
    private Stream<List<@Nullable String>> surplus(
            List<List<@Nullable String>> rows, List<List<@Nullable String>> others) {
        Map<List<Optional<String>>, Long> left = others.stream().collect(groupingBy(this::comparable, counting()));
        return rows.stream()
                .filter(row -> left.merge(comparable(row), -1L, Long::sum) < 0)
                .limit(SHOWN_ROWS);
    }

    private List<Optional<String>> comparable(List<@Nullable String> row) {
        return IntStream.range(0, types.size())
                .mapToObj(i -> Optional.ofNullable(row.get(i)).map(text -> normalized(text, types.get(i))))
                .toList();
    }

    /** A number is equal at any scale, and a FLOAT to twelve digits. A time or an interval is equal with or without a fraction of zeros. */
    private static String normalized(String text, SqlType type) {
        if (type.isNumeric() && text.matches("-?[\\d.]+(E-?\\d+)?")) {
            MathContext digits = type == SqlType.Simple.FLOAT ? FLOAT_DIGITS : MathContext.UNLIMITED;
            return new BigDecimal(text, digits).stripTrailingZeros().toString();
        }
        if (type instanceof SqlType.Interval) {
            return text.strip().replaceFirst("\\.0+$", "");
        }
        return type.isTemporal() ? text.replaceFirst("\\.0+(?!\\d)", "") : text;
    }

    private static List<@Nullable String> signed(String sign, List<@Nullable String> row) {
        return Stream.<@Nullable String>concat(Stream.of(sign), row.stream()).toList();
    }
}
