package io.teradatamodels.docs;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.manifest.RoutineLineage;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The project as the site's script reads it. Nodes refer to each other by their place in the list. */
final class SiteData {
    private final Compilation compilation;
    private final Findings findings;
    private final Markdown markdown;
    private final ColumnGraph lineage;
    private final Macros macros;
    private final Map<String, Integer> places = new HashMap<>();
    private final RunData run;

    SiteData(Compilation compilation, Findings findings, Secrets secrets) {
        this.compilation = compilation;
        this.findings = findings;
        this.markdown = new Markdown(secrets);
        this.lineage = compilation.lineage();
        this.macros = compilation.macros();
        Stream.concat(
                        compilation.nodes().values().stream().map(CompiledNode::id),
                        macros.all().stream().map(Macros.Macro::id))
                .forEach(id -> places.put(id, places.size()));
        this.run = new RunData(compilation, findings);
    }

    /** All that search and the graph need. */
    Json index() {
        Project project = compilation.project();
        Stream<Json> nodes = compilation.nodes().values().stream().map(this::node);
        List<Json> nodesAndMacros =
                Stream.concat(nodes, macros.all().stream().map(this::macro)).toList();
        return new Json()
                .put("name", project.name())
                .put(
                        "overview",
                        markdown.html(project.declarations(project.name()).overview()))
                .put("notice", findings.notice())
                .put("target", project.target().name())
                .put("local", project.target().local())
                .put("writtenAt", Instant.now())
                .put("run", run.summary())
                .put("otherTarget", run.otherTarget())
                .put("nodes", nodesAndMacros);
    }

    /** The code of each node of the index, which is most of the bytes and is loaded only when it is shown. */
    List<Json> code() {
        Stream<Json> ofNodes = compilation.nodes().values().stream().map(this::code);
        Stream<Json> ofMacros = macros.all().stream()
                .map(macro -> new Json().put("template", macro.text().content()));
        return Stream.concat(ofNodes, ofMacros).toList();
    }

    private Json code(CompiledNode node) {
        Map<String, List<String>> expressions = new HashMap<>();
        lineage.columns(node.index()).forEach((name, column) -> {
            if (!column.expressions().isEmpty()) {
                expressions.put(name.key(), column.expressions());
            }
        });
        String template = node.kind().hasQuery() ? node.resource().text().content() : "";
        return new Json()
                .put("template", template)
                .put("compiled", compilation.renderer().compiled(node).orElse(""))
                .put("expressions", expressions);
    }

    private Json node(CompiledNode node) {
        Resource.Details details = node.resource().details();
        Optional<TargetCatalog.Relation> stored =
                Optional.ofNullable(findings.catalog().relations().get(node.id()));
        Json json = new Json()
                .putExact("id", node.id())
                .put("name", node.name())
                .putExact("kind", node.kind().word())
                .put("project", node.project())
                .put("file", node.resource().path())
                .put("parents", places(compilation.parents(node)));
        BiConsumer<String, Object> optional = (key, value) -> {
            if (!value.equals("") && !(value instanceof Collection<?> list && list.isEmpty())) {
                json.put(key, value);
            }
        };
        optional.accept("description", markdown.html(details.description()));
        optional.accept("folders", node.resource().folders());
        optional.accept("tags", node.config().texts("tags"));
        optional.accept("owner", owner(node));
        optional.accept(
                "macros",
                macros.calledBy(node).stream()
                        .map(macro -> places.get(macro.id()))
                        .filter(Objects::nonNull)
                        .toList());
        optional.accept(
                "relation",
                node.isBuilt() || node.kind() == Kind.SOURCE ? node.relation().toString() : "");
        node.accessView(compilation.project().target()).ifPresent(view -> json.put("accessView", view.toString()));
        details.version()
                .ifPresent(version ->
                        json.put("otherNames", List.of(version.family(), version.family() + ".v" + version.number())));
        if (!ColumnGraph.hasKnownRows(node)) {
            json.putExact(
                    "unread", node.spec().sendsOwnStatements() || node.kind() == Kind.ROUTINE ? "statements" : "query");
        }
        Stream.of("type", "maturity", "url", "label")
                .forEach(key -> details.get(key).ifPresent(value -> json.put(key, value.text())));
        if (node.kind().isRelation()) {
            json.putExact("materialization", node.materialization())
                    .put("columns", columns(node, stored))
                    .put("conditions", keys(lineage.conditions(node.index())))
                    .put("hasAllColumns", node.columns().complete());
        }
        compilation.renderer().foreseenRoutine(node).ifPresent(routine -> {
            RoutineLineage used = new RoutineLineage(compilation, routine);
            json.put("type", routine.kind().name().toLowerCase(Locale.ROOT))
                    .put("reads", tables(used, false))
                    .put("writes", tables(used, true));
        });
        details.test()
                .ifPresent(test -> json.put("test", test.name())
                        .put("column", test.column().map(name -> StringUtils.unwrap(name, '"')))
                        .put("subject", placeOfParent(node, test.subject())));
        stored.ifPresent(relation -> optional.accept(
                "facts",
                relation.facts().entrySet().stream()
                        .map(fact -> List.of(fact.getKey().id(), fact.getKey().label, fact.getValue()))
                        .toList()));
        run.result(node).ifPresent(result -> json.put("result", result));
        run.freshness(node).ifPresent(result -> json.put("freshness", result));
        optional.accept("blockers", places(run.blockers(node)));
        stored.map(any -> findings.drift().get(node.id()))
                .ifPresent(drift -> json.putExact("drift", drift.name().toLowerCase(Locale.ROOT)));
        findings.failingRows().map(rows -> rows.get(node.id())).ifPresent(rows -> json.put("rows", rows));
        return json;
    }

    /** The columns that the project knows of, and then those that only the target has. */
    private List<Json> columns(CompiledNode node, Optional<TargetCatalog.Relation> stored) {
        Map<Name, String> types = node.columnTypes();
        Map<Name, ColumnGraph.Column> columns = new LinkedHashMap<>(lineage.columns(node.index()));
        Map<Name, String> comments = new HashMap<>();
        stored.ifPresent(relation -> relation.columns().forEach(column -> {
            types.merge(column.name(), column.type(), (analysed, real) -> real.isEmpty() ? analysed : real);
            comments.put(column.name(), column.comment());
            columns.putIfAbsent(
                    column.name(),
                    new ColumnGraph.Column(
                            node.kind().hasQuery() ? Lineage.Way.UNKNOWN : Lineage.Way.COPIED, List.of(), List.of()));
        }));
        Set<Name> described = node.resource().details().columns().stream()
                .filter(column -> !column.description().isBlank())
                .map(Resource.Column::name)
                .collect(toSet());
        Set<Name> uncertain = ColumnGraph.uncertainColumns(node);
        List<Json> all = new ArrayList<>();
        columns.forEach((name, column) -> {
            String description = lineage.description(new ColumnGraph.Key(node.index(), name));
            String shown = description.isEmpty() ? comments.getOrDefault(name, "") : description;
            Json json = new Json()
                    .put("name", name)
                    .put("type", types.getOrDefault(name, ""))
                    .putExact("way", column.way().name().toLowerCase(Locale.ROOT))
                    .put("from", keys(column.origins()))
                    .put("description", markdown.html(shown));
            if (!description.isEmpty() && !described.contains(name)) {
                json.put("inherited", true);
            }
            if (uncertain.contains(name)) {
                json.put("uncertain", true);
            }
            if (!lineage.columns(node.index()).containsKey(name)) {
                json.put("onlyOnTarget", true);
            }
            List<String> outside = outsideOrigins(node, name);
            if (!outside.isEmpty()) {
                json.put("outside", outside);
            }
            all.add(json);
        });
        return all;
    }

    /** The columns that feed one, and are of tables that its SQL names without a ref or a source. */
    private List<String> outsideOrigins(CompiledNode node, Name name) {
        Set<RelationName> parents =
                compilation.parents(node).stream().map(CompiledNode::relation).collect(toSet());
        return Stream.ofNullable(node.lineage().columns().get(name))
                .flatMap(column -> column.origins().stream())
                .filter(origin -> !parents.contains(origin.relation()))
                .map(origin -> (node.spec() instanceof BuildSpec.External ? "$files" : origin.relation()) + "."
                        + origin.column())
                .toList();
    }

    private List<Integer> places(List<CompiledNode> nodes) {
        return nodes.stream().map(node -> requireNonNull(places.get(node.id()))).toList();
    }

    /** Each by the place of its node, or else by its name. */
    private List<Object> tables(RoutineLineage used, boolean written) {
        return used.tables(written).stream()
                .map(table -> used.node(table)
                        .<Object>map(node -> places.get(node.id()))
                        .orElseGet(table::toString))
                .toList();
    }

    private Optional<Integer> placeOfParent(CompiledNode node, String name) {
        return compilation.parents(node).stream()
                .filter(parent -> parent.name().equals(name))
                .findFirst()
                .map(parent -> places.get(parent.id()));
    }

    private List<List<Object>> keys(List<ColumnGraph.Key> keys) {
        return keys.stream()
                .map(key -> List.<Object>of(
                        requireNonNull(places.get(compilation.node(key.node()).id())),
                        key.column().key()))
                .toList();
    }

    private String owner(CompiledNode node) {
        Optional<Value> group = node.config()
                .text("group")
                .map(compilation.project().declarations(node.project()).groups()::get);
        return node.resource()
                .details()
                .get("owner")
                .or(() -> node.config().get("meta").flatMap(meta -> meta.get("owner")))
                .or(() -> group.flatMap(written -> written.get("owner")))
                .map(owner -> (owner.isMap() ? owner.map().values() : owner.list())
                        .stream().map(part -> String.valueOf(part.plain())).collect(joining(", ")))
                .orElse("");
    }

    private Json macro(Macros.Macro macro) {
        return new Json()
                .putExact("id", macro.id())
                .put("name", macro.name())
                .putExact("kind", "macro")
                .put("project", macro.project())
                .put("file", compilation.project().pathInProject(macro.text().start()))
                .put("parents", List.of())
                .put("description", markdown.html(macro.description()))
                .put(
                        "arguments",
                        macro.properties().stream()
                                .flatMap(written -> written.list("arguments").stream())
                                .map(argument -> Map.of(
                                        "name",
                                        argument.text("name"),
                                        "type",
                                        argument.text("type"),
                                        "description",
                                        markdown.html(argument.text("description"))))
                                .toList());
    }
}
