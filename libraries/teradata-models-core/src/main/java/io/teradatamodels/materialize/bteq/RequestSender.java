package io.teradatamodels.materialize.bteq;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Sends a script's requests, each as often as the script says and with the records that it takes. */
final class RequestSender {
    private static final int BATCH_ROWS = 2000;

    /** What the run does about a request that has failed. It throws if the script cannot go on. */
    interface Failures {
        void failed(Position position, RequestFailure failure, ScriptRequest request);
    }

    private final Session session;
    private final TransactionMode mode;
    private final ScriptTransaction transaction;
    private final ScriptFiles files;
    private final ErrorAccount errors;
    private final InsertJournal journal;
    private final Failures failures;
    private final Set<Name> volatiles = new LinkedHashSet<>();
    private boolean ansiDates;
    private boolean stopsRepeating;
    private long activityCount;
    private long changed;

    RequestSender(
            Session session,
            TransactionMode mode,
            ScriptTransaction transaction,
            ScriptFiles files,
            ErrorAccount errors,
            InsertJournal journal,
            Failures failures) {
        this.journal = journal;
        this.session = session;
        this.mode = mode;
        this.transaction = transaction;
        this.files = files;
        this.errors = errors;
        this.failures = failures;
    }

    /** ACTIVITYCOUNT: the rows of the last statement. */
    long activityCount() {
        return activityCount;
    }

    /** The rows that all its requests have changed. */
    long changedRows() {
        return changed;
    }

    void stopRepeatingOnError(boolean stops) {
        stopsRepeating = stops;
    }

    void repeat(ScriptRequest request, long times) {
        session.admit(request.sql());
        for (long sent = 0; sent < times && (sent == 0 || goesOn()); sent++) {
            send(request, request.position(0), sql -> executeWhatIsLeft(request, sql));
        }
    }

    /** Sends a USING request once for each of the next so many records of the import. */
    void feed(ScriptRequest written, long records) {
        if (files.input().isEmpty() && files.enabled()) {
            throw new DiagnosticException(written.position(0), "This request has USING, and no .IMPORT is open.", "");
        }
        ScriptRequest request = written.withQuestionMarks();
        session.admit(request.sql());
        List<Integer> fields = written.parameterFields();
        errors.succeeded();
        activityCount = 0;
        BitSet done = files.input()
                .map(file -> journal.passOver(request, file.name()))
                .orElseGet(BitSet::new);
        long taken = 0;
        while (taken < records && files.input().isPresent() && goesOn()) {
            List<ImportedFile.Entry> batch =
                    take(written, Math.min(isBatchable(request) ? BATCH_ROWS : 1, records - taken));
            if (batch.isEmpty()) {
                break;
            }
            taken += batch.size();
            List<ImportedFile.Entry> left = batch.stream()
                    .filter(entry -> !done.get(entry.position().line()))
                    .toList();
            if (left.isEmpty()) {
                errors.succeeded();
                activityCount = 1;
                continue;
            }
            apply(
                    request,
                    fields.stream()
                            .map(written.fields()::get)
                            .map(RequestSender::parameter)
                            .toList(),
                    fields,
                    left);
        }
    }

    private List<ImportedFile.Entry> take(ScriptRequest request, long most) {
        session.stopIfCancelled();
        ImportedFile file = files.input().orElseThrow();
        return Stream.generate(() -> file.next(request.fields()))
                .takeWhile(Optional::isPresent)
                .limit(most)
                .map(Optional::orElseThrow)
                .toList();
    }

    /** A batch that fails is undone whole, which inside the script's own transaction would undo more. */
    private boolean isBatchable(ScriptRequest request) {
        return mode == TransactionMode.TERA
                && !transaction.isOpen()
                && request.statements().size() == 1
                && request.statements().get(0) instanceof Modification.InsertValues;
    }

    private static Catalog.Column parameter(ScriptRequest.Field field) {
        return new Catalog.Column(field.name(), field.type());
    }

    /** A batch with a bad record is halved until that record is alone, so that the others go in as they would one by one. */
    private void apply(
            ScriptRequest request,
            List<Catalog.Column> parameters,
            List<Integer> fields,
            List<ImportedFile.Entry> entries) {
        if (entries.size() == 1) {
            ImportedFile.Entry entry = entries.get(0);
            entry.fault()
                    .ifPresentOrElse(
                            fault -> errors.failed(entry.position(), ImportedFile.MISMATCH, fault),
                            () -> send(request, entry.position(), sql -> {
                                execute(request, new Batch(sql, parameters, List.of(values(entry, fields))));
                                journal.fed(request, entries);
                            }));
            return;
        }
        if (parameters.isEmpty()
                || entries.stream().anyMatch(entry -> entry.fault().isPresent())
                || !sendTogether(request, parameters, fields, entries)) {
            apply(request, parameters, fields, entries.subList(0, entries.size() / 2));
            if (goesOn()) {
                apply(request, parameters, fields, entries.subList(entries.size() / 2, entries.size()));
            }
        }
    }

    private boolean sendTogether(
            ScriptRequest request,
            List<Catalog.Column> parameters,
            List<Integer> fields,
            List<ImportedFile.Entry> entries) {
        try {
            session.execute(new Batch(
                    request.sql(),
                    parameters,
                    entries.stream().map(entry -> values(entry, fields)).toList()));
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            return false;
        }
        errors.succeeded();
        activityCount = 1;
        changed += entries.size();
        journal.fed(request, entries);
        journal.commit();
        return true;
    }

    private static List<@Nullable Object> values(ImportedFile.Entry entry, List<Integer> fields) {
        List<@Nullable Object> values = new ArrayList<>();
        fields.forEach(field -> values.add(entry.values().get(field)));
        return values;
    }

    /** A repeat goes on after an error in one record, but not after one that every record would meet. */
    private boolean goesOn() {
        boolean hitsEveryRecord = ErrorCode.of(errors.code())
                .filter(RequestSender::isAboutTheStatement)
                .isPresent();
        return errors.code() == 0 || !(stopsRepeating || errors.isPastMaximum() || hitsEveryRecord);
    }

    private static boolean isAboutTheStatement(ErrorCode code) {
        return switch (code) {
            case SYNTAX_ERROR,
                    UNEXPECTED_TOKEN,
                    NO_SUCH_DATABASE,
                    NO_SUCH_OBJECT,
                    NO_SUCH_COLUMN,
                    COLUMN_NOT_FOUND,
                    TOO_FEW_VALUES,
                    TOO_MANY_VALUES,
                    NO_RIGHT_ON_OBJECT -> true;
            default -> false;
        };
    }

    private void send(ScriptRequest request, Position position, Consumer<String> sender) {
        errors.succeeded();
        activityCount = 0;
        try {
            transaction.send(request, sender);
            files.output().ifPresent(ExportedFile::keep);
            request.statements().forEach(this::noteSessionState);
        } catch (RequestFailure failure) {
            files.output().ifPresent(ExportedFile::discard);
            if (Reads.only(request.sql())) {
                files.noteGap();
            }
            failures.failed(position, failure, request);
        }
    }

    /** Sends a request without the inserts that an earlier attempt has committed. They give the counts that they gave then. */
    private void executeWhatIsLeft(ScriptRequest request, String sql) {
        List<Statement> all = request.statements().stream()
                .filter(statement -> !ScriptTransaction.isBoundary(statement))
                .toList();
        List<Statement> left = new ArrayList<>();
        OptionalLong lastPassed = OptionalLong.empty();
        for (Statement statement : all) {
            lastPassed = journal.passOver(request, statement);
            if (lastPassed.isEmpty()) {
                left.add(statement);
            }
        }
        if (all.isEmpty() || !left.isEmpty()) {
            String rest = left.size() == all.size()
                    ? sql
                    : left.stream()
                            .map(statement -> statement.span().of(request.sql()))
                            .collect(joining(";\n"));
            List<Long> counts = execute(request, new Batch(rest, List.of(), List.of()));
            for (int i = 0; i < left.size(); i++) {
                journal.sent(request, left.get(i), counts.size() == left.size() ? counts.get(i) : 1);
            }
        }
        activityCount = lastPassed.orElse(activityCount);
    }

    /** Gives the count of each statement. */
    private List<Long> execute(ScriptRequest request, Batch batch) {
        FieldMode fieldMode = new FieldMode(session, mode, ansiDates);
        ExportedFile.Shape shape = files.shape(request.position(0));
        List<List<Variable>> analysed =
                files.output().isPresent() && !shape.form().isBinary()
                        ? fieldMode.analyse(request, volatiles)
                        : List.of();
        AtomicLong selected = new AtomicLong();
        List<Long> counts = session.request(batch, () -> {
            Iterator<List<Variable>> queries = analysed.iterator();
            files.output().ifPresent(ExportedFile::discard);
            selected.set(0);
            return rows -> {
                Optional<ExportedFile> file = files.output();
                long count = file.isPresent()
                        ? file.get()
                                .write(
                                        rows,
                                        fieldMode.columns(rows, queries.hasNext() ? queries.next() : List.of()),
                                        shape)
                        : count(rows);
                selected.addAndGet(count);
                return count;
            };
        });
        activityCount = counts.isEmpty() ? 0 : counts.get(counts.size() - 1);
        changed += counts.stream().mapToLong(Long::longValue).sum() - selected.get();
        return counts;
    }

    private static long count(ResultSet rows) throws SQLException {
        long count = 0;
        while (rows.next()) {
            count++;
        }
        return count;
    }

    private void noteSessionState(Statement statement) {
        if (statement instanceof Definition.CreateTable create
                && create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE) {
            volatiles.add(create.name().name().name());
        } else if (statement instanceof Definition.Drop drop
                && drop.name().database().isEmpty()) {
            volatiles.remove(drop.name().name().name());
        } else if (statement instanceof Control.SetSession set
                && set.setting().words().startsWith("DATEFORM")) {
            ansiDates = set.setting().words().endsWith("ANSIDATE");
        }
    }

    /** Makes the session what a new one would be to the script: with no volatile table, and in the target's database. */
    void startAfresh(Name database) {
        volatiles.forEach(table -> session.attempt("DROP TABLE " + table.quoted(), ErrorCode.NO_SUCH_OBJECT));
        volatiles.clear();
        session.execute("DATABASE " + database.quoted());
    }
}
