package io.teradatamodels.materialize.job;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The ledger's notes of what a node's history and its columns were called before. A note is written ahead of its rename, and counts only while the
 * target bears it out. So a rename that fails or is rolled back has no note to take back.
 */
public record FormerNames(CompiledNode node, LocalDate runDate, Warehouse warehouse, Session session) {
    private static final String PREFIX = "tdm_renamed_";

    public record Holder(String node, RelationName relation) {}

    /** {@code earlier} is the entry of the history that the node is about to take over. */
    public void noteTable(LedgerEntry earlier) {
        RelationName table = earlier.relation();
        note(
                tableKey(table),
                RelationKind.RENAMED_TABLE,
                earlier.runId(),
                table.name(),
                node.relation().name());
    }

    public void noteColumn(Name earlier, Name present) {
        note(columnKey(node.name(), earlier), RelationKind.RENAMED_COLUMN, "", earlier, present);
    }

    private void note(RelationName key, RelationKind kind, String runId, Name earlier, Name present) {
        if (find(key)
                .filter(known -> known.runId().equals(runId) && known.key().equals(List.of(present)))
                .isEmpty()) {
            warehouse
                    .ledger()
                    .write(
                            session,
                            new LedgerEntry(
                                    key,
                                    node.project(),
                                    node.name(),
                                    environment(),
                                    kind,
                                    true,
                                    "",
                                    runId,
                                    runDate,
                                    "",
                                    List.of(),
                                    List.of(earlier),
                                    List.of(present),
                                    ""));
        }
    }

    /** The node and the table that now have the history which had this node's name, after any number of renames. */
    public Optional<Holder> holder() {
        Set<RelationName> seen = new HashSet<>();
        RelationName table = node.relation();
        while (seen.add(table)) {
            Optional<LedgerEntry> note = find(tableKey(table));
            if (note.isEmpty()) {
                break;
            }
            table = new RelationName(table.database(), note.get().key().get(0));
            boolean holdsHistory =
                    find(table).filter(entry -> entry.kind().holdsHistory()).isPresent();
            if (holdsHistory && !table.equals(node.relation()) && exists(table)) {
                return Optional.of(new Holder(note.get().node(), table));
            }
        }
        return Optional.empty();
    }

    /** Whether the node has no history under its name, and has not had one since the name was given up. */
    public boolean wouldStartAgain() {
        Optional<LedgerEntry> own = find(node.relation());
        if (exists(node.relation())) {
            return own.filter(entry -> !entry.kind().holdsHistory() && entry.kind() != RelationKind.ADOPTED)
                    .isPresent();
        }
        // A run that died just after the rename has left the entry that the note was made from.
        Optional<String> lastRunBefore = find(tableKey(node.relation())).map(LedgerEntry::runId);
        return own.filter(entry -> entry.kind().holdsHistory() && !lastRunBefore.equals(Optional.of(entry.runId())))
                .isEmpty();
    }

    /** The objection to giving a column under a name that the table's column has since exchanged for another. The table is read only if there may be one. */
    public Optional<Diagnostic> columnObjection(List<Name> given, boolean retry, Supplier<List<Name>> storedColumns) {
        for (Name column : given) {
            List<Name> laterNames = laterNames(column);
            if (laterNames.isEmpty()) {
                continue;
            }
            List<Name> stored = node.settings().renames().present(storedColumns.get());
            Optional<Name> present =
                    laterNames.stream().filter(stored::contains).findFirst();
            if (present.isPresent() && !stored.contains(column) && !given.contains(present.get())) {
                return Optional.of(Diagnostic.error(
                        node.position(),
                        "The column " + column + " of " + node.name() + " was renamed to " + present.get()
                                + ", which has its values now. This build would start " + column
                                + " again without them, so nothing was written.",
                        adviceForAnEarlierRelease(retry) + " To take the name back, give the column "
                                + column + " renamed_from: " + present.get() + ". If " + column
                                + " is a new column, give " + present.get() + " too, or drop that in a migration."));
            }
        }
        return Optional.empty();
    }

    /** The later release has been built, and knows of a run from another folder only if it is told. */
    public static String adviceForAnEarlierRelease(boolean retry) {
        return retry
                ? "If this is an earlier release, finish the run with the later one: in that one's folder, run teradata:retry -Dteradata.state=FOLDER,"
                        + " where FOLDER is this run's target/teradata or resultsDir. For a jar, apply the later one with -Dteradata.resultsDir=FOLDER, and then retry."
                : "If this is an earlier release, build the later one, or undo it with teradata:rollback.";
    }

    private List<Name> laterNames(Name column) {
        Set<Name> names = new LinkedHashSet<>();
        Optional<Name> next = nextName(column);
        while (next.isPresent() && names.add(next.get())) {
            next = nextName(next.get());
        }
        return List.copyOf(names);
    }

    private Optional<Name> nextName(Name column) {
        return Stream.concat(Stream.of(node.name()), node.settings().renames().node().stream())
                .flatMap(name -> find(columnKey(name, column)).stream())
                .map(note -> note.key().get(0))
                .findFirst();
    }

    private RelationName tableKey(RelationName table) {
        return key(table.database(), table.name().key());
    }

    /** It has the node's name and not the table's, since an atomic run builds in another table. */
    private RelationName columnKey(String nodeName, Name column) {
        return key(warehouse.target().schema(), nodeName.toLowerCase(Locale.ROOT) + "\n" + column.key());
    }

    /** The ledger has one row for each relation and project, so a note takes a name that no relation has. */
    private RelationName key(Name database, String subject) {
        return new RelationName(database, new Name(PREFIX + Checksums.of(environment() + "\n" + subject)));
    }

    private Optional<LedgerEntry> find(RelationName relation) {
        return warehouse.ledger().of(relation, node.project());
    }

    private boolean exists(RelationName relation) {
        return warehouse.dictionary().kind(session, relation).isPresent();
    }

    private String environment() {
        return NodeLedger.environment(warehouse.target());
    }
}
