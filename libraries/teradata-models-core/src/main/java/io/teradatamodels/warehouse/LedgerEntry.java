package io.teradatamodels.warehouse;

import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.time.LocalDate;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What one project last did to one relation.
 *
 * @param environment a digest of the profile's output and its schema, since several outputs may share a ledger
 * @param managed false if the table is someone else's, and the project only changes its rows
 * @param design a digest of the configured design that the table has, or empty if that is not known
 * @param indexes the columns of each secondary index that came from the config, and so not from a DBA
 * @param columns those that the node gave values for, or none if they are not known
 * @param key the columns by which the node matched rows, if it did
 * @param batches what the table holds, in a form that its kind decides
 */
public record LedgerEntry(
        RelationName relation,
        String project,
        String node,
        String environment,
        RelationKind kind,
        boolean managed,
        String fingerprint,
        String runId,
        LocalDate runDate,
        String design,
        List<List<Name>> indexes,
        List<Name> columns,
        List<Name> key,
        String batches) {
    public LedgerEntry holding(String otherBatches) {
        return with(relation, design, indexes, columns, key, otherBatches);
    }

    /** This entry, taken over by the node that another describes. */
    public LedgerEntry ownedAs(LedgerEntry owner) {
        return new LedgerEntry(
                relation,
                owner.project,
                owner.node,
                owner.environment,
                kind,
                owner.managed,
                fingerprint,
                runId,
                runDate,
                design,
                indexes,
                columns,
                owner.key,
                batches);
    }

    /** An entry of the same node and run that knows nothing of what a relation holds. */
    public LedgerEntry bare(RelationName other, RelationKind otherKind, String otherFingerprint) {
        return new LedgerEntry(
                other,
                project,
                node,
                environment,
                otherKind,
                managed,
                otherFingerprint,
                runId,
                runDate,
                "",
                List.of(),
                List.of(),
                key,
                "");
    }

    public LedgerEntry designed(String otherDesign, List<List<Name>> otherIndexes) {
        return with(relation, otherDesign, otherIndexes, columns, key, batches);
    }

    /** The same, said of another name. */
    public LedgerEntry at(RelationName other) {
        return with(other, design, indexes, columns, key, batches);
    }

    /** The same, once some columns have been renamed. */
    public LedgerEntry renaming(UnaryOperator<List<Name>> present) {
        return with(
                relation,
                design,
                indexes.stream().map(present).toList(),
                present.apply(columns),
                present.apply(key),
                batches);
    }

    /** An entry of the same node and run, with other facts of the relation. */
    private LedgerEntry with(
            RelationName relation,
            String design,
            List<List<Name>> indexes,
            List<Name> columns,
            List<Name> key,
            String batches) {
        return new LedgerEntry(
                relation,
                project,
                node,
                environment,
                kind,
                managed,
                fingerprint,
                runId,
                runDate,
                design,
                indexes,
                columns,
                key,
                batches);
    }
}
