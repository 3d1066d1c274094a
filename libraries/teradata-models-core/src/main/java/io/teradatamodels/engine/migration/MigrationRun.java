package io.teradatamodels.engine.migration;

import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Sends one migration's requests on one session, from the first that has not run. A change to rows commits with its record. Any other
 * request is recorded as sent beforehand, so that the next run knows which one is in doubt.
 */
record MigrationRun(
        MigrationScript script,
        MigrationStep.Run run,
        MigrationHistory history,
        MigrationScope scope,
        Warehouse warehouse,
        Session session,
        RequestLog requests) {
    /** {@code notes} hears of each request that is passed over. */
    void finish(Consumer<String> notes) {
        int done = resume();
        new SessionTables(script, warehouse.dictionary(), session).requireNoneLost(done);
        for (int number = done + 1; number <= script.requests().size(); number++) {
            MigrationRequest request = script.requests().get(number - 1);
            Optional<String> reason = scope.reasonToPassOver(script, request, history, warehouse.dictionary(), session);
            if (reason.isPresent()) {
                session.execute(log().insert(step(number, request, Status.PASSED_OVER, MigrationStep.Effect.NONE)));
                notes.accept(
                        "The request at line " + request.position().line() + " was passed over: " + reason.get() + ".");
            } else {
                send(number, request);
            }
        }
        session.execute(log().insert(new MigrationStep(
                history.owner(file().project()),
                file().version(),
                file().name(),
                MigrationStep.OF_APPLIED,
                Status.APPLIED,
                MigrationHistory.checksum(file()),
                MigrationStep.Effect.NONE,
                run)));
    }

    /** Takes up an earlier attempt, and gives the count of requests that have run. */
    private int resume() {
        List<MigrationStep> earlier = history.requests(file());
        int done = 0;
        for (MigrationStep step : earlier) {

            if (step.status() == Status.SENT && !settle(step)) {
                break;
            }
            MigrationRequest request = DefinitionWitness.requestOf(step, script).orElseThrow(() -> edited(step));
            if (request.setsSession()) {
                Scripts.send(session, request.sql());
            }
            done++;
        }
        return done;
    }

    private DiagnosticException edited(MigrationStep step) {
        return new DiagnosticException(
                positionOf(step),
                file().name() + " stopped halfway, and its request " + step.request()
                        + ", which has run, now reads otherwise. Nothing was run.",
                "Put back the requests that ran, with the vars that they had; only the one that failed and those after it may be edited. Or finish its work by hand, and run "
                        + history.repair(file(), Repair.APPLIED));
    }

    private Position positionOf(MigrationStep step) {
        return step.request() <= script.requests().size()
                ? script.requests().get(step.request() - 1).position()
                : file().position();
    }

    /** Decides whether a request that gave no answer took effect, and records that. */
    private boolean settle(MigrationStep sent) {
        DefinitionWitness.Verdict verdict = DefinitionWitness.verdict(sent, script, warehouse.dictionary(), session);
        if (verdict == DefinitionWitness.Verdict.UNSURE) {
            throw new DiagnosticException(
                    positionOf(sent),
                    "Request " + sent.request() + " of " + file().name()
                            + " was sent in an earlier run, and nothing shows whether it took effect. Nothing was run.",
                    "Look at the target. If it did, run " + history.repair(file(), Repair.RAN) + " and if not, "
                            + history.repair(file(), Repair.NOT_RUN));
        }
        if (verdict == DefinitionWitness.Verdict.RAN) {
            log().replace(session, sent.with(Status.DONE));
            return true;
        }
        session.execute(log().delete(sent));
        return false;
    }

    private void send(int number, MigrationRequest request) {
        try {
            if (request.onlyChangesRows()) {
                session.execute(List.of(
                        session.admit(request.sql()),
                        log().insert(step(number, request, Status.DONE, effect(request, "")))));
            } else if (request.isRepeatable()) {
                MigrationStep.Effect effect = effect(request, "");
                Scripts.send(session, request.sql());
                session.execute(log().insert(step(number, request, Status.DONE, effect)));
            } else {
                sendOnce(
                        step(
                                number,
                                request,
                                Status.SENT,
                                effect(
                                        request,
                                        new DefinitionWitness(request, warehouse.dictionary(), session).digest())),
                        request);
            }
        } catch (RequestFailure failure) {
            Diagnostic explained = requests.explain(request.position(), failure);
            throw new DiagnosticException(request.position(), explained.message(), advice(number, request, failure));
        } finally {
            if (!request.onlyChangesRows()) {
                warehouse.dictionary().forget();
            }
        }
    }

    private void sendOnce(MigrationStep sent, MigrationRequest request) {
        session.admit(request.sql());
        session.execute(log().insert(sent));
        try {
            Scripts.send(session, request.sql());
        } catch (RequestFailure failure) {
            // A procedure may have committed a part of its work.
            if (!failure.outcomeUnknown() && !Reads.mayCallProcedure(request.sql())) {
                session.despiteCancel(() -> session.execute(log().delete(sent)));
            }
            throw failure;
        }
        session.requireNoTransactionLeftOpen();
        session.despiteCancel(() -> log().replace(session, sent.with(Status.DONE)));
    }

    private String advice(int number, MigrationRequest request, RequestFailure failure) {
        String stopped = file().name() + " stopped at request " + number + " of "
                + script.requests().size() + ", and no node was run. ";
        if (failure.outcomeUnknown()) {
            return stopped + "The session was lost. The next run finds out whether the request took effect.";
        }
        if (Reads.mayCallProcedure(request.sql())) {
            return stopped + "What it calls may have committed some work. To send it again, undo that and run "
                    + history.repair(file(), Repair.NOT_RUN);
        }
        String guard = failure.is(ErrorCode.NO_SUCH_OBJECT)
                ? " Migrations run before the nodes. Write a node's table as #ref('name'), which also finds one that is still to be renamed. Use #if($db.exists(...)) only for a request that may be left out for good where the table is missing."
                : "";
        return stopped + "The next run resumes at this request, which you may edit, as you may those after it." + guard;
    }

    /** A volatile table and a grant on a database are left out. An object that a REPLACE finds there counts as changed and not as created. */
    private MigrationStep.Effect effect(MigrationRequest request, String before) {
        List<RelationName> created = new ArrayList<>();
        List<RelationName> changed =
                new ArrayList<>(request.isOpaque() ? List.of(RelationName.of("", "")) : request.changed());
        for (RelationName object : request.created()) {
            (warehouse.dictionary().kind(session, object).isPresent() ? changed : created).add(object);
        }
        if (request.isRepeatable()) {
            changed.removeIf(object -> object.name().text().isEmpty());
        }
        created.removeAll(script.volatileTables());
        changed.removeAll(script.volatileTables());
        return new MigrationStep.Effect(created, changed, before);
    }

    private MigrationStep step(int number, MigrationRequest request, Status status, MigrationStep.Effect effect) {
        return new MigrationStep(
                history.owner(file().project()),
                file().version(),
                file().name(),
                number,
                status,
                MigrationHistory.checksum(request),
                effect,
                run);
    }

    private MigrationFile file() {
        return script.file();
    }

    private MigrationLog log() {
        return MigrationLog.of(warehouse.target());
    }
}
