package io.teradatamodels.editor;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.junit.jupiter.api.Test;

class NavigationTest extends InAnEditor {
    @Test
    void theArchetypeIsExplained() {
        editor.archetype();
        assertThat(editor.hover("priced_trips.sql", "t.stat^ion_id"))
                .contains(
                        "`priced_trips.station_id` INTEGER",
                        "Where the trip began.",
                        "From `stg_trips.station_id`.",
                        "First from `rentals.trips.station_id`.");
        assertThat(editor.hover("priced_trips.sql", "'stg_^trips'"))
                .contains("(model, view)", "The trips that were really made.", "`trip_date` DATE");
        assertThat(editor.hover("rider_totals.sql", "#from_^cents"))
                .contains("#macro(from_cents $cents)", "Teradata divides integers");
        assertThat(editor.hover("rider_totals.sql", "SEL^ECT")).isEmpty();
        assertThat(editor.definition("priced_trips.sql", "'stg_^trips'")).containsExactly("stg_trips.sql:1");
        assertThat(editor.definition("stg_trips.sql", "'tr^ips'")).containsExactly("sources.yml:6");
        assertThat(editor.definition("priced_trips.sql", "t.trip_^date")).containsExactly("stg_trips.sql:5 trip_date");
        assertThat(editor.definition("priced_trips.sql", "p.free_^minutes"))
                .containsExactly("fare_plans.csv:1 free_minutes");
        assertThat(editor.definition("rider_totals.sql", "SUM(fare_^cents)"))
                .containsExactly("priced_trips.sql:6 fare_cents");
        assertThat(editor.definition("rider_totals.sql", "#from_^cents")).containsExactly("money.vm:2 from_cents");
        assertThat(editor.definition("marts.yml", "not_neg^ative")).containsExactly("money.vm:7 test_not_negative");
        assertThat(editor.definition("marts.yml", "name: sp^ent")).containsExactly("rider_totals.sql:3 spent");
        assertThat(editor.definition("purge_dock_counts.sql", "counted_^on")).containsExactly("dock_counts.yml:10");
        assertThat(editor.references("money.vm", "from_^cents"))
                .containsExactly(
                        "daily_revenue.sql:4 from_cents",
                        "rider_totals.sql:3 from_cents",
                        "station_usage.sql:7 from_cents");
        assertThat(editor.references("priced_trips.sql", "'stg_^trips'"))
                .containsExactly(
                        "priced_trips.sql:7 stg_trips", "staging.yml:2 stg_trips", "priced_trips.yml:6 stg_trips");
        assertThat(editor.references("stg_trips.sql", "ride_^minutes"))
                .containsExactly(
                        "priced_trips.sql:6 ride_minutes",
                        "priced_trips.yml:8 ride_minutes",
                        "priced_trips.yml:9 ride_minutes");
    }

    @Test
    void columnsOfCommonTablesJinjaAndScriptsAreFollowed() {
        editor.file("dbt_project.yml", "name: shop\n")
                .file("macros/m.sql", "\n{% macro cents(x) %}{{ x }}{% endmacro %}")
                .file(
                        "models/j.sql",
                        "with t as (\nselect cast(amount as float) as total from {{ ref('sales') }})\nselect {{ cents(1) }} * total as big from t")
                .file("src/main/scripts/night.bteq", ".SET WIDTH 80\nSELECT big FROM shop.j;\n");
        assertThat(editor.hover("j.sql", "* to^tal")).startsWith("`total` FLOAT");
        assertThat(editor.definition("j.sql", "* to^tal")).containsExactly("j.sql:2 total");
        assertThat(editor.definition("j.sql", "ce^nts")).containsExactly("m.sql:2 cents");
        assertThat(editor.definition("night.bteq", "b^ig")).containsExactly("j.sql:3 big");
        assertThat(editor.references("j.sql", "b^ig")).containsExactly("night.bteq:2 big");
    }

    @Test
    void unsavedTextIsCompiledAndPreviewed() throws InterruptedException, IOException {
        editor.model("my marts/a", "SELECT id FROM #ref('sales')");
        assertThat(TestEditor.refusal(() -> editor.command("teradataModels.preview", "a.sql")))
                .contains("teradata:build");
        build();
        editor.type("a.sql", "SELECT town FROM #ref('shops') WHERE shop = 'north'");
        assertThat(editor.command("teradataModels.compiledSql", "a.sql"))
                .isEqualTo("SELECT town FROM \"shop\".\"shops\" WHERE shop = 'north'\n");
        assertThat(editor.command("teradataModels.preview", "a.sql"))
                .contains("town", "Bodo", "1 row,")
                .doesNotContain("Arendal");
        models().compile();
        assertThat(editor.root.resolve("target/teradata/compiled/models/my marts/a.sql"))
                .content()
                .contains("SELECT id");
    }
}
