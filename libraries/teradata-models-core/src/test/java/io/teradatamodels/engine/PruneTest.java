package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.PruneRequest;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.warehouse.Journal;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A prune drops what the project built and no longer has, and nothing else. */
class PruneTest {
    private static final String TABLE = "#config({'materialized': 'table'}) SELECT 1 AS id";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void open() {

        project = new TestProject(root).inMemory();
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private List<String> prune(boolean confirm, boolean all, String... included) {
        return project.models().prune(new PruneRequest(confirm, all, Set.of(included))).orphans().stream()
                .map(orphan -> orphan.fate() + " " + orphan.relation())
                .toList();
    }

    private void remove(String... paths) {
        Stream.of(paths).forEach(path -> OutputFiles.delete(root.resolve("src/" + path)));
    }

    @Test
    void listsThenDropsEveryPartOfARemovedNodeAndHistoryOnlyByName() {
        project.model(
                        "old/t",
                        "#config({'materialized': 'table', 'publish': 'view', 'view_schema': 'shop_v'}) SELECT 1 AS id")
                .model("stays", TABLE)
                .file("src/main/routines/r.sql", "REPLACE MACRO $this AS (SELECT 1 AS one;);")
                .file(
                        "src/test/sql/check.sql",
                        "#config({'store_failures': true}) SELECT id FROM #ref('stays') WHERE id = 0")
                .file("in/l.csv", "id\n1\n")
                .file(
                        "src/main/loads/l.yml",
                        "loads: [{name: l, files: in/l.csv, operator: update, action: insert, view_schema: shop_v, log_table: own_log}]")
                .build()
                .execute(
                        "CREATE TABLE t__tdm_anyrole_0123456789ab (id INTEGER)",
                        "CREATE TABLE t__tdm_notes (id INTEGER)");
        assertThat(prune(true, false)).isEmpty();

        remove("main/models/old", "main/routines", "test/sql", "main/loads");
        List<String> before = project.objects();
        assertThat(prune(false, false))
                .contains(
                        "DROPS shop.t",
                        "DROPS shop_v.t",
                        "DROPS shop.r",
                        "NEEDS_NAMING shop.l",
                        "NEEDS_NAMING shop_v.l");
        assertThat(project.objects()).isEqualTo(before);

        prune(true, false);
        assertThat(project.objects())
                .containsExactly("l", "l", "l_error_1", "l_error_2", "own_log", "stays", "t__tdm_notes");
        assertThatThrownBy(() -> prune(true, false, "*")).hasMessageContaining("History must be named");
        prune(true, false, "l");
        assertThat(project.objects()).containsExactly("stays", "t__tdm_notes");
        assertThat(project.rows("SELECT relation_name FROM tdm_ledger_1 WHERE relation_kind <> 'run'"))
                .containsExactly("stays");
    }

    @Test
    void leavesWhatIsNoLongerOnlyItsOwn() {
        Stream.of("old/remade", "old/sourced", "old/taken", "old/read", "disabled", "aliased")
                .forEach(name -> project.model(name, TABLE));
        project.vars = "{suffix: a}";
        project.execute("CREATE TABLE dba (id INTEGER)")
                .model("old/dba", "#config({'materialized': 'table', 'managed': false}) SELECT 1 AS id")
                .model(
                        "varied",
                        "#config({'materialized': 'table', 'alias': \"varied_${vars.suffix}\"}) SELECT 1 AS id")
                .build()
                .execute(
                        "DROP TABLE remade",
                        "CREATE TABLE remade (id INTEGER)",
                        "UPDATE tdm_ledger_1 SET committed_at = committed_at - INTERVAL '1' DAY WHERE relation_name = 'remade'");
        remove("main/models/old");
        project.vars = "{suffix: b}";
        project.model("heir", "#config({'materialized': 'table', 'alias': 'taken'}) SELECT id FROM shop.\"read\"")
                .model("disabled", "#config({'enabled': false}) " + TABLE)
                .model("aliased", "#config({'alias': 'other'}) " + TABLE)
                .properties("sources: [{name: own, schema: shop, tables: [{name: sourced}]}]");
        assertThat(prune(true, false))
                .containsExactlyInAnyOrder(
                        "DROPPED shop.aliased",
                        "KEPT shop.dba",
                        "KEPT shop.remade",
                        "KEPT shop.sourced",
                        "NEEDS_NAMING shop.disabled",
                        "NEEDS_NAMING shop.read",
                        "NEEDS_NAMING shop.varied_a");
        assertThat(project.objects())
                .containsExactly("dba", "disabled", "read", "remade", "sourced", "taken", "varied_a");

        assertThat(project.file("project.yml", "name: another")
                        .models()
                        .prune(new PruneRequest(true, true, Set.of("*")))
                        .orphans())
                .isEmpty();
    }

    @Test
    void clearsOneTargetWithItsMigrationsAndLeavesTheOthers() {
        project.file("profiles.yml", """
                        shop:
                          outputs:
                            prod: {type: local, schema: prod, work_database: shop, protected: true}
                            ci: {type: local, schema: ci, work_database: shop}
                        """)
                .file(
                        "src/main/migrations/V1__rates.sql",
                        "CREATE MULTISET TABLE ${target.schema}.rates (n INTEGER);\nINSERT INTO ${target.schema}.rates VALUES (1);")
                .model("t", TABLE)
                .model("h", "#config({'materialized': 'incremental'}) SELECT 1 AS id");
        project.target = Optional.of("prod");
        project.build();
        assertThatThrownBy(() -> prune(true, true)).hasMessageContaining("is protected");
        project.target = Optional.of("ci");
        project.build();

        assertThat(prune(true, true))
                .containsExactlyInAnyOrder("DROPPED ci.t", "NEEDS_NAMING ci.h", "NEEDS_NAMING ci.rates");
        assertThat(prune(true, true, "*")).containsExactlyInAnyOrder("DROPPED ci.h", "DROPPED ci.rates");
        assertThat(project.objects()).containsExactly("h", "rates", "t", "tdm_migrations_1");
        assertThat(project.build().rows("ci.rates")).containsExactly("1");

        // A change to a table that stays must never be made again.
        project.execute("CREATE MULTISET TABLE ci.dba (n INTEGER)")
                .file("src/main/migrations/V2__dba.sql", "INSERT INTO ${target.schema}.dba VALUES (1);")
                .build();
        assertThat(prune(true, true, "*")).contains("KEPT ci.rates");
        assertThat(project.build().rows("ci.dba")).containsExactly("1");
    }

    @Test
    void leavesARelationThatAnotherRunIsBuilding() throws SQLException {
        project.model("t", TABLE).build();
        List<String> found = new ArrayList<>();
        try (TestProject other = project.another()) {
            other.connections = Interceptor.watching(sql -> {
                if (sql.startsWith("CREATE") && sql.contains("t__tdm_new")) {
                    found.addAll(prune(true, true));
                }
            });
            other.build();
        }
        assertThat(found).containsExactly("FAILED shop.t");
        assertThat(project.rows("t")).containsExactly("1");
    }

    @Test
    void leavesWhatIsToBeRenamedAndTakesWhatAnAtomicRunKept() {
        BuildRequest atomic = new BuildRequest(Selection.ALL, Flags.of(Map.of("atomic", "true")));
        project.model("t", "#config({'materialized': 'table', 'view_schema': 'shop_v'}) SELECT 1 AS id")
                .model("v", "SELECT 1 AS id")
                .attempt(atomic);
        project.attempt(atomic);
        assertThat(project.objects()).anyMatch(name -> name.startsWith("t__tdm_prev"));

        remove("main/models/t.sql");
        project.model("later", "#config({'renamed_from': 't'}) " + TABLE);
        assertThat(prune(true, false, "t")).containsExactly("KEPT shop_v.t", "KEPT shop.t");

        assertThat(prune(true, true)).containsExactly("DROPPED shop.v", "DROPPED shop_v.t", "DROPPED shop.t");
        assertThat(project.objects()).containsExactly(Journal.TABLE);
        assertThat(project.attempt(atomic).values()).containsOnly(Status.SUCCESS);
    }
}
