package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.NeedsLocalTarget;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest extends InBothModes {
    @BeforeEach
    void createSource() {
        project.source("id INTEGER, label VARCHAR(9)", "1, 'a'", "2, 'b'");
    }

    @Test
    void keepsTheOldRowsThroughTwoFailedFullRefreshes() {
        project.model("m", "#config({'materialized': 'incremental'}) SELECT 10 / id AS share FROM src")
                .build();
        project.sourceRows("0, 'z'");
        for (int i = 0; i < 2; i++) {
            assertThat(project.attempt("", true)).containsEntry("m", Status.ERROR);
            assertThat(project.rows("m")).containsExactly("10", "5");
        }
        assertThat(project.output())
                .contains("src/main/models/m.sql:1:1: Error 2618", "target/teradata/run/models/m.sql:");
        assertThat(project.objects()).containsExactly("m", "src");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "materialized: table",
                "materialized: table, publish: reload",
                "materialized: table, publish: view",
                "materialized: incremental"
            })
    void publishesNoRowsThatFailTheirTests(String config) {
        project.model("m", "SELECT * FROM src")
                .model("below", "SELECT * FROM #ref('m')")
                .model("beside", "SELECT 1 AS one")
                .properties("models: [{name: m, config: {" + config + "}, columns: [{name: id, tests: [not_null]}]}]")
                .build();
        List<String> objects = project.objects();
        project.sourceRows("NULL, 'c'");
        assertThat(project.attempt())
                .containsEntry("not_null_m_id", Status.FAIL)
                .containsEntry("below", Status.SKIPPED)
                .containsEntry("beside", Status.SUCCESS);
        assertThat(project.output()).contains("found 1 row", "NULL | c");
        assertThat(project.rows("m")).containsExactly("1|a", "2|b");
        assertThat(project.objects()).isEqualTo(objects);
    }

    @Test
    void keepsTheOldViewIfTheNewOneFailsItsTests() {
        project.model("m", "SELECT id FROM src")
                .properties("models: [{name: m, columns: [{name: id, tests: [unique]}]}]")
                .build();
        project.model("m", "SELECT 7 AS id FROM src").failure("m");
        assertThat(project.rows("m")).containsExactly("1", "2");
    }

    @Test
    void testsAfterPublishingWhenAskedTo() {
        project.model("m", "SELECT 7 AS id FROM src")
                .model("below", "SELECT * FROM #ref('m')")
                .properties(
                        "models: [{name: m, config: {materialized: table, test_before_publish: false}, columns: [{name: id, tests: [unique]}]}]");
        assertThat(project.attempt())
                .containsEntry("m", Status.SUCCESS)
                .containsEntry("unique_m_id", Status.FAIL)
                .containsEntry("below", Status.SKIPPED);
        assertThat(project.rows("m")).containsExactly("7", "7");
    }

    @Test
    @NeedsLocalTarget
    void carriesGrantsStatisticsAndCommentsThroughARebuild() {
        project.copy("materialized: table")
                .build()
                .execute(
                        "GRANT SELECT ON m TO auditor WITH GRANT OPTION",
                        "GRANT UPDATE (label) ON m TO clerk",
                        "COLLECT STATISTICS COLUMN (id, label) ON m",
                        "COMMENT ON TABLE m IS 'Ours'",
                        "COMMENT ON COLUMN m.id IS 'It''s the key'")
                .build();
        assertThat(
                        project.rows(
                                "SELECT UserName, AccessRight, ColumnName, GrantAuthority FROM DBC.AllRightsV WHERE UserName <> USER"))
                .containsExactly("auditor|R|All|Y", "clerk|U|label|N");
        assertThat(project.rows("SELECT TableName, ColumnName FROM DBC.StatsV")).containsExactly("m|id,label");
        assertThat(project.rows("SELECT CommentString FROM DBC.TablesV WHERE TableName = 'm'"))
                .containsExactly("Ours");
        assertThat(project.rows("SELECT CommentString FROM DBC.ColumnsV WHERE CommentString IS NOT NULL"))
                .containsExactly("It's the key");
    }

    @Test
    @NeedsLocalTarget
    void reconcilesTheGrantsThatTheConfigNames() {
        project.copy("materialized: table, grants: {select: [ann, bob], insert: [bob]}")
                .build()
                .execute("GRANT DELETE ON m TO dba");
        project.copy("materialized: table, grants: {select: [BOB, cat], insert: []}")
                .build();
        assertThat(project.rows("SELECT UserName, AccessRight FROM DBC.AllRightsV WHERE UserName <> USER"))
                .containsExactly("bob|R", "cat|R", "dba|D");
    }

    @Test
    void stopsWhenTheDictionaryCannotBeRead() {
        project.copy("materialized: incremental").build();
        project.connections = Interceptor.refusing("DBC.TablesV", Integer.MAX_VALUE, 3523);
        assertThatThrownBy(project::attempt).hasMessageContaining("Error 3523");
        assertThat(project.rows("m")).containsExactly("1|a", "2|b");
    }

    @Test
    void matchesNamesInAnyCase() {
        project.execute(
                "CREATE MULTISET TABLE " + StringUtils.swapCase(project.schema()) + ".M (Id INTEGER, LABEL VARCHAR(9))",
                "INSERT INTO m VALUES (1, 'old')",
                "INSERT INTO m VALUES (3, 'kept')");
        project.copy("materialized: incremental, incremental_strategy: merge, unique_key: ID")
                .build();
        assertThat(project.rows("m")).containsExactly("1|a", "2|b", "3|kept");
    }

    @Test
    void appliesThePhysicalDesign() {
        String design = """
            table_kind: SET, table_option: 'NO FALLBACK, NO JOURNAL, CHECKSUM = ON, NO MERGEBLOCKRATIO, WITH CONCURRENT ISOLATED LOADING FOR ALL',
            index: 'PRIMARY INDEX (label) PARTITION BY RANGE_N(id BETWEEN 1 AND 100 EACH 10) INDEX by_id (id) WITH LOAD IDENTITY', collect_statistics: [id]""";
        project.seed("s", "id,label", "1,a")
                .model("t", "SELECT * FROM src")
                .model("i", "SELECT * FROM src")
                .file("src/main/snapshots/h.sql", "SELECT * FROM src")
                .properties("""
                seeds: [{name: s, config: {%1$s}}]
                models:
                  - {name: t, config: {materialized: table, with_statistics: 'true', %1$s}}
                  - {name: i, config: {materialized: incremental, with_statistics: true, %1$s}}
                snapshots: [{name: h, config: {unique_key: id, strategy: check, check_cols: all, %1$s}}]
                """.formatted(design))
                .build();
        assertThat(
                        project.rows(
                                "SELECT TableName FROM DBC.TablesV WHERE CheckOpt = 'N' AND PartitioningLevels = 1 AND RequestText LIKE '%NO FALLBACK%'"))
                .containsExactly("h", "i", "s", "t");
        assertThat(
                        project.rows(
                                "SELECT ColumnName, IndexType, COUNT(*) FROM DBC.IndicesV WHERE TableName NOT IN ('tdm_ledger_1', 'tdm_leases_1') GROUP BY 1, 2"))
                .containsExactly("id|S|4", "label|Q|4");
        assertThat(project.rows("SELECT TableName FROM DBC.StatsV")).containsExactly("h", "i", "s", "t");
        assertThat(project.read("target/teradata/run/models/t.sql")).contains("WITH DATA AND STATISTICS");
        assertThat(project.rows("t")).containsExactly("1|a", "2|b");
    }

    @Test
    void keepsDuplicateRowsByDefault() {
        project.sourceRows("1, 'a'", "1, 'a'").copy("materialized: table").build();
        assertThat(project.rows("m")).hasSize(2);
    }

    @Test
    void changesMaterializationBetweenRuns() {
        for (String config : List.of(
                "view",
                "table",
                "view",
                "incremental",
                "table, publish: view",
                "table, publish: view",
                "table",
                "view, access_lock: true")) {
            project.copy("materialized: " + config + ", grants: {select: ann}").build(true);
            assertThat(project.rows("m")).as(config).containsExactly("1|a", "2|b");
            assertThat(project.objects()).as(config).hasSize(config.contains("publish") ? 3 : 2);
            assertThat(project.rows("SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann'"))
                    .containsExactly("m");
        }
        assertThat(project.rows("SELECT RequestText FROM DBC.TablesV WHERE TableName = 'm'")
                        .get(0))
                .contains("LOCKING ROW FOR ACCESS");
    }

    @Test
    void locksTheRelationsThatItsRefsName() {
        String lock = "LOCKING TABLE #ref('%1$s') FOR ACCESS LOCKING TABLE src FOR READ SELECT * FROM #ref('%1$s')";
        project.seed("few", "id", "1")
                .model("t", "#config({'materialized': 'table'})" + lock.formatted("few"))
                .model("e", "#config({'materialized': 'ephemeral'})" + lock.formatted("t"))
                .model("i", "#config({'materialized': 'incremental', 'unique_key': 'id'})" + lock.formatted("e"))
                .file(
                        "src/main/snapshots/s.sql",
                        "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all'})" + lock.formatted("i"))
                .file("src/test/sql/none.sql", lock.formatted("few") + " WHERE id < 0")
                .file(
                        "src/test/sql/kept.sql",
                        "#config({'store_failures': true, 'database': '" + project.schema() + "'})"
                                + lock.formatted("t") + " WHERE id < 0")
                .build()
                .build();

        assertThat(project.rows("SELECT id FROM s")).containsExactly("1");
        assertThat(project.read("target/teradata/run/models/i.sql"))
                .contains("\"t\" FOR ACCESS", "src FOR READ")
                .doesNotContain("\"e\" FOR ACCESS");
    }

    @Test
    void reloadsATableThatOthersReferTo() {
        project.copy("materialized: table, index: UNIQUE PRIMARY INDEX (id)")
                .build()
                .execute("CREATE TABLE child (m_id INTEGER REFERENCES m (id))", "INSERT INTO child VALUES (1)")
                .sourceRows("1, 'new'", "3, 'c'")
                .build();
        assertThat(project.output()).contains("reloaded in place");
        assertThat(project.rows("m")).containsExactly("1|new", "3|c");
        assertThat(project.sourceRows("3, 'c'").failure("m")).contains("Error 2700");
        assertThat(project.rows("m")).containsExactly("1|new", "3|c");
    }

    @Test
    @NeedsLocalTarget
    void placesRelationsBySchemaAndAlias() {
        project.model("a", "#config({'schema': 'marts', 'alias': 'Order'}) SELECT id FROM src")
                .model("b", "SELECT * FROM #ref('a')")
                .model("off", "#config({'enabled': false}) SELECT #ref('nothing')")
                .build();
        assertThat(
                        project.rows(
                                "SELECT DatabaseName, TableName FROM DBC.TablesV WHERE TableName NOT IN ('tdm_ledger_1', 'tdm_leases_1')"))
                .containsExactly("shop_marts|Order", "shop|b", "shop|src");
        project.file(
                        "src/main/macros/names.vm",
                        "#macro(generate_schema_name $custom $node)#if($custom)$custom#{else}$target.schema#end#end")
                .build();
        assertThat(project.compiled("b")).isEqualTo("SELECT * FROM \"marts\".\"Order\"");
        assertThat(project.rows("b")).containsExactly("1", "2");
    }

    @Test
    void persistsDocsAsTextAndCutsThem() {
        project.model("m", "SELECT * FROM src")
                .properties("""
            models:
              - name: m
                description: "x'; DROP TABLE src; --"
                config: {persist_docs: {relation: true, columns: true}}
                columns: [{name: ID, description: %s}]
            """.formatted("y".repeat(300)))
                .build();
        assertThat(
                        project.rows(
                                "SELECT CommentString FROM DBC.TablesV WHERE TableName NOT IN ('tdm_ledger_1', 'tdm_leases_1')"))
                .containsExactly("null", "x'; DROP TABLE src; --");
        assertThat(project.rows("SELECT CommentString FROM DBC.ColumnsV")).contains("y".repeat(254));
    }

    @Test
    void runsAMaterializationThatIsAMacro() {
        project.copy("materialized: archive")
                .file("src/main/macros/archive.vm", """
            #macro(materialization_archive $sql)
            #if($db.exists($this))INSERT INTO $this $sql#{else}CREATE MULTISET TABLE $this AS ($sql) WITH DATA#end
            #end
            """)
                .build()
                .build();
        assertThat(project.rows("m")).hasSize(4);
    }

    @Test
    void flattensEphemeralModelsAndRenamesClashes() {
        project.model(
                        "e1",
                        "#config({'materialized': 'ephemeral'}) WITH base AS (SELECT id FROM src) SELECT base.id + 10 AS id FROM base")
                .model(
                        "e2",
                        "#config({'materialized': 'ephemeral'}) WITH Base AS (SELECT * FROM #ref('e1')) SELECT id * 2 AS id FROM base; -- done")
                .model(
                        "m",
                        "WITH base AS (SELECT e2.id FROM #ref('e2') UNION ALL SELECT x.id FROM #ref('e1') x) SELECT * FROM base")
                .properties("models: [{name: e2, columns: [{name: id, tests: [unique]}]}]")
                .build();
        assertThat(project.compiled("m")).containsOnlyOnce("WITH ");
        assertThat(project.rows("m")).containsExactly("11", "12", "22", "24");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "-- first\n%s -- last",
                "/* first */ %s;\n/* last */\n",
                "%s ; -- it's done",
                "LOCKING ROW FOR ACCESS %s;",
                "-- first\nWITH w AS (%s) SELECT * FROM w;"
            })
    void takesCommentsAndASemicolonAroundAQuery(String form) {
        String sql = form.formatted("SELECT * FROM src");
        project.model("v", sql)
                .model("t", "#config({'materialized': 'table'})" + sql)
                .model("i", "#config({'materialized': 'incremental'})" + sql)
                .file(
                        "src/main/snapshots/s.sql",
                        "#config({'unique_key': 'id', 'strategy': 'check', 'check_cols': 'all'})" + sql)
                .file("src/test/sql/none.sql", form.formatted("SELECT * FROM #ref('t') WHERE id < 0"))
                .build()
                .build();
        assertThat(Stream.of("v", "t", "i", "s").map(name -> project.rows(name).size()))
                .containsExactly(2, 2, 4, 2);
    }
}
