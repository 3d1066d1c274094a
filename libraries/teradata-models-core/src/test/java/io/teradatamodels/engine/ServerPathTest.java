package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.doctor.DoctorProject;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Target;
import io.teradatamodels.warehouse.Connections;
import io.teradatamodels.warehouse.TeradataLogon;
import io.teradatamodels.warehouse.Warehouse;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CyclicBarrier;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Supplier;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only a target of {@code type: teradata} does, with a driver that forwards to a local database. */
class ServerPathTest {
    @TempDir
    Path root;

    private Connection owner;

    private ForwardingDriver driver;
    private TestProject project;

    @BeforeEach
    void moveToAServer() throws SQLException {
        driver = new ForwardingDriver();
        owner = driver.furnish("scratch");
        project = new TestProject(root).moveTo(new SuiteTarget(ForwardingDriver.output("scratch"), driver));
    }

    @AfterEach
    void closeProject() throws SQLException {
        project.close();
        owner.close();
    }

    @Test
    void buildsTheDoctorsProjectWithEveryKindOfLogon() {
        for (int run = 1; run <= DoctorProject.RUNS; run++) {
            OutputFiles.delete(root.resolve("src"));
            DoctorProject.files(run).forEach(project::file);
            project.file("project.yml", project.read("project.yml") + "profile: shop\n")
                    .build();
        }
        project.models()
                .export(
                        RowSource.query(DoctorProject.EXPORTED_QUERY),
                        Optional.of(ExportFile.at("target/exported.csv")));
        assertThat(project.read("target/exported.csv").lines()).hasSize(4).contains("2,,,,,,,,,,,,,");
        assertThat(driver.logons).contains("DEFAULT", "FASTLOAD", "FASTEXPORT");
        assertThat(project.read("target/titled.csv")).startsWith("id,label,origin,stored_at");
        assertThat(project.output()).doesNotContain("FastLoad was not used", ForwardingDriver.PASSWORD);
        assertThat(root.resolve("target/teradata/local.duckdb")).doesNotExist();
    }

    @Test
    void givesASourceNoSampleRows() {
        project.file("src/test/sources/scratch/people.csv", "id\n1")
                .properties("sources: [{name: scratch, tables: [{name: people}]}]")
                .model("m", "SELECT id FROM #source('scratch', 'people')");
        assertThat(project.failure("m")).contains("Error 3807");
    }

    @Test
    void logsOnSideBySideOnceThePasswordIsKnownToWork() throws Exception {
        CyclicBarrier bothInside = new CyclicBarrier(2);
        AtomicBoolean first = new AtomicBoolean(true);
        Target target = project.models().project().target();
        Connections meeting = (real, url, properties) -> {
            if (!first.getAndSet(false)) {
                assertThatCode(() -> bothInside.await(1, TimeUnit.MINUTES)).doesNotThrowAnyException();
            }
            return driver.open(real, url, properties);
        };
        try (Warehouse warehouse = new Warehouse(target, new TeradataLogon(target, meeting, new Problems()), "run")) {
            Supplier<Long> logOn = () -> warehouse.with(sql -> {}, session -> {
                session.retire();
                return session.count("SELECT 1");
            });
            assertThat(logOn.get()).isEqualTo(1);
            CompletableFuture<Long> other = CompletableFuture.supplyAsync(logOn, work -> new Thread(work).start());
            assertThat(logOn.get() + other.get()).isEqualTo(2);
        }
    }
}
