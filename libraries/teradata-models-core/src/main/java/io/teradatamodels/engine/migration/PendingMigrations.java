package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * What a build would do about migrations, found out by reading alone.
 *
 * @param steps the schema's record, with each request in doubt settled as the build would settle it
 * @param scripts of each pending migration that can be rendered now, the requests that are still to be sent
 * @param refusals what would stop the build before its first migration
 */
public record PendingMigrations(
        List<MigrationFile> files,
        List<MigrationStep> steps,
        Map<MigrationFile, MigrationScript> scripts,
        List<Diagnostic> refusals,
        Optional<MigrationScope> scope) {
    public static final PendingMigrations NONE =
            new PendingMigrations(List.of(), List.of(), Map.of(), List.of(), Optional.empty());

    /** For a local target that has no database yet. */
    public static PendingMigrations ofEmptyTarget(Compilation compilation) {
        Map<MigrationFile, MigrationScript> scripts = compilation.renderer().migrations().foreseen().stream()
                .collect(toMap(MigrationScript::file, script -> script));
        return new PendingMigrations(
                compilation.project().migrations(), List.of(), scripts, List.of(), Optional.empty());
    }

    public static PendingMigrations read(Compilation compilation, Warehouse warehouse, Session session) {
        if (compilation.project().migrations().isEmpty()) {
            return NONE;
        }
        MigrationHistory history = MigrationHistory.read(compilation.project(), session);
        Problems refusals = new Problems();
        history.disagreements().stream().filter(Diagnostic::isError).forEach(refusals::add);
        MigrationGuard guard = new MigrationGuard(warehouse);
        refusals.check(() -> guard.checkRecordWasNotLeftBehind(history, session));
        List<MigrationStep> steps = new ArrayList<>(history.steps());
        Map<MigrationFile, MigrationScript> scripts = new HashMap<>();
        for (MigrationFile file : history.pending()) {
            render(compilation, file, history, warehouse, session).ifPresent(script -> {
                refusals.check(() -> guard.checkWrites(List.of(script)));
                history.find(file, Status.SENT).ifPresent(sent -> settle(sent, script, steps, warehouse, session));
                scripts.put(
                        file,
                        script.after(new MigrationHistory(history.project(), steps)
                                .requests(file)
                                .size()));
            });
        }
        return new PendingMigrations(
                history.pending(),
                steps,
                scripts,
                refusals.all(),
                Optional.of(MigrationScope.read(compilation, warehouse, session)));
    }

    /** A template may ask about a table that an earlier pending migration is yet to make. */
    private static Optional<MigrationScript> render(
            Compilation compilation,
            MigrationFile file,
            MigrationHistory history,
            Warehouse warehouse,
            Session session) {
        try {
            return new Problems().attempt(() -> Migrator.render(compilation, file, history, warehouse, session));
        } catch (RequestFailure failure) {
            if (failure.outcomeUnknown()) {
                throw failure;
            }
            return Optional.empty();
        }
    }

    private static void settle(
            MigrationStep sent,
            MigrationScript script,
            List<MigrationStep> steps,
            Warehouse warehouse,
            Session session) {
        DefinitionWitness.Verdict verdict = DefinitionWitness.verdict(sent, script, warehouse.dictionary(), session);
        steps.remove(sent);
        if (verdict == DefinitionWitness.Verdict.RAN) {
            steps.add(sent.with(Status.DONE));
        } else if (verdict == DefinitionWitness.Verdict.UNSURE) {
            // A likeness of the target must not settle what the target itself does not.
            steps.add(new MigrationStep(
                    sent.owner(),
                    sent.version(),
                    sent.name(),
                    sent.request(),
                    Status.SENT,
                    sent.checksum(),
                    MigrationStep.Effect.NONE,
                    sent.run()));
        }
    }

    /** The requests that are still to be sent, in their order. */
    public Stream<MigrationRequest> requests() {
        return files.stream()
                .flatMap(file -> Stream.ofNullable(scripts.get(file)))
                .flatMap(script -> script.requests().stream());
    }
}
