package io.teradatamodels.materialize.bteq;

import io.teradatamodels.bteq.BteqParser;
import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.materialize.export.NodeExports;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;

/** One run of a BTEQ script, whole and in order on one session. As in BTEQ, it goes on after an error unless the script says otherwise. */
public final class BteqRun {
    /** {@code standIns} gives the relations that the run reads in the place of others. */
    public record Surroundings(Target target, Map<RelationName, RelationName> standIns, NodeExports exports) {}

    /** How a script has ended. The status is as {@link Instruction.Quit} has it. */
    private record Ending(Position position, String status) {}

    private static final int MOST_GENERATED_FILES = 1000;

    private final Session session;
    private final Target target;
    private final Map<RelationName, RelationName> standIns;
    private final Remarks remarks;
    private final ErrorAccount errors = new ErrorAccount();
    private final ScriptTransaction transaction;
    private final ScriptFiles files;
    private final RequestSender sender;
    private final Deque<Instruction> pending = new ArrayDeque<>();

    private Optional<Instruction.Repeat> repeat = Optional.empty();
    private Optional<ScriptRequest> last = Optional.empty();
    private Optional<Ending> ending = Optional.empty();
    private long pack = 1;
    private int generatedFiles;

    BteqRun(Session session, Surroundings surroundings, InsertJournal journal) {
        NodeExports exports = surroundings.exports();
        this.session = session;
        this.target = surroundings.target();
        this.standIns = surroundings.standIns();
        this.remarks = exports.remarks();
        this.transaction = new ScriptTransaction(session, target.mode(), journal);
        this.files = new ScriptFiles(exports.root(), exports.enabled());
        this.sender = new RequestSender(session, target.mode(), transaction, files, errors, journal, this::failed);
    }

    /** Gives the count of rows that its requests changed. */
    long run(BteqScript script) {
        session.retire();
        pending.addAll(script.instructions());
        try (files) {
            files.requireImports(script);
            while (ending.isEmpty() && !pending.isEmpty()) {
                perform(pending.remove());
            }
            finish(ending.orElse(new Ending(script.text().start(), "")));
            return sender.changedRows();
        } finally {
            transaction.rollBack();
        }
    }

    private void perform(Instruction instruction) {
        if (instruction instanceof Instruction.Send send) {
            send(send.request().reading(standIns));
        } else if (instruction instanceof Instruction.SendAgain again) {
            repeat = Optional.of(new Instruction.Repeat(
                    again.position(), OptionalLong.of(again.times()), OptionalLong.empty(), OptionalLong.empty()));
            send(last.orElseThrow(() -> new DiagnosticException(
                    again.position(), "No request comes before this, so there is none to send again.", "")));
        } else if (instruction instanceof Instruction.When test) {
            if (errors.test(test.condition(), sender.activityCount())) {
                perform(test.action());
            }
        } else if (instruction instanceof Instruction.Jump jump) {
            jump(jump.label(), jump.position());
            files.noteJump();
        } else if (instruction instanceof Instruction.LeaveRunFile leave) {
            jump(leave.label(), leave.position());
        } else if (instruction instanceof Instruction.Quit quit) {
            ending = Optional.of(new Ending(quit.position(), quit.status()));
        } else if (instruction instanceof Instruction.RunFile run) {
            runGenerated(run);
        } else if (instruction instanceof Instruction.Logoff) {
            requireCommitted();
            transaction.rollBack();
        } else if (instruction instanceof Instruction.Logon && last.isPresent()) {
            requireCommitted();
            transaction.rollBack();
            sender.startAfresh(target.schema());
        } else {
            set(instruction);
        }
    }

    private void set(Instruction instruction) {
        if (instruction instanceof Instruction.Severities severities) {
            errors.set(severities);
        } else if (instruction instanceof Instruction.Grading grading) {
            errors.grade(grading.on());
        } else if (instruction instanceof Instruction.MaximumError maximum) {
            errors.allowUpTo(maximum.severity());
        } else if (instruction instanceof Instruction.Repeat next) {
            repeat = Optional.of(next);
        } else if (instruction instanceof Instruction.Pack setting) {
            pack = setting.records();
        } else if (instruction instanceof Instruction.RepeatStop setting) {
            sender.stopRepeatingOnError(setting.on());
        } else if (instruction instanceof Instruction.Remark remark
                && !remark.text().isEmpty()) {
            remarks.note(remark.text());
        } else {
            files.follow(instruction);
        }
    }

    private void send(ScriptRequest request) {
        long times = repeat.map(each -> each.times().orElse(Long.MAX_VALUE)).orElse(1L);
        if (request.fields().isEmpty()) {
            sender.repeat(request, times == Long.MAX_VALUE ? 1 : times);
        } else {
            sender.feed(request, repeat.map(each -> records(each, times)).orElse(pack));
        }
        last = Optional.of(request);
        repeat = Optional.empty();
        if (errors.isPastMaximum()) {
            throw failure(
                    false,
                    request.position(0),
                    "The script stopped here, since error " + errors.code() + " is past its MAXERROR.");
        }
    }

    /** A count is of requests, each of which takes as many records as are packed. */
    private long records(Instruction.Repeat command, long times) {
        long packed = command.pack().orElse(pack);
        return command.records().orElse(times > Long.MAX_VALUE / packed ? Long.MAX_VALUE : times * packed);
    }

    private void failed(Position position, RequestFailure failure, ScriptRequest request) {
        if (failure.isInterruption()) {
            throw failure;
        }
        errors.failed(position, failure, request.statements());
        if (!transaction.isEndedBy(failure)) {
            return;
        }
        boolean spansRequests = !transaction.liesWithin(request);
        transaction.rollBack();
        // What follows was meant to commit with what has just been undone, and would now commit alone.
        if (spansRequests && !isTestedNext()) {
            throw failure(
                    false,
                    request.position(0),
                    "The script stopped here, since this error undid its transaction and no .IF after it tests for error "
                            + failure.code() + ".");
        }
    }

    private boolean isTestedNext() {
        return pending.stream()
                .takeWhile(Instruction.When.class::isInstance)
                .anyMatch(test -> errors.isToldBy(((Instruction.When) test).condition()));
    }

    private void jump(Name label, Position from) {
        while (!pending.isEmpty()) {
            if (pending.remove() instanceof Instruction.Label found
                    && found.name().equals(label)) {
                return;
            }
        }
        throw failure(false, from, "The script jumped to " + label + ", and no such .LABEL follows.");
    }

    /** Runs SQL that the script has exported. A rehearsal has written none. */
    private void runGenerated(Instruction.RunFile run) {
        if (!files.enabled()) {
            return;
        }
        if (!files.hasWritten(run.file()) || ++generatedFiles > MOST_GENERATED_FILES) {
            throw failure(
                    false,
                    run.position(),
                    "This run has not written " + run.file() + ", or has run more than " + MOST_GENERATED_FILES
                            + " such files.");
        }
        Name database = last.map(ScriptRequest::databaseAfterwards).orElse(target.schema());
        BteqScript generated = BteqParser.parseGenerated(files.text(run.file()), run, database, target::database);
        if (generated.hasErrors()) {
            throw new DiagnosticException(generated.problems());
        }
        List<Instruction> instructions = generated.instructions();
        for (int i = instructions.size() - 1; i >= 0; i--) {
            pending.push(instructions.get(i));
        }
    }

    private void requireCommitted() {
        transaction.uncommitted().ifPresent(first -> {
            throw failure(
                    false,
                    first,
                    "The script ended its session inside a transaction, so its work from here on was rolled back. End it with "
                            + (target.mode() == TransactionMode.ANSI ? "COMMIT." : "ET."));
        });
    }

    private void finish(Ending end) {
        boolean saysSuccess = end.status().matches("0+");
        boolean saysFailure = switch (end.status()) {
            case "", "ERRORLEVEL" -> false;
            case "ERRORCODE" -> errors.code() != 0;
            case "ACTIVITYCOUNT" -> sender.activityCount() != 0;
            default -> !saysSuccess;
        };
        if (saysFailure) {
            String cause = errors.code() == 0
                    ? "a request that gave " + Words.count(sender.activityCount(), "row")
                    : "error " + errors.code();
            throw failure(
                    false,
                    end.position(),
                    "The script was stopped by .QUIT " + end.status() + ", after " + cause + ".");
        }
        if (!errors.problems(saysSuccess).isEmpty()) {
            throw failure(
                    saysSuccess,
                    end.position(),
                    "The script went on to its end, as BTEQ does. " + errors.howToForgive());
        }
        requireCommitted();
        files.publishAll().forEach(remarks::note);
    }

    /** The errors so far, and then how the script ended. */
    private DiagnosticException failure(boolean forgiving, Position position, String message) {
        files.publishAfterFailure().forEach(remarks::note);
        List<Diagnostic> all = new ArrayList<>(errors.problems(forgiving));
        String hint = sender.changedRows() == 0
                ? ""
                : "What it has committed stays. A retry runs it from its start, and passes over what it has added to tables that it only inserts into.";
        all.add(Diagnostic.error(position, message.strip(), hint));
        return new DiagnosticException(all);
    }
}
