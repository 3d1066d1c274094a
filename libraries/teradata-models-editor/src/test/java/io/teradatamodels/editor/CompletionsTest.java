package io.teradatamodels.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class CompletionsTest extends InAnEditor {
    private List<String> labels(String file, String marked) {
        return editor.complete(file, marked).stream()
                .map(offer -> offer.split(" ")[0])
                .toList();
    }

    @Test
    void columnsAreOfferedInHalfTypedSql() {
        editor.model("a", "");
        for (String sql : List.of(
                "SELECT h.^ FROM #ref('sales') s JOIN #ref('shops') h ON s.shop = h.shop",
                "SELECT h.to^ COUNT(*) FROM #ref('sales') s, #ref('shops') AS h GROUP BY",
                "SELECT COALESCE(TRIM(h.^ FROM #ref('shops') h",
                "SELECT CASE WHEN ^ FROM #ref('shops')",
                "SELECT 1 FROM #ref('sales') UNION SELECT ^ FROM #ref('shops')",
                "SELECT 1 FROM #ref('shops') h WHERE EXISTS (SELECT 1 FROM #ref('sales') s WHERE s.shop = h.^",
                "WITH x AS (SELECT ^ FROM #ref('shops')) SELECT 1 FROM #ref('sales')",
                "SELECT 1 FROM #ref('shops') h ## it's here\n#if($incremental) WHERE h.^",
                "SELECT #length('h.^') FROM #ref('shops') h",
                "SELECT shops.^ FROM #ref('shops')")) {
            assertThat(labels("a.sql", sql)).as(sql).containsExactly("shop", "town");
        }
        assertThat(editor.complete("a.sql", """
                WITH totals AS (SELECT CAST(SUM(amount) AS DECIMAL(9,1)) AS total #foreach($n in [1, 2]), DATE AS day$n#end FROM #ref('sales'))
                SELECT t.^ FROM totals t""")).containsExactly("total DECIMAL(9,1)", "day1 DATE", "day2 DATE");
        assertThat(labels("a.sql", "SELECT 'x^' FROM #ref('shops')")).isEmpty();
    }

    @Test
    void namesOfTheProjectAreOffered() {
        editor.model("a", "")
                .file("src/main/macros/m.vm", "#macro(cents $x)\n$x * 100#end")
                .file("src/main/models/crm.yml", "sources: [{name: crm, tables: [{name: people}]}]");
        assertThat(editor.complete("a.sql", "SELECT * FROM #ref('s^")).containsExactly("sales seed", "shops seed");
        assertThat(labels("a.sql", "SELECT * FROM #source('^')")).containsExactly("crm");
        assertThat(labels("a.sql", "SELECT * FROM #source('crm', '^')")).containsExactly("people");
        assertThat(editor.complete("a.sql", "SELECT #^"))
                .contains("cents #macro(cents $x)", "ref")
                .anyMatch(offer -> offer.startsWith("dateadd #macro"));
        assertThat(labels("a.sql", "#config({'tags': ['x'], 'mat^'})"))
                .contains("materialized", "unique_key")
                .doesNotContain("error_limit");
        assertThat(editor.complete("a.sql", "#config({'^")).contains("publish swap, reload, view");
        assertThat(labels("crm.yml", "seeds:\n- name: shops\n  config:\n    col^\n    tags: ["))
                .contains("column_types")
                .doesNotContain("unique_key");
        assertThat(labels("crm.yml", "seeds:\n  - name: shops\n    columns:\n      - name: ^"))
                .containsExactly("shop", "town");
    }

    @Test
    void jinjaScriptsAndRoutinesAreCompletedToo() {
        editor.file("dbt_project.yml", "name: shop\n")
                .file("models/j.sql", "")
                .file("macros/m.sql", "{% macro cents(x) %}{{ x }}{% endmacro %}")
                .file("src/main/scripts/night.bteq", "SELECT 1;")
                .file("src/main/routines/p.sql", "");
        assertThat(labels("j.sql", "select h.^ from {{ ref('shops') }} h")).containsExactly("shop", "town");
        assertThat(labels("j.sql", "select 1 from {{ ref('shops') }} h {% if is_incremental() %} where h.^"))
                .containsExactly("shop", "town");
        assertThat(labels("j.sql", "select {{ ce^ }}")).contains("cents", "ref");
        assertThat(labels("j.sql", "{{ config(tags='x', ^) }}")).contains("materialized");
        assertThat(labels("j.sql", "select 1 from {{ ref(\"^\") }}")).contains("sales");
        assertThat(labels(
                        "night.bteq", ".REMARK it's night\nSELECT id FROM shop.sales;\nUPDATE ${DB:-shop}.shops SET ^"))
                .containsExactly("shop", "town");
        assertThat(labels("p.sql", "REPLACE PROCEDURE $this ()\nBEGIN\n  DELETE FROM #ref('shops') WHERE ^;\nEND;"))
                .containsExactly("shop", "town");
    }
}
