package io.teradatamodels.docs;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.teradatamodels.engine.InBothModes;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.NeedsLocalTarget;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

@NeedsLocalTarget
class CatalogTest extends InBothModes {
    private JsonObject catalog(String section, String id) {
        return JsonParser.parseString(project.read("target/teradata/catalog.json"))
                .getAsJsonObject()
                .getAsJsonObject(section)
                .getAsJsonObject(id);
    }

    @Test
    void readsADatabaseInAFewQueriesAndTypesAViewWithoutDdl() {
        IntStream.range(0, 6)
                .forEach(i -> project.model(
                        "m" + i, "#config({'materialized': '" + (i % 2 == 0 ? "table" : "view") + "'})SELECT 1 AS x"));
        project.properties("sources: [{name: shop, tables: [{name: theirs}]}]")
                .build()
                .execute("CREATE VIEW theirs AS SELECT CAST(1 AS DECIMAL(7,2)) AS price");
        List<String> sent = new ArrayList<>();
        project.connections = Interceptor.watching(sent::add);
        project.models().docs(false);
        assertThat(sent)
                .filteredOn(sql -> !sql.startsWith("SET QUERY_BAND"))
                .hasSize(7)
                .allMatch(sql -> sql.startsWith("SELECT") || sql.startsWith("LOCKING ROW FOR ACCESS SELECT"));
        assertThat(catalog("sources", "source.shop.shop.theirs").toString()).contains("\"type\":\"DECIMAL(7,2)\"");
        assertThat(catalog("nodes", "model.shop.m1").toString()).contains("\"type\":\"BYTEINT\"");
        assertThat(catalog("nodes", "model.shop.m0").getAsJsonObject("stats").keySet())
                .containsExactly("table_kind", "primary_index", "bytes", "skew_percent");
    }

    @Test
    void givesTheFactsThatTheDictionaryHas() {
        project.source("id INTEGER, n INTEGER", "1, 1", "2, 2")
                .copy(
                        "materialized: table, collect_statistics: [id], index: 'PRIMARY INDEX (id) PARTITION BY RANGE_N(n BETWEEN 1 AND 9 EACH 1)'")
                .build()
                .execute(
                        "CREATE MULTISET TABLE sizes AS (SELECT 'shop' AS DatabaseName, 'm' AS TableName, 4096 * (2 * id - 1) AS CurrentPerm FROM src) WITH DATA");
        // The local target has no AMPs to measure, so a table stands in for that view.
        project.connections = new Interceptor() {
            @Override
            protected Object intercept(Connection session, String sql, Request request) throws SQLException {
                return sql.contains("TableSizeV")
                        ? session.createStatement().executeQuery(sql.replace("DBC.TableSizeV", "sizes"))
                        : request.send();
            }
        };
        project.models().docs(false);
        JsonObject stats = catalog("nodes", "model.shop.m").getAsJsonObject("stats");
        assertThat(Stream.of("primary_index", "partitioning", "row_count", "bytes", "skew_percent")
                        .map(id -> stats.getAsJsonObject(id).get("value").getAsString()))
                .containsExactly("id", "n", "2", "16384", "33");
    }

    @Test
    void saysSoWhenTheTargetCannotBeRead() {
        project.model("m", "SELECT 1 AS x").build();
        project.connections = Interceptor.refusing("DBC.", 1, 3523);
        project.models().docs(false);
        assertThat(project.read("target/teradata/docs/project.js")).contains("could not be read", "BYTEINT");
    }
}
