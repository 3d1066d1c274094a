package io.teradatamodels.engine.access;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.local.LocalDriver;
import io.teradatamodels.report.Console;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Loads the local target's library and opens its file, beside work that needs no logon. The file then stays open until this is closed. */
public final class HeadStart implements AutoCloseable {
    static final HeadStart NONE = new HeadStart(CompletableFuture.completedFuture(Optional.empty()));

    private record Held(LocalTurn turn, LocalDriver.Hold database) {}

    private final CompletableFuture<Optional<Held>> held;

    private HeadStart(CompletableFuture<Optional<Held>> held) {
        this.held = held;
    }

    static HeadStart on(Path file, Console console) {
        return new HeadStart(CompletableFuture.supplyAsync(
                () -> {
                    LocalDriver.warmUp();
                    return Files.exists(file) ? open(file, console) : Optional.empty();
                },
                task -> new Thread(task, "teradata-head-start").start()));
    }

    private static Optional<Held> open(Path file, Console console) {
        LocalTurn turn = new LocalTurn(file, console);
        try {
            turn.announce();
            return Optional.of(new Held(turn, LocalDriver.hold(file)));
        } catch (SQLException | DiagnosticException | LinkageError unavailable) {
            // The command's own logon waits for its turn, or says what is wrong.
            turn.close();
            return Optional.empty();
        }
    }

    /** Does the work, and then waits until the database is open or known to be in use. */
    public <T> T beside(Supplier<T> work) {
        T result = work.get();
        held.join();
        return result;
    }

    /** Waits too, since a JVM that exits while the library is being loaded can crash. */
    @Override
    public void close() {
        held.join().ifPresent(open -> {
            try (LocalTurn ignored = open.turn()) {
                open.database().close();
            } catch (SQLException failure) {
                throw new DiagnosticException("Cannot close the local database: " + failure.getMessage(), "");
            }
        });
    }
}
