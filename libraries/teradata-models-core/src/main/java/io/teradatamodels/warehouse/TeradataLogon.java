package io.teradatamodels.warehouse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Key;
import io.teradatamodels.project.KeyTable;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Properties;
import java.util.function.Function;

/** Turns an output of dbt-teradata's profile into a logon through Teradata's JDBC driver. */
public final class TeradataLogon implements Connector {
    private static final String DRIVER = "com.teradata.jdbc.TeraDriver";
    private static final List<String> SWITCHES = words("cop coplast encryptdata runstartup lob_support sslcrl sslocsp");
    /** Unless both are on, the driver gives a column's title where we ask for its name. */
    private static final List<String> ALWAYS_ON = words("column_name sip_support");

    private static final List<String> NUMBERS =
            words("https_port max_message_body sessions browser_timeout browser_tab_timeout logon_timeout");
    private static final List<String> TEXTS = words("""
            user password logmech logdata account charset partition field_sep sslmode oidc_sslmode sslca sslcapath sslcrc
            sslcipher sslprotocol browser https_proxy https_proxy_user https_proxy_password proxy_bypass_hosts""");

    private final Connections connections;
    private final String url;
    private final Properties properties = new Properties();
    private final int retries;
    private final int retrySeconds;

    public TeradataLogon(Target target, Connections connections, Problems problems) {
        this.connections = connections;
        Value settings = target.settings();
        settings.allowKeys(KeyTable.OUTPUT.names("teradata"), problems);
        for (Key key : KeyTable.OUTPUT.keys()) {
            settings.get(key.name())
                    .filter(value -> !key.noEffect().isEmpty())
                    .ifPresent(value -> problems.warning(
                            Topic.NO_EFFECT,
                            value.keyPosition(),
                            "'" + key.name() + "' has no effect: " + key.noEffect() + ".",
                            ""));
        }
        Value host = settings.require("host");
        if (!host.text().matches("[\\w.-]+|\\[[\\p{XDigit}:.]+]")) {
            throw new DiagnosticException(
                    host.position(), "The host must be a plain name or address.", "Put a port under 'port'.");
        }
        url = "jdbc:teradata://" + host.text();
        retries = settings.get("retries").map(Value::count).orElse(0);
        retrySeconds = settings.get("retry_timeout").map(Value::count).orElse(1);
        String mechanism = settings.text("logmech").toUpperCase(Locale.ROOT);

        // The driver's own defaults are ASCII, the server's mode, and a logon that may wait for ever.
        properties.setProperty("CHARSET", "UTF8");
        properties.setProperty("TMODE", target.mode().name());
        properties.setProperty("LOGON_TIMEOUT", mechanism.equals("BROWSER") ? "0" : "120");
        if (settings.get("create_database_size").isEmpty()) {
            properties.setProperty("DATABASE", target.schema().text());
        }
        for (String key : ALWAYS_ON) {
            properties.setProperty(key.toUpperCase(Locale.ROOT), "ON");
            settings.get(key)
                    .filter(value -> !value.text().isEmpty() && !value.flag())
                    .ifPresent(value -> problems.warning(
                            Topic.NO_EFFECT,
                            value.keyPosition(),
                            "'" + key + "' has no effect: it is always on, or columns would be known by their titles.",
                            "Remove it."));
        }
        TEXTS.forEach(key -> set(settings, key, key, Value::text));
        NUMBERS.forEach(key -> set(settings, key, key, value -> Integer.toString(value.count())));
        SWITCHES.forEach(key -> set(settings, key, key, value -> value.flag() ? "ON" : "OFF"));
        set(settings, "port", "DBS_PORT", value -> Integer.toString(value.count()));
        set(settings, "sp_spl", "SP_SPL", value -> value.flag() ? "SPL" : "NOSPL");
        set(settings, "connect_timeout", "TCP", value -> "CONTIMEOUT" + value.count());
        set(
                settings,
                "log",
                "LOG",
                value ->
                        value.text().equals("0") ? "ERROR" : value.choice(List.of("ERROR", "TIMING", "INFO", "DEBUG")));
        if (mechanism.matches("|TD2") && !(properties.containsKey("USER") && properties.containsKey("PASSWORD"))) {
            problems.error(
                    settings.keyPosition(),
                    "The target '" + target.name() + "' needs a user and a password.",
                    "Give both, name a <server> of settings.xml in 'server_id', or choose another logmech.");
        }
    }

    Properties properties() {
        return properties;
    }

    /** Tries again only when the network failed: repeating a wrong password would lock the user out. */
    @Override
    public Connection connect(Use use) throws SQLException {
        Properties settings = new Properties();
        settings.putAll(properties);
        if (use != Use.SQL) {
            settings.setProperty("TYPE", use.name());
        }
        for (int attempt = 0; ; attempt++) {
            try {
                return connectQuietly(settings);
            } catch (SQLException failure) {
                if (attempt >= retries
                        || !"08S01".equals(failure.getSQLState())
                        || !Session.pause(Duration.ofSeconds(retrySeconds))) {
                    throw failure;
                }
            }
        }
    }

    /** The driver prints a stack trace to standard output when it cannot connect. */
    private Connection connectQuietly(Properties settings) throws SQLException {
        Driver driver;
        try {
            driver = Class.forName(DRIVER)
                    .asSubclass(Driver.class)
                    .getConstructor()
                    .newInstance();
        } catch (ReflectiveOperationException missing) {
            throw new SQLException(
                    "Teradata's JDBC driver, com.teradata.jdbc:terajdbc, is not among the plugin's dependencies.",
                    missing);
        }
        if (!properties.getProperty("LOG", "ERROR").equals("ERROR")) {
            return connections.open(driver, url, settings);
        }
        MutedThread output = MutedThread.begin();
        try {
            return connections.open(driver, url, settings);
        } finally {
            output.end();
        }
    }

    private void set(Value settings, String key, String property, Function<Value, String> spelling) {
        settings.get(key)
                .filter(value -> !value.text().isEmpty())
                .ifPresent(value -> properties.setProperty(property.toUpperCase(Locale.ROOT), spelling.apply(value)));
    }

    private static List<String> words(String text) {
        return List.of(text.split("\\s+"));
    }
}
