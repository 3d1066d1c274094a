package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.NeedsLocalTarget;
import io.teradatamodels.engine.TestProject;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RecoveryTest extends InBothModes {
    @BeforeEach
    void createSource() {
        project.source("id INTEGER", "1");
    }

    @ParameterizedTest
    @ValueSource(ints = {2631, 3598})
    void retriesDeadlocksAndDictionaryConflicts(int code) {
        project.copy("materialized: incremental").build().connections =
                Interceptor.refusing("INSERT INTO \"" + project.schema() + "\".\"m\" ", 2, code);
        assertThat(project.build().rows("m")).containsExactly("1", "1");
    }

    @Test
    void neverReplaysAWriteWhoseOutcomeIsUnknown() {
        project.copy("materialized: incremental").build().connections = new Interceptor() {
            @Override
            protected Object intercept(Connection session, String sql, Request request) throws SQLException {
                Object reply = request.send();
                if (sql.startsWith("INSERT INTO \"" + project.schema() + "\".\"m\" ")) {
                    throw new SQLException("The link broke.", "08S01", 804);
                }
                return reply;
            }
        };
        assertThat(project.failure("m")).contains("may or may not have been done");
        assertThat(project.rows("m")).containsExactly("1", "1");
    }

    @ParameterizedTest
    @ValueSource(strings = {"INSERT INTO", "RENAME TABLE"})
    void leavesAModelToTheRunThatIsBuildingIt(String moment) {
        project.copy("materialized: table").build().sourceRows("2");
        List<String> second = new ArrayList<>();
        project.connections = Interceptor.watching(sql -> {
            if (sql.startsWith(moment + " \"" + project.schema() + "\".\"m__tdm_new")) {
                try (TestProject other = project.another()) {
                    second.add(other.failure("m"));
                } catch (SQLException failure) {
                    throw new AssertionError(failure);
                }
            }
        });
        assertThat(project.build().rows("m")).containsExactly("2");
        assertThat(second).singleElement().asString().contains("Another run is building");
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @Test
    @NeedsLocalTarget
    void seesWhatAnotherRunBuiltSinceItBegan() {
        project.threads = 1;
        project.model("a", "SELECT 1 AS one")
                .model("m", "#config({'materialized': 'table'}) SELECT src.* FROM src, #ref('a')");
        project.connections = Interceptor.watching(sql -> {
            if (sql.startsWith("REPLACE VIEW")) {
                project.execute("CREATE TABLE m (id INTEGER)", "GRANT SELECT ON m TO ann");
            }
        });
        assertThat(project.build().rows("m")).containsExactly("1");
        assertThat(project.rows("SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann'"))
                .containsExactly("m");
    }

    @Test
    void takesOverALeaseOnceItHasExpired() {
        project.copy("materialized: table")
                .execute(
                        "CREATE MULTISET TABLE tdm_leases_1 (relation_name VARCHAR(257), run_id VARCHAR(36), session_number INTEGER, expires_at TIMESTAMP(0) WITH TIME ZONE) UNIQUE PRIMARY INDEX (relation_name)",
                        "INSERT INTO tdm_leases_1 VALUES ('" + project.schema()
                                + ".m', 'stuck', SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '1' HOUR)")
                .failure("m");
        project.execute("UPDATE tdm_leases_1 SET expires_at = expires_at - INTERVAL '2' HOUR")
                .build();
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @Test
    void leavesOnlyTheLeasesOfOtherRunsThatHaveNotExpired() {
        String lease =
                "INSERT INTO tdm_leases_1 VALUES ('%s', 'other', SESSION, CURRENT_TIMESTAMP(0) %s INTERVAL '1' HOUR)";
        project.copy("materialized: table")
                .build()
                .execute(lease.formatted("held", "+"), lease.formatted("expired", "-"))
                .build();
        assertThat(project.rows("SELECT relation_name FROM tdm_leases_1")).containsExactly("held");
    }

    @Test
    void sweepsOnlyItsOwnWorkTables() {
        List<String> foreign = List.of("m__dbt_tmp", "m__tdm_new", "m__tdm_old_backup", "m_old");
        Stream.concat(
                        foreign.stream(),
                        Stream.of(
                                "m__tdm_stage_0123456789ab",
                                "removed__tdm_stage_0123456789ab",
                                "removed__tdm_old_0123456789ab"))
                .forEach(name -> project.execute("CREATE TABLE " + name + " (id INTEGER)"));
        project.copy("materialized: table").build();
        assertThat(project.objects())
                .containsAll(foreign)
                .contains("m", "removed", "src")
                .hasSize(7);
    }

    @Test
    void logsOnOnceForEachThread() {
        AtomicInteger logons = new AtomicInteger();
        project.connections = connection -> {
            logons.incrementAndGet();
            return connection;
        };
        IntStream.range(0, 300)
                .forEach(i -> project.file("src/test/sql/t" + i + ".sql", "SELECT * FROM src WHERE id < 0"));
        assertThat(project.attempt()).hasSize(300).doesNotContainValue(Status.ERROR);
        assertThat(logons.get()).isBetween(1, project.threads);
    }
}
