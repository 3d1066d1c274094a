package io.teradatamodels.materialize;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.Aside;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A procedure, a function or a macro. Replacing one waits for those who are running it, so it is replaced only when it has changed. */
public record RoutineMaterialization() implements Materialization {

    @Override
    public Optional<Outcome> withoutCandidate(Job job) {
        return isCurrent(job, admitted(job)) ? Optional.of(new Outcome.LeftAlone("")) : Optional.empty();
    }

    private static RoutineText admitted(Job job) {
        RoutineText routine = job.templates().routine();
        job.session().admit(routine.text());
        return routine;
    }

    /** Whether the routine that is there is this very one. Fails if it is someone else's. */
    private static boolean isCurrent(Job job, RoutineText routine) {
        TargetRelation target = job.target();
        Optional<ObjectKind> existing = target.kind();
        if (existing.isEmpty()) {
            return false;
        }
        Optional<String> stored = job.dictionary().source(job.session(), existing.get(), target.name());
        if (job.ledger().batches().equals(digest(job, routine, stored))
                && !target.refresh().isRequested()) {
            return true;
        }
        refuseIfForeign(job, routine, stored);
        return false;
    }

    private static Outcome buildAside(Job job, RoutineText routine, Aside aside) {
        RelationName candidate = aside.candidate();
        String sql = routine.text().replace(aside.published().relation().quoted(), candidate.quoted());
        define(job, routine, sql).forEach(job.remarks()::warn);
        aside.define(sql);
        job.dictionary().objects(job.session(), candidate.database()).put(candidate.name(), routine.kind());
        job.ledger().hold(digest(job, routine, Optional.of(routine.text())));
        return Outcome.Published.view();
    }

    @Override
    public Outcome build(Job job) {
        TargetRelation target = job.target();
        RoutineText routine = admitted(job);
        if (job.aside().isPresent()) {
            return buildAside(job, routine, job.aside().get());
        }
        if (isCurrent(job, routine)) {
            job.ledger().finish();
            return new Outcome.LeftAlone("");
        }
        Optional<ObjectKind> existing = target.kind();
        if (routine.kind() == ObjectKind.PROCEDURE) {
            tryOut(job, routine);
        }
        if (existing.isPresent() && existing.get() != routine.kind()) {
            job.work().drop(target.name());
        }
        define(job, routine, routine.text()).forEach(job.remarks()::warn);
        job.dictionary()
                .objects(job.session(), target.name().database())
                .put(target.name().name(), routine.kind());
        job.ledger().hold(digest(job, routine, job.dictionary().source(job.session(), routine.kind(), target.name())));
        return Outcome.Published.view();
    }

    @Override
    public boolean buildsWhole() {
        return true;
    }

    @Override
    public boolean canReplace(ObjectKind kind) {
        return kind.isRoutine();
    }

    /** A routine keeps the mode and the default database that it was made in. The server's text shows whether someone has replaced it since. */
    private static String digest(Job job, RoutineText routine, Optional<String> stored) {
        Target target = job.warehouse().target();
        return Checksums.of(String.join(
                "\n",
                job.node().mode(target).name(),
                target.schema().key(),
                routine.text(),
                stored.map(RoutineMaterialization::comparable).orElse("")));
    }

    private static String comparable(String text) {
        return StringUtils.stripEnd(StringUtils.normalizeSpace(text), "; ");
    }

    /** The server may hold the only copy of someone else's routine. */
    private static void refuseIfForeign(Job job, RoutineText routine, Optional<String> stored) {
        if (stored.map(RoutineMaterialization::comparable).equals(Optional.of(comparable(routine.text())))
                || job.ledger().entry().isPresent()) {
            return;
        }
        job.ledger().confirm();
        if (job.ledger().entry().isEmpty()) {
            throw job.target()
                    .failure(
                            job.target().name()
                                    + " is there with another text, and the ledger does not show that this project made it. It was left alone.",
                            "Give the routine another alias or schema. To take it over, run teradata:adopt -Dteradata.select="
                                    + job.node().name());
        }
    }

    /**
     * A target may replace a working procedure with one whose SQL it finds wrong, so the text is first compiled under another name. That name is
     * always the same, so the next run removes what a killed one left.
     */
    private static void tryOut(Job job, RoutineText routine) {
        RelationName real = job.target().name();
        RelationName trial = new RelationName(
                real.database(),
                new Name("tdm_trial_" + Checksums.of(real.name().key()).substring(0, 16)));
        try {
            define(job, routine, routine.text().replace(real.quoted(), trial.quoted()));
        } catch (DiagnosticException wrong) {
            drop(job, trial);
            throw wrong;
        }
        drop(job, trial);
    }

    private static void drop(Job job, RelationName procedure) {
        job.session()
                .despiteCancel(() -> job.session()
                        .attempt(
                                "DROP PROCEDURE " + procedure.quoted(),
                                ErrorCode.NO_SUCH_OBJECT,
                                ErrorCode.NO_SUCH_PROCEDURE));
    }

    /** Gives the target's warnings. */
    private static List<Diagnostic> define(Job job, RoutineText routine, String sql) {
        CompileMessages messages = new CompileMessages(routine, table -> isVolatileTable(job, routine, table));
        try {
            List<Diagnostic> warnings = messages.judge(job.session().define(sql));
            // A driver may report even the errors as warnings of a request that succeeded.
            throwIfAnyError(warnings);
            return warnings;
        } catch (RequestFailure failure) {
            throwIfAnyError(messages.judge(failure.details()));
            throw failure;
        }
    }

    /** Templates are searched as text, since the table may be made in a hook, in a script or by dynamic SQL. */
    private static boolean isVolatileTable(Job job, RoutineText routine, Name table) {
        Pattern creation = Pattern.compile(
                "(?i)\\bVOLATILE\\s+(?:\\w+\\s+)?TABLE\\s+\"?" + Pattern.quote(table.text()) + "(?![\\w$#])");
        return creation.matcher(routine.text()).find()
                || job.compilation().nodes().values().stream()
                        .flatMap(node -> Stream.concat(
                                Stream.of(node.resource().text()),
                                node.settings().sideStatements().stream().map(Hook::template)))
                        .anyMatch(text -> creation.matcher(text.content()).find());
    }

    private static void throwIfAnyError(List<Diagnostic> found) {
        List<Diagnostic> errors = found.stream().filter(Diagnostic::isError).toList();
        if (!errors.isEmpty()) {
            throw new DiagnosticException(errors);
        }
    }
}
