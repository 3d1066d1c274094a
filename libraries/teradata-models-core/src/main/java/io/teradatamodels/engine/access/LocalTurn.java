package io.teradatamodels.engine.access;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.Presence;
import io.teradatamodels.report.Console;
import io.teradatamodels.warehouse.Connector;
import io.teradatamodels.warehouse.Session;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Optional;

/** A local database is open in one process at a time. A command waits for another of ours to end, but not for a SQL client, which may never. */
final class LocalTurn implements AutoCloseable {
    /** The SQLSTATE of a database that another process has open. */
    private static final String HELD = "08004";

    private static final Duration PAUSE = Duration.ofMillis(200);

    private final Path folder;
    private final String name;
    private final Console console;
    private Optional<Presence> presence = Optional.empty();
    private boolean hasWaited;

    LocalTurn(Path database, Console console) {
        this.folder = requireNonNull(database.getParent());
        this.name = String.valueOf(database.getFileName());
        this.console = console;
    }

    synchronized Connection connect(Connector connector, Connector.Use use) throws SQLException {
        // The holder may end between a refusal and the look for it, so it takes two refusals with no command in sight.
        boolean mayHaveJustEnded = true;
        while (true) {
            announce();
            try {
                return connector.connect(use);
            } catch (SQLException refusal) {
                if (!HELD.equals(refusal.getSQLState())) {
                    throw refusal;
                }
                close();
                boolean isOurs = Presence.isTaken(folder, name);
                if (isOurs ? !pause() : !mayHaveJustEnded) {
                    throw refusal;
                }
                mayHaveJustEnded = isOurs;
            }
        }
    }

    /** Lets other commands know that it is one of ours that holds the database. */
    synchronized void announce() {
        if (presence.isEmpty()) {
            presence = Optional.of(Presence.take(folder, name));
        }
    }

    private boolean pause() {
        if (!hasWaited) {
            console.info("Waiting for another command to close the local database.");
            hasWaited = true;
        }
        return Session.pause(PAUSE);
    }

    @Override
    public synchronized void close() {
        presence.ifPresent(Presence::close);
        presence = Optional.empty();
    }
}
