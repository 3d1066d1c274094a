package io.teradatamodels.engine;

import io.teradatamodels.local.LocalDriver;
import io.teradatamodels.warehouse.Connections;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Takes the place of Teradata's driver, and passes each logon on to a local database. Its user has only the rights that were granted. */
public final class ForwardingDriver implements Connections {
    public static final String USER = "batch";
    public static final String PASSWORD = "forwarded-secret";

    /** The TYPE of each logon so far. */
    public final List<String> logons = new CopyOnWriteArrayList<>();

    private final String localUrl;

    /** Its database is in memory, and lasts as long as the connection that {@link #furnish} gives. */
    public ForwardingDriver() {
        String database = "memory:" + UUID.randomUUID();
        this.localUrl = LocalDriver.URL_PREFIX + database;
    }

    /** The settings of an output that logs on here. Nothing is sent to its host. */
    public static Map<String, Object> output(String schema) {
        return Map.of(
                "type",
                "teradata",
                "host",
                "127.0.0.1",
                "cop",
                false,
                "user",
                USER,
                "password",
                PASSWORD,
                "schema",
                schema);
    }

    /** Does what a DBA would for a new user. The local database stays open as long as the connection does. */
    public Connection furnish(String database) throws SQLException {
        Connection owner = new LocalDriver().connect(localUrl, new Properties());
        try (Statement statement = owner.createStatement()) {
            statement.execute("CREATE DATABASE " + database + " AS PERM = 1000000000");
            statement.execute("GRANT ALL ON " + database + " TO " + USER + " WITH GRANT OPTION");
        }
        return owner;
    }

    @Override
    public Connection open(Driver driver, String url, Properties properties) throws SQLException {
        if (driver instanceof LocalDriver) {
            return driver.connect(url, properties);
        }
        if (!USER.equals(properties.get("USER")) || !PASSWORD.equals(properties.get("PASSWORD"))) {
            throw new SQLException("The UserId, Password or Account is invalid.", "28000", 8017);
        }
        logons.add(properties.getProperty("TYPE", "DEFAULT"));
        Properties forwarded = new Properties();
        forwarded.setProperty("RIGHTS", "GRANTED");
        Stream.of("USER", "TMODE", "DATABASE", "TYPE", "COLUMN_NAME")
                .filter(properties::containsKey)
                .forEach(key -> forwarded.put(key, properties.get(key)));
        return new LocalDriver().connect(localUrl, forwarded);
    }
}
