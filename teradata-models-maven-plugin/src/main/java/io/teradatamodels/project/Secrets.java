package io.teradatamodels.project;

import static java.util.stream.Collectors.toSet;

import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The values that must never be printed. */
public record Secrets(Set<String> values) {
    /** Marks an environment variable that only a profile may read. */
    public static final String PREFIX = "DBT_ENV_SECRET_";

    /** What stands in a secret's place. */
    public static final String MASK = "*****";

    public static Secrets of(Target target, Map<String, String> environment) {
        return new Secrets(Stream.concat(
                        Target.SECRET_KEYS.stream().map(target.settings()::text),
                        environment.keySet().stream()
                                .filter(name -> name.startsWith(PREFIX))
                                .map(environment::get))
                .filter(StringUtils::isNotBlank)
                .collect(toSet()));
    }

    /** Whether a value is too long to be taken for part of an ordinary word. */
    public static boolean isTelling(String value) {
        return value.length() > 5;
    }

    public String hide(String text) {
        String hidden = text;
        for (String value : values) {
            // A short password may be part of any word, and hiding it there would both garble the text and give it
            // away.
            hidden = isTelling(value)
                    ? hidden.replace(value, MASK)
                    : hidden.replaceAll("(?<!\\w)" + Pattern.quote(value) + "(?!\\w)", MASK);
        }
        return hidden;
    }

    @Override
    public String toString() {
        return "Secrets";
    }
}
