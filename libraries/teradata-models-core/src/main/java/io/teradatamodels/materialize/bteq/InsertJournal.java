package io.teradatamodels.materialize.bteq;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Follows a script's inserts into the tables that it only adds to: those of this run, and those that an earlier attempt has committed. */
final class InsertJournal {
    /** One statement that has gone in: once, or for some records of a file. */
    record Entry(RelationName table, String id, long count, Optional<String> file, BitSet records) {}

    private final Set<RelationName> tables;
    private final Remarks remarks;
    private final List<Entry> earlier;
    private final List<Entry> committed;
    private final List<Entry> pending = new ArrayList<>();
    private final List<Entry> passedInTransaction = new ArrayList<>();
    private boolean complete = true;

    InsertJournal(Set<RelationName> tables, List<Entry> earlier, Remarks remarks) {
        this.tables = tables;
        this.remarks = remarks;
        this.earlier = new ArrayList<>(earlier);
        this.committed = new ArrayList<>(earlier);
    }

    static String id(ScriptRequest request, Statement statement, Optional<String> file) {
        return FailedAttempt.digest(StringUtils.normalizeSpace(statement.span().of(request.sql())) + file.orElse(""));
    }

    /** Takes a statement off the list of those that are not to be sent again, and gives the count that it had. */
    OptionalLong passOver(ScriptRequest request, Statement statement) {
        Optional<Entry> found = earlier.isEmpty()
                ? Optional.empty()
                : earlier.stream()
                        .filter(entry -> entry.id().equals(id(request, statement, Optional.empty())))
                        .findFirst();
        found.ifPresent(entry -> {
            earlier.remove(entry);
            passedInTransaction.add(entry);
            notePassed(request, statement, entry);
        });
        return found.map(entry -> OptionalLong.of(entry.count())).orElse(OptionalLong.empty());
    }

    /** The numbers of the records of a file that are not to be sent again. */
    BitSet passOver(ScriptRequest request, String file) {
        BitSet records = new BitSet();
        for (Statement statement : request.statements()) {
            for (Entry entry : earlier) {
                if (entry.id().equals(id(request, statement, Optional.of(file)))) {
                    records.or(entry.records());
                    notePassed(request, statement, entry);
                }
            }
        }
        return records;
    }

    private void notePassed(ScriptRequest request, Statement statement, Entry entry) {
        Position position = request.position(statement.span().start());
        remarks.note("The INSERT at line " + position.line() + " of " + position.file() + " is passed over for "
                + Words.count(entry.count(), "row") + ", which it added to " + entry.table()
                + " before the script failed.");
    }

    void sent(ScriptRequest request, Statement statement, long count) {
        table(request, statement)
                .filter(table -> count > 0)
                .ifPresent(table -> pending.add(new Entry(
                        table, id(request, statement, Optional.empty()), count, Optional.empty(), new BitSet())));
    }

    void fed(ScriptRequest request, List<ImportedFile.Entry> records) {
        Optional<String> file = Optional.of(records.get(0).position().file());
        List<Statement> statements = request.statements();
        for (Statement statement : statements) {
            table(request, statement).ifPresent(table -> {
                // To pass over a record would also leave out the request's other work.
                complete &= statements.stream()
                        .allMatch(other -> table(request, other).isPresent());
                BitSet numbers = new BitSet();
                records.forEach(record -> numbers.set(record.position().line()));
                add(new Entry(table, id(request, statement, file), records.size(), file, numbers), pending);
            });
        }
    }

    private static void add(Entry entry, List<Entry> entries) {
        for (int i = 0; entry.file().isPresent() && i < entries.size(); i++) {
            Entry same = entries.get(i);
            if (same.id().equals(entry.id())) {
                BitSet records = (BitSet) same.records().clone();
                records.or(entry.records());
                entries.set(i, new Entry(same.table(), same.id(), same.count() + entry.count(), same.file(), records));
                return;
            }
        }
        entries.add(entry);
    }

    void commit() {
        pending.forEach(entry -> add(entry, committed));
        pending.clear();
        passedInTransaction.clear();
    }

    void rollBack() {
        pending.clear();
        earlier.addAll(passedInTransaction);
        passedInTransaction.clear();
    }

    /** Those of earlier attempts too. */
    List<Entry> committed() {
        return committed;
    }

    /** Whether passing over what is listed would finish the script rightly. */
    boolean isComplete() {
        return complete;
    }

    private Optional<RelationName> table(ScriptRequest request, Statement outer) {
        Statement statement =
                outer instanceof Statement.Locking locking ? locking.statement().orElse(outer) : outer;
        return statement instanceof Modification change
                ? Optional.of(Access.target(change).qualified(request.database()))
                        .filter(tables::contains)
                : Optional.empty();
    }
}
