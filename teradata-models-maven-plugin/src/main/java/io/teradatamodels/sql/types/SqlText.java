package io.teradatamodels.sql.types;

import static java.util.stream.Collectors.joining;

import java.util.Collection;

/** Writes values and lists of names into Teradata SQL. */
public final class SqlText {
    private SqlText() {}

    public static String literal(String text) {
        return "'" + text.replace("'", "''") + "'";
    }

    public static String names(Collection<Name> names) {
        return names(names, "");
    }

    /** Each name in quotes, after a prefix such as {@code "s."}. */
    public static String names(Collection<Name> names, String prefix) {
        return names.stream().map(name -> prefix + name.quoted()).collect(joining(", "));
    }
}
