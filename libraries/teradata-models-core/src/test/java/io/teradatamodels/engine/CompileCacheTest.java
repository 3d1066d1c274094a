package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import io.teradatamodels.api.LiveProject;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Once;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.project.Inspection;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.template.Sql;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever changes, compiling again gives the files and the messages of a clean compilation. */
class CompileCacheTest {
    private static final String ORDERS = "SELECT id, amount FROM #ref('raw_orders')";

    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void compileOnce() {
        project = new TestProject(root);
        project.runDate = Optional.of(LocalDate.of(2024, 1, 31));
        project.environment.put("REGION", "north");
        project.file("project.yml", "vars: {least: 1}")
                .seed("raw_orders", "id,amount", "1,10")
                .file("src/main/macros/money.vm", "#macro(doubled $column)$column * 2#end")
                .model("orders", ORDERS)
                .model("inlined", "#config({'materialized': 'ephemeral'}) SELECT id FROM #ref('orders')")
                .model(
                        "totals",
                        "SELECT id, #doubled('amount') AS total FROM #ref('orders') WHERE amount > #var('least')")
                .model("everything", "SELECT * FROM #ref('orders') WHERE id IN (SELECT id FROM #ref('inlined'))")
                .model("dated", "SELECT '$run.date' AS built, '$env.REGION' AS region")
                .model("named", "SELECT amount FROM shop.orders")
                .model("off", "#config({'enabled': false}) SELECT 1 AS x")
                .properties("models: [{name: orders, columns: [{name: id, data_tests: [unique, not_null]}]}]");
        assertThat(compile().get("errors")).isNull();
    }

    static Stream<Arguments> changesThatNoOtherNodeSees() {
        return Stream.of(
                change("nothing", project -> {}),
                change("a filter", project -> project.model("orders", ORDERS + " WHERE id > 0")),
                change("a comment", project -> project.model("orders", "-- All \"orders\"\n" + ORDERS)),
                change(
                        "two models",
                        project -> project.model("orders", ORDERS + " WHERE id > 0")
                                .model("totals", "SELECT id, amount * 2 AS total FROM #ref('orders')")));
    }

    private static void editUnseen(TestProject project, String path, String old, String fresh) {
        Path file = project.root.resolve(path);
        try {
            FileTime time = Files.getLastModifiedTime(file);
            project.file(path, project.read(path).replace(old, fresh));
            Files.setLastModifiedTime(file, time);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    static Stream<Arguments> otherChanges() {
        return Stream.of(
                change(
                        "a new column",
                        project -> project.model("orders", "SELECT id, amount, 1 AS one FROM #ref('raw_orders')")),
                change("a lost column", project -> project.model("orders", "SELECT id FROM #ref('raw_orders')")),
                change(
                        "a type",
                        project -> project.model(
                                "orders", "SELECT id, CAST(amount AS DATE) AS amount FROM #ref('raw_orders')")),
                change(
                        "lineage",
                        project ->
                                project.model("orders", "SELECT amount AS id, id AS amount FROM #ref('raw_orders')")),
                change("an alias", project -> project.model("orders", "#config({'alias': 'sales'}) " + ORDERS)),
                change(
                        "a materialization",
                        project -> project.model("orders", "#config({'materialized': 'ephemeral'}) " + ORDERS)),
                change(
                        "a disabled parent",
                        project -> project.model("orders", "#config({'enabled': false}) " + ORDERS)),
                change("an enabled model", project -> project.model("off", "SELECT 1 AS x")),
                change(
                        "an ephemeral model",
                        project -> project.model(
                                "inlined",
                                "#config({'materialized': 'ephemeral'}) SELECT id FROM #ref('orders') WHERE id > 5")),
                change(
                        "a new ref",
                        project -> project.model("orders", ORDERS + " WHERE EXISTS (SELECT 1 FROM #ref('dated'))")),
                change(
                        "a cycle",
                        project -> project.model("orders", ORDERS + " WHERE id IN (SELECT id FROM #ref('totals'))")),
                change(
                        "a table named without a ref",
                        project -> project.model("named", "SELECT missing FROM shop.orders")),
                change("a fault in the SQL", project -> project.model("orders", ORDERS + " WHERE missing > 0")),
                change("a fault in the template", project -> project.model("orders", ORDERS + " #if(")),
                change("a message", project -> project.model("orders", "#log('Here') " + ORDERS)),
                change("a new model", project -> project.model("added", "SELECT 1 AS x")),
                change(
                        "a deleted model",
                        project -> OutputFiles.delete(project.root.resolve("src/main/models/dated.sql"))),
                change(
                        "a macro",
                        project -> project.file(
                                "src/main/macros/money.vm", "#macro(doubled $column)$column + $column#end")),
                change(
                        "a macro, at the same size and time",
                        project -> editUnseen(project, "src/main/macros/money.vm", "* 2", "* 3")),
                change(
                        "project.yml, at the same size and time",
                        project -> editUnseen(project, "project.yml", "1", "2")),
                change(
                        "a seed, at the same size and time",
                        project -> editUnseen(project, "src/main/seeds/raw_orders.csv", "10", "ab")),
                change(
                        "an output, at the same size and time",
                        project -> editUnseen(project, "target/teradata/compiled/models/totals.sql", "* 2", "* 3")),
                change(
                        "a new secret",
                        project -> project.file("profiles.yml", "shop: {outputs: {prod: {password: amount}}}")),
                change(
                        "an ephemeral model's comment",
                        project ->
                                project.model("inlined", project.read("src/main/models/inlined.sql") + "#* Note *#")),
                change(
                        "properties, at the same size and time",
                        project -> editUnseen(project, "src/main/models/properties.yml", "name: id", "name: ID")),
                change("properties", project -> project.properties("models: [{name: orders, description: Sold.}]")),
                change("a seed", project -> project.seed("raw_orders", "id,amount,note", "1,10.5,a")),
                change("project.yml", project -> project.file("project.yml", "vars: {least: 20}")),
                change(
                        "the profile",
                        project ->
                                project.file("profiles.yml", "shop: {outputs: {local: {type: local, schema: other}}}")),
                change("vars", project -> project.vars = "{least: 3}"),
                change("the date", project -> project.runDate = Optional.of(LocalDate.of(2024, 2, 1))),
                change("the environment", project -> project.environment.put("REGION", "south")),
                change(
                        "a deleted output",
                        project -> OutputFiles.delete(project.root.resolve("target/teradata/compiled"))),
                change(
                        "an edited output",
                        project -> project.file("target/teradata/compiled/models/orders.sql", "SELECT 1")),
                change("a stray output", project -> project.file("target/teradata/compiled/old/gone.sql", "SELECT 1")),
                change(
                        "an inherited description",
                        project -> project.properties(
                                "seeds: [{name: raw_orders, columns: [{name: id, description: The key.}]}]")),
                change(
                        "a test",
                        project -> project.properties(
                                "\n\nmodels: [{name: orders, columns: [{name: id, tests: [unique]}]}]")),
                change(
                        "a hook with slots",
                        project -> project.model(
                                "hooked",
                                "#config({'materialized': 'table', 'post_hook': \"DELETE FROM $this\"}) SELECT 1 AS x")),
                change("an earlier model", project -> project.model("a_first", "SELECT 1 AS x")),
                change(
                        "a ref that was only mentioned",
                        project -> project.model("waiting", "#if(false)#ref('a_first')#end SELECT 1 AS x")),
                change(
                        "a sample",
                        project -> project.file(
                                        "src/main/models/s.yml", "sources: [{name: crm, tables: [{name: people}]}]")
                                .file("src/test/sources/crm/people.csv", "id\n1\n")
                                .model("people", "SELECT * FROM #source('crm', 'people')")),
                change(
                        "another sample",
                        project -> project.file("src/test/sources/crm/people.csv", "id,born\nx,2000-01-01\n")),
                change("an edited manifest", project -> project.file("target/teradata/manifest.json", "{}")),
                change(
                        "a damaged cache",
                        project -> project.file("target/teradata/" + CompileMemory.FILE, "{\"format\": 1, \"inp")),
                change(
                        "a later cache",
                        project -> project.file("target/teradata/" + CompileMemory.FILE, "{\"format\": 3}")));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("changesThatNoOtherNodeSees")
    void compilesOnlyWhatChanged(String name, Consumer<TestProject> change) {
        change.accept(project);
        Compilation compilation = project.models().compilation();
        assertThat(compilation.nodes().values())
                .filteredOn(node -> !compilation.keys().recalled().contains(node.index()))
                .extracting(CompiledNode::name)
                .isSubsetOf(name.equals("nothing") ? List.of() : List.of("orders", "totals"));
        assertThat(compile()).isEqualTo(clean());
    }

    @Test
    void aBuildCompilesOnlyWhatItSelects() throws InterruptedException {
        project.attempt();
        project.model("more", "SELECT 1 AS x").environment.put("UNREAD", "changed");
        TeradataModels models = project.models();
        assertThat(models.build(new Selection("totals", ""), Flags.NONE).succeeded())
                .isTrue();
        assertThat(models.compilation().nodes().values())
                .filteredOn(node -> !(node.body() instanceof Once<?> later) || later.isWorkedOut())
                .extracting(CompiledNode::name)
                .containsExactlyInAnyOrder("more", "totals");
    }

    @Test
    void anyEditsInARowGiveWhatACleanRunGives() {
        List<Arguments> changes =
                Stream.concat(changesThatNoOtherNodeSees(), otherChanges()).toList();
        Random random = new Random(11);
        List<Object> story = new ArrayList<>();
        for (int step = 0; step < 25; step++) {
            Object[] change = changes.get(random.nextInt(changes.size())).get();
            story.add(change[0]);
            ((Change) change[1]).accept(project);
            assertThat(compile()).as("%s", story).isEqualTo(clean());
        }
    }

    @Test
    void aLiveProjectSeesUnsavedTextAndTheModelsThatItBreaks() {
        LiveProject live = TeradataModels.configure(root)
                .artifactId("shop")
                .environment(project.environment)
                .live();
        List<Diagnostic> before = live.inspect().problems();
        Path orders = root.resolve("src/main/models/orders.sql");
        live.edit(orders, "SELECT id FROM #ref('raw_orders')");
        Inspection broken = live.inspect();
        assertThat(broken.problems())
                .anyMatch(problem -> problem.isError() && problem.isIn("src/main/models/totals.sql"));
        assertThat(broken.compilation()
                        .orElseThrow()
                        .named("everything")
                        .orElseThrow()
                        .columns()
                        .columns())
                .hasSize(1);
        live.close(orders);
        assertThat(live.inspect().problems()).isEqualTo(before);
    }

    private interface Change extends Consumer<TestProject> {}

    @ParameterizedTest(name = "{0}")
    @MethodSource("otherChanges")
    void givesWhatACleanRunGives(String name, Consumer<TestProject> change) {
        change.accept(project);
        assertThat(compile()).isEqualTo(clean());
    }

    @Test
    void followsSeveralChangesInARow() {
        project.model("orders", ORDERS + " WHERE id > 0");
        compile();
        project.model("orders", ORDERS + " WHERE missing > 0");
        compile();
        project.model("orders", ORDERS);
        assertThat(compile()).isEqualTo(clean());
    }

    @Test
    void keepsNoCacheOfAProjectThatReadsTheRun() {
        project.model("stamped", "SELECT '$run.id' AS run_id");
        compile();
        String first = project.read("target/teradata/compiled/models/stamped.sql");
        compile();
        assertThat(project.read("target/teradata/compiled/models/stamped.sql")).isNotEqualTo(first);
    }

    @Test
    void givesTheSameFilesHoweverTheThreadsTakeTurns() {
        new GeneratedProject(root).seed(3).models(120, 40);
        assertThat(clean()).hasSizeGreaterThan(360).isEqualTo(clean());
    }

    private static Arguments change(String name, Change change) {
        return arguments(name, change);
    }

    private Map<String, String> clean() {
        OutputFiles.delete(root.resolve("target"));
        return compile();
    }

    /** The errors, or else the messages and each file, less what names the run. */
    private Map<String, String> compile() {
        project.console.clear();
        TeradataModels models = project.models();
        try {
            models.compile();
        } catch (DiagnosticException stopped) {
            return Map.of("errors", stopped.diagnostics().toString());
        }
        Map<String, String> outcome = new TreeMap<>(Map.of("console", project.output()));
        models.compilation()
                .nodes()
                .values()
                .forEach(node -> outcome.put(
                        node.id(),
                        List.of(
                                        node.config(),
                                        node.spec(),
                                        node.settings(),
                                        node.columns(),
                                        node.dynamic(),
                                        node.sql().map(Sql::text),
                                        node.lineage().columns().keySet())
                                .toString()));
        try (Stream<Path> files = Files.walk(root.resolve("target"))) {
            files.filter(file -> Files.isRegularFile(file) && !file.endsWith(CompileMemory.FILE))
                    .map(file -> root.relativize(file).toString())
                    .forEach(file -> outcome.put(
                            file,
                            project.read(file)
                                    .replaceAll(
                                            "\"(generated_at|invocation_id|invocation_started_at|created_at)\": ?[^,}]*",
                                            "")));
        } catch (IOException failure) {
            throw new AssertionError(failure);
        }
        return outcome;
    }
}
