package io.teradatamodels.sql.types;

import org.jspecify.annotations.Nullable;

/** A table or view, with its database. */
public record RelationName(Name database, Name name) {
    public static RelationName of(String database, String name) {
        return new RelationName(new Name(database), new Name(name));
    }

    /** Another object in the same database. */
    public RelationName sibling(String otherName) {
        return new RelationName(database, new Name(otherName));
    }

    public String quoted() {
        StringBuilder sql =
                new StringBuilder(database.text().length() + name.text().length() + 5);
        return name.appendQuoted(database.appendQuoted(sql).append('.')).toString();
    }

    // A record's own are slow until they are compiled, and these are the keys of most maps.
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof RelationName that && name.equals(that.name) && database.equals(that.database);
    }

    @Override
    public int hashCode() {
        return 31 * database.hashCode() + name.hashCode();
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
