package io.teradatamodels.engine;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.DiffRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.project.Kind;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

@NeedsLocalTarget
class StateTest extends InBothModes {
    private static final State STATE = new State("state", Optional.empty());

    @BeforeEach
    void buildProduction() {
        project.file(
                        "profiles.yml",
                        "shop: {outputs: {prod: {type: local, schema: prod, tmode: %s}, local: {type: local, tmode: %s}}}"
                                .formatted(mode, mode))
                .file("project.yml", "vars: {rate: 2, other: 1}\nmodels: {+query_band: 'Env={{ target.name }};'}")
                .file(
                        "src/main/macros/m.vm",
                        "#macro(outer $x)#inner($x)#end\n#macro(inner $x)$x + 0#end\n#macro(unused)1#end")
                .seed("s", "id,amount", "1,10", "2,20")
                .model(
                        "a",
                        "#config({'materialized': 'table'})SELECT id, #outer('amount') AS amount, 'x' AS note FROM #ref('s')")
                .model(
                        "b",
                        "#config({'materialized': 'incremental', 'incremental_strategy': 'merge', 'unique_key': 'id'})SELECT id, amount * #var('rate') AS amount FROM #ref('a')")
                .model("c", "SELECT id, '$target.name' AS env FROM #ref('b')");
        project.target = Optional.of("prod");
        project.build().file("state/manifest.json", project.read("target/teradata/manifest.json"));
        project.target = Optional.empty();
    }

    private static Selection select(String select) {
        return new Selection(select, "", "", Criteria.Indirect.EAGER, STATE);
    }

    private static Flags flag(String name) {
        return Flags.of(Stream.of(name.split(" ")).collect(toMap(key -> key, key -> "true")));
    }

    @Test
    void findsEachKindOfChangeAndNoOther() {
        assertThat(project.list(select("state:modified"))).isEmpty();
        project.file(
                        "src/main/macros/m.vm",
                        project.read("src/main/macros/m.vm").replace("unused)1", "unused)2"))
                .file("project.yml", project.read("project.yml").replace("other: 1", "other: 2"))
                .properties("models: [{name: a, description: Words., config: {tags: [t]}}]");
        assertThat(project.list(select("state:modified"))).isEmpty();
        project.seed("s", "id,amount", "1,10", "2,21").model("d", "SELECT 1 AS x");
        assertThat(project.list(select("state:modified.body"))).isEqualTo("d s");
        assertThat(project.list(select("state:new"))).isEqualTo("d");
        project.file(
                "src/main/macros/m.vm", project.read("src/main/macros/m.vm").replace("+ 0", "+ 1"));
        assertThat(project.list(select("state:modified.macros,state:old"))).isEqualTo("a");
        project.file("project.yml", project.read("project.yml").replace("rate: 2", "rate: 3"));
        assertThat(project.list(select("state:unmodified"))).isEqualTo("c");
        project.properties("models: [{name: c, config: {access_lock: true}}]");
        assertThat(project.list(select("state:modified.configs,state:old"))).isEqualTo("c");
    }

    @Test
    void buildsWhatChangedAndDefersTheRest() {
        project.file("project.yml", project.read("project.yml").replace("rate: 2", "rate: 3"));
        assertThat(project.attempt(new BuildRequest(select("state:modified+"), flag("defer"))))
                .isEqualTo(Map.of("b", Status.SUCCESS, "c", Status.SUCCESS));
        assertThat(project.rows("shop.b")).containsExactly("1|30", "2|60");
        assertThat(project.rows("prod.b")).containsExactly("1|20", "2|40");
        project.seed("s", "id,amount", "1,1").attempt("s a", false);
        project.attempt(new BuildRequest(select("b"), flag("defer fullRefresh")));
        assertThat(project.rows("shop.b")).containsExactly("1|3");
        project.attempt(new BuildRequest(select("b"), flag("defer fullRefresh favorState")));
        assertThat(project.rows("shop.b")).hasSize(2);
    }

    @Test
    void retriesWhatFailedWithThatRunsOptionsAndAllItsTests() throws InterruptedException {
        project.target = Optional.of("prod");
        project.vars = "{rate: 5}";
        project.properties(
                        "models: [{name: b, columns: [{name: amount, tests: [not_null, accepted_range: {max_value: 60}]}]}]")
                .failure("b");
        assertThat(project.list(new Selection(
                        "result:skipped",
                        "",
                        "",
                        Criteria.Indirect.EAGER,
                        new State("target/teradata", Optional.empty()))))
                .isEqualTo("c");
        project.target = Optional.empty();
        project.vars = "";
        project.execute("UPDATE prod.a SET amount = 1");
        assertThat(project.retry().failure()).isEmpty();
        assertThat(project.rows("prod.b")).containsExactly("1|5", "2|5");
        assertThat(project.output()).contains("2 built, 2 passed");
        project.retry();
        assertThat(project.output()).contains("Nothing to retry");
    }

    @Test
    void comparesWithOneStateAndDefersToAnother() {
        project.models().compile();
        project.file("reviewed/manifest.json", project.read("target/teradata/manifest.json"))
                .model("c", "SELECT id FROM #ref('b')");
        State both = new State("reviewed", Optional.empty()).deferringTo("state");
        Selection changed = new Selection("state:modified", "", "", Criteria.Indirect.EAGER, both);
        assertThatThrownBy(() -> project.attempt(new BuildRequest(changed, Flags.NONE)))
                .hasMessageContaining("Add -Dteradata.defer");
        assertThat(project.attempt(new BuildRequest(changed, flag("defer")))).isEqualTo(Map.of("c", Status.SUCCESS));
        assertThat(project.rows("shop.c")).containsExactly("1", "2");
    }

    @Test
    void clonesWhatIsMissing() {
        BuildRequest clone = new BuildRequest(select(""), EnumSet.allOf(Kind.class), Flags.NONE, true);
        assertThat(project.attempt(clone).values()).containsOnly(Status.SUCCESS);
        assertThat(project.rows("shop.c")).containsExactly("1|prod", "2|prod");
        project.execute("DELETE FROM shop.b WHERE id = 1").attempt(clone);
        assertThat(project.rows("shop.b")).containsExactly("2|40");
        project.attempt(new BuildRequest(select("b"), EnumSet.allOf(Kind.class), flag("fullRefresh"), true));
        assertThat(project.rows("shop.b")).isEqualTo(project.rows("prod.b")).hasSize(2);
    }

    @Test
    void aCloneOfNothingRunsNoHook() {
        project.file("project.yml", project.read("project.yml") + "\non-run-start: CREATE TABLE hooked (id INTEGER)")
                .file("state/manifest.json", project.read("state/manifest.json").replace(".shop.", ".other."))
                .attempt(new BuildRequest(select(""), EnumSet.allOf(Kind.class), Flags.NONE, true));
        assertThat(project.objects()).containsExactly("a", "b", "c", "s");
    }

    @Test
    void anEmptyBuildEndsNoHistory() {
        project.file(
                        "src/main/snapshots/h.sql",
                        "#config({'strategy': 'check', 'check_cols': 'all', 'unique_key': 'id', 'hard_deletes': 'invalidate'})SELECT * FROM #ref('s')")
                .build();
        assertThat(project.attempt(new BuildRequest(Selection.ALL, flag("empty")))
                        .values())
                .containsOnly(Status.SUCCESS);
        assertThat(project.rows("a")).isEmpty();
        assertThat(project.rows("SELECT id FROM h WHERE dbt_valid_to IS NULL")).hasSize(2);
        assertThat(project.rows("c")).hasSize(2);
    }

    @Test
    void plansTheStatementsThatABuildThenSends() throws InterruptedException {
        project.target = Optional.of("prod");
        project.execute("GRANT SELECT ON prod.a TO readers")
                .model(
                        "a",
                        "#config({'materialized': 'table', 'export': 'out.csv'})SELECT id, CAST(amount AS BIGINT) AS amount FROM #ref('s')")
                .model("d", "SELECT 1 AS x");
        List<String> sent = new CopyOnWriteArrayList<>();
        project.connections = Interceptor.watching(sent::add);
        project.models().plan(select("a+ d"), Flags.NONE);
        assertThat(sent)
                .isNotEmpty()
                .allMatch(sql -> sql.matches("(?s)(SELECT|LOCKING ROW FOR ACCESS SELECT|SET QUERY_BAND) .*"));
        assertThat(root.resolve("out.csv")).doesNotExist();
        assertThat(project.output())
                .contains(
                        "Replace prod.a (table)",
                        "Change  prod.b (incremental)",
                        "Create  prod.d (view)",
                        "a.note is removed. Nothing here depends on it.",
                        "a.amount changes from INTEGER to BIGINT. Depending on it: b.");
        UnaryOperator<String> anyRun = sql -> sql.replaceAll("_[0-9a-f]{12}|[0-9a-f-]{36}", "");
        String plan = anyRun.apply(project.read("target/teradata/plan.sql"));
        sent.clear();
        project.attempt("a+ d", false);
        assertThat(sent.stream()
                        .filter(sql ->
                                !sql.matches("(?s)(SELECT|LOCKING ROW FOR ACCESS SELECT|SET|COMMIT).*|.*tdm_leases.*"))
                        .map(anyRun))
                .anyMatch(sql -> sql.startsWith("GRANT"))
                .anyMatch(sql -> sql.contains("MERGE"))
                .allSatisfy(sql -> assertThat(plan).contains(sql));
    }

    @Test
    void diffsANodeAgainstTheState() {
        project.seed("s", "id,amount", "2,21", "3,30")
                .model("a", "SELECT id, amount, 'X' AS note, 1 AS extra FROM #ref('s')")
                .build()
                .console
                .clear();
        assertThat(project.models()
                        .diff(new DiffRequest("a", Optional.empty(), Optional.of("id"), 5, STATE))
                        .differs())
                .isTrue();
        assertThat(StringUtils.normalizeSpace(project.output()))
                .contains(
                        "extra is only in shop.a.",
                        "prod.a has 2 rows, 1 of them only there.",
                        "Of the 1 in both, 1 differ.",
                        "2 | 21 | 20",
                        "2 | X | x");
        project.source("k INTEGER, v INTEGER", "NULL, 1", "1, NULL", "2, NULL");
        assertThat(project.models()
                        .diff(new DiffRequest("src", Optional.of("shop.src"), Optional.of("k"), 5, State.NONE))
                        .differs())
                .isFalse();
        assertThatThrownBy(() -> project.models()
                        .diff(new DiffRequest("src", Optional.of("src"), Optional.of("v"), 5, State.NONE))
                        .differs())
                .hasMessageContaining("cannot be paired");
    }
}
