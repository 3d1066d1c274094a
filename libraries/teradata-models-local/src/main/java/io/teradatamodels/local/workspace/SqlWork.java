package io.teradatamodels.local.workspace;

import java.sql.SQLException;

/** Something that a session does in its database. */
public interface SqlWork<T> {
    T run() throws SQLException;
}
