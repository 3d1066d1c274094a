package io.teradatamodels.materialize.bteq;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Keeps the rows that a failed script has committed from being added again when its run is finished later. */
public final class InsertOnce {
    private static final Pattern DATE = Pattern.compile("\\d{4}[-/]?[01]\\d[-/]?[0-3]\\d");

    private final Compilation compilation;
    private final CompiledNode node;
    private final BteqScript script;
    private final NodeLedger ledger;
    private final BuildOptions options;
    private final Session session;
    private final Remarks remarks;

    public InsertOnce(
            Compilation compilation,
            CompiledNode node,
            NodeLedger ledger,
            BuildOptions options,
            Session session,
            Remarks remarks) {
        this.compilation = compilation;
        this.node = node;
        this.script = node.resource().script().orElseThrow();
        this.ledger = ledger;
        this.options = options;
        this.session = session;
        this.remarks = remarks;
    }

    /** Gives the count of rows that the script changed. */
    public long run(BteqRun.Surroundings surroundings) {
        List<RelationName> tables = script.uses().lasting().stream()
                .filter(script.uses()::onlyGrows)
                .toList();
        if (tables.isEmpty() || !options.exports()) {
            return new BteqRun(session, surroundings, new InsertJournal(Set.of(), List.of(), remarks)).run(script);
        }
        ledger.confirm();
        Map<RelationName, Long> atStart = counts(tables);
        FailedAttempt own = identify();
        List<FailedAttempt> others = new ArrayList<>();
        Map<RelationName, Long> before = new LinkedHashMap<>(atStart);
        List<InsertJournal.Entry> earlier = new ArrayList<>();
        for (FailedAttempt attempt : FailedAttempt.parse(ledger.recordedBatches())) {
            if (mayBeForTheSameRows(attempt, own)) {
                earlier.addAll(resume(attempt, own, before));
            } else {
                others.add(attempt);
            }
        }
        store(others, own.with(false, describe(before, atStart, List.of())));
        InsertJournal journal = new InsertJournal(Set.copyOf(tables), earlier, remarks);
        long changed;
        try {
            changed = new BteqRun(session, surroundings, journal).run(script);
        } catch (DiagnosticException | RequestFailure failure) {
            if (!(failure instanceof RequestFailure request && request.outcomeUnknown())) {
                try {
                    session.despiteCancel(() -> {
                        Map<RelationName, Long> atEnd = counts(tables);
                        store(
                                shifted(others, atStart, atEnd),
                                own.with(journal.isComplete(), describe(before, atEnd, journal.committed())));
                    });
                } catch (DiagnosticException | RequestFailure unwritten) {
                    // The first note stands, and the next attempt goes by the counts alone.
                    failure.addSuppressed(unwritten);
                }
            }
            throw failure;
        }
        session.despiteCancel(() -> ledger.record(
                FailedAttempt.text(others.isEmpty() ? others : shifted(others, atStart, counts(tables)))));
        return changed;
    }

    private FailedAttempt identify() {
        Map<String, Value> written =
                compilation.project().declarations(node.project()).writtenVars();
        Map<String, String> values = new TreeMap<>();
        for (String name : new QueryInputs(compilation).varsRead(node, Map.of())) {
            Optional.ofNullable(written.get(name))
                    .ifPresent(value -> values.put(name, String.valueOf(value.asWritten())));
        }
        List<String> days = values.values().stream().filter(DATE.asPredicate()).toList();
        return new FailedAttempt(
                compilation.run().date().toString(),
                days.isEmpty() ? "" : FailedAttempt.digest(days.toString()),
                FailedAttempt.digest(values.toString()),
                false,
                List.of());
    }

    /** A night that a var names may be run again on a later day. */
    private boolean mayBeForTheSameRows(FailedAttempt attempt, FailedAttempt own) {
        boolean namedByVars = !own.days().isEmpty() && !new QueryInputs(compilation).dependsOnTheDate(node);
        return attempt.days().equals(own.days()) && (attempt.date().equals(own.date()) || namedByVars);
    }

    /** The inserts of an attempt that are still in their tables. For those tables, {@code counts} goes back to what it was before them. */
    private List<InsertJournal.Entry> resume(FailedAttempt attempt, FailedAttempt own, Map<RelationName, Long> counts) {
        List<InsertJournal.Entry> entries = new ArrayList<>();
        for (Map.Entry<RelationName, Long> now : counts.entrySet()) {
            for (FailedAttempt.Table table : attempt.tables()) {
                boolean backedOut = now.getValue() != FailedAttempt.UNCOUNTED && now.getValue() <= table.before();
                if (!table.id().equals(id(now.getKey()))
                        || backedOut
                        || (attempt.known() && table.inserts().isEmpty())) {
                    continue;
                }
                Optional<String> doubt = doubt(attempt, own, table, now.getValue());
                if (doubt.isEmpty()) {
                    table.inserts().forEach(insert -> entries.add(entry(now.getKey(), insert)));
                    now.setValue(table.before());
                } else if (!options.fullRefresh()
                        || options.retry()
                        || !options.named().contains(node.index())) {
                    throw cannotTell(attempt, now.getKey(), doubt.get());
                }
            }
        }
        return entries;
    }

    private Optional<String> doubt(FailedAttempt attempt, FailedAttempt own, FailedAttempt.Table table, long rows) {
        if (!attempt.known()) {
            return Optional.of("it is not known which of its requests committed");
        }
        if (!attempt.date().equals(own.date()) || (!attempt.vars().equals(own.vars()) && !options.retry())) {
            return Optional.of(
                    "this run has another date or other vars, and may or may not be for the same rows. teradata:retry finishes that one");
        }
        if (rows < table.after()) {
            return Optional.of("the table has since lost some rows, but fewer than were added");
        }
        for (FailedAttempt.Insert insert : table.inserts()) {
            Optional<String> file = fileOf(insert);
            if (insert.file() != null && !file.flatMap(this::checksum).equals(Optional.of(insert.file()))) {
                return Optional.of(file.orElse("its .IMPORT") + " has changed since");
            }
            if (insert.file() == null && !holds(insert, Optional.empty())) {
                return Optional.of("the INSERT that added them has changed since");
            }
        }
        return Optional.empty();
    }

    private DiagnosticException cannotTell(FailedAttempt attempt, RelationName table, String doubt) {
        return new DiagnosticException(
                script.uses().position(table),
                "The unfinished run for " + attempt.date() + " added rows to " + table + ", and " + doubt + ". "
                        + node.name() + " was not started.",
                "Delete the rows that it added, and run again. To run the whole script as the table is, build with -Dteradata.select="
                        + node.name() + " -Dteradata.fullRefresh.");
    }

    private boolean holds(FailedAttempt.Insert insert, Optional<String> file) {
        return script.requests().stream()
                .map(ScriptRequest::withQuestionMarks)
                .anyMatch(request -> request.statements().stream()
                        .anyMatch(statement ->
                                InsertJournal.id(request, statement, file).equals(insert.id())));
    }

    private Optional<String> fileOf(FailedAttempt.Insert insert) {
        return script.all(Instruction.OpenImport.class).stream()
                .map(Instruction.OpenImport::file)
                .filter(file -> holds(insert, Optional.of(file)))
                .findFirst();
    }

    private Optional<String> checksum(String file) {
        return Optional.of(compilation.project().root().resolve(file))
                .filter(Files::isRegularFile)
                .map(path -> FailedAttempt.digest(Checksums.of(path)));
    }

    private InsertJournal.Entry entry(RelationName table, FailedAttempt.Insert insert) {
        BitSet records = new BitSet();
        List<Integer> stretches = Objects.requireNonNullElse(insert.records(), List.of());
        for (int i = 0; i < stretches.size(); i += 2) {
            records.set(stretches.get(i), stretches.get(i + 1) + 1);
        }
        return new InsertJournal.Entry(table, insert.id(), insert.count(), fileOf(insert), records);
    }

    private FailedAttempt.Insert stored(InsertJournal.Entry entry) {
        if (entry.file().isEmpty()) {
            return new FailedAttempt.Insert(entry.id(), entry.count(), null, null);
        }
        BitSet records = entry.records();
        List<Integer> stretches = new ArrayList<>();
        for (int first = records.nextSetBit(0); first >= 0; first = records.nextSetBit(records.nextClearBit(first))) {
            stretches.addAll(List.of(first, records.nextClearBit(first) - 1));
        }
        return new FailedAttempt.Insert(
                entry.id(), entry.count(), entry.file().flatMap(this::checksum).orElse(""), stretches);
    }

    private List<FailedAttempt.Table> describe(
            Map<RelationName, Long> before, Map<RelationName, Long> after, List<InsertJournal.Entry> entries) {
        return before.entrySet().stream()
                .map(table -> new FailedAttempt.Table(
                        id(table.getKey()),
                        table.getValue(),
                        after.getOrDefault(table.getKey(), FailedAttempt.UNCOUNTED),
                        entries.stream()
                                .filter(entry -> entry.table().equals(table.getKey()))
                                .map(this::stored)
                                .toList()))
                .toList();
    }

    /** The rows of this run must not be taken for those of another. */
    private static List<FailedAttempt> shifted(
            List<FailedAttempt> others, Map<RelationName, Long> atStart, Map<RelationName, Long> atEnd) {
        Map<String, Long> added = new HashMap<>();
        atEnd.forEach((table, rows) -> added.put(id(table), rows - atStart.getOrDefault(table, rows)));
        return others.stream()
                .map(other -> other.with(
                        other.known(),
                        other.tables().stream()
                                .map(table -> table.shifted(added.getOrDefault(table.id(), 0L)))
                                .toList()))
                .toList();
    }

    private void store(List<FailedAttempt> others, FailedAttempt own) {
        boolean addedNothing = own.known()
                && own.tables().stream().allMatch(table -> table.inserts().isEmpty());
        ledger.record(FailedAttempt.text(
                addedNothing
                        ? others
                        : Stream.concat(others.stream(), Stream.of(own)).toList()));
    }

    private Map<RelationName, Long> counts(List<RelationName> tables) {
        Map<RelationName, Long> counts = new LinkedHashMap<>();
        tables.forEach(table -> counts.put(table, count(table)));
        return counts;
    }

    private long count(RelationName table) {
        try {
            return session.count(SqlTemplate.of("LOCKING ROW FOR ACCESS SELECT CAST(COUNT(*) AS BIGINT) FROM ${table}")
                    .with("table", table)
                    .sql());
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT, ErrorCode.NO_SUCH_DATABASE, ErrorCode.NO_RIGHT_ON_OBJECT);
            return failure.is(ErrorCode.NO_RIGHT_ON_OBJECT) ? FailedAttempt.UNCOUNTED : 0;
        }
    }

    private static String id(RelationName table) {
        return FailedAttempt.digest(table.database().key() + "." + table.name().key());
    }
}
