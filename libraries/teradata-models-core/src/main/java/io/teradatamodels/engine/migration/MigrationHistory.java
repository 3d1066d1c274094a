package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.project.MigrationVersion;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.MigrationLog;
import io.teradatamodels.warehouse.MigrationStep;
import io.teradatamodels.warehouse.MigrationStep.Status;
import io.teradatamodels.warehouse.Session;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;

/**
 * What the record says of a project's migrations on its target. Two outputs with one schema are one target if they have the same name, or
 * the same names for databases, so neither a renamed output nor a second logon runs a migration again.
 */
public record MigrationHistory(Project project, List<MigrationStep> steps) {
    public static MigrationHistory read(Project project, Session session) {
        return new MigrationHistory(project, MigrationLog.of(project.target()).read(session));
    }

    /** Line ends and a byte order mark are gone once a file is read, and blanks at its end do not count. */
    static String checksum(MigrationFile file) {
        return Checksums.of(file.template().content().stripTrailing());
    }

    static String checksum(MigrationRequest request) {
        return Checksums.of(request.database().key() + "\n" + request.sql());
    }

    /** The command that settles something about a migration. */
    static String repair(String migration, Repair repair) {
        return "teradata:repair -Dteradata.migration=" + migration + " -Dteradata.as=" + repair.word();
    }

    String repair(MigrationFile file, Repair repair) {
        return repair(label(file.project(), file.version()), repair);
    }

    private String label(String owner, MigrationVersion version) {
        return owner.equals(project.name()) ? version.toString() : owner + ":" + version;
    }

    MigrationStep.Owner owner(String projectName) {
        Target target = project.target();
        Map<String, String> databases = new TreeMap<>();
        target.settings()
                .get("databases")
                .ifPresent(names -> names.map()
                        .keySet()
                        .forEach(name -> databases.put(
                                new Name(name).key(), target.database(name).key())));
        return new MigrationStep.Owner(
                MigrationLog.key(projectName), MigrationLog.key(target.name()), Checksums.of(databases.toString()));
    }

    /** The steps of a project or package on this target, in the order in which they were taken. */
    public List<MigrationStep> of(String projectName) {
        MigrationStep.Owner own = owner(projectName);
        return steps.stream()
                .filter(step -> step.owner().project().equals(own.project())
                        && (step.owner().output().equals(own.output())
                                || step.owner().databases().equals(own.databases())))
                .sorted(Comparator.comparing(MigrationStep::version).thenComparing(MigrationStep::request))
                .toList();
    }

    List<MigrationStep> of(String projectName, MigrationVersion version) {
        return of(projectName).stream()
                .filter(step -> step.version().equals(version))
                .toList();
    }

    Optional<MigrationStep> find(MigrationFile file, Status status) {
        return of(file.project(), file.version()).stream()
                .filter(step -> step.status() == status)
                .findFirst();
    }

    /** The requests of a migration that have run, or may have. */
    List<MigrationStep> requests(MigrationFile file) {
        return of(file.project(), file.version()).stream()
                .filter(MigrationStep::isRequest)
                .toList();
    }

    /** A request with the same SQL that another project or output sent in this schema, under the same version. */
    Optional<MigrationStep> twin(MigrationFile file, MigrationRequest request) {
        List<MigrationStep> own = of(file.project());
        String checksum = checksum(request);
        return steps.stream()
                .filter(step -> step.version().equals(file.version())
                        && step.checksum().equals(checksum)
                        && !own.contains(step))
                .findFirst();
    }

    /** The migrations that have not run to their end, in their order. */
    public List<MigrationFile> pending() {
        Map<String, Set<MigrationVersion>> applied = new HashMap<>();
        return project.migrations().stream()
                .filter(file ->
                        !applied.computeIfAbsent(file.project(), this::applied).contains(file.version()))
                .toList();
    }

    private Set<MigrationVersion> applied(String projectName) {
        return of(projectName).stream()
                .filter(step -> step.status() == Status.APPLIED)
                .map(MigrationStep::version)
                .collect(toSet());
    }

    /** Where the files and the record disagree: an edit, a deleted file, or a migration that comes too late. */
    public List<Diagnostic> disagreements() {
        Problems problems = new Problems();
        project.packages().forEach((name, declared) -> compare(name, declared.migrations(), problems));
        return problems.all();
    }

    private void compare(String projectName, List<MigrationFile> files, Problems problems) {
        // The row of a whole migration comes before those of its requests.
        NavigableMap<MigrationVersion, MigrationStep> begun = new TreeMap<>();
        of(projectName).stream()
                .filter(step -> step.isRequest() || step.status() == Status.APPLIED)
                .forEach(step -> begun.putIfAbsent(step.version(), step));
        String target = "'" + project.target().name() + "'";
        for (MigrationFile file : files) {
            MigrationStep step = begun.get(file.version());
            if (step == null && begun.higherKey(file.version()) != null) {
                problems.error(
                        file.position(),
                        file.name() + " has not run on " + target + ", and the later "
                                + begun.lastEntry().getValue().name() + " has, so nothing was run.",
                        "Give it a version above " + begun.lastKey() + ". If its work was done by hand, run "
                                + repair(file, Repair.APPLIED));
            } else if (step != null
                    && step.status() == Status.APPLIED
                    && !step.checksum().equals(checksum(file))) {
                problems.error(
                        file.position(),
                        file.name() + " was edited after it ran on " + target
                                + ": its checksum differs. Nothing was run.",
                        "Put it back as it was, and make the change in a new migration. If the edit needs nothing done there, run "
                                + repair(file, Repair.APPLIED));
            }
        }
        Set<MigrationVersion> present =
                files.stream().map(MigrationFile::version).collect(toSet());
        for (MigrationStep step : begun.values()) {
            if (present.contains(step.version())) {
                continue;
            }
            String message =
                    step.name() + " has run on " + target + ", and its file is missing from " + projectName + ".";
            if (present.stream().anyMatch(version -> version.compareTo(step.version()) > 0)) {
                problems.add(Diagnostic.error(
                        message + " Nothing was run.",
                        "Put the file back. To do without it, run "
                                + repair(label(projectName, step.version()), Repair.FORGOTTEN)));
            } else {
                problems.add(Diagnostic.warning(
                        message, "That is as it should be if this is an older release. The migration is not undone."));
            }
        }
    }
}
