package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Breaker;
import io.teradatamodels.engine.Breaker.Fault;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Leases;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.MigrationLog;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The fault sweep of migrations and of a prune: each write fails in turn, and the next run must finish the job. -Dsweep.all tries every fault at every request. */
class ChangeSweepTest {
    @TempDir
    Path root;

    /** A kill leaves every state that the other faults do. A lost reply is what would apply a request twice. */
    static Stream<Fault> migrationFaults() {
        return Boolean.getBoolean("sweep.all")
                ? Stream.of(Fault.values())
                : Stream.of(Fault.REPLY_LOST, Fault.SESSION_GONE);
    }

    static Stream<Fault> pruneFaults() {
        return Boolean.getBoolean("sweep.all") ? Stream.of(Fault.values()) : Stream.of(Fault.SESSION_GONE);
    }

    @ParameterizedTest
    @MethodSource("migrationFaults")
    void aMigrationAppliesEachRequestOnce(Fault fault) throws SQLException {
        try (TestProject project = open(fault)) {
            project.file("src/main/migrations/V1__a.sql", """
                    CREATE MULTISET TABLE t (id INTEGER, n INTEGER);
                    INSERT INTO t VALUES (1, 1);
                    ALTER TABLE t RENAME n TO m;
                    """);
            int faults = sweep(project, fault, () -> {}, project::attempt, where -> {
                assertThat(project.build().rows("SELECT id, m FROM t"))
                        .as(where)
                        .containsExactly("1|1");
                project.execute("DROP TABLE t", "DROP TABLE " + MigrationLog.TABLE, "DROP TABLE tdm_ledger_1");
            });
            assertThat(faults).isGreaterThanOrEqualTo(9);
        }
    }

    @ParameterizedTest
    @MethodSource("pruneFaults")
    void theNextPruneFinishesOneThatWasBroken(Fault fault) throws SQLException {
        try (TestProject project = open(fault)) {
            project.model("m", "#config({'materialized': 'table'}) SELECT 1 AS id")
                    .build()
                    .execute(
                            "CREATE TABLE saved AS tdm_ledger_1 WITH DATA",
                            "UPDATE saved SET committed_at = committed_at + INTERVAL '1' DAY",
                            "DROP TABLE m",
                            "DELETE FROM tdm_ledger_1");
            OutputFiles.delete(root.resolve("src/main/models/m.sql"));
            Runnable restore = () -> project.execute(
                    "CREATE TABLE m__tdm_data_0123456789ab (id INTEGER)",
                    "CREATE VIEW m AS SELECT id FROM m__tdm_data_0123456789ab",
                    "INSERT INTO tdm_ledger_1 SELECT * FROM saved");
            Runnable prune = () -> project.models().prune(new PruneRequest(true, false, Set.of()));
            int faults = sweep(project, fault, restore, prune, where -> {
                prune.run();
                assertThat(project.objects()).as(where).isSubsetOf("saved");
                assertThat(project.rows(Ledger.TABLE)).as(where).isEmpty();
            });
            assertThat(faults).isGreaterThanOrEqualTo(3);
        }
    }

    private TestProject open(Fault fault) {
        TestProject project = new TestProject(
                        root, fault == Fault.REPLY_LOST ? TransactionMode.TERA : TransactionMode.ANSI)
                .inMemory();
        project.threads = 1;
        return project.model("unbuilt", "#config({'materialized': 'ephemeral'}) SELECT 1 AS id");
    }

    /** The leases have their sweep with the materializations. */
    private static boolean isWrite(String sql) {
        return !Strings.CS.startsWithAny(sql, "SELECT", "SHOW", "SET", "LOCKING", "COMMIT")
                && !sql.contains(Leases.TABLE);
    }

    /** Breaks each write of a command in turn, and gives their count. To fail at a read leaves what failing at the next write does. */
    private static int sweep(
            TestProject project, Fault fault, Runnable prepare, Runnable command, Consumer<String> recover) {
        List<String> requests = new ArrayList<>();
        prepare.run();
        project.connections = Interceptor.watching(requests::add);
        command.run();
        project.connections = UnaryOperator.identity();
        recover.accept("with no fault");
        int faults = 0;
        for (int request = 0; request < requests.size(); request++) {
            if (!Boolean.getBoolean("sweep.all") && !isWrite(requests.get(request))) {
                continue;
            }
            Breaker breaker = new Breaker(fault, request);
            prepare.run();
            project.connections = breaker;
            try {
                command.run();
            } catch (DiagnosticException stopped) {
                assertThat(breaker.broken).as(stopped.getMessage()).isNotNull();
            }
            project.connections = UnaryOperator.identity();
            recover.accept(fault + " at " + breaker.broken);
            faults++;
        }
        return faults;
    }
}
