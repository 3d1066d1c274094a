package io.teradatamodels.materialize;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.NeedsLocalTarget;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Indexes, grants and options over a table's life. */
class DesignTest extends InBothModes {
    @BeforeEach
    void createSource() {
        project.source("a INTEGER, b INTEGER, c INTEGER", "1, 2, 3");
    }

    private List<String> indexes() {
        return project.rows("SELECT IndexType, UniqueFlag, ColumnName FROM DBC.IndicesV WHERE TableName = 'm'");
    }

    @Test
    void aSwapKeepsTheIndexesThatADbaAddedAndFollowsTheConfigForTheRest() {
        project.copy("materialized: table, index: PRIMARY INDEX (a) INDEX (c)")
                .build()
                .execute("CREATE UNIQUE INDEX by_b (b) ON m")
                .build();
        assertThat(indexes()).containsExactly("P|N|a", "S|N|c", "S|Y|b");
        project.copy("materialized: table, index: PRIMARY INDEX (a)").build();
        assertThat(indexes()).containsExactly("P|N|a", "S|Y|b");
        assertThat(project.rows("SELECT IndexName FROM DBC.IndicesV WHERE ColumnName = 'b'"))
                .containsExactly("by_b");
        project.sourceRows("1, 2, 3", "4, 2, 6").failure("m");
        assertThat(project.rows("m")).containsExactly("1|2|3");
    }

    @Test
    @NeedsLocalTarget
    void aSwapKeepsAGrantThatWasMadeAMomentBefore() {
        project.threads = 1;
        project.model("first", "#config({'materialized': 'table'}) SELECT 1 AS id")
                .model("m", "#config({'materialized': 'table'}) SELECT id FROM #ref('first')")
                .build();
        project.connections = Interceptor.watching(sql -> {
            if (sql.startsWith("INSERT INTO \"" + project.schema() + "\".\"m__tdm_new")) {
                project.execute("GRANT SELECT ON m TO ann");
            }
        });
        assertThat(project.build().rows("SELECT TableName FROM DBC.AllRightsV WHERE UserName = 'ann'"))
                .containsExactly("m");
    }

    @ParameterizedTest
    @ValueSource(strings = {"incremental, incremental_strategy: merge, unique_key: a", "table, publish: reload"})
    void appliesAChangedDesignToATableThatStays(String materialized) {
        project.copy("materialized: " + materialized).build().execute("CREATE INDEX (c) ON m");
        project.copy("materialized: " + materialized + ", index: PRIMARY INDEX (b), table_option: NO FALLBACK")
                .build();
        assertThat(indexes()).containsExactly("P|N|b", "S|N|c");
        assertThat(project.rows("SELECT RequestText FROM DBC.TablesV WHERE TableName = 'm'")
                        .get(0))
                .contains("NO FALLBACK");
        assertThat(project.build().output()).doesNotContain("copied", "swapped");
        assertThat(project.rows("m")).containsExactly("1|2|3");
    }

    @Test
    void appliesAChangedDesignToALoadWithNothingToDo() {
        String load = "loads: [{name: m, files: in/m.csv, index: PRIMARY INDEX (%s)}]";
        project.file("in/m.csv", "a,b\n1,2\n")
                .file("src/main/loads/m.yml", load.formatted("a"))
                .build();
        project.file("src/main/loads/m.yml", load.formatted("b")).build();
        assertThat(indexes()).containsExactly("P|N|b");
        assertThat(project.rows("m")).containsExactly("1|2");
    }

    @ParameterizedTest
    @ValueSource(strings = {"table_kind: SET", "index: UNIQUE PRIMARY INDEX (a)"})
    void refusesADesignThatCannotHoldTheRows(String design) {
        project.copy("materialized: incremental").build().build().sourceRows();
        project.copy("materialized: incremental, " + design).failure("m");
        assertThat(project.rows("m")).hasSize(2);
    }

    @Test
    void refusesToCopyAwayAPartitioningThatTheConfigLacks() {
        project.execute(
                        "CREATE MULTISET TABLE m (a INTEGER, b INTEGER, c BYTEINT) PRIMARY INDEX (a) PARTITION BY RANGE_N(b BETWEEN 1 AND 9 EACH 1)")
                .copy("materialized: incremental")
                .build();
        assertThat(project.sourceRows("1, 2, 300").failure("m")).contains("would lose its partitioning");
    }

    @Test
    void putsTheClausesOfADataTypeIntoTheDdl() {
        project.source("id INTEGER, ccy CHAR(3)", "1, 'EUR'")
                .model("m", "SELECT * FROM src")
                .seed("s", "id", "1")
                .properties("""
                models:
                  - name: m
                    config: {materialized: incremental, contract: {enforced: true}}
                    columns:
                      - {name: id, data_type: INTEGER NOT NULL}
                      - name: ccy
                        data_type: CHAR(3) CASESPECIFIC DEFAULT 'USD' COMPRESS ('EUR')
                seeds: [{name: s, config: {column_types: {id: INTEGER NOT NULL DEFAULT 7}}}]
                """)
                .build();
        assertThat(project.read("target/teradata/run/models/m.sql"))
                .contains("CASESPECIFIC DEFAULT 'USD' COMPRESS ('EUR')");
        assertThat(
                        project.rows(
                                "SELECT TableName, ColumnName, Nullable, DefaultValue FROM DBC.ColumnsV WHERE TableName IN ('m', 's')"))
                .containsExactly("m|ccy|Y|'USD'", "m|id|N|null", "s|id|N|7");
        assertThat(project.sourceRows("NULL, 'EUR'").failure("m")).contains("Error 3604");
    }
}
