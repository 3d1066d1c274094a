package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonParser;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.engine.select.ListedNode;
import io.teradatamodels.graph.Criteria;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NodeListingTest {
    @TempDir
    Path root;

    @Test
    void tasksCoverEveryNodeOnceAndKeepTheOrderOfABuild() {
        TestProject project = new TestProject(root)
                .seed("shops", "id", "1")
                .model("orders", "SELECT 1 AS shop")
                .model("orders/passing", "#config({'materialized': 'ephemeral'}) SELECT shop FROM #ref('orders')")
                .model("report", "SELECT id FROM #ref('passing') JOIN #ref('shops') ON id = shop")
                .properties(
                        "models: [{name: orders, columns: [{name: shop, tests: [not_null, {relationships: {to: ref('shops'), field: id}}]}]}]");
        TeradataModels models = project.models();
        List<ListedNode> nodes = models.listNodes(Selection.ALL);
        List<ListedNode> tasks = nodes.stream().filter(ListedNode::isTask).toList();

        assertThat(tasks.stream()
                        .flatMap(
                                task -> models
                                        .list(new Selection(
                                                task.select(), "", "", Criteria.Indirect.CAUTIOUS, State.NONE))
                                        .stream()))
                .containsExactlyInAnyOrder(
                        "shops", "orders", "not_null_orders_shop", "relationships_orders_shop", "report");
        ListedNode report = nodes.stream()
                .filter(node -> node.name().equals("report"))
                .findFirst()
                .orElseThrow();
        assertThat(JsonParser.parseString(models.project().json(report))).isEqualTo(JsonParser.parseString("""
                {"format": 1, "unique_id": "model.shop.report", "name": "report", "resource_type": "model", "package_name": "shop", "module": "shop",
                 "materialized": "view", "relation_name": "shop.report", "tags": [], "parents": ["model.shop.passing", "seed.shop.shops"],
                 "depends_on": {"nodes": ["model.shop.passing", "seed.shop.shops"]}, "select": "id:model.shop.report", "task": true,
                 "after": ["model.shop.orders", "seed.shop.shops", "test.shop.relationships_orders_shop"]}"""));
        assertThatThrownBy(() -> project.list("id:model.shop.gone")).hasMessageContaining("matches nothing");
    }
}
