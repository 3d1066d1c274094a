package io.teradatamodels.report.events;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Target;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What each node reads and writes, as OpenLineage's datasets. An ephemeral model is no dataset, so lineage passes through it. */
record Datasets(Compilation compilation) {
    private static final String DEFAULT_PORT = "1025";

    List<Json> inputs(CompiledNode node, Optional<NodeResult> result) {
        Optional<NodeResult> verdict =
                result.filter(ended -> node.isTest() && ended.entry().count().isPresent());
        return BreadthFirst.reach(
                        compilation.graph().parents(node.index()), Integer.MAX_VALUE, this::parentsIfEphemeral)
                .stream()
                .filter(index -> !isEphemeral(index))
                .sorted()
                .map(input -> {
                    Json dataset = dataset(input);
                    verdict.filter(any -> isSubject(input, node))
                            .ifPresent(found -> dataset.put("inputFacets", assertion(node, found)));
                    return dataset;
                })
                .toList();
    }

    List<Json> outputs(CompiledNode node, Optional<NodeResult> result) {
        if (!node.isBuilt()) {
            return List.of();
        }
        Json output = dataset(node.index());
        result.filter(ended -> ended.status() == Status.SUCCESS).ifPresent(built -> {
            Json statistics = new Json();
            built.entry()
                    .count()
                    .ifPresent(rows -> Facet.STATISTICS.addTo(statistics).putExact("rowCount", rows));
            output.put("facets", columns(node)).put("outputFacets", statistics);
        });
        return List.of(output);
    }

    /** A test in a file of its own is about all that it reads. */
    private boolean isSubject(int input, CompiledNode test) {
        if (test.resource().details().test().isEmpty()) {
            return true;
        }
        int subject = compilation.renderer().subject(test).index();
        return subject == input;
    }

    private static Json assertion(CompiledNode test, NodeResult result) {
        Optional<Resource.GenericTest> generic = test.resource().details().test();
        boolean onlyWarns = result.status() == Status.WARN
                || (result.status() == Status.PASS
                        && test.config().word("severity", "error").equals("warn"));
        Json assertion = new Json()
                .put("assertion", generic.map(Resource.GenericTest::name).orElse(test.name()))
                .put("name", test.name())
                .put("success", result.status() == Status.PASS)
                .putExact("severity", onlyWarns ? "warn" : "error")
                .putExact("actual", Long.toString(result.entry().count().orElseThrow()));
        generic.flatMap(Resource.GenericTest::column).ifPresent(column -> assertion.put("column", column));
        Json facets = new Json();
        Facet.ASSERTIONS.addTo(facets).put("assertions", List.of(assertion));
        return facets;
    }

    private Json columns(CompiledNode node) {
        Map<Name, String> types = node.columnTypes();
        List<Json> fields = new ArrayList<>();
        Map<String, Json> lineage = new LinkedHashMap<>();
        compilation.lineage().columns(node.index()).forEach((name, column) -> {
            Json field = new Json().put("name", name.text());
            Optional.ofNullable(types.get(name)).ifPresent(type -> field.put("type", type));
            fields.add(field);
            if (!column.origins().isEmpty()) {
                lineage.put(name.text(), new Json().put("inputFields", origins(column)));
            }
        });
        List<Json> conditions = conditions(node).stream()
                .map(key -> inputField(key, new Json().putExact("type", "INDIRECT")))
                .toList();
        Json facets = new Json();
        if (!fields.isEmpty()) {
            Facet.SCHEMA.addTo(facets).put("fields", fields);
        }
        if (!lineage.isEmpty() || !conditions.isEmpty()) {
            Facet.COLUMN_LINEAGE.addTo(facets).put("fields", lineage).put("dataset", conditions);
        }
        return facets;
    }

    private List<Json> origins(ColumnGraph.Column column) {
        Set<ColumnGraph.Key> reached = throughEphemerals(column.origins());
        boolean copied = Stream.concat(Stream.of(column), reached.stream().flatMap(this::columnIfEphemeral))
                .allMatch(step -> step.way() == Lineage.Way.COPIED);
        Json transformation =
                new Json().putExact("type", "DIRECT").putExact("subtype", copied ? "IDENTITY" : "TRANSFORMATION");
        return stored(reached).stream()
                .map(key -> inputField(key, transformation))
                .toList();
    }

    /** The columns that filter, join or group the rows, in the node's own query and in those of its ephemeral models. */
    private List<ColumnGraph.Key> conditions(CompiledNode node) {
        Set<Integer> queries = BreadthFirst.reach(
                List.of(node.index()),
                Integer.MAX_VALUE,
                index -> compilation.graph().parents(index).stream().filter(this::isEphemeral));
        return stored(throughEphemerals(queries.stream()
                .flatMap(index -> compilation.lineage().conditions(index).stream())
                .toList()));
    }

    private Set<ColumnGraph.Key> throughEphemerals(List<ColumnGraph.Key> keys) {
        return BreadthFirst.reach(
                keys, Integer.MAX_VALUE, key -> columnIfEphemeral(key).flatMap(column -> column.origins().stream()));
    }

    private List<ColumnGraph.Key> stored(Set<ColumnGraph.Key> keys) {
        return keys.stream()
                .filter(key -> !isEphemeral(key.node()))
                .sorted(Comparator.comparingInt(ColumnGraph.Key::node)
                        .thenComparing(key -> key.column().text()))
                .toList();
    }

    private Stream<ColumnGraph.Column> columnIfEphemeral(ColumnGraph.Key key) {
        return isEphemeral(key.node())
                ? Stream.ofNullable(compilation.lineage().columns(key.node()).get(key.column()))
                : Stream.empty();
    }

    private Stream<Integer> parentsIfEphemeral(int index) {
        return isEphemeral(index) ? compilation.graph().parents(index).stream() : Stream.empty();
    }

    private boolean isEphemeral(int index) {
        return compilation.node(index).spec() instanceof BuildSpec.Ephemeral;
    }

    private Json inputField(ColumnGraph.Key key, Json transformation) {
        return dataset(key.node()).put("field", key.column().text()).put("transformations", List.of(transformation));
    }

    /** The relation that this run reads for a node, which for a deferred one is the state's. */
    private Json dataset(int index) {
        RelationName relation = compilation.renderer().relation(index);
        return new Json()
                .put("namespace", namespace())
                .put("name", relation.database().text() + "." + relation.name().text());
    }

    /** OpenLineage's name for a Teradata server. A local target gets one that no server has. */
    private String namespace() {
        Target target = compilation.project().target();
        if (target.local()) {
            return "teradata-local://" + target.name();
        }
        return "teradata://" + target.settings().text("host") + ":"
                + StringUtils.defaultIfEmpty(target.settings().text("port"), DEFAULT_PORT);
    }
}
