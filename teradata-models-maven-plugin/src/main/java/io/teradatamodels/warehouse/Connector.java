package io.teradatamodels.warehouse;

import java.sql.Connection;
import java.sql.SQLException;

/** Logs on to a target. */
public interface Connector {
    Connection connect() throws SQLException;
}
