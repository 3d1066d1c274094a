package io.teradatamodels.compile.node;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.graph.Graph;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Column lineage across a project. */
public final class ColumnGraph {
    public record Key(int node, Name column) {}

    /** Where a column's values come from. It has no origins if it is a literal, or if analysis could not follow it. */
    public record Column(Lineage.Way way, List<Key> origins, List<String> expressions) {}

    /** A pseudo-column that stands for which rows a node has. A change to it affects every column of the node. */
    private static final Name ROWS = new Name("");

    private final Map<Integer, CompiledNode> nodes;
    private final Graph graph;
    private final Map<Integer, Map<Name, Column>> columns = new HashMap<>();
    private final Map<Integer, List<Key>> conditions = new HashMap<>();
    private final Map<Key, List<Key>> readers = new HashMap<>();
    private final Map<Key, String> descriptions = new HashMap<>();

    public ColumnGraph(Map<Integer, CompiledNode> nodes, Graph graph) {
        this.nodes = nodes;
        this.graph = graph;
        nodes.values().forEach(this::add);
    }

    /** A node's columns. Those of a source, a seed or a load have no origins. */
    public Map<Name, Column> columns(int node) {
        return columns.getOrDefault(node, Map.of());
    }

    /** The parents' columns that filter, join or group a node's rows. */
    public List<Key> conditions(int node) {
        return conditions.getOrDefault(node, List.of());
    }

    /** A column's own description, or else that of the column which it copies. */
    public String description(Key key) {
        return descriptions.getOrDefault(key, "");
    }

    /** Whether analysis saw all that a node reads. */
    public static boolean isKnown(CompiledNode node) {
        return !node.kind().hasQuery()
                || (node.lineage().complete()
                        && node.lineage().columns().values().stream()
                                .noneMatch(column -> column.way() == Lineage.Way.UNKNOWN));
    }

    /** The nodes that some columns can affect, their own among them. Where lineage is unknown, any column may. */
    public Set<Integer> dependents(Collection<Key> start, int steps) {
        return walk(start, steps, this::directDependents);
    }

    private Stream<Key> directDependents(Key key) {
        boolean allRows = key.column().equals(ROWS);
        List<Key> knownReaders = allRows ? List.of() : readers.getOrDefault(key, List.of());
        Stream<Key> wholeChildren = graph.children(key.node()).stream()
                .map(this::node)
                .filter(child -> allRows || !isKnown(child) || child.kind() == Kind.EXPOSURE)
                .map(child -> new Key(child.index(), ROWS));
        return Stream.concat(knownReaders.stream(), wholeChildren);
    }

    /** The nodes that give some columns their values. */
    public Set<Integer> origins(Collection<Key> start, int steps) {
        return walk(start, steps, key -> {
            Column column = columns(key.node()).get(key.column());
            return column == null || column.way() == Lineage.Way.UNKNOWN
                    ? graph.parents(key.node()).stream().map(parent -> new Key(parent, ROWS))
                    : column.origins().stream();
        });
    }

    private static Set<Integer> walk(Collection<Key> start, int steps, Function<Key, Stream<Key>> next) {
        return BreadthFirst.reach(start, steps, next).stream().map(Key::node).collect(toCollection(TreeSet::new));
    }

    private void add(CompiledNode node) {
        Map<RelationName, Integer> parents = new HashMap<>();
        graph.parents(node.index()).forEach(parent -> parents.put(node(parent).relation(), parent));

        Map<Name, Column> own = traceColumns(node, parents);
        columns.put(node.index(), own);
        // A test's rows are only counted, so the columns that it selects do not matter.
        if (!node.isTest()) {
            own.forEach((name, column) -> addReader(new Key(node.index(), name), column.origins()));
        }

        List<Key> chosenBy = traceConditions(node, parents);
        conditions.put(node.index(), chosenBy);
        addReader(new Key(node.index(), ROWS), chosenBy);
        addDescriptions(node, own);
    }

    /** The columns that analysis found, and then those that only the YAML declares. */
    private static Map<Name, Column> traceColumns(CompiledNode node, Map<RelationName, Integer> parents) {
        Set<Name> names = new LinkedHashSet<>();
        node.columns().columns().forEach(column -> names.add(column.name()));
        node.resource().details().columns().forEach(column -> names.add(column.name()));
        Map<Name, Column> traced = new LinkedHashMap<>();
        for (Name name : names) {
            Lineage.Column column =
                    requireNonNullElseGet(node.lineage().columns().get(name), () -> added(node, name));
            traced.put(name, new Column(column.way(), keys(column.origins(), parents), column.expressions()));
        }
        return traced;
    }

    /** The columns that the query's conditions read, and those by which new rows are matched with stored ones. */
    private static List<Key> traceConditions(CompiledNode node, Map<RelationName, Integer> parents) {
        Set<Lineage.Origin> origins = new LinkedHashSet<>(node.lineage().conditions());
        origins.addAll(originsOfConfigured(node, List.of("unique_key", "updated_at", "check_cols", "valid_from")));
        return keys(origins, parents);
    }

    /** The origins of the columns that some config keys name. */
    private static Set<Lineage.Origin> originsOfConfigured(CompiledNode node, List<String> keys) {
        return keys.stream()
                .flatMap(key -> node.config().columns(key).stream())
                .flatMap(name -> Stream.ofNullable(node.lineage().columns().get(name)))
                .flatMap(column -> column.origins().stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    /** Leaves out the columns of relations that are not among the node's parents. */
    private static List<Key> keys(Collection<Lineage.Origin> origins, Map<RelationName, Integer> parents) {
        return origins.stream()
                .filter(origin -> parents.containsKey(origin.relation()))
                .map(origin -> new Key(requireNonNull(parents.get(origin.relation())), origin.column()))
                .toList();
    }

    private void addDescriptions(CompiledNode node, Map<Name, Column> own) {
        own.forEach((name, column) -> {
            Set<String> inherited = column.origins().stream()
                    .map(this::description)
                    .filter(text -> !text.isEmpty())
                    .collect(toSet());
            if (column.way() == Lineage.Way.COPIED && inherited.size() == 1) {
                descriptions.put(
                        new Key(node.index(), name), inherited.iterator().next());
            }
        });
        for (Resource.Column column : node.resource().details().columns()) {
            if (!column.description().isBlank()) {
                descriptions.put(new Key(node.index(), column.name()), column.description());
            }
        }
    }

    /** A column that no query gives: one of a file, or one that a snapshot or a history adds. */
    private static Lineage.Column added(CompiledNode node, Name name) {
        if (!node.kind().hasQuery()) {
            return new Lineage.Column(Lineage.Way.COPIED, Set.of(), List.of());
        }
        if (node.columns().columns().stream().noneMatch(column -> column.name().equals(name))) {
            return new Lineage.Column(Lineage.Way.UNKNOWN, Set.of(), List.of());
        }
        boolean isVersionId = node.spec() instanceof BuildSpec.Snapshot snapshot
                && name.equals(snapshot.versions().columns().id());
        List<String> keys =
                isVersionId ? List.of("updated_at", "valid_from", "unique_key") : List.of("updated_at", "valid_from");
        return new Lineage.Column(Lineage.Way.DERIVED, originsOfConfigured(node, keys), List.of());
    }

    private void addReader(Key reader, List<Key> origins) {
        for (Key origin : origins) {
            readers.computeIfAbsent(origin, absent -> new ArrayList<>()).add(reader);
        }
    }

    private CompiledNode node(int index) {
        return requireNonNull(nodes.get(index));
    }
}
