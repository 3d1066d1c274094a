package io.teradatamodels.docs;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.engine.select.ListedNode;
import io.teradatamodels.graph.Criteria;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The sites that the browser tests read. Each is written once, when it is first asked for. */
final class ExampleSites {
    static final String MARKUP = "<img src=x onerror=alert(1)></script>";
    static final List<String> LONG_NAMES = List.of(
            "monthly_reconciliation_of_settled_card_payments_by_branch_and_product_final",
            "monthly_reconciliation_of_settled_card_payments_by_branch_and_product_draft",
            "月次支店別商品別カード決済照合結果一覧表の確定版データ東日本地域",
            "月次支店別商品別カード決済照合結果一覧表の確定版データ西日本地域");

    private static final Path ARCHETYPE =
            Path.of("../../teradata-models-archetype/src/main/resources/archetype-resources");

    /** {@code listed} has the names that {@code teradata:list} gives for some selectors. */
    record Example(URI page, Map<String, List<String>> listed) {}

    private interface Writer {
        void write(TestProject project) throws Exception;
    }

    private final Path root;
    private final Map<String, Example> written = new HashMap<>();
    private final Map<String, Writer> writers =
            Map.of("archetype", this::archetype, "markup", this::markup, "night", this::night, "large", this::large);

    ExampleSites(Path root) {
        this.root = root;
    }

    /** A name is that of a project, and after a hyphen that of one of its further sites. */
    Example get(String name) {
        String projectName = StringUtils.substringBefore(name, '-');
        if (!written.containsKey(name)) {
            try (TestProject project = new TestProject(root.resolve(projectName))) {
                writers.get(projectName).write(project);
            } catch (Exception failure) {
                throw new AssertionError(failure);
            }
        }
        return written.get(name);
    }

    URI page(String name) {
        return get(name).page();
    }

    private void write(String name, TestProject project, boolean includeRows, List<String> selectors) {
        TeradataModels models = project.models();
        State state = new State("target/teradata", Optional.empty());
        Map<String, List<String>> listed = new LinkedHashMap<>();
        selectors.forEach(selector -> listed.put(
                selector,
                models.listNodes(new Selection(selector, "", "", Criteria.Indirect.EAGER, state)).stream()
                        .map(ListedNode::id)
                        .sorted()
                        .toList()));
        written.put(
                name,
                new Example(
                        models.docs(root.resolve("sites/" + name), includeRows).toUri(), listed));
    }

    /** Some selectors, and those that follow each column of a project each way. */
    private static List<String> withAllColumns(TestProject project, String... selectors) {
        Compilation compilation = project.models().compilation();
        Stream<String> ofColumns = compilation.nodes().values().stream()
                .filter(node -> node.kind().isRelation())
                .flatMap(node -> compilation.lineage().columns(node.index()).keySet().stream()
                        .map(column -> "column:" + node.name() + "." + column))
                .flatMap(term -> Stream.of(term + "+", "+" + term, "+" + term + "+", "1+" + term + "+2"));
        return Stream.concat(Stream.of(selectors), ofColumns).toList();
    }

    private void archetype(TestProject project) throws IOException {
        try (Stream<Path> files = Files.walk(ARCHETYPE)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                project.file(ARCHETYPE.relativize(file).toString(), Files.readString(file));
            }
        }
        project.models().unitTest(Selection.ALL);
        project.build();
        write(
                "archetype",
                project,
                false,
                withAllColumns(
                        project,
                        "marts",
                        "shop.staging.*",
                        "@stg_trips",
                        "2+station_usage+1",
                        "source:rentals+1",
                        "path:models/marts/",
                        "stations.csv",
                        "stg_?iders stg_[s-u]*",
                        "+exposure:station_dashboard,resource_type:seed",
                        "config.materialized:table",
                        "package:this",
                        "column:*.RIDER_ID",
                        "@column:stations.station_name",
                        "result:success",
                        "1+result:pass"));
    }

    private void markup(TestProject project) {
        project.seed("payments", "id,cents,remark", "1,250," + MARKUP + "private")
                .file("src/main/macros/m.vm", "#macro(euros $cents)$cents / 100.00#end")
                .model(
                        "staging/stg",
                        "SELECT id, #euros('cents') AS amount, remark, '" + MARKUP
                                + "' AS \"<b>odd\" FROM #ref('payments')")
                .model("daily", "#config({'materialized': 'table'})SELECT id, amount FROM #ref('stg')")
                .model("totals", "SELECT SUM(amount) AS revenue FROM #ref('daily') WHERE id > 0")
                .file("src/test/sql/odd.sql", "#config({'severity': 'warn'})SELECT remark FROM #ref('stg')")
                .properties("""
                exposures: [{name: board, type: dashboard, url: 'javascript:alert(1)', owner: {name: '%1$s'}, depends_on: ["ref('totals')"]}]
                models: [{name: stg, description: '%1$s [x](javascript:alert(1)) [y](data:text/html,x)', columns: [{name: amount, description: Gross takings., tests: [not_null]}]}]
                """.formatted(MARKUP))
                .build();
        write("markup", project, false, List.of());
        write("markup-rows", project, true, List.of());
    }

    /** A night that goes wrong in several ways, and the runs after it. */
    private void night(TestProject project) throws InterruptedException {
        project.file(
                        "profiles.yml",
                        "shop: {target: local, outputs: {local: {type: local}, other: {type: local, schema: other}}}")
                .seed("orders", "id,remark", "1,confidential")
                .model("tidy", "#config({'materialized': 'table'})SELECT id FROM #ref('orders')")
                .model("broken", "SELECT id FROM vanished")
                .model("passing", "#config({'materialized': 'ephemeral'})SELECT id FROM #ref('broken')")
                .model("waiting", "SELECT id FROM #ref('passing')")
                .model("last_of_all", "SELECT id FROM #ref('waiting')")
                .model("doubted", "SELECT id FROM #ref('orders')")
                .file("src/test/sql/has_no_rows.sql", "SELECT d.id FROM #ref('doubted') d CROSS JOIN #ref('orders') o")
                .model("guarded", "SELECT id FROM #ref('doubted')")
                .model(
                        "cut",
                        "#config({'materialized': 'table', 'contract': {'enforced': true}})SELECT remark FROM #ref('orders')")
                .properties("""
                models: [{name: cut, columns: [{name: remark, data_type: VARCHAR(2)}]}]
                unit_tests:
                  - {name: keeps_ids, model: doubted, given: [{input: ref('orders'), rows: [{id: 1}]}], expect: {rows: [{id: 2}]}}
                """);
        project.models().unitTest(Selection.ALL);

        project.attempt();
        project.model("tidy", "#config({'materialized': 'table'})SELECT id FROM #ref('orders') WHERE id > 0");
        write(
                "night",
                project,
                false,
                List.of("result:error", "result:error+", "1+result:fail", "result:skipped,+waiting"));
        project.target = Optional.of("other");
        write("night-other", project, false, List.of());
        project.target = Optional.empty();
        project.attempt(new BuildRequest(Selection.of("tidy broken"), Flags.of(Flags.Flag.ATOMIC)));
        write("night-atomic", project, false, List.of());
        BuildRequest skipping =
                new BuildRequest(new Selection("orders tidy", "has_no_rows"), Flags.of(Flags.Flag.SKIP_UNCHANGED));
        project.attempt(skipping);
        project.model("tidy", "#config({'materialized': 'table'})SELECT id FROM #ref('orders') WHERE id > 1")
                .attempt(skipping);
        write("night-skipping", project, false, List.of());
        project.attempt(new BuildRequest(Selection.of("tidy"), Flags.NONE.until(Optional.of(Instant.EPOCH))));
        write("night-late", project, false, List.of());
    }

    /** It is never built. */
    private void large(TestProject project) {
        List<String> feeds =
                IntStream.range(0, 120).mapToObj(i -> "feed_%03d".formatted(i)).toList();
        project.seed("accounts", "id,iban,branch", "1,x,2")
                .model(
                        "wide",
                        feeds.stream()
                                .limit(70)
                                .map("SELECT id FROM #source('raw', '%s')"::formatted)
                                .collect(joining(" UNION ALL ")))
                .model("after_wide", "SELECT id FROM #ref('wide')")
                .model(
                        "masked",
                        "#config({'materialized': 'table', 'view_schema': 'readers'})SELECT id, tools.mask(iban) AS hidden, branch + 1 AS next_branch FROM #ref('accounts')")
                .model("ids", "SELECT id FROM #ref('masked')")
                .model("hiddens", "SELECT hidden FROM #ref('masked')")
                .model(
                        "scripted",
                        "#config({'materialized': 'script'})DELETE FROM audit WHERE id IN (SELECT id FROM #ref('accounts'));")
                .model("unread", "#config({'offline_check': false})SELECT id FROM #ref('accounts')")
                .model("after_unread", "SELECT 1 AS one FROM #ref('unread')")
                .file(
                        "src/main/models/raw.yml",
                        feeds.stream()
                                .map("{name: %s}"::formatted)
                                .collect(joining(", ", "sources: [{name: raw, tables: [", "]}]")))
                .properties("""
                exposures: [{name: board, label: Treasury cockpit, type: dashboard, owner: {name: Treasury}, depends_on: ["ref('after_unread')"]}]
                models:
                  - name: masked
                    description: &long |
                      ## The `hidden` column and `id` too
                      See https://wiki.example.com/masking, [the ids](#!/model/model.shop.ids) and [a feed](/#!/source/source.old_name.raw.feed_001?g_v=1).

                      | Jurisdiction | Classification | Responsibility | Retention | Justification | Authorisation | Reconciliation | Documentation | Confidentiality | Accountability | Pseudonymisation | Transferability |
                      |---|---|---|---|---|---|---|---|---|---|---|---|
                      | Liechtenstein | Confidential | Compliance | Indefinitely | Regulatory | Departmental | Quarterly | Comprehensive | Unconditional | Organisational | Irreversible | Prohibited |
                    columns: [{name: hidden, description: *long}]
                """);
        LONG_NAMES.forEach(name -> project.model(name, "SELECT id AS \"" + name + "\" FROM #ref('ids')"));
        write(
                "large",
                project,
                false,
                withAllColumns(project, "column:unread.anything+", "+column:raw.feed_001.id+", "2+wide+2"));
    }
}
