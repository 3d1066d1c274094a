package io.teradatamodels.compile.check;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.compile.check.KnownRelations.Description;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Problems;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Checks a BTEQ script statement by statement, with the tables that it has made by then, and finds the columns of a table that scripts write. */
record BteqCheck(CompiledNode node, ScriptRole role, KnownRelations known) {
    OfflineCheck.Findings findings(Problems problems) {
        role.script().ifPresent(script -> {
            script.problems().forEach(problems::add);
            if (!script.hasErrors() && node.config().flag("offline_check", true)) {
                walk(script, new ScriptTables(known), new ScriptLineage(), problems);
            }
        });
        ScriptTables tables = new ScriptTables(known);
        ScriptLineage lineage = new ScriptLineage();
        role.writers().stream()
                .sorted(Comparator.comparing(script -> !script.uses().onlyDefines(node.relation())))
                .forEach(script -> walk(script, tables, lineage, new Problems()));
        Description columns = tables.describe(node.relation()).orElseGet(() -> new StoredColumns(node).described());
        return new OfflineCheck.Findings(
                columns, lineage.of(node.relation(), columns.likely().columns()), Optional.empty());
    }

    private static void walk(BteqScript script, ScriptTables tables, ScriptLineage lineage, Problems problems) {
        List<Instruction> instructions = script.instructions();
        for (int i = 0; i < instructions.size(); i++) {
            if (instructions.get(i).unconditional() instanceof Instruction.Send send) {
                boolean mayFail = i + 1 < instructions.size() && expectsAnError(instructions.get(i + 1));
                new RequestCheck(send.request(), script.mode(), mayFail, tables, lineage, problems).run();
            }
        }
    }

    /** A script may send what can fail, such as a query of a column that is not there yet, to go on from that error. */
    private static boolean expectsAnError(Instruction next) {
        return next instanceof Instruction.When test
                && test.condition().comparisons().stream()
                        .anyMatch(comparison -> comparison.subject().equals("ERRORCODE") && comparison.limit() > 0);
    }
}
