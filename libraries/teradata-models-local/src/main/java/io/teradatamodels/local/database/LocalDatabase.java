package io.teradatamodels.local.database;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.local.deferred.DeferredWork;
import io.teradatamodels.local.dictionary.Dictionary;
import io.teradatamodels.local.dictionary.DictionaryLog;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.duckdb.Operations;
import io.teradatamodels.local.duckdb.StagedRows;
import io.teradatamodels.sql.types.RelationName;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.duckdb.DuckDBConnection;
import org.duckdb.DuckDBDriver;
import org.jspecify.annotations.Nullable;

/** One open local database, which its sessions share. It closes with the last of them. */
public final class LocalDatabase {
    // The one piece of static state: a JDBC URL must lead every caller in this class loader to the same open file.
    private static final Map<String, LocalDatabase> OPEN = new HashMap<>();

    private final Dictionary dictionary;
    private final Operations operations;
    final StagedRows stagedRows;
    final DeferredWork deferred;
    final Locks locks = new Locks();

    /** Starts at a random number, so that a session of this process is not mistaken for one of an earlier process. */
    private final AtomicInteger sessionNumbers =
            new AtomicInteger(ThreadLocalRandom.current().nextInt(1 << 30));

    /** Counts commits, and holds for each relation the count at which it last changed. */
    final AtomicLong commits = new AtomicLong();

    final Map<RelationName, Long> changedAt = new ConcurrentHashMap<>();

    /** The transaction of the session that is loading each table, by the table's storage name. */
    private final Map<String, Transaction> loading = new ConcurrentHashMap<>();

    private final String key;
    private final DuckDBConnection root;
    private final @Nullable FileChannel guard;
    private int sessions;

    private LocalDatabase(String key, String file, @Nullable FileChannel guard) throws SQLException, IOException {
        this.key = key;
        this.guard = guard;
        Properties settings = new Properties();
        settings.setProperty("autoinstall_known_extensions", "false");
        settings.setProperty("autoload_known_extensions", "false");
        settings.setProperty("default_block_size", "16384");
        this.root = (DuckDBConnection) new DuckDBDriver().connect("jdbc:duckdb:" + file, settings);
        try (Statement statement = root.createStatement()) {
            statement.execute(
                    "SET GLOBAL ieee_floating_point_ops = false; SET GLOBAL max_expression_depth = 5000; SET enable_external_access = false");
            // A session's own thread works on its statement, and spins while one of DuckDB's has taken the work. So
            // DuckDB leaves a processor to the JVM.
            statement.execute(
                    "SET GLOBAL threads = " + Math.max(1, Runtime.getRuntime().availableProcessors() - 1));
            // A checkpoint stops every session, and compresses tables that the same run may go on to drop.
            statement.execute("SET GLOBAL checkpoint_threshold = '128 MiB'");
            this.operations = new Operations(root);
            this.stagedRows = new StagedRows(root);
            this.dictionary = new Dictionary();
            this.deferred = new DeferredWork(
                    root,
                    stagedRows.newSlot(),
                    guard == null ? Optional.empty() : Optional.of(Path.of(file + ".redo")));
            if (guard != null) {
                DictionaryLog.open(root);
                deferred.recover();
                dictionary.readLog(root);
            }
        } catch (SQLException | IOException | RuntimeException failure) {
            root.close();
            throw failure;
        }
    }

    /** Opens a file, a private {@code memory} or a shared {@code memory:NAME} for one more session. */
    public static LocalDatabase open(String location) throws SQLException {
        boolean memory = location.equals("memory") || location.startsWith("memory:");
        synchronized (OPEN) {
            try {
                String key = memory ? memoryKey(location) : file(location).toString();
                LocalDatabase database = OPEN.get(key);
                if (database == null) {
                    database = memory ? new LocalDatabase(key, "", null) : openFile(key);
                    OPEN.put(key, database);
                }
                database.sessions++;
                return database;
            } catch (IOException failure) {
                throw new SQLException("Cannot open the local database " + location + ": " + failure, "08001", failure);
            }
        }
    }

    /** A database in memory that has no name is private, so it gets a key that nobody else has. */
    private static String memoryKey(String location) {
        return location.equals("memory") ? UUID.randomUUID().toString() : location;
    }

    private static Path file(String location) throws IOException {
        Path path = Path.of(location).toAbsolutePath();
        Path folder = requireNonNull(path.getParent());
        return (Files.isDirectory(folder) ? folder : Files.createDirectories(folder))
                .toRealPath()
                .resolve(path.getFileName());
    }

    /** DuckDB keeps other processes out, but not another class loader of this one. Java's file locks do. */
    private static LocalDatabase openFile(String file) throws IOException, SQLException {
        FileChannel guard =
                FileChannel.open(Path.of(file + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
        try {
            if (guard.tryLock() == null) {
                throw heldBy("process", file);
            }
            return new LocalDatabase(file, file, guard);
        } catch (OverlappingFileLockException held) {
            guard.close();
            throw heldBy("run of this process", file);
        } catch (SQLException failure) {
            guard.close();
            // A client of DuckDB's own takes only DuckDB's lock, whose error has no code.
            throw String.valueOf(failure.getMessage()).contains("Could not set lock")
                    ? heldBy("process", file)
                    : failure;
        } catch (IOException | RuntimeException | LinkageError failure) {
            guard.close();
            throw failure;
        }
    }

    private static SQLException heldBy(String holder, String file) {
        return new SQLException(
                "The local database is open in another " + holder + ", so " + file
                        + " is in use. Close that SQL client, or wait for that run to end.",
                "08004");
    }

    /** A database in memory is never opened again, so it keeps no log of its dictionary. */
    boolean isInFile() {
        return guard != null;
    }

    public Dictionary dictionary() {
        return dictionary;
    }

    public Operations operations() {
        return operations;
    }

    public int nextSessionNumber() {
        return sessionNumbers.incrementAndGet();
    }

    public void startLoading(StoredTable table, Transaction loader) {
        loading.put(table.storage(), loader);
    }

    public void endLoading(StoredTable table) {
        loading.remove(table.storage());
    }

    public boolean isLoadedByAnother(StoredTable table, Transaction asking) {
        Transaction loader = loading.get(table.storage());
        return loader != null && !loader.equals(asking);
    }

    DuckDBConnection connect() throws SQLException {
        return root.duplicate();
    }

    public void release() throws SQLException {
        synchronized (OPEN) {
            if (--sessions == 0) {
                OPEN.remove(key);
                try (guard;
                        root;
                        deferred;
                        Statement statement = root.createStatement()) {
                    // Closing compresses the new rows, and no session is left to need a processor.
                    statement.execute("RESET GLOBAL threads");
                } catch (IOException failure) {
                    throw new SQLException(failure);
                }
            }
        }
    }
}
