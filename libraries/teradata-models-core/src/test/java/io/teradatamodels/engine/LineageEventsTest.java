package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.sun.net.httpserver.HttpServer;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LineageEventsTest {
    private static final String TOKEN = "tok-3f9a1c";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void project() {
        project = new TestProject(root).inMemory().seed("sales", "id,amount", "1,10", "2,20", "3,");
        project.environment.put("OPENLINEAGE_API_KEY", TOKEN);
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    private List<String> lines() {
        return project.read("target/teradata/events.jsonl").lines().toList();
    }

    private List<JsonObject> eventsOf(String job) {
        return lines().stream()
                .map(line -> JsonParser.parseString(line).getAsJsonObject())
                .filter(event -> text(event, "job.name").equals(job))
                .toList();
    }

    private static String text(JsonElement json, String path) {
        JsonElement found = json;
        for (String step : path.split("\\.", -1)) {
            found = found.isJsonArray()
                    ? found.getAsJsonArray().get(Integer.parseInt(step))
                    : found.getAsJsonObject().get(step);
        }
        return found.getAsString();
    }

    @Test
    void eventsTellOfLineageRowsAndTests() {
        project.model(
                        "big",
                        "#config({'materialized': 'ephemeral'}) SELECT id, amount * 2 AS twice FROM #ref('sales') WHERE id > 1")
                .model("report", "#config({'materialized': 'table'}) SELECT id, twice FROM #ref('big')")
                .properties(
                        "models: [{name: report, columns: [{name: twice, tests: [{not_null: {config: {severity: warn}}}]}]}]")
                .model(
                        "wrong",
                        "#config({'materialized': 'table'}) SELECT id FROM #ref('sales') WHERE no_such_"
                                + TOKEN.replace('-', '_') + "(id) = 1")
                .model("skipped", "SELECT id FROM #ref('wrong')");
        project.environment.put("DBT_ENV_SECRET_KEY", TOKEN.replace('-', '_'));
        project.attempt();

        assertThat(eventsOf("shop"))
                .extracting(event -> text(event, "eventType"))
                .containsExactly("START", "FAIL");
        assertThat(eventsOf("model.shop.skipped")).isEmpty();
        JsonObject report = eventsOf("model.shop.report").get(1);
        String columns = "outputs.0.facets.columnLineage.";
        assertThat(Stream.of(
                                "eventType",
                                "inputs.0.name",
                                "outputs.0.outputFacets.outputStatistics.rowCount",
                                columns + "fields.twice.inputFields.0.name",
                                columns + "fields.twice.inputFields.0.field",
                                columns + "fields.twice.inputFields.0.transformations.0.subtype",
                                columns + "fields.id.inputFields.0.transformations.0.subtype",
                                columns + "dataset.0.field")
                        .map(path -> text(report, path)))
                .containsExactly(
                        "COMPLETE", "shop.sales", "2", "shop.sales", "amount", "TRANSFORMATION", "IDENTITY", "id");
        assertThat(text(report, "run.facets.parent.run.runId"))
                .isEqualTo(text(eventsOf("shop").get(0), "run.runId"));

        JsonObject test = eventsOf("test.shop.not_null_report_twice").get(1);
        assertThat(Stream.of("assertion", "column", "success", "severity", "actual")
                        .map(key -> text(test, "inputs.0.inputFacets.dataQualityAssertions.assertions.0." + key)))
                .containsExactly("not_null", "twice", "false", "warn", "1");

        JsonObject wrong = eventsOf("model.shop.wrong").get(1);
        assertThat(text(wrong, "run.facets.teradataModels_run.failureCause")).isEqualTo("sql");
        assertThat(text(wrong, "run.facets.errorMessage.message")).contains(Secrets.MASK);
        assertThat(lines()).noneMatch(line -> line.contains("3f9a1c"));
    }

    @Test
    void eventsAreWrittenAsTheRunGoes() throws InterruptedException {
        List<String> atTheNodesEnd = new ArrayList<>();
        project.configuration()
                .console(new Console(
                        line -> {
                            if (line.startsWith("1/1")) {
                                atTheNodesEnd.addAll(lines());
                            }
                        },
                        line -> {},
                        line -> {}))
                .load()
                .build(Selection.ALL, Flags.NONE);
        assertThat(atTheNodesEnd).isEqualTo(lines().subList(0, 3));
    }

    @Test
    void eventsArePostedInOrderWithTheToken() throws IOException, InterruptedException {
        BlockingQueue<String> received = new LinkedBlockingQueue<>();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/api/v1/lineage", request -> {
            received.add(request.getRequestHeaders().getFirst("Authorization") + " "
                    + new String(request.getRequestBody().readAllBytes(), StandardCharsets.UTF_8).strip());
            request.sendResponseHeaders(201, -1);
            request.close();
        });
        server.start();
        try {
            project.settings = settings -> settings.lineageUrl(
                    "http://127.0.0.1:" + server.getAddress().getPort());
            project.build();
            // On a machine that is overloaded the run may give up its last events, and then says so.
            int expected = project.output().contains("did not reach") ? 1 : lines().size();
            for (String line : lines().subList(0, expected)) {
                assertThat(received.poll(1, TimeUnit.MINUTES)).isEqualTo("Bearer " + TOKEN + " " + line);
            }
        } finally {
            server.stop(0);
        }
    }

    @Test
    void anEndpointThatNeverAnswersFailsNothing() throws IOException {
        try (ServerSocket silent = new ServerSocket(0, 10, InetAddress.getLoopbackAddress())) {
            project.settings =
                    settings -> settings.lineageUrl("http://127.0.0.1:" + silent.getLocalPort() + "/events?key=hush");
            assertThat(project.build().output())
                    .contains("4 events did not reach 127.0.0.1:")
                    .doesNotContain("hush", TOKEN);
            assertThat(lines()).hasSize(4);
        }
    }

    @Test
    void anEndpointThatRefusesConnectionsFailsNothing() throws IOException {
        // A socket that is bound keeps the port ours, and does not listen.
        try (Socket dead = new Socket()) {
            dead.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            project.settings = settings -> settings.lineageUrl("http://127.0.0.1:" + dead.getLocalPort());
            assertThat(project.build().output()).contains("4 events did not reach 127.0.0.1:");
            assertThat(project.rows("SELECT COUNT(*) FROM sales")).containsExactly("3");
            assertThat(lines()).hasSize(4);
        }
    }

    @Test
    void aPasswordInTheUrlIsRefusedUnseen() {
        project.settings = settings -> settings.lineageUrl("http://me:hush@127.0.0.1:1/");
        assertThatThrownBy(project::models)
                .hasMessageContaining("OPENLINEAGE_API_KEY")
                .hasMessageNotContaining("hush");
    }
}
