package io.teradatamodels.sql.types;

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
        return database.quoted() + "." + name.quoted();
    }

    @Override
    public String toString() {
        return database + "." + name;
    }
}
