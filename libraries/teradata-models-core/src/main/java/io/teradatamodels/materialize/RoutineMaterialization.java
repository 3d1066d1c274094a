package io.teradatamodels.materialize;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.Target;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** A procedure, a function or a macro. Replacing one waits for those who are running it, so it is replaced only when it has changed. */
public record RoutineMaterialization() implements Materialization {
    /** One of a procedure's compile messages, such as {@code SPL1027:E(L5), Missing/Invalid SQL statement}. */
    private static final Pattern COMPILED = Pattern.compile("SPL\\d+:([EW])\\(L(\\d{1,9})\\),? *(.*)");

    @Override
    public Outcome build(Job job) {
        TargetRelation target = job.target();
        RoutineText routine = job.templates().routine();
        job.session().admit(routine.text());
        Optional<ObjectKind> existing = target.kind();
        if (existing.isPresent()) {
            Optional<String> stored = job.dictionary().source(job.session(), existing.get(), target.name());
            if (job.ledger().batches().equals(digest(job, routine, stored))
                    && !target.refresh().isRequested()) {
                job.ledger().finish();
                return new Outcome.LeftAlone("");
            }
            refuseIfForeign(job, routine, stored);
            if (existing.get() != routine.kind()) {
                job.work().drop(target.name());
            }
        }
        replace(job, routine);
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

    private static void replace(Job job, RoutineText routine) {
        List<String> messages;
        try {
            messages = job.session().define(routine.text());
        } catch (RequestFailure failure) {
            throwIfAnyError(atTheirLines(routine, failure.details()));
            throw failure;
        }
        List<Diagnostic> warnings = atTheirLines(routine, messages);
        // A driver may report even the errors as warnings of a request that succeeded.
        throwIfAnyError(warnings);
        warnings.forEach(warning -> job.remarks().note(warning.toString()));
    }

    private static void throwIfAnyError(List<Diagnostic> found) {
        List<Diagnostic> errors = found.stream().filter(Diagnostic::isError).toList();
        if (!errors.isEmpty()) {
            throw new DiagnosticException(errors);
        }
    }

    private static List<Diagnostic> atTheirLines(RoutineText routine, List<String> messages) {
        return messages.stream()
                .flatMap(message -> COMPILED.matcher(message).results())
                .map(found -> new Diagnostic(
                        found.group(1).equals("E") ? Diagnostic.Severity.ERROR : Diagnostic.Severity.WARNING,
                        Optional.of(routine.line(Integer.parseInt(found.group(2)))),
                        found.group(3),
                        ""))
                .toList();
    }
}
