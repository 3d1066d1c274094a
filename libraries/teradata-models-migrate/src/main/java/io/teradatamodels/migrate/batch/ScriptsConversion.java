package io.teradatamodels.migrate.batch;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.migrate.FreeNames;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.Passwords;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.migrate.batch.node.EarlierNodes;
import io.teradatamodels.migrate.batch.node.LoadTableNames;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import io.teradatamodels.migrate.batch.node.TableInventory;
import io.teradatamodels.migrate.batch.output.ProjectWriter;
import io.teradatamodels.migrate.batch.plan.JobPlanner;
import io.teradatamodels.migrate.batch.plan.ScriptPlan;
import io.teradatamodels.migrate.batch.plan.ScriptPlanner;
import io.teradatamodels.migrate.batch.plan.SurroundingStatements;
import io.teradatamodels.migrate.batch.plan.WholeScriptPlanner;
import io.teradatamodels.migrate.batch.step.CannotSplitException;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Converts scripts together: plans each one, settles which node owns each table and each name, and writes the project. */
public final class ScriptsConversion {
    private final Migration migration;
    private final ScriptVariables vars;
    private final EarlierNodes earlier;
    private final List<ParsedScript> parsed;
    private final TableInventory inventory;
    private final ScriptOrder order;

    /** The scripts of DDL whose work has gone into another node, each with that node. */
    private final Map<PlannedNode, PlannedNode> absorbed = new HashMap<>();

    /** Why each script first stayed whole. A later reason may only follow from that. */
    private final Map<ParsedScript, String> firstReasons = new HashMap<>();

    private ScriptsConversion(Migration migration, List<ImportedScript> scripts, ScriptVariables vars) {
        this.migration = migration;
        this.vars = vars;
        this.earlier = new EarlierNodes(migration.project().earlier(), vars);
        Set<ScriptTable> taken = new HashSet<>(earlier.written());
        this.parsed = scripts.stream()
                .map(script -> new ParsedScript(withoutSecrets(script), vars, taken))
                .toList();
        this.inventory = new TableInventory(parsed);
        this.order = new ScriptOrder(parsed, inventory);
    }

    public static void run(Migration migration, List<ImportedScript> scripts, ScriptVariables vars) {
        new ScriptsConversion(migration, scripts, vars).run();
    }

    private void run() {
        parsed.forEach(earlier::refuseRepeat);
        earlier.written().forEach(inventory::share);
        List<ScriptPlan> plans = planAll();
        List<PlannedNode> nodes =
                plans.stream().flatMap(plan -> plan.nodes().stream()).collect(toCollection(ArrayList::new));
        writersByTable(nodes).forEach(this::share);
        nodes.removeAll(absorbed.keySet());
        nodes.forEach(node -> node.after.removeAll(absorbed.keySet()));
        nodes.forEach(node -> followLikelyViews(node, nodes));
        nodes.stream().filter(node -> node.isRoutine).forEach(routine -> precedeCallers(routine, nodes));
        name(nodes);
        order.apply(nodes);
        // The report then says of the absorbed DDL that it became that model.
        absorbed.forEach((definition, model) -> {
            definition.name = model.name;
            definition.isLoad = model.isLoad;
            definition.config.putAll(model.config);
        });
        LoadTableNames.keepApart(nodes, earlier.loadTables(), vars, migration.report());
        plans.forEach(plan -> plan.findings().report(migration.report()));
        new ProjectWriter(migration, nodes, inventory, earlier, vars)
                .write(parsed.stream().map(each -> each.script).toList());
    }

    /** No model can stand for a table that a whole script defines, and that may keep further scripts whole. */
    private List<ScriptPlan> planAll() {
        while (true) {
            List<ScriptPlan> plans = parsed.stream().map(this::plan).toList();
            List<ScriptTable> defined = plans.stream()
                    .flatMap(plan -> plan.nodes().stream())
                    .filter(node -> node.isWhole)
                    .flatMap(node -> node.steps.stream())
                    .filter(step -> step.is(Definition.class) && !step.isUpkeep())
                    .flatMap(step -> step.target().stream())
                    .filter(table -> !table.isVolatile() && inventory.share(table))
                    .toList();
            if (defined.isEmpty()) {
                return plans;
            }
        }
    }

    private ScriptPlan plan(ParsedScript script) {
        Optional<String> obstacle = order.obstacle(script);
        if (obstacle.isPresent()) {
            return new WholeScriptPlanner(script).plan(obstacle.get());
        }
        try {
            return ScriptPlanner.plan(script, inventory);
        } catch (CannotSplitException whole) {
            String reason = firstReasons.computeIfAbsent(script, absent -> String.valueOf(whole.getMessage()));
            return script.script.whole().isPresent()
                    ? new WholeScriptPlanner(script).plan(reason)
                    : new JobPlanner(script).plan(reason);
        }
    }

    /** For each table, the scripts of DDL come first and the rest are in the order of their files. */
    private static Map<ScriptTable, List<PlannedNode>> writersByTable(List<PlannedNode> nodes) {
        return nodes.stream()
                .filter(node -> node.table.isPresent())
                .sorted(Comparator.comparing(node -> !node.onlyDefines()))
                .collect(groupingBy(node -> node.table.orElseThrow(), LinkedHashMap::new, toList()));
    }

    private static ImportedScript withoutSecrets(ImportedScript script) {
        return script.withActions(script.actions().stream()
                .map(action -> action instanceof ScriptAction.Request request && Passwords.areSetBy(request.sql())
                        ? new ScriptAction.Unfinished(action.position(), Passwords.WHAT_TO_DO)
                        : action)
                .toList());
    }

    /** DDL from a script of its own goes into the model that fills the table. Several writers run in the order of their files. */
    private void share(ScriptTable table, List<PlannedNode> writers) {
        PlannedNode last = writers.get(writers.size() - 1);
        for (int i = 0; i < writers.size() - 1; i++) {
            PlannedNode before = writers.get(i);
            before.ownsTable = false;
            if (before.onlyDefines() && !last.is("script") && before.lists.isEmpty()) {
                // These steps are in the report already, so what is found about them here is discarded.
                SurroundingStatements surrounding = new SurroundingStatements(last, new ScriptFindings());
                before.steps.stream().filter(ScriptStep::isUpkeep).forEach(surrounding::upkeep);
                absorbed.put(before, last);
            } else if (!before.reaches(writers.get(i + 1), node -> node.after.stream())) {
                writers.get(i + 1).after.add(before);
                if (!before.onlyDefines()) {
                    migration
                            .report()
                            .manual(
                                    writers.get(i + 1).position(),
                                    "Several scripts write " + table
                                            + ", and run in the order of their files. Check that order.");
                }
            }
        }
        PlannedNode owner = earlier.owners().get(table);
        if (owner != null && !last.onlyDefines()) {
            writers.get(0).after.add(owner);
            migration
                    .report()
                    .manual(
                            last.position(),
                            owner.name + " already builds " + table
                                    + ", and this runs after it. Check that order, and give what reads the table depends_on.");
        }
        last.ownsTable &= owner == null;
    }

    /** A node that reads what looks like a view of another script's table waits for that table. */
    private void followLikelyViews(PlannedNode reader, List<PlannedNode> nodes) {
        Set<ScriptTable> read =
                reader.steps.stream().flatMap(step -> step.reads().stream()).collect(toSet());
        for (PlannedNode owner : nodes) {
            boolean isViewed = owner.ownsTable
                    && read.stream()
                            .anyMatch(view ->
                                    view.looksLikeViewOf(owner.table.orElseThrow()) && !inventory.isFilled(view));
            if (isViewed && !owner.script.equals(reader.script) && !owner.reaches(reader, PlannedNode::parents)) {
                reader.after.add(owner);
            }
        }
    }

    /** A whole script finds its routines by itself. */
    private void precedeCallers(PlannedNode routine, List<PlannedNode> nodes) {
        Name name = new Name(routine.table.orElseThrow().name());
        for (PlannedNode node : nodes) {
            List<ScriptStep> steps = node.isRoutine
                    ? node.steps
                    : parsed.stream()
                            .filter(each -> each.script.equals(node.script))
                            .flatMap(each -> each.steps().stream())
                            .filter(step -> step.routine().isEmpty())
                            .toList();
            boolean calls =
                    steps.stream().anyMatch(step -> Lexer.holdsName(step.span().of(step.request.sql()), name));
            if (calls
                    && !node.equals(routine)
                    && !node.isWhole
                    && !node.onlyDefines()
                    && !routine.reaches(node, PlannedNode::parents)) {
                node.after.add(routine);
            }
        }
    }

    /** The nodes that own a permanent table choose first, so that they get its name. */
    private void name(List<PlannedNode> nodes) {
        Set<Name> taken = new HashSet<>(earlier.names());
        Predicate<String> claim = name -> taken.add(new Name(name));
        List<PlannedNode> ownersFirst = nodes.stream()
                .sorted(Comparator.comparing(
                        node -> !node.ownsTable || node.table.orElseThrow().isVolatile()))
                .toList();
        for (PlannedNode node : ownersFirst) {
            String plain =
                    node.table.map(table -> VariableMarks.plain(table.name())).orElse(node.script.name());
            String wanted = node.onlyDefines() ? "create_" + plain : plain;
            node.name = claim.test(wanted) ? wanted : FreeNames.first(longerName(node, wanted), claim);
        }
    }

    private static String longerName(PlannedNode node, String plain) {
        if (node.table.isEmpty()) {
            return plain;
        }
        String database = node.table.get().database();
        if (node.ownsTable && !database.isEmpty()) {
            return VariableMarks.plain(database) + "_" + plain;
        }
        return plain + "_" + node.script.name();
    }
}
