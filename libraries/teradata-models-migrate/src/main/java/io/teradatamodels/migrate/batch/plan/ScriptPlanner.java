package io.teradatamodels.migrate.batch.plan;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.WholeScript;
import io.teradatamodels.migrate.batch.model.ModelRecognizer;
import io.teradatamodels.migrate.batch.model.StagedLoad;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.ScriptWriter;
import io.teradatamodels.migrate.batch.node.TableDefinition;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.step.CannotSplitException;
import io.teradatamodels.migrate.batch.step.ControlFlow;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Takes one script apart: a node for each table that it fills, and hooks, exports and tests for the rest. */
public final class ScriptPlanner {
    private final ParsedScript parsed;
    private final TableInventory inventory;
    private final ScriptFindings findings = new ScriptFindings();
    private final SortedSteps steps;

    /** The volatile tables that a script or a hook reads, and that so cannot be ephemeral models. */
    private final Set<ScriptTable> realTables;

    /** By the place among the steps at which each runs. */
    private final NavigableMap<Integer, PlannedNode> nodes = new TreeMap<>();

    private final Map<ScriptTable, String> objections = new HashMap<>();
    private final List<PlannedNode> stagingLoads = new ArrayList<>();

    private ScriptPlanner(
            ParsedScript parsed, List<ScriptStep> main, TableInventory inventory, Set<ScriptTable> realTables) {
        this.parsed = parsed;
        this.inventory = inventory;
        this.realTables = realTables;
        this.steps = SortedSteps.of(main, parsed.script.mode(), inventory, findings);
    }

    /**
     * Plans a script's nodes.
     *
     * @throws CannotSplitException if its order, its branches or its transactions would be lost
     */
    public static ScriptPlan plan(ParsedScript parsed, TableInventory inventory) {
        parsed.script.whole().flatMap(WholeScript::obstacle).ifPresent(reason -> {
            throw new CannotSplitException(reason);
        });
        ControlFlow.MainPath path = ControlFlow.follow(parsed);
        // A trial shows which steps end up in scripts and hooks, which cannot read an ephemeral model.
        ScriptPlanner trial = new ScriptPlanner(parsed, path.steps(), inventory, Set.of());
        trial.planNodes();
        ScriptPlanner planner = new ScriptPlanner(parsed, path.steps(), inventory, trial.tablesReadOutsideModels(path));
        List<PlannedNode> planned = planner.planNodes();
        if (parsed.script.whole().isPresent() && parsed.tablesOnlyDefined().isEmpty()) {
            planned.stream().filter(node -> node.is("script")).findFirst().ifPresent(node -> {
                throw new CannotSplitException(planner.whyNoModel(node));
            });
        }
        if (parsed.script.whole().filter(whole -> !whole.stopsAtErrors()).isPresent()
                && parsed.tablesOnlyDefined().isEmpty()) {
            planner.steps.requireStopsAtErrors();
        }
        planner.reportCommands(path);
        return new ScriptPlan(planned, planner.findings);
    }

    private String whyNoModel(PlannedNode script) {
        if (script.table.isPresent()) {
            return objections.getOrDefault(
                    script.table.get(), "no model does just what it does to " + script.table.get());
        }
        return steps.surrounding().containsAll(script.steps)
                ? "it fills no table that a model could stand for"
                : "no model can stand for line " + script.position().line();
    }

    private Set<ScriptTable> tablesReadOutsideModels(ControlFlow.MainPath path) {
        List<ScriptStep> outside = new ArrayList<>(steps.surrounding());
        outside.addAll(path.errorSteps());
        for (PlannedNode node : nodes.values()) {
            node.steps.stream()
                    .filter(step -> node.is("script") || step.is(Modification.Delete.class))
                    .forEach(outside::add);
        }
        return outside.stream().flatMap(step -> step.reads().stream()).collect(toSet());
    }

    /** Reports what became of each command, and each request that no path reaches. */
    private void reportCommands(ControlFlow.MainPath path) {
        path.notes().forEach((position, note) -> findings.add(report -> report.converted(position, ".IF: " + note)));
        Set<ScriptStep> reached = new HashSet<>(path.steps());
        reached.addAll(path.errorSteps());
        for (ScriptAction action : parsed.script.actions()) {
            if (path.notes().containsKey(action.position())) {
                continue;
            }
            if (!(action instanceof ScriptAction.Request request)) {
                String name = action instanceof ScriptAction.Command command
                        ? "." + command.command().name()
                        : "This command";
                findings.add(report -> report.converted(
                        action.position(), name + ": the graph orders the work, and any error fails its node."));
            } else if (parsed.steps(request).stream().noneMatch(reached::contains)) {
                parsed.steps(request).forEach(step -> findings.dropped(step, "nothing leads here."));
            }
        }
    }

    private List<PlannedNode> planNodes() {
        steps.requireSplittable(inventory);
        steps.byTable().forEach(this::planTable);
        planStepsWithNoTable();
        boolean nothingIsBuilt = nodes.values().stream().allMatch(node -> node.is("ephemeral") || node.isRoutine);
        if (nothingIsBuilt && !steps.surrounding().isEmpty()) {
            planSurroundingStepsAsScript();
        } else {
            attachSurroundingSteps();
        }
        finishCarriers();
        return Stream.concat(stagingLoads.stream(), nodes.values().stream()).toList();
    }

    private void planTable(ScriptTable table, List<ScriptStep> group) {
        int place = steps.placeOfLastChange(group);
        List<ScriptStep> upkeep = group.stream().filter(ScriptStep::isUpkeep).toList();
        List<ScriptStep> changes =
                group.stream().filter(step -> !step.isUpkeep()).toList();
        Optional<PlannedNode> model = asModel(table, changes);
        if (model.isEmpty() && changes.stream().anyMatch(ScriptStep::readsFile)) {
            changes = changes.stream()
                    // The first statement of a request stands for all of it.
                    .filter(step -> !step.readsFile()
                            || step.equals(parsed.steps(step.request).get(0)))
                    .map(step -> step.readsFile() ? throughStagingTable(step) : step)
                    .toList();
            model = asModel(table, changes);
        }
        if (model.isPresent()) {
            PlannedNode node = model.get();
            changes.forEach(step -> findings.converted(step, node));
            upkeep.forEach(new SurroundingStatements(node, findings)::upkeep);
            nodes.put(place, node);
            return;
        }
        if (table.isVolatile()) {
            throw new CannotSplitException("the volatile table " + table + " is more than one query");
        }
        List<ScriptStep> own = new ArrayList<>(onlyCreate(changes) ? createIfMissing(changes) : changes);
        own.addAll(upkeep);
        // The INSERT from a staging table is not among the script's own steps.
        own.sort(Comparator.comparingInt(step -> steps.all().contains(step) ? steps.placeOf(step) : place));
        nodes.put(place, scriptModel(Optional.of(table), own));
    }

    private ScriptStep throughStagingTable(ScriptStep step) {
        StagedLoad.Staging staging = StagedLoad.of(parsed, step, findings)
                .orElseThrow(() -> new CannotSplitException("no load does what line " + step.position.line()
                        + " does for each row: " + StagedLoad.objection(parsed, step)));
        stagingLoads.add(staging.load());
        staging.load().table.ifPresent(inventory::stage);
        return staging.insert();
    }

    private static boolean onlyCreate(List<ScriptStep> changes) {
        return changes.stream().noneMatch(ScriptStep::changesRows)
                && changes.stream().anyMatch(step -> step.is(Definition.CreateTable.class));
    }

    /** A script of DDL ran once, but its node runs in every build. So it drops nothing, and its table may exist. */
    private List<ScriptStep> createIfMissing(List<ScriptStep> ddl) {
        List<ScriptStep> kept = new ArrayList<>();
        for (ScriptStep step : ddl) {
            if (step.is(Definition.Drop.class)) {
                ScriptTable table = step.target().orElseThrow();
                if (inventory.isAppendedTo(table)) {
                    // If it ran every night, its DROP is all that kept the rows from piling up.
                    throw new CannotSplitException("it drops " + table + ", to which another script only adds rows");
                }
                findings.add(
                        report -> report.manual(
                                step.position,
                                step
                                        + " is left out, since every build would empty the table, which is now created only if it is missing. If the script ran before each load, put it back."));
            } else {
                kept.add(step.with(step.handling.stopping(false)));
            }
        }
        return kept;
    }

    /** A model or a load that does what the steps did, if there is one. */
    private Optional<PlannedNode> asModel(ScriptTable table, List<ScriptStep> changes) {
        Optional<TableDefinition> definition = inventory.definition(table);
        boolean copiedByAnotherScript = definition
                .filter(known -> known.create().source().isPresent() && !changes.contains(known.step()))
                .isPresent();
        if (!inventory.isSimple(table) || copiedByAnotherScript) {
            return Optional.empty();
        }
        PlannedNode node = new PlannedNode(parsed.script, Optional.of(table));
        node.steps.addAll(changes);
        ModelRecognizer recognizer =
                new ModelRecognizer(node, inventory, step -> mustBeRealTable(table, step), findings);
        if (!recognizer.recognise(changes)) {
            recognizer.objection().ifPresent(reason -> objections.put(table, reason));
            return Optional.empty();
        }
        PlannedNode.Text query = node.body;
        node.body = out -> {
            changes.forEach(out::comments);
            query.accept(out);
        };
        return Optional.of(node);
    }

    /** An ephemeral model runs later than its step did, and must not see what has changed in between. */
    private boolean mustBeRealTable(ScriptTable table, ScriptStep creation) {
        List<ScriptStep> later =
                steps.all().subList(steps.placeOf(creation) + 1, steps.all().size());
        int lastReader = IntStream.range(0, later.size())
                .filter(i -> later.get(i).reads().stream().anyMatch(ScriptTable::isVolatile))
                .max()
                .orElse(-1);
        if (realTables.contains(table) || lastReader < 0) {
            return realTables.contains(table);
        }
        Optional<ScriptTable> filled = later.get(lastReader).target();
        return later.subList(0, lastReader).stream()
                .filter(step -> !step.isUpkeep() && !step.target().equals(filled))
                .flatMap(step -> step.target().stream())
                .anyMatch(changed -> !changed.isVolatile() && inventory.mayRead(creation, changed));
    }

    /** Statements on no table, such as a CALL, stay where they stood. Each run of them becomes a script model. */
    private void planStepsWithNoTable() {
        List<ScriptStep> all = steps.all();
        List<ScriptStep> run = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            ScriptStep step = all.get(i);
            if (isRoutine(step)) {
                nodes.put(i, routine(step));
            }
            if (isMakingWay(step)) {
                findings.dropped(step, "a routine is replaced when it has changed.");
            }
            if (!hasNoTable(step)) {
                continue;
            }
            if (mayUseUnfinishedTable(step)) {
                throw new CannotSplitException("we cannot tell which tables line " + step.position.line() + " uses");
            }
            run.add(step);
            if (i + 1 == all.size() || !hasNoTable(all.get(i + 1))) {
                nodes.put(i, scriptModel(Optional.empty(), List.copyOf(run)));
                run.clear();
            }
        }
    }

    /** A GRANT may name a routine just as it names a table. */
    private boolean hasNoTable(ScriptStep step) {
        return step.target().map(inventory::isRoutine).orElse(true)
                && !steps.surrounding().contains(step)
                && !isRoutine(step)
                && !isMakingWay(step);
    }

    /** Several definitions of one name, such as a function's overloads, stay in their scripts. */
    private boolean isRoutine(ScriptStep step) {
        return step.routine().filter(inventory::isRoutine).isPresent();
    }

    /** Whether it drops a routine that the script then defines. */
    private boolean isMakingWay(ScriptStep step) {
        Optional<ScriptTable> dropped = step.as(Definition.Drop.class)
                .filter(drop -> step.target().isEmpty())
                .map(drop -> step.table(drop.name()));
        return dropped.isPresent()
                && steps.all().stream()
                        .skip(steps.placeOf(step))
                        .anyMatch(later -> isRoutine(later) && later.routine().equals(dropped));
    }

    private PlannedNode routine(ScriptStep step) {
        if (step.names().stream().map(step::table).anyMatch(ScriptTable::isVolatile)) {
            throw new CannotSplitException(
                    "the routine at line " + step.position.line() + " uses a volatile table of the script");
        }
        PlannedNode node = new PlannedNode(parsed.script, step.routine());
        node.isRoutine = true;
        node.steps.add(step);
        node.body = out -> out.comments(step).routine(step, inventory::isRoutine);
        findings.converted(step, node);
        return node;
    }

    private boolean mayUseUnfinishedTable(ScriptStep step) {
        if (step.readsFile() || steps.byTable().keySet().stream().anyMatch(ScriptTable::isVolatile)) {
            return true;
        }
        int place = steps.placeOf(step);
        return steps.byTable().values().stream()
                .anyMatch(group -> steps.placeOf(group.get(0)) < place && place < steps.placeOfLastChange(group));
    }

    /** With no built node to hang them on, they need one of their own. A lone exported query becomes its export. */
    private void planSurroundingStepsAsScript() {
        List<ScriptStep> surrounding = steps.surrounding();
        ScriptStep first = surrounding.get(0);
        boolean loneExport = surrounding.size() == 1 && first.writesFile() && first.is(Query.class);
        PlannedNode carrier = scriptModel(Optional.empty(), loneExport ? List.of() : surrounding);
        nodes.put(steps.all().size(), carrier);
        if (loneExport) {
            new SurroundingStatements(carrier, findings).attach(first, true);
        }
    }

    private void attachSurroundingSteps() {
        NavigableMap<Integer, PlannedNode> carriers = carriers();
        for (ScriptStep step : steps.surrounding()) {
            Map.Entry<Integer, PlannedNode> before = carriers.floorEntry(steps.placeOf(step));
            PlannedNode carrier = (before == null ? carriers.firstEntry() : before).getValue();
            new SurroundingStatements(carrier, findings).attach(step, before != null);
        }
    }

    /** The nodes that can carry hooks: those that are built, but a script of DDL only if there is no other. */
    private NavigableMap<Integer, PlannedNode> carriers() {
        NavigableMap<Integer, PlannedNode> carriers = new TreeMap<>(nodes);
        carriers.values().removeIf(node -> node.is("ephemeral") || node.isRoutine);
        if (!carriers.values().stream().allMatch(PlannedNode::onlyDefines)) {
            carriers.values().removeIf(PlannedNode::onlyDefines);
        }
        return carriers;
    }

    /** Gives each node the script's error handler and query band, and keeps the script's order. A later step may read an earlier one's table through a view, and did not run if the script had quit. */
    private void finishCarriers() {
        NavigableMap<Integer, PlannedNode> carriers = carriers();
        boolean orderMatters = !carriers.values().stream().allMatch(PlannedNode::isPlainView);
        carriers.forEach((place, node) -> {
            Map.Entry<Integer, PlannedNode> previous = carriers.lowerEntry(place);
            if (orderMatters && previous != null) {
                node.after.add(previous.getValue());
            }
            errorHandler(node).ifPresent(new SurroundingStatements(node, findings)::onError);
            steps.queryBand().ifPresent(pairs -> node.config.put("query_band", pairs));
        });
    }

    /** That of one of the node's own steps, or else the script's first. */
    private Optional<List<ScriptStep>> errorHandler(PlannedNode node) {
        return Stream.concat(node.steps.stream(), steps.all().stream())
                .map(step -> step.handling.onError())
                .filter(handler -> !handler.isEmpty())
                .findFirst();
    }

    private PlannedNode scriptModel(Optional<ScriptTable> table, List<ScriptStep> own) {
        PlannedNode node = PlannedNode.scriptModel(parsed.script, table);
        node.steps.addAll(own);
        node.body = out -> new ScriptWriter(out).steps(own);
        own.forEach(step -> findings.converted(step, node));
        return node;
    }
}
