package io.teradatamodels.editor;

import static io.teradatamodels.editor.TestEditor.refusal;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

class RenameRequestTest extends InAnEditor {
    private static final String A = "SELECT id, amount AS price FROM #ref('sales')";

    @Test
    void theArchetypeStaysWholeThroughRenames() {
        editor.archetype()
                .rename("priced_trips.sql", "fare_^cents", "price_cents")
                .rename("stg_trips.sql", "trip_^date", "ridden_on")
                .rename("stg_trips.sql", "station_^id", "dock_id")
                .rename("stg_riders.sql", "rider_^id", "member_id")
                .rename("rider_totals.sql", "'priced_^trips'", "fares")
                .rename("marts.yml", "station_^usage", "dock_usage")
                .rename("seeds.yml", "stat^ions", "docks");
        assertThat(models().check()).isEmpty();
        assertThat(editor.text("daily_revenue.sql"))
                .contains("'unique_key': 'ridden_on'", "'SUM(price_cents)'", "MAX(ridden_on)", "#ref('fares')")
                .doesNotContain("trip_date");
        assertThat(editor.text("marts.yml"))
                .contains(
                        "- name: ridden_on\n        renamed_from: trip_date\n",
                        "- name: dock_usage\n    renamed_from: station_usage\n");
        assertThat(editor.text("stg_trips.sql")).contains("station_id AS dock_id");
        assertThat(editor.text("staging.yml")).contains("- name: dock_id", "to: ref('docks')", "field: station_id");
        assertThat(editor.text("dock_usage.sql")).contains("ON t.dock_id = s.station_id", "PRIMARY INDEX (station_id)");
        assertThat(editor.text("rider_history.sql")).contains("'unique_key': 'member_id'");
        assertThat(editor.text("rider_history.yml"))
                .contains("snapshots:", "{name: member_id, renamed_from: rider_id}");
        assertThat(editor.text("priced_trips.yml"))
                .contains("model: fares", "{trip_id: 1, rider_id: 7,", "[{member_id: 7,", "price_cents: 250");
        assertThat(editor.text("exposures.yml")).contains("ref('dock_usage')");
    }

    @Test
    void aHistoryKeepsItsRows() throws InterruptedException {
        editor.file("project.yml", "models:\n  moves: {+materialized: incremental, +incremental_strategy: merge}\n")
                .model("a", A)
                .model("moves", "#config({'unique_key': 'id'})\nSELECT * FROM #ref('a')")
                .model("top", "SELECT MAX(moves.price) AS most FROM #ref('moves')")
                .model(
                        "aliased",
                        "#config({'materialized': 'incremental', 'alias': 'kept'}) SELECT id FROM #ref('sales') #if($incremental) WHERE id > (SELECT MAX(id) FROM $this) #end");
        build();
        editor.file("src/main/seeds/sales.csv", "id,shop,amount\n3,north,11.00\n")
                .rename("a.sql", "pr^ice", "cost")
                .rename("top.sql", "'m^oves'", "journal_a")
                .rename("top.sql", "'journ^al_a'", "entries")
                .rename("a.sql", "co^st", "paid")
                .rename("aliased.sql", "$th^is", "ids");
        build();
        assertThat(rows("SELECT COUNT(paid) AS n FROM #ref('entries')").get(1)).containsExactly("3");
        assertThat(rows("SELECT id FROM shop.kept")).hasSize(1 + 3);
        assertThat(editor.text("top.sql")).isEqualTo("SELECT MAX(entries.paid) AS most FROM #ref('entries')");
    }

    @Test
    void earlierNamesFitEachLayoutOfYaml() {
        editor.model("a", A);
        Map<String, String> layouts = new TreeMap<>(Map.of(
                "b", "models:\r\n- name: b # kept\r\n  columns:\r\n  - name: id\r\n",
                "c", "models: [{name: c, columns: [{name: 'PRICE'}]}]",
                "d",
                        "models:\n  - name: d\n    columns:\n      - name: price\n        renamed_from:\n          - cost\n          - fee\n        # why\n        description: The price.\n",
                "e", "models:\n  - description: 😀\n    name: e"));
        layouts.forEach((name, yaml) -> editor.model(
                        name, "#config({'materialized': 'incremental', 'unique_key': 'id'})\nSELECT * FROM #ref('a')")
                .file("src/main/models/" + name + ".yml", yaml));
        editor.rename("a.sql", "pr^ice", "cost");
        assertThat(editor.text("b.yml"))
                .isEqualTo(
                        "models:\r\n- name: b # kept\r\n  columns:\r\n  - {name: cost, renamed_from: price}\r\n  - name: id\r\n");
        assertThat(editor.text("c.yml"))
                .isEqualTo("models: [{name: c, columns: [{name: 'cost', renamed_from: price}]}]");
        assertThat(editor.text("d.yml"))
                .endsWith(
                        "- name: cost\n        renamed_from: [price, fee]\n        # why\n        description: The price.\n");
        assertThat(editor.text("e.yml")).endsWith("name: e\n    columns: [{name: cost, renamed_from: price}]");
    }

    @Test
    void onlyTheColumnThatIsMeantChanges() {
        editor.file("dbt_project.yml", "name: shop\n")
                .model("a", A)
                .model("other", A)
                .file(
                        "models/j.sql",
                        "{{ config(materialized='table', index='PRIMARY INDEX (price)', tags=['price'], post_hook='COLLECT STATISTICS ON {{ this }} COLUMN (price)') }}\nwith t as (select * from {{ ref('a') }})\nselect t.price, o.price as theirs, 'price' as label -- price\nfrom t join {{ ref('other') }} o on o.price = t.\"PRICE\"")
                .model("promised", "SELECT price FROM #ref('a')")
                .file(
                        "src/main/models/x.yml",
                        "exposures: [{name: board, type: dashboard, owner: {name: Sales}, depends_on: [\"ref('promised')\"]}]")
                .file("src/main/scripts/night.bteq", "SELECT price FROM shop.a;\nSELECT price FROM shop.other;\n")
                .file(
                        "src/main/routines/p.sql",
                        "REPLACE PROCEDURE $this (IN price INTEGER)\nBEGIN\n  UPDATE #ref('j') SET price = :price WHERE price > 0;\nEND;")
                .rename("a.sql", "pr^ice", "cost");
        assertThat(editor.text("j.sql"))
                .contains(
                        "INDEX (cost)', tags=['price']",
                        "COLUMN (cost)",
                        "select t.cost, o.price as theirs, 'price' as label -- price",
                        "o.price = t.\"cost\"");
        assertThat(editor.text("promised.sql")).isEqualTo("SELECT cost AS price FROM #ref('a')");
        assertThat(editor.text("night.bteq")).isEqualTo("SELECT cost FROM shop.a;\nSELECT price FROM shop.other;\n");
        assertThat(editor.text("p.sql")).contains("(IN price INTEGER)", "SET cost = :price WHERE cost > 0");
        assertThat(editor.rename("j.sql", "'^a'", "priced").text("night.bteq"))
                .startsWith("SELECT cost FROM shop.priced;");
    }

    @Test
    void aColumnOfAnUndescribedTableGetsAnAlias() {
        editor.file("src/main/models/crm.yml", "sources: [{name: crm, tables: [{name: people}]}]")
                .model("a", "WITH s AS (SELECT * FROM #source('crm', 'people')) SELECT mail FROM s WHERE mail <> ''");
        assertThat(editor.rename("a.sql", "ma^il", "address").text("a.sql"))
                .endsWith("SELECT mail AS address FROM s WHERE mail <> ''");
    }

    @Test
    void aFixturesHeaderFollowsUnlessItIsShared() {
        String tests = """
unit_tests:
  - name: t
    model: b
    given: [{input: ref('a'), format: csv, fixture: prices}]
    expect:
      format: csv
      rows: |
        id,price
        1,price
""";
        editor.model("a", A)
                .model("b", "SELECT * FROM #ref('a')")
                .model("c", A)
                .file("src/test/fixtures/prices.csv", "id,price\n1,2\n")
                .file(
                        "src/test/unit/t.yml",
                        tests
                                + "  - {name: u, model: c, given: [{input: ref('sales'), rows: []}], expect: {format: csv, fixture: prices}}");
        assertThat(refusal(() -> editor.rename("a.sql", "pr^ice", "cost"))).contains("This fixture also stands for");
        editor.file("src/test/unit/t.yml", tests).rename("a.sql", "pr^ice", "cost");
        assertThat(editor.text("prices.csv")).isEqualTo("id,cost\n1,2\n");
        assertThat(editor.text("t.yml")).isEqualTo(tests.replace("id,price", "id,cost"));
    }

    @Test
    void aColumnIsNeverHalfRenamedAndCapturesNoName() {
        editor.model("a", A).model("b", "").file("src/main/macros/m.vm", "#macro(dear)price > 5#end");
        Map.of(
                        "SELECT id * 2 AS cost FROM #ref('a') WHERE cost > 1", "would mean something else",
                        "SELECT 1 AS x FROM (SELECT 1 AS cost) o WHERE EXISTS (SELECT 1 FROM #ref('a') WHERE id = cost)",
                                "would mean something else",
                        "SELECT 1 AS x FROM #ref('a'), (SELECT 1 AS cost) o WHERE price > 1", "ambiguous",
                        "SELECT price, 1 AS cost FROM #ref('a')", "has a column cost already",
                        "SELECT id FROM #ref('a')\n#if($target.name == 'prod') WHERE price > 1 #end",
                                "b.sql:2:35: This SQL is not reached",
                        "#config({'enabled': false}) SELECT price FROM #ref('a')", "This SQL is not reached",
                        "SELECT id FROM #ref('a') WHERE #dear()", "m.vm:1:13: A macro names price",
                        "#set($p = 'pri') SELECT ${p}ce AS x FROM #ref('a')", "would cause a problem",
                        "#config({'post_hook': 'SELECT price FROM $this'}) SELECT price FROM #ref('a')", "This hook",
                        "SELECT nope FROM #ref('a')", "While the project has errors")
                .forEach((sql, reason) -> assertThat(
                                refusal(() -> editor.type("b.sql", sql).rename("a.sql", "pr^ice", "cost")))
                        .as(sql)
                        .contains(reason));
        editor.type("b.sql", "SELECT id FROM #ref('a')");
        assertThat(refusal(() -> editor.rename("a.sql", "pr^ice", "date"))).contains("reserved word");
        assertThat(refusal(() -> editor.rename("a.sql", "pr^ice", "a b"))).contains("not a plain name");
        assertThat(refusal(() -> editor.rename("a.sql", "amo^unt", "sum_paid")))
                .contains("No query of this project names the columns of sales");
    }

    @Test
    void aModelIsNeverHalfRenamed() {
        editor.model("a", A)
                .model("b", "#set($name = 'a') SELECT id FROM #ref($name)")
                .file("src/main/models/a.yml", "models: [{name: a}]");
        assertThat(refusal(() -> editor.rename("a.yml", "name: ^a", "c")))
                .contains("b reads a by a name that it does not spell out");
        assertThat(refusal(() -> editor.rename("a.yml", "name: ^a", "Shops"))).contains("is taken");
        editor.type("b.sql", "SELECT id FROM #ref('a') WHERE EXISTS (SELECT 1 FROM #ref('sales') c WHERE c.id = a.id)");
        assertThat(refusal(() -> editor.rename("a.yml", "name: ^a", "c"))).contains("already uses the name c");
        editor.type("b.sql", "#config({'post_hook': 'DELETE FROM ${target.schema}.a'}) SELECT 1 AS x");
        assertThat(refusal(() -> editor.rename("a.yml", "name: ^a", "c"))).contains("names the table a without a ref");
        editor.type("b.sql", "#config({'renamed_from': 'c'}) SELECT 1 AS x");
        assertThat(refusal(() -> editor.rename("a.yml", "name: ^a", "c"))).contains("is an earlier one of b");
        editor.file("src/main/migrations/V1__mend.sql", "DELETE FROM #ref('a');");
        assertThat(refusal(() -> editor.rename("a.yml", "name: ^a", "d"))).contains("A migration refers to a");
    }
}
