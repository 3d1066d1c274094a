package io.teradatamodels.materialize.schema;

import io.teradatamodels.materialize.design.DesignDigest;
import io.teradatamodels.materialize.design.OwnDesign;
import io.teradatamodels.materialize.design.RowRule;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.relation.RelationSwap;
import io.teradatamodels.spec.Renames;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Placement;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.ShownTable;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Optional;

/** Gives a table that keeps its rows other types or another design, by copying it and swapping the copy in. The rows stay the same. */
public record TableCopy(
        TargetRelation target,
        TableDesign design,
        WorkObjects work,
        RelationSwap swap,
        NodeLedger ledger,
        Remarks remarks,
        Session session,
        DataDictionary dictionary) {
    static final String DESIGN_CHANGED = "Its index, its options or its constraints have changed in the config";

    /** Applies a design that has changed in the config since the table was made. */
    public void applyDesign() {
        if (isDesignChanged()) {
            List<TableColumn> columns = target.columns();
            copy(columns, columns, DESIGN_CHANGED);
        }
    }

    /** Gives some columns their present names, where Teradata does not do so in place. */
    public void renameColumns(String reason) {
        List<TableColumn> columns = target.columns();
        copy(
                columns,
                columns.stream()
                        .map(column -> column.named(renames().present(column.name())))
                        .toList(),
                reason);
    }

    private Renames renames() {
        return target.settings().renames();
    }

    public boolean isDesignChanged() {
        return target.isManaged()
                && target.isTable()
                && target.spec().holdsRows()
                && new DesignDigest(target.node()).differs(ledger.entry(), target::placement);
    }

    /** Whether the table has an identity, a check or a foreign key that a table made from the config alone would lack. */
    public boolean hasRulesBeyondConfig(List<TableColumn> columns) {
        if (columns.stream().anyMatch(TableColumn::isIdentity)) {
            return true;
        }
        if (!dictionary.hasRules(session, target.name())) {
            return false;
        }
        Optional<ShownTable> shown = ShownTable.read(session, target.name());
        OwnDesign own = ledger.presentDesign();
        return shown.isEmpty()
                || RowRule.of(shown.get()).stream().anyMatch(rule -> !own.releases(rule.marks(), target.isKept()));
    }

    /** {@code reason} says why the table is copied, as the start of a sentence. */
    void copy(List<TableColumn> from, List<TableColumn> to, String reason) {
        Placement placement = target.placement();
        refuseIfIrreplaceable(placement, reason);
        String kind = tableKind();
        InheritedDesign inheritance = new InheritedDesign(target, ledger, remarks, session, dictionary, from, reason);
        List<TableColumn> columns = inheritance.columns(to);
        String index = placement
                .withPrimaryIndex(renames().present(placement.primaryIndex()))
                .primaryIndexClause();
        RelationName copy = work.createCandidate(name -> design.create(name, columns, kind, index));
        inheritance.passTo(copy, to);
        copyRows(copy, TableColumn.names(from), reason);
        swap.exchange(copy);
        ledger.revise(ledger::designed);
        remarks.note(reason + ", so " + target.name() + " was copied into a new table.");
    }

    private void refuseIfIrreplaceable(Placement placement, String reason) {
        if (!target.dependents().isEmpty()) {
            throw target.failure(
                    reason + ", and " + target.name() + " cannot be replaced while something refers to it.",
                    "Drop the foreign key, trigger or join index, or undo the change.");
        }
        if (!placement.partitioning().isEmpty() && target.node().table().index().isEmpty()) {
            throw target.failure(
                    reason + ", so " + target.name() + " needs a new table, which would lose its partitioning.",
                    "Write its primary index and its PARTITION BY in the config 'index'.");
        }
    }

    /** With no record of how it was made, a SET table may have been made so on purpose. */
    private String tableKind() {
        boolean unrecorded = ledger.entry().map(LedgerEntry::design).orElse("").isEmpty();
        return unrecorded && dictionary.isSet(session, target.name()) ? "SET" : "MULTISET";
    }

    /** Every new type holds the old one's values, so assignment changes none. */
    private void copyRows(RelationName copy, List<Name> columns, String reason) {
        long copied = session.execute(SqlTemplate.of("""
                INSERT INTO ${copy} (${renamed})
                SELECT ${columns} FROM ${table}""")
                .with("copy", copy)
                .with("renamed", renames().present(columns))
                .with("columns", columns)
                .with("table", target.name())
                .sql());
        long rows = session.countRows(target.name());
        if (copied != rows) {
            throw target.failure(
                    reason + ", but the new table kept only " + copied + " of the " + rows + " rows of " + target.name()
                            + ", which was left alone.",
                    "A SET table holds no row twice. Make it MULTISET, or remove the duplicates.");
        }
    }
}
