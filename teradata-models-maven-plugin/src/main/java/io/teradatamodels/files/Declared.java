package io.teradatamodels.files;

import io.teradatamodels.sql.types.SqlType;

/** What a project says of one column of a file. */
public record Declared(SqlType type, Vardate vardate) {
    public Declared(SqlType type) {
        this(type, Vardate.NONE);
    }
}
