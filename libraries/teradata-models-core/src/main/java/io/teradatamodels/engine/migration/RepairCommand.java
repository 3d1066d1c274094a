package io.teradatamodels.engine.migration;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.project.MigrationVersion;
import io.teradatamodels.project.Project;
import io.teradatamodels.report.Console;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** {@code repair}: changes the record of one migration, and nothing else. */
public record RepairCommand(ProjectCompiler compiler, Logons logons, LoggedWork work, Console console) {
    /** The migration is a version or a file's name, with a package's name and a colon before it if it is a package's. */
    public void run(String migration, Repair repair) {
        Compilation compilation = compiler.compile();
        Project project = compilation.project();
        String owner = migration.contains(":") ? StringUtils.substringBefore(migration, ':') : project.name();
        String name = Strings.CI.removeEnd(migration.substring(migration.indexOf(':') + 1), ".sql");
        MigrationVersion version = MigrationVersion.parse(
                        StringUtils.substringBefore(name, "__").strip())
                .orElseThrow(() -> new DiagnosticException(
                        "repair needs the version of a migration.", "Write -Dteradata.migration=V3."));
        try (Warehouse warehouse = logons.open()) {
            work.run(warehouse, "repair", session -> {
                new Preparation(compilation, warehouse, session).prepareLedger();
                try {
                    Migrator.takeLease(warehouse, session);
                    change(
                            new Subject(compilation, MigrationHistory.read(project, session), owner, version),
                            repair,
                            warehouse,
                            session);
                } finally {
                    warehouse.leases().close(session);
                }
            });
        }
        console.info("Recorded " + migration + " as " + repair.word() + ". None of its SQL was sent.");
    }

    private record Subject(
            Compilation compilation, MigrationHistory history, String project, MigrationVersion version) {
        List<MigrationStep> steps() {
            return history.of(project, version);
        }

        MigrationStep inDoubt() {
            return steps().stream()
                    .filter(step -> step.status() == Status.SENT)
                    .findFirst()
                    .orElseThrow(() -> new DiagnosticException(
                            "No request of " + version + " is in doubt.", "Run a build, which says what is wrong."));
        }

        MigrationFile file() {
            return history.project().migrations().stream()
                    .filter(file -> file.project().equalsIgnoreCase(project)
                            && file.version().equals(version))
                    .findFirst()
                    .orElseThrow(() -> new DiagnosticException(
                            project + " has no migration " + version + ".", "Look in src/main/migrations."));
        }
    }

    private static void change(Subject subject, Repair repair, Warehouse warehouse, Session session) {
        MigrationLog log = MigrationLog.of(warehouse.target());
        List<String> request = switch (repair) {
            case RAN ->
                List.of(
                        log.delete(subject.inDoubt()),
                        log.insert(subject.inDoubt().with(Status.DONE)));
            case NOT_RUN -> List.of(log.delete(subject.inDoubt()));
            case APPLIED -> applied(subject, log);
            case FORGOTTEN -> subject.steps().stream().map(log::delete).toList();
        };
        if (request.isEmpty()) {
            throw new DiagnosticException(
                    "The target has no record of " + subject.version() + ".", "Check the version and the target.");
        }
        log.createIfMissing(session, warehouse.dictionary());
        session.execute(request);
    }

    private static List<String> applied(Subject subject, MigrationLog log) {
        MigrationFile file = subject.file();
        RunFacts run = subject.compilation().run();
        // What was done by hand is not known, which keeps a prune from forgetting it.
        MigrationStep.Effect effect = new MigrationStep.Effect(List.of(), List.of(RelationName.of("", "")), "");
        MigrationStep applied = new MigrationStep(
                subject.history().owner(file.project()),
                file.version(),
                file.name(),
                MigrationStep.OF_APPLIED,
                Status.APPLIED,
                MigrationHistory.checksum(file),
                effect,
                new MigrationStep.Run(run.id(), run.date(), run.startedAt()));
        Stream<MigrationStep> outdated = subject.steps().stream()
                .filter(step -> step.status() == Status.APPLIED || step.status() == Status.SENT);
        return Stream.concat(outdated.map(log::delete), Stream.of(log.insert(applied)))
                .toList();
    }
}
