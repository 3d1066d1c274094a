package io.teradatamodels.compile;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.bteq.TableUses;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.NaturalOrder;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.SpecReader;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Gives the graph the edges that no ref states: those of {@code depends_on}, and those that follow from the tables that BTEQ scripts read and
 * write. The surer kinds of edge are added first, and a later one is left out if it would close a cycle.
 */
final class ScriptLinker {
    private static final String HOW_TO_ORDER = "To choose the order, give the later one the config depends_on.";

    private final NodeTemplates templates;
    private final Problems problems;
    private final List<Draft> drafts;
    private final Dependencies edges;

    /** In the order of their paths. */
    private final List<ScriptNode> scripts = new ArrayList<>();

    private final Map<RelationName, List<ScriptNode>> writers = new LinkedHashMap<>();
    private final Map<RelationName, Draft> builders = new HashMap<>();
    private final Map<RelationName, List<Integer>> sources = new HashMap<>();
    private final Map<RelationName, Integer> tables = new LinkedHashMap<>();

    ScriptLinker(List<Draft> all, NodeTemplates templates, Problems problems) {
        this.templates = templates;
        this.problems = problems;
        this.drafts = new ArrayList<>(all);
        this.edges = new Dependencies(drafts);
    }

    List<Draft> link() {
        List<Draft> enabled = drafts.stream().filter(Draft::isSwitchedOn).toList();
        enabled.stream().filter(draft -> !draft.resource().isImplied()).forEach(this::noteDeclared);
        enabled.stream().filter(draft -> draft.resource().isImplied()).forEach(this::noteImplied);
        enabled.forEach(this::followConfig);
        scripts.forEach(this::followRoutines);
        enabled.forEach(this::waitForBuilder);
        writers.keySet().forEach(this::createFirst);
        Map<RelationName, List<ScriptNode>> users = users();
        users.forEach(this::followNumbers);
        scripts.forEach(this::followOtherNodes);
        users.forEach(this::orderIfReused);
        // Where scripts read each other's tables in a circle, the order of their paths decides.
        scripts.forEach(reader -> followWriters(reader, writer -> writer.index() < reader.index()));
        scripts.forEach(reader -> followWriters(reader, writer -> writer.index() > reader.index()));
        writers.keySet().forEach(this::orderWriters);
        tables.forEach(this::placeTable);
        scripts.forEach(this::readThroughTables);
        enabled.stream()
                .filter(draft -> draft.resource().scriptRole().isEmpty())
                .forEach(this::waitForScripts);
        enabled.stream()
                .filter(draft -> draft.resource().scriptRole().isEmpty())
                .forEach(this::precedePurges);
        return edges.drafts();
    }

    private void noteDeclared(Draft draft) {
        Resource resource = draft.resource();
        RelationName relation = templates.relation(draft.index());
        if (resource.script().isPresent()) {
            ScriptNode runner = new ScriptNode(
                    draft.index(), resource.name(), resource.script().get());
            scripts.add(runner);
            runner.uses()
                    .written()
                    .forEach(table -> writers.computeIfAbsent(table, absent -> new ArrayList<>())
                            .add(runner));
            resource.scriptRole().flatMap(ScriptRole::table).ifPresent(table -> tables.put(table, draft.index()));
        } else if (resource.kind() == Kind.SOURCE) {
            sources.computeIfAbsent(relation, absent -> new ArrayList<>()).add(draft.index());
        } else if (resource.kind().isRelation()
                && !new SpecReader(resource, draft.config()).materialization().equals("ephemeral")) {
            builders.put(relation, draft);
        }
    }

    /** A table that another node stands for, or that only disabled scripts name, needs no node. */
    private void noteImplied(Draft draft) {
        RelationName relation = templates.relation(draft.index());
        boolean isSource = draft.resource().kind() == Kind.SOURCE;
        boolean needed = isSource
                ? !sources.containsKey(relation)
                        && scripts.stream()
                                .anyMatch(script -> script.uses().relations().contains(relation))
                : !tables.containsKey(relation) && writers.containsKey(relation);
        if (!needed || builders.containsKey(relation)) {
            drafts.set(draft.index(), Draft.leftOut(draft.index(), draft.resource()));
        } else if (isSource) {
            sources.put(relation, List.of(draft.index()));
        } else {
            tables.put(relation, draft.index());
        }
    }

    private void followConfig(Draft draft) {
        for (Value name : draft.config().get("depends_on").map(Value::list).orElse(List.of())) {
            Optional<Integer> parent = templates
                    .references()
                    .find(
                            new Reference(false, "", name.text(), ""),
                            draft.resource().project());
            if (parent.isEmpty()) {
                List<String> known =
                        drafts.stream().map(other -> other.resource().name()).toList();
                problems.error(
                        name.position(),
                        "There is no script, model, seed, load or snapshot '" + name.text() + "'.",
                        Suggestions.hint(name.text(), known, ""));
            } else if (parent.get() != draft.index()) {
                edges.require(draft.index(), parent.get());
            }
        }
    }

    /** A function's call is hard to tell from a column, so it is enough that the script holds a routine's name. */
    private void followRoutines(ScriptNode script) {
        builders.forEach((routine, draft) -> {
            if (draft.resource().kind() == Kind.ROUTINE
                    && script.script().requests().stream()
                            .anyMatch(request -> Lexer.holdsName(request.sql(), routine.name()))) {
                edges.prefer(script.index(), draft.index());
            }
        });
    }

    /** A source that says that the project builds it is read after that. */
    private void waitForBuilder(Draft source) {
        Draft builder = builders.get(templates.relation(source.index()));
        if (builder != null && source.config().flag("built_here", false)) {
            edges.prefer(source.index(), builder.index());
        }
    }

    /** A script that only creates a table comes before every other that names it. */
    private void createFirst(RelationName table) {
        for (ScriptNode creator : writersOf(table)) {
            if (creator.uses().onlyDefines(table)) {
                scripts.stream()
                        .filter(other -> other.uses().relations().contains(table)
                                && !other.uses().onlyDefines(table))
                        .filter(other -> !(startsAnew(creator, table) && other.isNumberedBefore(creator)))
                        .forEach(other -> edges.prefer(other.index(), creator.index()));
            }
        }
    }

    /** Whether it matters when a script defines a relation: it drops the rows, or another script defines it too. */
    private boolean startsAnew(ScriptNode creator, RelationName table) {
        return creator.uses().empties(table)
                || (creator.uses().definesView(table) && writersOf(table).size() > 1);
    }

    /** The scripts that read or write each table that some script writes, in the order of their paths. */
    private Map<RelationName, List<ScriptNode>> users() {
        Map<RelationName, List<ScriptNode>> users = new LinkedHashMap<>();
        for (ScriptNode script : scripts) {
            Stream.concat(read(script).stream(), script.uses().written().stream())
                    .filter(writers::containsKey)
                    .forEach(table -> users.computeIfAbsent(table, absent -> new ArrayList<>())
                            .add(script));
        }
        return users;
    }

    /** Numbers in the paths are the user's own order, which also holds a writer back until an earlier script has read the table. */
    private void followNumbers(RelationName table, List<ScriptNode> users) {
        for (ScriptNode later : users) {
            for (ScriptNode earlier : users) {
                boolean commute =
                        earlier.uses().onlyInserts(table) && later.uses().onlyInserts(table);
                if ((earlier.uses().writes(table) || later.uses().writes(table))
                        && !commute
                        && earlier.isNumberedBefore(later)) {
                    edges.prefer(later.index(), earlier.index());
                }
            }
        }
    }

    private void orderIfReused(RelationName table, List<ScriptNode> users) {
        if (ReusedTable.isReused(table, writersOf(table))) {
            new ReusedTable(
                            table,
                            users.stream()
                                    .filter(user -> !user.uses().onlyDefines(table))
                                    .toList(),
                            edges)
                    .order(problems);
        }
    }

    /** The scripts that empty a table once it has been filled, and after which nothing fills it. */
    private List<ScriptNode> purgesOf(RelationName table) {
        List<ScriptNode> fillers = writersOf(table).stream()
                .filter(writer ->
                        writer.uses().changesRows(table) && !writer.uses().leavesEmpty(table))
                .toList();
        return writersOf(table).stream()
                .filter(writer ->
                        writer.uses().leavesEmpty(table) && (!fillers.isEmpty() || builders.containsKey(table)))
                .filter(writer -> fillers.stream().allMatch(filler -> edges.waitsFor(writer.index(), filler.index())))
                .filter(writer -> !builders.containsKey(table)
                        || edges.waitsFor(writer.index(), builders.get(table).index()))
                .toList();
    }

    /** The writers after which a table holds the rows that models and tests are to see. */
    private List<ScriptNode> fillersOf(RelationName table) {
        Set<Integer> purges = purgesOf(table).stream().map(ScriptNode::index).collect(toSet());
        return writersOf(table).stream()
                .filter(writer -> !purges.contains(writer.index()))
                .toList();
    }

    /** A model or a test reads a table before a script empties it for the next run. */
    private void precedePurges(Draft reader) {
        if (writers.isEmpty()) {
            return;
        }
        List<RelationName> read =
                BreadthFirst.reach(List.copyOf(reader.parents()), Integer.MAX_VALUE, this::shownBy).stream()
                        .map(templates::relation)
                        .toList();
        throughViews(read).stream()
                .flatMap(table -> purgesOf(table).stream())
                .forEach(purge -> edges.prefer(purge.index(), reader.index()));
    }

    /** The nodes whose rows a view or an ephemeral model shows. */
    private Stream<Integer> shownBy(int node) {
        Draft draft = drafts.get(node);
        boolean isView = draft.resource().kind() == Kind.MODEL
                && Set.of("view", "ephemeral")
                        .contains(new SpecReader(draft.resource(), draft.config()).materialization());
        return isView ? draft.parents().stream() : Stream.empty();
    }

    private void followOtherNodes(ScriptNode script) {
        for (RelationName table : throughViews(script.uses().relations())) {
            boolean creates = script.uses().has(table, TableUses.Use.CREATES);
            for (int source : sources.getOrDefault(table, List.of())) {
                edges.prefer(creates ? source : script.index(), creates ? script.index() : source);
            }
            Draft builder = builders.get(table);
            if (builder != null) {
                followBuilder(script, table, builder);
            }
        }
    }

    private void followBuilder(ScriptNode script, RelationName table, Draft builder) {
        boolean managed = builder.config().flag("managed", true);
        if (!managed && script.uses().onlyDefines(table)) {
            edges.prefer(builder.index(), script.index());
            return;
        }
        boolean stated = edges.waitsFor(builder.index(), script.index()) || isOrderedByHand(script.index());
        edges.prefer(script.index(), builder.index());
        if (script.uses().writes(table) && !stated) {
            problems.warning(
                    script.uses().position(table),
                    script.name() + " writes " + table + ", which "
                            + builder.resource().name() + " builds, and so runs after that.",
                    HOW_TO_ORDER);
        }
    }

    private void followWriters(ScriptNode reader, Predicate<ScriptNode> wanted) {
        for (RelationName table : read(reader)) {
            for (ScriptNode writer : writersOf(table)) {
                boolean placed = reader.isNumberedBefore(writer) || ReusedTable.isReused(table, writersOf(table));
                if (wanted.test(writer)
                        && !placed
                        && !edges.prefer(reader.index(), writer.index())
                        && !isOrderedByHand(writer.index())) {
                    problems.warning(
                            reader.script().text().start(),
                            reader.name() + " reads " + table + " before " + writer.name()
                                    + " writes it, since that one must wait for this one.",
                            HOW_TO_ORDER);
                }
            }
        }
    }

    /** What a script needs from others. It takes no order from the tables that it also writes, or that only its views name. */
    private Set<RelationName> read(ScriptNode script) {
        TableUses uses = script.uses();
        Set<RelationName> ofViews = uses.written().stream()
                .filter(uses::definesView)
                .flatMap(view -> uses.inputs(view).stream())
                .collect(toSet());
        Set<RelationName> read = throughViews(uses.relations().stream()
                .filter(table ->
                        uses.has(table, TableUses.Use.READS) || (!ofViews.contains(table) && !uses.writes(table)))
                .toList());
        read.removeIf(uses::writes);
        return read;
    }

    /** Some relations, with what the scripts' views among them read. */
    private Set<RelationName> throughViews(Collection<RelationName> relations) {
        Set<RelationName> found = new LinkedHashSet<>(relations);
        for (Deque<RelationName> pending = new ArrayDeque<>(relations); !pending.isEmpty(); ) {
            RelationName view = pending.remove();
            writersOf(view).stream()
                    .filter(script -> script.uses().definesView(view))
                    .flatMap(script -> script.uses().inputs(view).stream())
                    .filter(found::add)
                    .forEach(pending::add);
        }
        return found;
    }

    /** Each writer of a table waits for the earlier ones, unless both only insert. */
    private void orderWriters(RelationName table) {
        List<ScriptNode> all = writersOf(table);
        Set<String> byPathAlone = new TreeSet<>(new NaturalOrder());
        for (int later = 1; later < all.size(); later++) {
            ScriptNode script = all.get(later);
            for (int earlier = later - 1; earlier >= 0; earlier--) {
                ScriptNode other = all.get(earlier);
                boolean commute =
                        script.uses().onlyInserts(table) && other.uses().onlyInserts(table);
                if (!commute
                        && !edges.waitsFor(script.index(), other.index())
                        && edges.prefer(script.index(), other.index())) {
                    byPathAlone.addAll(List.of(other.name(), script.name()));
                }
                if (!other.uses().onlyInserts(table) && edges.waitsFor(script.index(), other.index())) {
                    // That one has been put after those before it.
                    break;
                }
            }
        }
        if (!byPathAlone.isEmpty()) {
            problems.warning(
                    all.get(0).uses().position(table),
                    "These write " + table + ", and run in the order of their paths: "
                            + StringUtils.abbreviate(String.join(", ", byPathAlone), 200) + ".",
                    HOW_TO_ORDER);
        }
    }

    /** A table's node comes after its writers. It also has the inputs of its rows as parents, for their columns' lineage. */
    private void placeTable(RelationName table, int node) {
        if (!drafts.get(node).resource().isImplied()) {
            return;
        }
        List<ScriptNode> own = fillersOf(table).isEmpty() ? writersOf(table) : fillersOf(table);
        own.forEach(writer -> edges.prefer(node, writer.index()));
        if (own.stream().noneMatch(writer -> edges.waitsFor(node, writer.index()))) {
            edges.require(node, own.get(0).index());
        }
        throughViews(List.of(table))
                .forEach(viewed -> fillersOf(viewed).forEach(writer -> edges.prefer(node, writer.index())));
        for (ScriptNode writer : own) {
            writer.uses().inputs(table).stream()
                    .filter(input -> !writer.uses().writes(input))
                    .flatMap(this::nodesOf)
                    .forEach(input -> edges.prefer(node, input));
        }
    }

    /** Reading a table's node, and not only following its writers, makes a script wait for the table's tests. */
    private void readThroughTables(ScriptNode reader) {
        for (RelationName table : read(reader)) {
            Integer node = tables.get(table);
            if (node != null && edges.prefer(reader.index(), node) && !isOrderedByHand(reader.index())) {
                writersOf(table).stream()
                        .filter(writer -> writer.index() != node && edges.waitsFor(node, writer.index()))
                        .forEach(writer -> edges.remove(reader.index(), writer.index()));
            }
        }
    }

    /** What reads a table through another node than the table's own still sees it only after the scripts have written it. */
    private void waitForScripts(Draft reader) {
        for (int parent : reader.parents()) {
            Resource read = drafts.get(parent).resource();
            boolean guardsPublication = reader.resource().kind() == Kind.TEST
                    && read.kind() != Kind.SOURCE
                    && read.script().isEmpty();
            boolean standsForTable =
                    read.scriptRole().map(role -> role.table().isPresent()).orElse(true);
            if (!writers.isEmpty()
                    && standsForTable
                    && !guardsPublication
                    && !(read.isImplied() && read.kind() == Kind.MODEL)) {
                throughViews(List.of(templates.relation(parent))).stream()
                        .flatMap(table -> fillersOf(table).stream())
                        .forEach(writer -> edges.prefer(reader.index(), writer.index()));
            }
        }
    }

    private Stream<Integer> nodesOf(RelationName relation) {
        Integer node = builders.containsKey(relation)
                ? Integer.valueOf(builders.get(relation).index())
                : tables.get(relation);
        return node == null ? sources.getOrDefault(relation, List.of()).stream() : Stream.of(node);
    }

    private List<ScriptNode> writersOf(RelationName table) {
        return writers.getOrDefault(table, List.of());
    }

    private boolean isOrderedByHand(int node) {
        return drafts.get(node).config().get("depends_on").isPresent();
    }
}
