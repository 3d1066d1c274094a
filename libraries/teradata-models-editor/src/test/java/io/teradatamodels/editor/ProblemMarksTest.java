package io.teradatamodels.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.Test;

class ProblemMarksTest extends InAnEditor {
    @Test
    void anEditBreaksAReaderUntilItIsMendedOrDiscarded() {
        editor.model("a", "SELECT id, amount FROM #ref('sales')")
                .model("b", "SELECT id,\r\n\t'😀' AS face, amount\r\nFROM #ref('a')");
        assertThat(editor.type("a.sql", "SELECT id FROM #ref('sales')").problems())
                .containsExactly("b.sql:2 amount: Column amount not found in a.");
        assertThat(editor.type("a.sql", "SELECT id, 1 AS amount FROM #ref('sales')")
                        .problems())
                .isEmpty();
        assertThat(editor.type("a.sql", "SELECT 1 AS amount FROM #ref('sales')").problems())
                .hasSize(1);
        editor.discard("a.sql");
        assertThat(editor.problems()).isEmpty();
    }

    @Test
    void aFileCountsBeforeItIsFirstSaved() {
        assertThat(editor.model("b", "")
                        .type("b.sql", "SELECT x FROM #ref('a')")
                        .problems())
                .containsExactly("b.sql:1 #ref('a'): There is no model, seed, load or snapshot 'a'.");
        assertThat(editor.type("src/main/models/a.sql", "SELECT 1 AS x").problems())
                .isEmpty();
        editor.discard("src/main/models/a.sql");
        assertThat(editor.problems()).hasSize(1);
    }

    @Test
    void whatWasMeantIsAQuickFix() {
        String right =
                "#config({'tags': ['😀'],\r\n  'materialized': 'table'})\r\nSELECT\t'😀' AS face, s.amount, #length('shop') AS letters\r\nFROM\t#ref('sales') s, #source('crm', 'people') p";
        editor.model("a", right).file("src/main/models/crm.yml", "sources: [{name: crm, tables: [{name: people}]}]");
        Map.of(
                        "amount",
                        "amuont",
                        "sales",
                        "salse",
                        "materialized",
                        "materialised",
                        "people",
                        "peeple",
                        "table",
                        "tabel",
                        "length",
                        "lenght")
                .forEach((meant, typed) -> assertThat(editor.type("a.sql", right.replace(meant, typed))
                                .fix("a.sql"))
                        .isEqualTo(right));
        String yaml = "models: [{description: 😀😀, name: a, colunms: []}]";
        assertThat(editor.type("crm.yml", yaml).problems()).contains("crm.yml:1 colunms: Unknown key 'colunms'.");
        assertThat(editor.fix("crm.yml")).isEqualTo(yaml.replace("colunms", "columns"));
    }

    @Test
    void jinjaScriptsAndRoutinesAreCheckedUnsaved() {
        editor.file("dbt_project.yml", "name: shop\n")
                .file("models/j.sql", "select 1 as x")
                .file("src/main/scripts/night.bteq", "SELECT 1;\n")
                .file("src/main/routines/p.sql", "REPLACE MACRO $this AS (SELECT 1;);");
        editor.type("j.sql", "select\n  nope from {{ ref('sales') }}")
                .type("night.bteq", ".SET WIDTH 80\nSELECT nope FROM shop.sales;\n")
                .type("p.sql", "REPLACE PROCEDURE $this ()\nBEGIN\n  DELETE FROM #ref('sales') WHERE nope = 1;\nEND;");
        assertThat(editor.problems())
                .map(problem -> problem.substring(0, problem.indexOf(": ")))
                .containsExactly("j.sql:2 nope", "night.bteq:2 nope", "p.sql:3 nope");
    }

    @Test
    void aProfileThatDefaultsToProductionIsServedLocally() {
        editor.model("a", "SELECT 1 AS x").file("profiles.yml", """
                default:
                  target: prod
                  outputs:
                    prod: {type: teradata, host: "{{ env_var('UNSET_HOST') }}", server_id: bank, schema: dw}
                    test: {type: teradata, host: 127.0.0.1, user: u, password: sesame-2291, schema: dw}
                """);
        assertThat(editor.type("a.sql", "SELECT '$target.type' AS kind, 'sesame-2291' AS word")
                        .problems())
                .isEmpty();
        assertThat(editor.command("teradataModels.compiledSql", "a.sql"))
                .isEqualTo("SELECT 'local' AS kind, '*****' AS word\n");
    }
}
