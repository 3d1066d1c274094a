package io.teradatamodels.local;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.local.database.LocalDatabase;
import io.teradatamodels.local.dictionary.SystemViews;
import io.teradatamodels.local.session.LocalSession;
import io.teradatamodels.local.workspace.Logon;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.DriverManager;
import java.sql.DriverPropertyInfo;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.logging.Logger;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * Connects to {@code jdbc:teradata-local:PATH}, to a private {@code jdbc:teradata-local:memory}, or to
 * {@code jdbc:teradata-local:memory:NAME}, which lasts while any connection to it is open. The properties are TMODE, DATABASE, USER, RIGHTS, TYPE, COLUMN_NAME, NOW and those that start with {@link #LOCATION}.
 */
public final class LocalDriver implements Driver {
    public static final String URL_PREFIX = "jdbc:teradata-local:";

    /** Starts the name of a property that maps an object store to a folder, as in {@code LOCATION:/s3/bucket/}. */
    public static final String LOCATION = "LOCATION:";

    private static final List<String> PROPERTIES =
            List.of("TMODE", "DATABASE", "USER", "TYPE", "NOW", "RIGHTS", "COLUMN_NAME", "PASSWORD", "CHARSET");

    static {
        try {
            DriverManager.registerDriver(new LocalDriver());
        } catch (SQLException impossible) {
            throw new IllegalStateException(impossible);
        }
    }

    @Override
    public @Nullable Connection connect(String url, @Nullable Properties properties) throws SQLException {
        if (!acceptsURL(url)) {
            return null;
        }
        Map<String, String> settings = new HashMap<>();
        Properties given = requireNonNullElse(properties, new Properties());
        Map<String, Path> locations = new HashMap<>();
        for (String name : given.stringPropertyNames()) {
            if (name.startsWith(LOCATION)) {
                locations.put(name.substring(LOCATION.length()), Path.of(given.getProperty(name)));
            } else if (!PROPERTIES.contains(name.toUpperCase(Locale.ROOT))) {
                throw new SQLException(
                        "The local driver has no property " + name
                                + ". It takes TMODE, DATABASE, USER, RIGHTS, TYPE, COLUMN_NAME and NOW.",
                        "HY000",
                        ErrorCode.INVALID_CONNECTION_PARAMETER.number());
            }
            settings.put(name.toUpperCase(Locale.ROOT), given.getProperty(name));
        }
        String mode = settings.getOrDefault("TMODE", "ANSI").toUpperCase(Locale.ROOT);
        if (!List.of("ANSI", "TERA").contains(mode) || url.equals(URL_PREFIX)) {
            throw new SQLException(
                    "The URL needs a path or 'memory', and TMODE is ANSI or TERA.",
                    "HY000",
                    ErrorCode.INVALID_CONNECTION_VALUE.number());
        }
        String type = settings.getOrDefault("TYPE", "DEFAULT").toUpperCase(Locale.ROOT);
        if (!List.of("DEFAULT", "FASTLOAD", "FASTEXPORT").contains(type)) {
            throw new SQLException(
                    "TYPE is DEFAULT, FASTLOAD or FASTEXPORT.", "HY000", ErrorCode.INVALID_CONNECTION_TYPE.number());
        }
        String rights = settings.getOrDefault("RIGHTS", "ALL").toUpperCase(Locale.ROOT);
        if (!List.of("ALL", "GRANTED").contains(rights)) {
            throw new SQLException("RIGHTS is ALL or GRANTED.", "HY000", ErrorCode.INVALID_CONNECTION_VALUE.number());
        }
        String columnName = settings.getOrDefault("COLUMN_NAME", "OFF").toUpperCase(Locale.ROOT);
        if (!List.of("ON", "OFF").contains(columnName)) {
            throw new SQLException("COLUMN_NAME is ON or OFF.", "HY000", ErrorCode.INVALID_CONNECTION_VALUE.number());
        }
        Name user = new Name(StringUtils.defaultIfEmpty(settings.get("USER"), "local_user"));
        LocalSession session = new LocalSession(
                url.substring(URL_PREFIX.length()),
                new Logon(
                        TransactionMode.valueOf(mode),
                        user,
                        rights.equals("GRANTED"),
                        new Name(settings.getOrDefault("DATABASE", user.text())),
                        type.equals("FASTLOAD"),
                        type.equals("FASTEXPORT"),
                        locations,
                        now(settings.get("NOW"))));
        return new LocalConnection(
                        url,
                        session,
                        TransactionMode.valueOf(mode),
                        columnName.equals("ON") ? ResultColumns.Labels.NAMES : ResultColumns.Labels.TITLES)
                .facade;
    }

    /** Loads DuckDB and the views of DBC, which takes a second that other work can share. */
    public static void warmUp() {
        try {
            Class.forName("org.duckdb.DuckDBNative");
            Class.forName("org.duckdb.DuckDBDriver");
            Class.forName(SystemViews.class.getName());
        } catch (ClassNotFoundException | LinkageError unavailable) {
            // The first connection reports it.
        }
    }

    /** A database that stays open with no session, so that a logon need not wait for it. */
    public interface Hold extends AutoCloseable {
        @Override
        void close() throws SQLException;
    }

    public static Hold hold(Path file) throws SQLException {
        return LocalDatabase.open(file.toString())::release;
    }

    @Override
    public boolean acceptsURL(String url) {
        return url.startsWith(URL_PREFIX);
    }

    @Override
    public DriverPropertyInfo[] getPropertyInfo(String url, Properties properties) {
        return PROPERTIES.stream()
                .map(name -> new DriverPropertyInfo(name, null))
                .toArray(DriverPropertyInfo[]::new);
    }

    @Override
    public int getMajorVersion() {
        return 0;
    }

    @Override
    public int getMinorVersion() {
        return 1;
    }

    @Override
    public boolean jdbcCompliant() {
        return false;
    }

    @Override
    public Logger getParentLogger() throws SQLFeatureNotSupportedException {
        throw new SQLFeatureNotSupportedException("The local driver keeps no log.", "0A000");
    }

    private static Optional<OffsetDateTime> now(@Nullable String instant) throws SQLException {
        try {
            return Optional.ofNullable(instant).map(text -> Instant.parse(text).atOffset(ZoneOffset.UTC));
        } catch (DateTimeException other) {
            throw new SQLException(
                    "NOW is an instant, such as 2024-01-31T23:59:00Z.",
                    "HY000",
                    ErrorCode.INVALID_CONNECTION_VALUE.number(),
                    other);
        }
    }
}
