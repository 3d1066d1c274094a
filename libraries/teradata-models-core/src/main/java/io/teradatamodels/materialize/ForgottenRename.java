package io.teradatamodels.materialize;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Stops a history from starting empty when its node seems to be a renamed one that does not say so. */
public record ForgottenRename(Job job) {
    /** Whether a node may be the one that left a history, under another name. The same query or the same files give the same columns. Where those are not known, it may. */
    public static boolean resembles(
            CompiledNode node, Optional<Set<Name>> itsColumns, LedgerEntry left, Set<Name> leftColumns) {
        RelationKind kind = node.spec().relationKind();
        // All snapshots share the columns that tell their versions apart.
        List<Name> own = leftColumns.stream()
                .filter(column -> !column.key().startsWith("dbt_"))
                .toList();
        return kind.holdsHistory()
                && !node.settings().renames().isNew()
                && kind.description().equals(left.kind().description())
                && itsColumns
                        .map(others -> 2 * own.stream().filter(others::contains).count() >= own.size())
                        .orElse(true);
    }

    /** It asks the target nothing unless the node is new while another history has lost its node. A plan makes the same comparison itself. */
    void check() {
        CompiledNode node = job.node();
        RelationKind kind = node.spec().relationKind();
        if (!kind.holdsHistory()
                || kind == RelationKind.REPLACING_LOAD
                || !node.settings().isManaged()
                || job.target().exists()
                || job.target().refresh().erases(kind)
                || job.options().filled().isPresent()) {
            return;
        }
        List<LedgerEntry> own = job.warehouse().ledger().all().stream()
                .filter(entry -> entry.project().equalsIgnoreCase(node.project())
                        && entry.environment().equals(job.ledger().environment()))
                .toList();
        if (own.stream()
                .anyMatch(entry -> entry.node().equalsIgnoreCase(node.name())
                        && entry.kind().holdsHistory())) {
            return;
        }
        for (LedgerEntry left : own) {
            if (hasLostItsNode(left)
                    && isFilled(left.relation())
                    && resembles(node, givenColumns(), left, storedColumns(left.relation()))) {
                throw job.target()
                        .failure(
                                node.name() + " would start with no history, and looks like " + left.node()
                                        + ", which the project no longer has and whose rows are in " + left.relation()
                                        + ". Nothing was written.",
                                "If it was renamed, give it renamed_from: " + left.node()
                                        + ". If it is a new node, give it renamed_from: [].");
            }
        }
    }

    private boolean hasLostItsNode(LedgerEntry entry) {
        return entry.kind().holdsHistory()
                && entry.kind() != RelationKind.REPLACING_LOAD
                && entry.managed()
                && !NodeLedger.isOfSample(entry)
                && job.compilation().nodes().values().stream()
                        .noneMatch(node -> node.relation().equals(entry.relation())
                                || (node.isBuilt() && isOrWas(node, entry.node())));
    }

    private static boolean isOrWas(CompiledNode node, String name) {
        return node.name().equalsIgnoreCase(name) || node.settings().renames().wasCalled(name);
    }

    private boolean isFilled(RelationName table) {
        return job.dictionary().kind(job.session(), table).equals(Optional.of(ObjectKind.TABLE))
                && job.session().hasRows(table);
    }

    private Set<Name> storedColumns(RelationName table) {
        return Set.copyOf(TableColumn.names(job.dictionary().columns(job.session(), table)));
    }

    /** A query that needs what a pre-hook makes cannot be described yet. */
    private Optional<Set<Name>> givenColumns() {
        CompiledNode node = job.node();
        if (node.columns().complete()) {
            return Optional.of(names(node.columns().columns()));
        }
        if (!node.spec().isOneQuery()) {
            return Optional.empty();
        }
        try {
            return Optional.of(names(job.templates().describe(job.templates().query(false))));
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT);
            return Optional.empty();
        }
    }

    private static Set<Name> names(List<Catalog.Column> columns) {
        return columns.stream().map(Catalog.Column::name).collect(toSet());
    }
}
