package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.project.NaturalOrder;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.Yaml;

/** Writes a unit test's YAML, with a line for each row. */
final class TestText {
    private static final Pattern PLAIN = Pattern.compile(
            "-?(0|[1-9]\\d*)(\\.\\d+)?|\\d{4}-\\d\\d-\\d\\d|(?!(?i:null|true|false|yes|no|on|off)$)[A-Za-z_][A-Za-z0-9_]*");
    private static final Pattern JINJA = Pattern.compile("\\{[{%#]");

    private final List<String> lines = new ArrayList<>();

    TestText line(int depth, String text) {
        lines.add("  ".repeat(depth) + text);
        return this;
    }

    TestText rows(int depth, Answer answer) {
        line(depth, answer.rows().isEmpty() ? "rows: []" : "rows:");
        answer.rows().stream()
                .map(row -> row(answer.names(), row))
                .sorted(new NaturalOrder())
                .forEach(row -> line(depth + 1, "- " + row));
        return this;
    }

    static String row(List<Name> names, List<@Nullable String> values) {
        return IntStream.range(0, names.size())
                .mapToObj(i -> scalar(names.get(i).text()) + ": " + scalar(values.get(i)))
                .collect(joining(", ", "{", "}"));
    }

    static String scalar(@Nullable String text) {
        if (text == null || PLAIN.matcher(text).matches()) {
            return String.valueOf(text);
        }

        DumperOptions options = new DumperOptions();
        options.setDefaultScalarStyle(DumperOptions.ScalarStyle.DOUBLE_QUOTED);
        options.setSplitLines(false);
        options.setNonPrintableStyle(DumperOptions.NonPrintableStyle.ESCAPE);
        return new Yaml(options).dump(text).strip();
    }

    /** A project's YAML values are templates, so in a file what looks like Jinja is written as Jinja that gives it. */
    String forFile() {
        return JINJA.matcher(text()).replaceAll("{{ '$0' }}");
    }

    String text() {
        return String.join("\n", lines) + "\n";
    }
}
