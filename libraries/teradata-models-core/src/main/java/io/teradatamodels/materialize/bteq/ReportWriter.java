package io.teradatamodels.materialize.bteq;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.bteq.ReportLayout;
import io.teradatamodels.bteq.ReportLayout.Switch;
import io.teradatamodels.bteq.ReportLayout.Text;
import java.io.IOException;
import java.io.Writer;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Writes the rows of one result as BTEQ lays out a report. */
final class ReportWriter {
    /** BTEQ cuts every line here unless the script sets a WIDTH. We then cut no value. */
    private static final int USUAL_WIDTH = 75;

    private final ReportLayout layout;
    private final List<ReportColumn> columns;
    private final Writer out;
    private final List<Integer> shown;
    private List<@Nullable String> previous = List.of();
    private long cut;

    ReportWriter(ReportLayout layout, List<ReportColumn> columns, Writer out) {
        this.layout = layout;
        this.columns = columns;
        this.out = out;
        this.shown = IntStream.range(0, columns.size())
                .filter(index -> !isOn(Switch.OMIT, index))
                .boxed()
                .toList();
    }

    /** How many rows lost characters to the WIDTH. */
    long cutRows() {
        return cut;
    }

    void write(List<@Nullable String> row) throws IOException {
        if (previous.isEmpty()) {
            start();
        } else {
            breakBefore(row);
        }
        List<String> lines = lines(index -> cell(row, index));
        cut += lines.stream().anyMatch(line -> line.stripTrailing().length() > width()) ? 1 : 0;
        for (String line : lines) {
            print(line, width());
        }
        previous = row;
    }

    void finish() throws IOException {
        if (!previous.isEmpty() && layout.isOn(Switch.FORMAT)) {
            centre(layout.text(Text.FOOTING));
        }
    }

    /** A result with no rows has no heading. */
    private void start() throws IOException {
        boolean hasReportTitle =
                layout.isOn(Switch.FORMAT) && layout.text(Text.HEADING).isEmpty();
        centre(layout.text(hasReportTitle ? Text.RTITLE : Text.HEADING));
        int height = shown.stream()
                .mapToInt(index -> columns.get(index).titleLines().size())
                .max()
                .orElse(0);
        if (height == 0 || layout.isOn(Switch.SIDETITLES)) {
            return;
        }
        for (int fromBottom = height; fromBottom > 0; fromBottom--) {
            int line = fromBottom;
            for (String titles : lines(index -> title(columns.get(index), line))) {
                print(titles, width());
            }
        }
        if (layout.isOn(Switch.TITLEDASHES)) {
            dashes();
        }
    }

    private static String title(ReportColumn column, int fromBottom) {
        List<String> lines = column.titleLines();
        return column.pad(fromBottom > lines.size() ? "" : lines.get(lines.size() - fromBottom));
    }

    private void dashes() throws IOException {
        String gap = " ".repeat(layout.text(Text.SEPARATOR).length());
        String dashes = shown.stream()
                .map(index -> "-".repeat(columns.get(index).width()))
                .collect(joining(gap));
        print(dashes, layout.width().orElse(shown.size() == 1 ? USUAL_WIDTH : Integer.MAX_VALUE));
    }

    private void breakBefore(List<@Nullable String> row) throws IOException {
        if (changes(Switch.UNDERLINE, row)) {
            dashes();
        }
        if (changes(Switch.SKIPDOUBLE, row)) {
            out.write("\n\n");
        } else if (changes(Switch.SKIPLINE, row)) {
            out.write("\n");
        }
    }

    private boolean changes(Switch setting, List<@Nullable String> row) {
        return IntStream.range(0, columns.size())
                .anyMatch(index -> isOn(setting, index) && !Objects.equals(row.get(index), previous.get(index)));
    }

    private String cell(List<@Nullable String> row, int index) {
        ReportColumn column = columns.get(index);
        String value = row.get(index);
        String text = value == null ? layout.text(Text.NULL) : column.show(value);
        if (isOn(Switch.SUPPRESS, index) && !previous.isEmpty() && Objects.equals(value, previous.get(index))) {
            text = "";
        }
        if (!layout.isOn(Switch.SIDETITLES)) {
            return column.pad(text);
        }
        int widest = shown.stream()
                .mapToInt(other -> columns.get(other).title().length())
                .max()
                .orElse(0);
        return widest == 0
                ? text
                : StringUtils.leftPad(column.title(), isOn(Switch.FOLDLINE, index) ? widest : 0) + " " + text;
    }

    /** The cells of a row, on as many lines as FOLDLINE asks for. */
    private List<String> lines(IntFunction<String> cells) {
        List<String> lines = new ArrayList<>();
        List<String> line = new ArrayList<>();
        for (int index : shown) {
            line.add(cells.apply(index));
            if (isOn(Switch.FOLDLINE, index) || index == shown.get(shown.size() - 1)) {
                lines.add(String.join(layout.text(Text.SEPARATOR), line));
                line.clear();
            }
        }
        return lines;
    }

    private void centre(String text) throws IOException {
        if (text.isEmpty()) {
            return;
        }
        for (String line : text.split("//", -1)) {
            print(StringUtils.center(line, layout.width().orElse(USUAL_WIDTH)), width());
        }
        out.write('\n');
    }

    private void print(String line, int width) throws IOException {
        out.write(StringUtils.stripEnd(StringUtils.left(line, width), " "));
        out.write('\n');
    }

    private int width() {
        return layout.width().orElse(Integer.MAX_VALUE);
    }

    private boolean isOn(Switch setting, int index) {
        return layout.isOn(setting, index + 1);
    }
}
