package io.teradatamodels.engine.plan;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.engine.plan.PlannedChange.Risk;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.Refresh;
import io.teradatamodels.project.Kind;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.LedgerEntry;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Compares a node's relation before and after its rehearsal, and gives what a build of it would do that deserves a word. */
record NodeRisks(Rehearsal rehearsal, RehearsalRunner.Played played, BuildOptions options) {
    /** The length of text follows the data, and a reader does not notice it. */
    static boolean differsForReaders(SqlType old, SqlType later) {
        return !(old instanceof SqlType.Text && later instanceof SqlType.Text)
                && !old.brief().equals(later.brief());
    }

    /** {@code reported} are the columns whose change the comparison with a state has already given. */
    List<PlannedChange> of(CompiledNode node, Set<Name> reported) {
        List<PlannedChange> changes = new ArrayList<>();
        NodeResult result = requireNonNull(played.results().get(node.id()));
        Optional<PlannedChange> failure = failure(node, result);
        failure.ifPresent(changes::add);
        rehearsal
                .atomic()
                .map(needs -> needs.objections().get(node.index()))
                .ifPresent(why -> changes.add(change(node, Risk.BOUND_TO_FAIL, why)));
        earlierName(node)
                .ifPresent(earlier -> changes.add(change(
                        node,
                        Risk.BREAKING,
                        earlier + " is renamed to " + node.relation().name() + ".")));
        erasure(node).ifPresent(what -> changes.add(change(node, Risk.DESTRUCTIVE, what)));
        forgottenRenames(node).forEach(what -> changes.add(change(node, Risk.DESTRUCTIVE, what)));
        if (result.status() == Status.SUCCESS
                && failure.isEmpty()
                && !new FailureJudge(rehearsal, played).restsOnRows(node)) {
            changes.addAll(columnChanges(node, reported));
        }
        return changes;
    }

    /** The name from which the rehearsal has renamed the node's relation. */
    private Optional<RelationName> earlierName(CompiledNode node) {
        return Optional.ofNullable(rehearsal.renamed().get(node.relation()))
                .filter(earlier -> played.requests(node.outputPath()).stream()
                        .anyMatch(sql -> sql.endsWith(
                                earlier.quoted() + " TO " + node.relation().quoted())));
    }

    private Optional<PlannedChange> failure(CompiledNode node, NodeResult result) {
        if (result.status() == Status.SKIPPED) {
            return Optional.empty();
        }
        Optional<PlannedChange> lack = lack(node).map(what -> change(node, Risk.BOUND_TO_FAIL, what));
        if (result.status() == Status.SUCCESS) {
            return lack;
        }
        Risk risk = new FailureJudge(rehearsal, played).of(node);
        PlannedChange rehearsed = change(node, risk, explain(risk, result.problems()));
        return risk == Risk.BOUND_TO_FAIL ? Optional.of(rehearsed) : lack.or(() -> Optional.of(rehearsed));
    }

    /** The hint of a failed request points into the rehearsal's log, which is not kept. */
    static String explain(Risk risk, List<Diagnostic> problems) {
        String text = problems.stream()
                .filter(Diagnostic::isError)
                .map(problem ->
                        problem.message() + " " + StringUtils.substringBefore(problem.hint(), "The SQL that was sent"))
                .collect(joining(" "))
                .strip();
        return risk == Risk.BOUND_TO_FAIL ? text : "Its rehearsal failed, which the real run may not: " + text;
    }

    /** What the target lacks, and the sandbox would make up for or not come to. */
    private Optional<String> lack(CompiledNode node) {
        RelationName table = node.relation();
        if (rehearsal.surroundings().absentDatabases().contains(table.database())
                && !node.spec().sendsOwnStatements()) {
            return Optional.of("The database " + table.database() + " does not exist.");
        }
        Optional<String> source = rehearsal.compilation().parents(node).stream()
                .filter(parent -> parent.kind() == Kind.SOURCE
                        && !node.spec().sendsOwnStatements()
                        && isMissingFromAServer(parent.relation()))
                .filter(parent -> rehearsal.compilation().nodes().values().stream()
                        .noneMatch(maker -> maker.isBuilt() && maker.relation().equals(parent.relation())))
                .findFirst()
                .map(parent -> "Its source " + parent.relation() + " does not exist.");
        if (source.isPresent() || !(node.settings().ownership() instanceof Ownership.Unmanaged)) {
            return source;
        }
        if (isMissingFromAServer(table)) {
            return Optional.of(
                    table + " does not exist, and with managed: false no build creates it. Create it in a migration.");
        }
        Map<Name, SqlType> present = played.before().get(table);
        List<Name> missing = node.columns().columns().stream()
                .map(Catalog.Column::name)
                .filter(column -> present != null && !node.settings().fillsByPosition() && !present.containsKey(column))
                .toList();
        return missing.stream()
                .findFirst()
                .map(any -> table + " lacks " + SqlText.names(missing) + ". Add an ALTER TABLE in a migration.");
    }

    private boolean isMissingFromAServer(RelationName relation) {
        return !rehearsal.compilation().project().target().local()
                && rehearsal.surroundings().absent().contains(relation)
                && rehearsal
                        .migrations()
                        .requests()
                        .noneMatch(request -> request.created().contains(relation));
    }

    private Optional<String> erasure(CompiledNode node) {
        if (!isFilled(node) || node.spec().sendsOwnStatements()) {
            return Optional.empty();
        }
        Refresh refresh = new Refresh(node, options);
        Optional<LedgerEntry> entry = rehearsal.ledger().stream()
                .flatMap(List::stream)
                .filter(found -> found.relation().equals(earlierName(node).orElse(node.relation())))
                .findFirst();
        boolean givesUpHistory = !node.spec().keepsRows()
                && entry.map(LedgerEntry::kind)
                        .filter(kind ->
                                kind.holdsHistory() && kind != node.spec().relationKind() && refresh.erases(kind))
                        .isPresent();
        if (givesUpHistory || (node.spec().keepsRows() && refresh.rebuilds())) {
            return Optional.of("A full refresh erases the history in " + node.relation() + ".");
        }
        boolean isAnothers = rehearsal.ledger().isPresent()
                && entry.isEmpty()
                && rehearsal.emptyCopies().containsKey(node.relation());
        boolean replaces = node.settings().isManaged()
                && !node.spec().keepsRows()
                && requireNonNull(played.results().get(node.id())).status() == Status.SUCCESS;
        return isAnothers && replaces
                ? Optional.of("It replaces the rows of " + node.relation()
                        + ", and the ledger does not show that this project built that table.")
                : Optional.empty();
    }

    /** Nothing is dropped, but whatever reads the new node would be built from none of the history. */
    private Stream<String> forgottenRenames(CompiledNode node) {
        boolean isThere = Stream.of(rehearsal.emptyCopies(), rehearsal.renamed(), played.before())
                .anyMatch(relations -> relations.containsKey(node.relation()));
        if (isThere || !node.settings().isManaged()) {
            return Stream.empty();
        }
        Optional<Set<Name>> columns = Optional.ofNullable(played.after().get(node.relation()))
                .map(Map::keySet)
                .or(() -> Optional.of(node.columns())
                        .filter(Catalog.Table::complete)
                        .map(table -> table.columns().stream()
                                .map(Catalog.Column::name)
                                .collect(toSet())));
        return rehearsal.leftHistories().stream()
                .filter(left -> left.resembles(node, columns))
                .map(LeftHistory::entry)
                .map(left -> node.name() + " starts with no history, and looks like " + left.node()
                        + ", which is removed and has its rows in " + left.relation()
                        + ". If it was renamed, give it renamed_from: " + left.node()
                        + ". If it is a new node, give it renamed_from: [].");
    }

    private List<PlannedChange> columnChanges(CompiledNode node, Set<Name> reported) {
        Map<Name, SqlType> before = played.before().get(node.relation());
        Map<Name, SqlType> after = played.after().get(node.relation());
        if (before == null
                || after == null
                || (rehearsal.renamed().containsKey(node.relation())
                        && earlierName(node).isEmpty())) {
            return List.of();
        }
        List<PlannedChange> changes = new ArrayList<>();
        before.forEach((column, old) -> {
            SqlType later = after.get(column);
            String subject = node.name() + "." + column;
            Name present = node.settings().renames().present(column);
            if (later == null && after.containsKey(present)) {
                changes.add(change(node, present, Risk.BREAKING, subject + " is renamed to " + present + "."));
            } else if (later == null && node.spec().keepsRows() && isFilled(node)) {
                changes.add(change(
                        node, column, Risk.DESTRUCTIVE, subject + " is dropped, with the values that it has stored."));
            } else if (later == null && !reported.contains(column)) {
                changes.add(change(node, column, Risk.BREAKING, subject + " is removed."));
            } else if (later != null && differsForReaders(old, later) && !reported.contains(column)) {
                changes.add(change(
                        node,
                        column,
                        Risk.BREAKING,
                        subject + " changes from " + old.brief() + " to " + later.brief() + "."));
            }
        });
        after.keySet().stream()
                .filter(column -> !node.settings()
                        .renames()
                        .present(List.copyOf(before.keySet()))
                        .contains(column))
                .forEach(column -> changes.add(new PlannedChange(
                        node.name(), Risk.SAFE, node.name() + "." + column + " is added.", List.of())));
        return changes;
    }

    private boolean isFilled(CompiledNode node) {
        return options.filled().orElseThrow().contains(node.relation());
    }

    private PlannedChange change(CompiledNode node, Risk risk, String description) {
        return new PlannedChange(
                node.name(), risk, description, new ExposureReach(rehearsal.compilation()).of(node.relation()));
    }

    private PlannedChange change(CompiledNode node, Name column, Risk risk, String description) {
        return new PlannedChange(
                node.name(), risk, description, new ExposureReach(rehearsal.compilation()).of(node.relation(), column));
    }
}
