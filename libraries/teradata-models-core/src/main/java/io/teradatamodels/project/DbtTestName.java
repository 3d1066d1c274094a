package io.teradatamodels.project;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.library.DbtLibrary;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * The name that dbt gives a generic test, which selectors use, and under which its failures are stored.
 *
 * @param alias the name of its failures' table, where the full name is too long for dbt
 */
record DbtTestName(String full, Optional<String> alias) {
    private static final int LONGEST = 63;
    private static final int KEPT_BEFORE_HASH = 30;

    static DbtTestName of(String test, Resource subject, Optional<String> column, Map<String, Value> arguments) {
        Map<String, Value> sorted = new TreeMap<>(arguments);
        column.ifPresent(name -> sorted.put("column_name", Value.of(subject.position(), name)));
        String words = sorted.values().stream()
                .flatMap(value -> value.isMap() ? value.map().values().stream() : parts(value))
                .map(part -> Python.str(part.plain()).replaceAll("[^0-9a-zA-Z_]+", "_"))
                .collect(joining("__"));

        String namespace = test.contains(".") ? StringUtils.substringBeforeLast(test, ".") + "_" : "";
        String kind =
                (subject.kind() == Kind.SOURCE ? "source_" : "") + StringUtils.substringAfterLast("." + test, '.');
        String start = namespace + kind + "_" + subject.name().replace('.', '_');
        String full = start + "_" + words;
        if (full.length() <= LONGEST) {
            return new DbtTestName(full, Optional.empty());
        }
        return new DbtTestName(
                full, Optional.of(StringUtils.left(start, KEPT_BEFORE_HASH) + "_" + DbtLibrary.md5(full)));
    }

    private static Stream<Value> parts(Value value) {
        return value.isList() ? value.list().stream() : Stream.of(value);
    }
}
