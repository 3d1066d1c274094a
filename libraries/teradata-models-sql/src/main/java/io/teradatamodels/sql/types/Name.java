package io.teradatamodels.sql.types;

import java.util.Locale;

/** The name of a database, table or column. Teradata keeps its spelling and matches it without regard to case. */
public final class Name implements Comparable<Name> {
    public static final int MAXIMUM_LENGTH = 128;

    private final String text;
    private final String key;

    public Name(String text) {
        this.text = text;
        this.key = text.toLowerCase(Locale.ROOT);
    }

    public String text() {
        return text;
    }

    public String quoted() {
        return appendQuoted(new StringBuilder(text.length() + 2)).toString();
    }

    StringBuilder appendQuoted(StringBuilder sql) {
        return sql.append('"').append(text.replace("\"", "\"\"")).append('"');
    }

    /** The spelling that all equal names share. */
    public String key() {
        return key;
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof Name name && key.equals(name.key);
    }

    @Override
    public int hashCode() {
        return key.hashCode();
    }

    @Override
    public int compareTo(Name other) {
        return key.compareTo(other.key);
    }

    @Override
    public String toString() {
        return text;
    }
}
