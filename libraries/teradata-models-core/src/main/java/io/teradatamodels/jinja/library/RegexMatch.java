package io.teradatamodels.jinja.library;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What a regular expression found. */
record RegexMatch(MatchResult result, Map<String, Integer> names) implements JinjaObject {
    @Override
    public Object attribute(String name) {
        return Objects.requireNonNullElseGet(method(name), () -> Undefined.in(this, name));
    }

    private @Nullable JinjaFunction method(String name) {
        return switch (name) {
            case "group" ->
                given -> given.positional().size() > 1
                        ? new Tuple(given.positional().stream()
                                .<@Nullable Object>map(this::group)
                                .toList())
                        : group(given.get(0, "group", 0));
            case "groups" -> given -> groups(given.get(0, "default", null));
            case "groupdict" -> given -> byName(given.get(0, "default", null));
            case "start" -> given -> (long) result.start(number(given.get(0, "group", 0)));
            case "end" -> given -> (long) result.end(number(given.get(0, "group", 0)));
            case "span" ->
                given -> Tuple.of(
                        result.start(number(given.get(0, "group", 0))), result.end(number(given.get(0, "group", 0))));
            case "expand" -> given -> Regex.expand(given.text(0, "template"), this);
            default -> null;
        };
    }

    @Override
    public @Nullable Object item(String name) {
        return names.containsKey(name) ? group(name) : Undefined.in(this, name);
    }

    @Override
    public Optional<List<@Nullable Object>> items() {
        return Optional.of(IntStream.rangeClosed(0, result.groupCount())
                .<@Nullable Object>mapToObj(result::group)
                .toList());
    }

    private int number(@Nullable Object group) {
        int number = group instanceof String ? names.getOrDefault(group, -1) : Python.index(group);
        if (number < 0 || number > result.groupCount()) {
            throw error("The regular expression has no group " + Python.repr(group) + ".");
        }
        return number;
    }

    @Nullable
    String group(@Nullable Object group) {
        return result.group(number(group));
    }

    private @Nullable Object groupOr(int number, @Nullable Object otherwise) {
        return result.group(number) == null ? otherwise : result.group(number);
    }

    Tuple groups(@Nullable Object otherwise) {
        return new Tuple(IntStream.rangeClosed(1, result.groupCount())
                .<@Nullable Object>mapToObj(number -> groupOr(number, otherwise))
                .toList());
    }

    private Map<String, @Nullable Object> byName(@Nullable Object otherwise) {
        Map<String, @Nullable Object> groups = new LinkedHashMap<>();
        names.forEach((name, number) -> groups.put(name, groupOr(number, otherwise)));
        return groups;
    }

    /** What {@code findall} lists: the match, its one group, or a tuple of its groups. */
    @Nullable
    Object found() {
        return result.groupCount() > 1 ? groups("") : groupOr(result.groupCount(), "");
    }

    @Override
    public String toString() {
        return "<re.Match object; span=(" + result.start() + ", " + result.end() + "), match="
                + Python.repr(result.group()) + ">";
    }
}
