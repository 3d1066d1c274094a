package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.FailureCause;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Presence;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SharedFolderTest {
    @TempDir
    Path root;

    /** A project whose console runs something at the first line that holds a text. */
    private static TeradataModels doing(TestProject project, String cue, ThrowingCallable action) {
        AtomicBoolean done = new AtomicBoolean();
        return project.configuration()
                .console(new Console(
                        line -> {
                            if (line.contains(cue) && !done.getAndSet(true)) {
                                assertThatCode(action).doesNotThrowAnyException();
                            }
                        },
                        line -> {},
                        line -> {}))
                .load();
    }

    private List<String> contents(String folder) {
        return OutputFiles.list(root.resolve(folder), name -> !name.startsWith(".")).stream()
                .map(file -> SourceText.read(root, file).content())
                .toList();
    }

    @Test
    void runsThatOverlapEachKeepTheirResults() throws InterruptedException, SQLException {
        try (TestProject project = new TestProject(root).inMemory()) {
            project.model("good", "SELECT 1 AS id")
                    .model(
                            "bad",
                            "#config({'materialized': 'table'}) SELECT 1 / (id - 1) AS id FROM (SELECT 1 AS id) t");
            TeradataModels outer = doing(project, "1/1", () -> {
                assertThatThrownBy(project::retry).hasMessageContaining("still going on");
                assertThat(project.attempt("good", false)).isEqualTo(Map.of("good", Status.SUCCESS));
            });
            assertThat(outer.build(Selection.of("bad"), Flags.NONE).cause()).contains(FailureCause.SQL);

            assertThat(contents("target/teradata/run-results"))
                    .hasSize(2)
                    .filteredOn(json -> json.contains("failure_cause"))
                    .singleElement()
                    .asString()
                    .contains("model.shop.bad");
            assertThat(contents("target/surefire-reports")).hasSize(2);
            assertThat(contents("target/teradata/run/models")).hasSize(2);
            assertThat(project.read("target/teradata/events.jsonl").lines()).hasSize(8);

            project.attempt("good", false);
            assertThat(outer.verify()).as("its own run, and not the later one").isPresent();
            assertThat(contents("target/teradata/run-results")).hasSize(1);
            assertThat(contents("target/surefire-reports")).hasSize(1);
            assertThat(project.read("target/teradata/events.jsonl").lines()).hasSize(4);
            assertThat(project.retry().nodes()).extracting(NodeResult::name).containsExactly("bad");
        }
    }

    @Test
    void aRunWaitsForAnotherToCloseTheLocalDatabase() throws IOException, InterruptedException {
        TestProject project = new TestProject(root).model("m", "SELECT 1 AS id");
        Path work = root.resolve("target/teradata");
        Presence other = Presence.take(work, "local.duckdb");
        try (FileChannel guard = FileChannel.open(
                work.resolve("local.duckdb.lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
            FileLock held = guard.lock();
            TeradataModels waiting = doing(project, "Waiting for another command", () -> {
                held.release();
                other.close();
            });
            assertThat(waiting.build(Selection.ALL, Flags.NONE).succeeded()).isTrue();
        }
    }

    @Test
    void aDeadCommandIsNotPresent() {
        OutputFiles.write(root.resolve(".run@1@0-0.running"), "");
        assertThat(Presence.isTaken(root, "run")).isFalse();
        assertThat(root).isEmptyDirectory();
    }

    @Test
    void twoReleasesAreUnpackedApartAndAnEditIsUndone() {
        TestProject project = new TestProject(root);
        Function<String, Release> release = sql -> {
            Path jar = root.resolve(UUID.randomUUID() + ".jar");
            project.model("m", sql).models().packageTo(jar);
            return new Release("com.example:shop:1", jar, List.of());
        };
        Release first = release.apply("SELECT 1 AS id");
        Path model = first.open(root.resolve("jars")).orElseThrow().path().resolve("src/main/models/m.sql");
        release.apply("SELECT 2 AS id").open(root.resolve("jars"));
        assertThat(model).hasContent("SELECT 1 AS id");

        OutputFiles.write(model, "SELECT 3 AS id");
        first.open(root.resolve("jars"));
        assertThat(model).hasContent("SELECT 1 AS id");
    }
}
