package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Stops an edit that would spoil a table's history, or leave it behind, without dropping anything. */
record HistoryGuard(
        TargetRelation target,
        NodeLedger ledger,
        Compilation compilation,
        BuildOptions options,
        Warehouse warehouse,
        Session session) {
    void check() {
        if (!target.spec().keepsRows()) {
            return;
        }
        if (!target.exists()) {
            refuseToStartAgain();
        } else if (target.isKept()) {
            ledger.entry().ifPresent(this::refuseUnfitKey);
        }
    }

    /** A new alias, schema or folder gives a node a new table. Where vars shape the node, they may choose its table on purpose. */
    private void refuseToStartAgain() {
        for (LedgerEntry earlier : warehouse.ledger().all()) {
            if (isLeftBehind(earlier)
                    && !target.refresh().erases(earlier.kind())
                    && new QueryInputs(compilation).vars(target.node()).isEmpty()
                    && isFilled(earlier.relation())) {
                throw target.failure(
                        target.node().name() + " has its history in " + earlier.relation()
                                + ", and would now start again in " + target.name() + ". Nothing was written.",
                        "If an alias, a schema or a folder was changed by mistake, put it back. To carry on, give the node renamed_from with its own name, or copy the table to the new name. To start again, run with -Dteradata.fullRefresh -Dteradata.select="
                                + target.node().name());
            }
        }
    }

    private boolean isLeftBehind(LedgerEntry entry) {
        CompiledNode node = target.node();
        return entry.node().equalsIgnoreCase(node.name())
                && entry.project().equalsIgnoreCase(node.project())
                && entry.environment().equals(ledger.environment())
                && entry.managed()
                && entry.kind().holdsHistory()
                && entry.kind() != RelationKind.REPLACING_LOAD
                && compilation.nodes().values().stream()
                        .noneMatch(other -> other.relation().equals(entry.relation()));
    }

    private boolean isFilled(RelationName table) {
        return warehouse.dictionary().kind(session, table).equals(Optional.of(ObjectKind.TABLE))
                && options.hasRows(table, session);
    }

    private void refuseUnfitKey(LedgerEntry entry) {
        List<Name> key = target.spec().matchingKey();
        if (key.isEmpty() || Set.copyOf(key).equals(Set.copyOf(entry.key())) || !target.startedFilled()) {
            return;
        }
        List<Name> stored = TableColumn.names(target.columns());
        for (Name column : KeyPart.columnsOf(key)) {
            if (!stored.contains(column)) {
                throw unfitKey(key, "has no column " + column + ", so no row that it holds would be found again");
            }
        }
        if (key.containsAll(entry.key()) || !stored.containsAll(KeyPart.columnsOf(entry.key()))) {
            return;
        }
        List<Name> both = KeyPart.columnsOf(
                Stream.concat(key.stream(), entry.key().stream()).toList());
        String shared = SqlTemplate.of("""
                SELECT TOP 1 ${newKey} FROM (SELECT DISTINCT ${bothKeys} FROM ${table}) AS tdm_keys
                GROUP BY ${newKey} HAVING COUNT(*) > 1""")
                .with("newKey", String.join(", ", KeyPart.identity(key, "")))
                .with("bothKeys", both)
                .with("table", target.name())
                .sql();
        for (List<@Nullable String> values : session.list(shared, ResultText::row)) {
            throw unfitKey(
                    key,
                    "was built with the key " + entry.key() + ", and several of those share the value " + values
                            + ", so one row would replace them all");
        }
    }

    private DiagnosticException unfitKey(List<Name> key, String finding) {
        String rebuilding =
                target.spec().isRefreshable() ? " To build the table anew, run with -Dteradata.fullRefresh." : "";
        return target.failure(
                "The key of " + target.node().name() + " is now " + key + ". " + target.name() + " " + finding
                        + ". Nothing was written.",
                "If that is a mistake, put the key back." + rebuilding
                        + " To carry on with the new key, run teradata:adopt -Dteradata.select="
                        + target.node().name());
    }
}
