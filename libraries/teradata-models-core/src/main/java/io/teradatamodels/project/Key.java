package io.teradatamodels.project;

import static java.util.stream.Collectors.toUnmodifiableSet;

import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One key of a project's YAML, as a row of {@link KeyTable} describes it.
 *
 * @param places the words for where in its section it may stand; none for anywhere
 * @param words the choices of a type that has some, or the keys of one that is a map
 * @param standard what holds when it is left out, in words; empty if nothing does
 * @param meaning one line of Markdown
 */
public record Key(String name, Set<String> places, Type type, List<String> words, String standard, String meaning) {
    private static final String NO_EFFECT = "No effect: ";

    /** What a value must be. */
    public enum Type {
        ANY,
        TEXT,
        FLAG,
        COUNT,
        /** One text, or a list of them. */
        TEXTS,
        LIST,
        MAP,
        /** A map of texts. */
        NAMES,
        ONE_OF,
        /** A map of some of the words to flags. */
        FLAGS,
        /** A map of some of the words to anything. */
        KEYS,
        /** A list of texts, or of lists of them. */
        GROUPS,
        HOOKS,
        CONDITION,
        GRANTS,
        EXPORTS,
        FRESHNESS,
        LIMIT,
        MARK,
        ADVICE,
        /** Anything, but only in a dbt project. */
        DBT
    }

    static Key parse(String row) {
        List<String> cells = Stream.of(row.split("\\|", 5)).map(String::strip).toList();
        String[] type = cells.get(2).replace("one of", "one_of").split(" ", 2);
        return new Key(
                cells.get(0),
                Stream.of(StringUtils.split(cells.get(1)
                                .replace("tables", "model seed load snapshot")
                                .replace("files", "seed load source")))
                        .collect(toUnmodifiableSet()),
                Type.valueOf(type[0].toUpperCase(Locale.ROOT)),
                type.length == 1 ? List.of() : List.of(type[1].split(", ")),
                cells.get(3),
                cells.get(4));
    }

    public boolean mayStandIn(String place) {
        return places.isEmpty() || places.contains(place);
    }

    /** Why this key of dbt's does nothing here; empty for a key that takes effect. */
    public String noEffect() {
        return meaning.startsWith(NO_EFFECT) ? meaning.substring(NO_EFFECT.length()) : "";
    }
}
