package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds the inputs that hold another date's rows, for a run that goes back to an unfinished date. To rebuild them would take their
 * readers back in time, and to read them would store the wrong day. So the run reads their queries, for its own date, instead.
 */
public final class StaleInputs {
    private final Compilation compilation;
    private final QueryInputs inputs;
    private final RunArguments arguments;
    private final List<UnfinishedRun> runs;
    private final Ledger ledger;
    private final List<CompiledNode> planned;
    private final Set<Integer> plannedIndexes;
    private final Map<Integer, Boolean> stale = new HashMap<>();

    /** {@code runs} are the unfinished runs that this one finishes. */
    StaleInputs(
            Compilation compilation,
            Ledger ledger,
            List<CompiledNode> planned,
            RunArguments arguments,
            List<UnfinishedRun> runs) {
        this.inputs = new QueryInputs(compilation);
        this.arguments = arguments;
        this.runs = runs;
        this.compilation = compilation;
        this.ledger = ledger;
        this.planned = planned;
        this.plannedIndexes = planned.stream().map(CompiledNode::index).collect(toSet());
    }

    /** The indexes of those to read as queries. It fails if a history needs one that is more than its query. */
    public Set<Integer> toInline() {
        Set<Integer> inlined = new HashSet<>();
        for (CompiledNode reader : planned) {
            if (reader.isBuilt() && !hasItsRows(reader)) {
                gather(
                        reader,
                        reader,
                        !(owesAFile(reader) && reader.spec() instanceof BuildSpec.View),
                        new HashSet<>(),
                        inlined);
            }
        }
        return inlined;
    }

    private boolean owesAFile(CompiledNode reader) {
        return runs.stream()
                .anyMatch(run -> run.notes(UnfinishedRun.Note.UNWRITTEN).containsKey(reader.id()));
    }

    /** An append that the unfinished run has committed reads no input again. A new build of a dbt project does, to compare the rows. */
    boolean hasItsRows(CompiledNode reader) {
        return reader.spec().relationKind() == RelationKind.APPEND
                && !reader.resource().home().isDbt()
                && runs.stream().allMatch(run -> run.movedOn(reader.id()).isEmpty())
                && !reader.settings()
                        .fullRefresh()
                        .orElse(Flags.of(arguments.values()).has(Flags.Flag.FULL_REFRESH))
                && ledger.of(reader.relation(), reader.project())
                        .filter(entry ->
                                OpenAppends.hasRowsOf(entry, compilation.run().date()))
                        .isPresent();
    }

    /** A script names its tables itself, so nothing above one can be read as a query. */
    private void gather(
            CompiledNode reader, CompiledNode node, boolean belowScripts, Set<Integer> seen, Set<Integer> inlined) {
        boolean mayInline = belowScripts && !(node.spec() instanceof BuildSpec.Bteq);
        for (CompiledNode parent : compilation.parents(node)) {
            if (!seen.add(parent.index()) || !inputs.isPassing(parent)) {
                continue;
            }
            if (isStale(parent) && isOnlyItsQuery(parent) && mayInline) {
                inlined.add(parent.index());
                gather(reader, parent, true, seen, inlined);
            } else if (builtFor(parent).isPresent() && (inputs.accumulates(reader) || owesAFile(reader))) {
                throw cannotGoBack(reader, parent);
            } else if (isStale(parent) || showsItsParents(parent) || plannedIndexes.contains(parent.index())) {
                gather(reader, parent, mayInline && !isStale(parent), seen, inlined);
            }
        }
    }

    /** The table of some scripts holds what they last wrote. */
    private static boolean showsItsParents(CompiledNode node) {
        return node.spec() instanceof BuildSpec.Ephemeral
                || node.spec() instanceof BuildSpec.View
                || node.resource().isImplied();
    }

    private boolean isStale(CompiledNode node) {
        Boolean known = stale.get(node.index());
        if (known == null) {
            known = builtFor(node).isPresent() || showsStaleRows(node);
            stale.put(node.index(), known);
        }
        return known;
    }

    private boolean showsStaleRows(CompiledNode node) {
        return (node.spec() instanceof BuildSpec.View || node.spec() instanceof BuildSpec.Ephemeral)
                && compilation.parents(node).stream().anyMatch(this::isStale);
    }

    private static boolean isOnlyItsQuery(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.Table) {
            return node.settings().sideStatements().isEmpty()
                    && node.settings().contract() != NodeSettings.Contract.CONVERTING;
        }
        return node.spec() instanceof BuildSpec.View || node.spec() instanceof BuildSpec.Ephemeral;
    }

    /** The other date or vars for which a node that this run does not build was last built, if its rows depend on them. */
    private Optional<String> builtFor(CompiledNode node) {
        if (!node.isBuilt()
                || node.resource().isImplied()
                || !inputs.isPassing(node)
                || plannedIndexes.contains(node.index())) {
            return Optional.empty();
        }
        return runs.stream()
                .flatMap(run -> run.movedOn(node.id()).stream())
                .findFirst()
                .or(() -> builtWithoutTheseRows(node))
                .or(() -> ledger.of(node.relation(), node.project())
                        .map(LedgerEntry::runDate)
                        .filter(date -> !date.equals(compilation.run().date()) && inputs.dependsOnTheDate(node))
                        .map(LocalDate::toString));
    }

    /** The later date for which a table was built from a history that lacked some rows: those of this run, or of the one that it follows. */
    private Optional<String> builtWithoutTheseRows(CompiledNode table) {
        String date = compilation.run().date().toString();
        return runs.stream()
                .filter(run -> table.spec() instanceof BuildSpec.Table
                        && (Backlog.arguments(run).isReplay() || readsAPlannedHistory(table)))
                .flatMap(run -> run.doneElsewhereFor(table.id()).stream())
                .filter(other -> !other.equals(date))
                .findFirst();
    }

    private boolean readsAPlannedHistory(CompiledNode node) {
        return inputs.withPassingInputs(node).stream()
                .flatMap(part -> compilation.parents(part).stream())
                .anyMatch(parent -> plannedIndexes.contains(parent.index()) && !inputs.isPassing(parent));
    }

    private DiagnosticException cannotGoBack(CompiledNode reader, CompiledNode input) {
        LocalDate date = compilation.run().date();
        String caution = new DateUse(compilation).onlyStamps(reader)
                ? "Unless " + reader.name()
                        + " is to store the present rows under that date, first have its query pick the date's own. "
                : "";
        return new DiagnosticException(
                reader.position(),
                reader.name() + " needs the rows for " + arguments.inputs() + ", and its input " + input.name()
                        + " has since been built for " + builtFor(input).orElseThrow() + ". Nothing was built.",
                caution + "Build both for that date, with its files in place, with -Dteradata.runDate=" + date
                        + arguments
                                .get("vars")
                                .map(vars -> " -Dteradata.vars='" + StringUtils.normalizeSpace(vars) + "'")
                                .orElse("")
                        + " -Dteradata.select=+" + reader.name()
                        + ". Then build +" + input.name() + " for the latest date again.");
    }
}
