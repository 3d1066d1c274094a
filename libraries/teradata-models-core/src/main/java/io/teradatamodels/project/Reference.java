package io.teradatamodels.project;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** What {@code ref} or {@code source} names. The qualifier is a source's name, or a ref's project; it and the version may be empty. */
public record Reference(boolean source, String qualifier, String name, String version) {
    private static final Pattern CALL = Pattern.compile(
            "\\s*#?(ref|source)\\s*\\(\\s*['\"]([^'\"$]+)['\"](?:[\\s,]+['\"]([^'\"$]+)['\"])?(?:[\\s,]+\\{?\\s*['\"]?(?:v|version)['\"]?\\s*[=:]\\s*['\"]?([\\w.]+)['\"]?\\s*}?)?\\s*\\)\\s*");

    /** Reads a call whose arguments are all literals, such as {@code ref('orders')}. */
    public static Optional<Reference> parse(String text) {
        Matcher call = CALL.matcher(text);
        if (!call.matches()) {
            return Optional.empty();
        }
        boolean source = call.group(1).equals("source");
        String version = StringUtils.defaultString(call.group(4));
        if (call.group(3) == null) {
            return Optional.of(new Reference(source, "", call.group(2), version));
        }
        return Optional.of(new Reference(source, call.group(2), call.group(3), version));
    }

    /** From the arguments of {@code #ref}: perhaps a project, a name, and perhaps {@code {'v': 2}}. */
    public static Optional<Reference> of(boolean source, List<?> arguments) {
        List<String> names = arguments.stream()
                .takeWhile(String.class::isInstance)
                .map(String.class::cast)
                .toList();
        List<?> rest = arguments.subList(names.size(), arguments.size());
        if (source) {
            boolean valid = names.size() == 2 && rest.isEmpty();
            return valid ? Optional.of(new Reference(true, names.get(0), names.get(1), "")) : Optional.empty();
        }
        if (names.isEmpty() || names.size() > 2 || rest.size() > 1) {
            return Optional.empty();
        }
        String project = names.size() == 2 ? names.get(0) : "";
        String name = names.get(names.size() - 1);
        Optional<String> version = rest.isEmpty() ? Optional.of("") : version(rest.get(0));
        return version.map(number -> new Reference(false, project, name, number));
    }

    /** A version is given by itself, or in a map under {@code v} or {@code version}. */
    private static Optional<String> version(@Nullable Object argument) {
        if (argument instanceof Map<?, ?> map) {
            return Optional.<Object>ofNullable(map.get("v"))
                    .or(() -> Optional.ofNullable(map.get("version")))
                    .map(Object::toString);
        }
        return Optional.ofNullable(argument).map(Object::toString);
    }
}
