package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.str;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.CallArguments;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.StringEscapeUtils;
import org.jspecify.annotations.Nullable;

/** Writes a query's result for the log. */
final class TablePrinter {
    private static final String MORE = "...";

    private TablePrinter() {}

    static String table(List<String> labels, List<Labelled> rows, CallArguments given) {
        int columns = Math.min(labels.size(), limit(given, 1, "max_columns", 6));
        int width = Math.max(MORE.length() + 1, limit(given, 3, "max_column_width", 20));
        List<List<String>> lines = new ArrayList<>();
        rows.stream().limit(limit(given, 0, "max_rows", 20)).forEach(row -> lines.add(cells(row, columns, width)));
        List<String> header = cells(labels, columns, width);
        if (lines.size() < rows.size()) {
            lines.add(Collections.nCopies(header.size(), MORE));
        }
        return grid(
                header,
                lines,
                place -> place < columns && rows.stream().anyMatch(row -> row.get(place) instanceof Number));
    }

    /** None means no limit. */
    private static int limit(CallArguments given, int index, String name, int usual) {
        return Math.max(0, given.has(index, name) ? given.integer(index, name, Integer.MAX_VALUE) : usual);
    }

    private static List<String> cells(List<?> row, int columns, int width) {
        Stream<String> shown = row.stream().limit(columns).map(value -> StringUtils.abbreviate(text(value), width));
        return Stream.concat(shown, columns < row.size() ? Stream.of(MORE) : Stream.empty())
                .toList();
    }

    private static String text(@Nullable Object value) {
        return value == null ? "" : str(value);
    }

    static String grid(List<String> header, List<List<String>> rows, IntPredicate isNumeric) {
        List<List<String>> lines = new ArrayList<>(rows);
        lines.add(0, header);
        List<StringBuilder> text = Stream.generate(() -> new StringBuilder("|"))
                .limit(lines.size() + 1L)
                .toList();
        for (int i = 0; i < header.size(); i++) {
            int place = i;
            int width = lines.stream()
                    .mapToInt(line -> line.get(place).length())
                    .max()
                    .orElse(0);
            boolean numeric = isNumeric.test(place);
            for (int line = 0; line < text.size(); line++) {
                String cell = line == 1
                        ? "-".repeat(width)
                        : lines.get(Math.max(0, line - 1)).get(place);
                text.get(line)
                        .append(' ')
                        .append(numeric ? StringUtils.leftPad(cell, width) : StringUtils.rightPad(cell, width))
                        .append(" |");
            }
        }
        return String.join("\n", text) + "\n";
    }

    static String csv(List<String> labels, List<Labelled> rows) {
        return Stream.<List<?>>concat(Stream.of(labels), rows.stream())
                .map(row -> row.stream()
                        .map(value -> StringEscapeUtils.escapeCsv(text(value)))
                        .collect(joining(",")))
                .collect(joining("\n"));
    }
}
