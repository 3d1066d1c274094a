package io.teradatamodels.atomic;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.Breaker;
import io.teradatamodels.engine.Breaker.Fault;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.apache.commons.lang3.Strings;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Breaks the requests of an atomic run, of its rollback and of a rename. Once the next run has begun, readers must see all of the old
 * relations or all of the new ones. The faults take turns over the requests that write, and an atomic run's build phase, which writes only to
 * candidates, is sampled. -Dsweep.all gives every request every fault.
 */
class AtomicSweepTest {
    private static final boolean ALL = Boolean.getBoolean("sweep.all");

    private record Trial(Fault fault, int request) {
        Breaker breaker() {
            return new Breaker(fault, request);
        }
    }

    @TempDir
    Path root;

    private TestProject project;
    private AtomicProject atomic;
    private Map<String, List<String>> before;
    private Map<String, List<String>> after;

    /** The second release renames an append and a column, changes a view, and refills a table that is not ours. */
    private void releaseTwice(TransactionMode mode) {
        project = new TestProject(root, mode).inMemory();
        atomic = new AtomicProject(project);
        project.threads = 1;
        project.runDate = Optional.of(LocalDate.of(2024, 6, 1));
        project.source("id INTEGER, label VARCHAR(9)", "1, 'a'")
                .copy("materialized: incremental, incremental_strategy: append")
                .model("v", "SELECT label FROM #ref('m')")
                .model("theirs", "#config({'materialized': 'table', 'managed': false})\nSELECT id FROM src")
                .build();
        before = atomic.visible();
        OutputFiles.delete(root.resolve("src/main/models/m.sql"));
        project.runDate = Optional.of(LocalDate.of(2024, 6, 2));
        project.sourceRows("2, 'b'")
                .model("n", "SELECT id, label AS name_of FROM src")
                .model("v", "SELECT name_of FROM #ref('n')")
                .file(
                        "src/main/models/m.yml",
                        "models: [{name: n, renamed_from: m, config: {materialized: incremental, incremental_strategy: append}, columns: [{name: name_of, renamed_from: label}]}]");
        // The first atomic run also creates the journal.
        after = new AtomicProject(atomic.build()).visible();
        assertThat(after).containsOnlyKeys("shop.n", "shop.theirs", "shop.v");
        assertThat(project.rows("v")).containsExactly("a", "b");
        atomic.rollback();
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private List<String> requestsOf(Runnable command) {
        List<String> requests = new ArrayList<>();
        project.connections = Interceptor.watching(requests::add);
        command.run();
        project.connections = UnaryOperator.identity();
        return requests;
    }

    /** Before the request {@code everyFrom}, only each fifth write is broken. */
    private static List<Trial> trials(List<String> requests, int everyFrom) {
        List<Trial> trials = new ArrayList<>();
        int writes = 0;
        for (int request = 0; request < requests.size(); request++) {
            if (ALL) {
                for (Fault fault : Fault.values()) {
                    trials.add(new Trial(fault, request));
                }
            } else if (!Strings.CS.startsWithAny(requests.get(request), "SELECT", "LOCKING", "SHOW", "SET", "/*")
                    && (writes++ % 5 == 0 || request >= everyFrom)) {
                trials.add(new Trial(List.of(Fault.values()).get(trials.size() % 3), request));
            }
        }
        assertThat(trials).hasSizeGreaterThan(10);
        return trials;
    }

    private String disturb(Trial trial, Runnable command) {
        Breaker breaker = trial.breaker();
        project.connections = breaker;
        try {
            command.run();
        } catch (DiagnosticException failure) {
            assertThat(breaker.broken).as(failure.getMessage()).isNotNull();
        } finally {
            project.connections = UnaryOperator.identity();
        }
        return trial.fault() + " at " + breaker.broken;
    }

    /** A run that builds nothing. */
    private void runAnything() {
        project.attempt(BuildRequest.seed(new Selection("", ""), Flags.NONE));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void aRunIsPublishedWholeOrNotAtAll(int half) {
        releaseTwice(List.of(TransactionMode.values()).get(half));
        List<String> requests = requestsOf(atomic::build);
        atomic.rollback();
        int lastPhase = IntStream.range(0, requests.size())
                .filter(i -> requests.get(i).contains("\"exchanges\""))
                .findFirst()
                .orElseThrow();
        List<Trial> trials = trials(requests, lastPhase);
        for (int i = half; i < trials.size(); i += 2) {
            String where = disturb(trials.get(i), () -> atomic.attempt(""));
            // A publication that stopped halfway may as well be undone.
            boolean halfway =
                    project.rows("SELECT run_state FROM tdm_journal_1").contains("committed");
            if (!halfway || i % 3 > 0) {
                runAnything();
                assertThat(atomic.visible()).as(where).isIn(List.of(before, after));
            }
            if (!keptRuns().isEmpty()) {
                atomic.rollback();
            }
            assertThat(atomic.visible()).as(where).isEqualTo(before);
            assertThat(atomic.workObjects()).as(where).isEmpty();
        }
    }

    @Test
    void aRetryAfterAKillInTheLastPhaseAppendsOnce() throws InterruptedException {
        releaseTwice(TransactionMode.ANSI);
        List<String> requests = requestsOf(atomic::build);
        atomic.rollback();
        int betweenRenames = IntStream.range(0, requests.size())
                .filter(i -> requests.get(i).endsWith("TO \"shop\".\"n\""))
                .findFirst()
                .orElseThrow();
        disturb(new Trial(Fault.SESSION_GONE, betweenRenames), () -> atomic.attempt(""));
        assertThat(project.objects()).doesNotContain("m", "n");

        assertThat(project.retry().succeeded()).as(project::output).isTrue();
        assertThat(project.output())
                .contains("Finished publishing the atomic run of com.example:shop:1 for 2024-06-02.");
        assertThat(atomic.visible()).isEqualTo(after);
        atomic.rollback();
        assertThat(atomic.visible()).isEqualTo(before);
    }

    @Test
    void aRollbackIsDoneWholeOrNotAtAll() {
        releaseTwice(TransactionMode.TERA);
        atomic.build();
        List<String> requests = requestsOf(atomic::rollback);
        for (Trial trial : trials(requests, 0)) {
            if (keptRuns().isEmpty()) {
                atomic.build();
            }
            String where = disturb(trial, atomic::rollback);
            if (trial.request() % 2 == 0
                    && project.rows("SELECT run_state FROM tdm_journal_1").contains("undoing")) {
                atomic.rollback();
            } else {
                runAnything();
            }
            boolean undone = keptRuns().isEmpty();
            assertThat(atomic.visible()).as(where).isEqualTo(undone ? before : after);
            assertThat(relationsInTheLedger()).as(where).containsExactly(undone ? "m" : "n", "theirs", "v");
            assertThat(atomic.workObjects()).as(where).hasSize(undone ? 0 : 2);
        }
    }

    @Test
    void aRenameOutsideAnAtomicRunIsFinishedByTheNext() {
        releaseTwice(TransactionMode.ANSI);
        Runnable rename = () -> project.attempt("n", false);
        project.execute("CREATE TABLE tdm_table AS m WITH DATA", "CREATE TABLE tdm_entries AS tdm_ledger_1 WITH DATA");
        List<String> requests = requestsOf(rename);
        for (Trial trial : trials(requests, 0)) {
            project.execute(
                    "DROP TABLE n",
                    "CREATE TABLE m AS tdm_table WITH DATA",
                    "DELETE FROM tdm_ledger_1",
                    "INSERT INTO tdm_ledger_1 SELECT * FROM tdm_entries",
                    "UPDATE tdm_ledger_1 SET committed_at = CURRENT_TIMESTAMP(6)");
            AtomicBoolean finished = new AtomicBoolean();
            String where = disturb(
                    trial,
                    () -> finished.set(
                            project.attempt("n", false).values().stream().noneMatch(Status::isUnfinished)));
            if (!finished.get()) {
                rename.run();
            }
            assertThat(project.described("n")).as(where).isEqualTo(after.get("shop.n"));
            assertThat(project.objects()).as(where).doesNotContain("m");
            assertThat(relationsInTheLedger()).as(where).containsExactly("n", "theirs", "v");
        }
    }

    /** The ledger also has rows that only remember a rename. */
    private List<String> relationsInTheLedger() {
        return project.rows(
                "SELECT relation_name FROM tdm_ledger_1 WHERE relation_name NOT LIKE 'tdm_renamed_%' AND relation_kind <> 'run'");
    }

    private List<String> keptRuns() {
        return project.rows("SELECT run_id FROM tdm_journal_1 WHERE row_kind = 'run'");
    }
}
