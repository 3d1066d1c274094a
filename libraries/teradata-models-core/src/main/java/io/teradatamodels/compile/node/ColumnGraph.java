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
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Column lineage across a project. */
public final class ColumnGraph {
    public record Key(int node, Name column) {
        // A record's own are slow until they are compiled.
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Key that && node == that.node && column.equals(that.column);
        }

        @Override
        public int hashCode() {
            return 31 * node + column.hashCode();
        }
    }

    /** Where a column's values come from. It has no origins if it is a literal, or if analysis could not follow it. */
    public record Column(Lineage.Way way, List<Key> origins, List<String> expressions) {}

    /** A pseudo-column that stands for which rows a node has. A change to it affects every column of the node. */
    private static final Name ROWS = new Name("");

    /** The config keys that name the columns by which new rows are matched with stored ones. */
    private static final List<String> MATCHING_KEYS = List.of("unique_key", "updated_at", "check_cols", "valid_from");

    private final Map<Integer, CompiledNode> nodes;
    private final Graph graph;
    private final Map<Integer, Map<Name, Column>> tracedColumns = new ConcurrentHashMap<>();
    private final Map<Integer, List<Key>> tracedConditions = new ConcurrentHashMap<>();
    private final Supplier<Map<Key, List<Key>>> readers = new Once<>(this::findReaders);

    /** A node is traced when it is first asked about. */
    public ColumnGraph(Map<Integer, CompiledNode> nodes, Graph graph) {
        this.nodes = nodes;
        this.graph = graph;
    }

    /** A node's columns. Those of a source, a seed or a load have no origins. */
    public Map<Name, Column> columns(int node) {
        return nodes.containsKey(node)
                ? tracedColumns.computeIfAbsent(node, absent -> traceColumns(node(node), parents(node)))
                : Map.of();
    }

    /** The parents' columns that filter, join or group a node's rows. */
    public List<Key> conditions(int node) {
        return nodes.containsKey(node)
                ? tracedConditions.computeIfAbsent(node, absent -> traceConditions(node(node), parents(node)))
                : List.of();
    }

    /** A column's own description, or else that of the column which it copies. */
    public String description(Key key) {
        return node(key.node()).descriptions().getOrDefault(key.column(), "");
    }

    /** Whether analysis saw all that a node reads. */
    public static boolean isKnown(CompiledNode node) {
        return !node.kind().hasQuery()
                || (node.lineage().complete()
                        && node.lineage().columns().values().stream()
                                .noneMatch(column -> column.way() == Lineage.Way.UNKNOWN));
    }

    /** Whether analysis saw all that decides which rows a node has. Single columns may be unknown even so. */
    public static boolean hasKnownRows(CompiledNode node) {
        return !node.kind().hasQuery()
                || (node.lineage().complete()
                        && configured(node, MATCHING_KEYS).noneMatch(column -> column.way() == Lineage.Way.UNKNOWN));
    }

    /** The columns of a node's query that analysis could not follow, so that any column of a parent may feed them. */
    public static Set<Name> uncertainColumns(CompiledNode node) {
        return node.lineage().columns().entrySet().stream()
                .filter(column -> column.getValue().way() == Lineage.Way.UNKNOWN)
                .map(Map.Entry::getKey)
                .collect(toSet());
    }

    /** The nodes that some columns can affect, their own among them. Where lineage is unknown, any column may. */
    public Set<Integer> dependents(Collection<Key> start, int steps) {
        return walk(start, steps, this::directDependents);
    }

    private Stream<Key> directDependents(Key key) {
        boolean allRows = key.column().equals(ROWS);
        List<Key> knownReaders = allRows ? List.of() : readers.get().getOrDefault(key, List.of());
        Stream<Key> ofChildren = graph.children(key.node()).stream()
                .map(this::node)
                .flatMap(child -> {
                    boolean whole = allRows || !hasKnownRows(child) || child.kind() == Kind.EXPOSURE;
                    return (whole ? Set.of(ROWS) : uncertainColumns(child))
                            .stream().map(column -> new Key(child.index(), column));
                });
        return Stream.concat(knownReaders.stream(), ofChildren);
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

    private Map<RelationName, Integer> parents(int index) {
        Map<RelationName, Integer> indexes = new HashMap<>();
        for (int parent : graph.parents(index)) {
            if (nodes.containsKey(parent)) {
                indexes.put(node(parent).relation(), parent);
            }
        }
        return indexes;
    }

    private Map<Key, List<Key>> findReaders() {
        Map<Key, List<Key>> found = new HashMap<>();
        BiConsumer<Key, List<Key>> add = (reader, origins) -> origins.forEach(origin ->
                found.computeIfAbsent(origin, absent -> new ArrayList<>()).add(reader));
        for (CompiledNode node : nodes.values()) {
            // A test's rows are only counted, so the columns that it selects do not matter.
            if (!node.isTest()) {
                columns(node.index())
                        .forEach((name, column) -> add.accept(new Key(node.index(), name), column.origins()));
            }
            add.accept(new Key(node.index(), ROWS), conditions(node.index()));
        }
        return found;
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
        if (!node.isTest()) {
            origins.addAll(originsOfConfigured(node, MATCHING_KEYS));
        }
        return keys(origins, parents);
    }

    /** The origins of the columns that some config keys name. */
    private static Set<Lineage.Origin> originsOfConfigured(CompiledNode node, List<String> keys) {
        if (Collections.disjoint(node.config().values().keySet(), keys)) {
            return Set.of();
        }
        return configured(node, keys)
                .flatMap(column -> column.origins().stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    private static Stream<Lineage.Column> configured(CompiledNode node, List<String> keys) {
        Map<Name, Lineage.Column> columns = node.lineage().columns();
        return keys.stream().flatMap(key -> {
            List<Name> names = node.config().columns(key);
            boolean all = key.equals("check_cols") && names.equals(List.of(new Name("all")));
            return all
                    ? columns.values().stream()
                    : names.stream().flatMap(name -> Stream.ofNullable(columns.get(name)));
        });
    }

    /** Leaves out the columns of relations that are not among the node's parents. */
    private static List<Key> keys(Collection<Lineage.Origin> origins, Map<RelationName, Integer> parents) {
        List<Key> keys = new ArrayList<>(origins.size());
        for (Lineage.Origin origin : origins) {
            Integer parent = parents.get(origin.relation());
            if (parent != null) {
                keys.add(new Key(parent, origin.column()));
            }
        }
        return keys;
    }

    /** The descriptions of a node's columns: their own, or else those of the parents' columns that they copy, if all of those have the same. */
    public static Map<Name, String> descriptions(CompiledNode node, Map<Integer, CompiledNode> parents) {
        Map<Name, String> descriptions = new LinkedHashMap<>();
        if (!node.isTest()
                && parents.values().stream()
                        .anyMatch(parent -> !parent.descriptions().isEmpty())) {
            Map<RelationName, Map<Name, String>> described = new HashMap<>();
            parents.values().forEach(parent -> described.put(parent.relation(), parent.descriptions()));
            node.lineage().columns().forEach((name, column) -> {
                Set<String> inherited = column.origins().stream()
                        .map(origin -> described
                                .getOrDefault(origin.relation(), Map.of())
                                .getOrDefault(origin.column(), ""))
                        .collect(toSet());
                if (column.way() == Lineage.Way.COPIED && inherited.size() == 1 && !inherited.contains("")) {
                    descriptions.put(name, inherited.iterator().next());
                }
            });
        }
        for (Resource.Column column : node.resource().details().columns()) {
            if (!column.description().isBlank()) {
                descriptions.put(column.name(), column.description());
            }
        }
        return descriptions;
    }

    /** A column that no query gives: one of a file, or one that a snapshot or a history adds. */
    private static Lineage.Column added(CompiledNode node, Name name) {
        if (!node.kind().hasQuery()) {
            return new Lineage.Column(Lineage.Way.COPIED, Set.of(), List.of());
        }
        if (!isKeptByItsStrategy(node, name) || !hasKnownRows(node)) {
            return new Lineage.Column(Lineage.Way.UNKNOWN, Set.of(), List.of());
        }
        boolean isVersionId = node.spec() instanceof BuildSpec.Snapshot snapshot
                && name.equals(snapshot.versions().columns().id());
        List<String> keys =
                isVersionId ? List.of("updated_at", "valid_from", "unique_key") : List.of("updated_at", "valid_from");
        return new Lineage.Column(Lineage.Way.DERIVED, originsOfConfigured(node, keys), List.of());
    }

    private static boolean isKeptByItsStrategy(CompiledNode node, Name name) {
        if (node.spec() instanceof BuildSpec.Snapshot snapshot) {
            return snapshot.versions().ownColumns().contains(name);
        }
        return node.spec() instanceof BuildSpec.Incremental incremental
                && incremental.strategy() instanceof StrategySpec.ValidHistory history
                && history.period().equals(name);
    }

    private CompiledNode node(int index) {
        return requireNonNull(nodes.get(index));
    }
}
