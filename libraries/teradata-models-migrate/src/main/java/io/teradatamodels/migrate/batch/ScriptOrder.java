package io.teradatamodels.migrate.batch;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.NumberedPaths;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Keeps the order of BTEQ scripts that share a table, where numbers in their paths or their places in one file state it. */
final class ScriptOrder {
    private final List<ParsedScript> scripts;
    private final TableInventory inventory;
    private final Map<ParsedScript, Set<ScriptTable>> changed = new HashMap<>();
    private final Map<ParsedScript, String> reasons = new HashMap<>();

    ScriptOrder(List<ParsedScript> all, TableInventory inventory) {
        this.scripts =
                all.stream().filter(parsed -> parsed.script.whole().isPresent()).toList();
        this.inventory = inventory;
        scripts.forEach(script -> changed.put(
                script,
                work(script)
                        .filter(ScriptStep::changesRows)
                        .flatMap(step -> step.target().stream())
                        .filter(table -> !table.isVolatile())
                        .collect(toCollection(LinkedHashSet::new))));
        scripts.forEach(this::noteEarlyReaders);
    }

    /** Why a script must stay whole. A model reads a table only after all that writes it. */
    Optional<String> obstacle(ParsedScript script) {
        return Optional.ofNullable(reasons.get(script));
    }

    private void noteEarlyReaders(ParsedScript writer) {
        for (ScriptTable table : changes(writer)) {
            boolean hasOtherWriters = scripts.stream()
                            .filter(script -> changes(script).contains(table))
                            .count()
                    > 1;
            for (ParsedScript reader : scripts) {
                boolean mayComeFirst = isBefore(reader, writer) || (hasOtherWriters && !isBefore(writer, reader));
                if (mayComeFirst && !changes(reader).contains(table) && reads(reader, table)) {
                    String reason = reader.script.start().file() + " may read " + table + " before "
                            + writer.script.start().file() + " changes it";
                    reasons.putIfAbsent(reader, reason);
                    reasons.putIfAbsent(writer, reason);
                }
            }
        }
    }

    /** Orders the nodes that neither a ref nor their new names will. */
    void apply(List<PlannedNode> nodes) {
        for (ParsedScript later : scripts) {
            for (ParsedScript earlier : scripts) {
                if (isBefore(earlier, later)) {
                    order(earlier, later, nodesOf(earlier, nodes), nodesOf(later, nodes));
                }
            }
        }
    }

    private void order(ParsedScript earlier, ParsedScript later, List<PlannedNode> first, List<PlannedNode> second) {
        if (first.isEmpty() || second.isEmpty()) {
            return;
        }
        PlannedNode last = first.get(first.size() - 1);
        boolean namesTell =
                last.isWhole && second.get(0).isWhole && NumberedPaths.isBefore(last.name, second.get(0).name);
        Set<ScriptTable> owned = first.stream()
                .filter(node -> node.ownsTable)
                .flatMap(node -> node.table.stream())
                .collect(toSet());
        boolean shares = changes(earlier).stream()
                        .anyMatch(table ->
                                changes(later).contains(table) || (!owned.contains(table) && reads(later, table)))
                || changes(later).stream().anyMatch(table -> reads(earlier, table));
        if (shares && !namesTell) {
            second.stream()
                    .filter(node ->
                            Collections.disjoint(node.after, second) && !last.reaches(node, PlannedNode::parents))
                    .forEach(node -> node.after.add(last));
        }
    }

    private static List<PlannedNode> nodesOf(ParsedScript script, List<PlannedNode> nodes) {
        return nodes.stream()
                .filter(node -> node.script.equals(script.script)
                        && !node.is("ephemeral")
                        && !node.is("view")
                        && !node.isRoutine
                        && !node.onlyDefines())
                .toList();
    }

    private Set<ScriptTable> changes(ParsedScript script) {
        return changed.getOrDefault(script, Set.of());
    }

    private boolean reads(ParsedScript script, ScriptTable table) {
        return work(script).anyMatch(step -> inventory.reads(step, table));
    }

    /** To define a view or a routine touches no row. */
    private static Stream<ScriptStep> work(ParsedScript script) {
        return script.steps().stream()
                .filter(step ->
                        !step.is(Definition.CreateView.class) && step.routine().isEmpty());
    }

    private static boolean isBefore(ParsedScript one, ParsedScript other) {
        Position first = one.script.start();
        Position second = other.script.start();
        return first.file().equals(second.file())
                ? first.line() < second.line()
                : NumberedPaths.isBefore(first.file(), second.file());
    }
}
