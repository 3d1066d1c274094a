package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.migrate.Migration;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.project.DbtSettings;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** {@code import-dbt}: copies a dbt project with its packages, and converts to Velocity the files that are proved to stay the same. */
public final class DbtImporter {
    private static final String HASH_CASE = """
            # Makes #hash and #generate_surrogate_key give the values that dbt-teradata has stored.
            hash_case: upper
            """;

    private final Migration migration;
    private final ImportReport report;
    private final Path root;
    private final DbtCopy copy;
    private final DbtCollector collector;

    private DbtImporter(Migration migration, Path root) {
        this.migration = migration;
        this.report = migration.report();
        this.root = root;
        this.copy = new DbtCopy(migration.originals());
        this.collector = new DbtCollector(migration, root, copy);
    }

    public static void convert(Migration given) {
        Migration migration = withWholeFolder(given);
        new DbtImporter(migration, findProject(migration.originals())).run();
    }

    /** A user who names dbt_project.yml itself means its folder. */
    private static Migration withWholeFolder(Migration given) {
        Originals listed = given.originals();
        if (!listed.names().equals(List.of(DbtSettings.FILE))) {
            return given;
        }
        return new Migration(Originals.of(listed.root(), listed.encoding()), given.project(), given.report());
    }

    /** Of several projects, the one with the shortest path. The others are most often its packages. */
    private static Path findProject(Originals originals) {
        String file = originals.names().stream()
                .filter(name -> ("/" + name).endsWith("/" + DbtSettings.FILE))
                .min(Comparator.comparingInt(String::length))
                .orElseThrow(() -> new DiagnosticException(
                        "There is no " + DbtSettings.FILE + " in " + originals.root() + ".",
                        "Give teradata.from the folder of a dbt project."));
        if (!YamlReader.read(originals.read(file), new Problems()).isMap()) {
            throw new DiagnosticException(
                    Position.startOf(file),
                    "This file has no settings.",
                    "Give it at least the project's name, as in 'name: shop'.");
        }
        return requireNonNull(originals.path(file).getParent());
    }

    private void run() {
        collector.collect();
        String name = copy.settings().get("name").map(Value::text).orElse("imported");
        migration.project().name(name);
        addProjectFile();
        copy.write(
                "profiles.yml",
                profiles(copy.settings().get("profile").map(Value::text).orElse(name)));
        UpstreamProjects upstream = UpstreamProjects.of(root, copy, migration);

        Map<String, Verdict> verdicts;
        try (TrialProject trial = new TrialProject(copy, upstream)) {
            verdicts = new Converter(copy, trial, report).verdicts();
        }
        copy.files().forEach((path, file) -> deliver(path, file, Optional.ofNullable(verdicts.get(path))));
        collector.reportTheRest();

        report.changed("The default target is local, so target.name is 'local' there.");
        report.changed(
                "One build runs seeds, snapshots, models and tests, and a node's own tests run before it is published. The manual's page on dbt projects lists the other differences.");
        if (verdicts.values().stream().anyMatch(Verdict.Converted.class::isInstance)) {
            report.changed("A converted file has moved, so a job that selects it by its path needs the new one.");
        }
    }

    private void addProjectFile() {
        String path = copy.files().containsKey("project.yaml") ? "project.yaml" : "project.yml";
        if (copy.yaml(path).get("hash_case").isEmpty()) {
            copy.write(
                    path,
                    copy.text(path)
                                    .map(own -> own.content().stripTrailing() + "\n")
                                    .orElse("")
                            + HASH_CASE);
        }
    }

    private String profiles(String profile) {
        Originals originals = migration.originals();
        return collector
                .profiles()
                .flatMap(name -> migration.attempt(
                        name,
                        () -> DbtProfiles.convert(
                                profile, YamlReader.read(originals.read(name)).get(profile), report)))
                .orElseGet(() -> DbtProfiles.convert(profile, Optional.empty(), report));
    }

    private void deliver(String path, DbtCopy.Copied file, Optional<Verdict> verdict) {
        Optional<Position> origin =
                file.original().filter(original -> !file.ofPackage()).map(copy::startOf);
        if (verdict.orElse(null) instanceof Verdict.Converted converted) {
            migration.project().add(converted.path(), converted.template());
            report.converted(
                    origin.orElseThrow(),
                    "The file is " + converted.path() + ". It compiles to the same SQL and config.");
            return;
        }
        file.text()
                .ifPresentOrElse(
                        text -> migration.project().add(path, text),
                        () -> migration.project().copy(path, file.original().orElseThrow()));
        if (verdict.orElse(null) instanceof Verdict.Stays stays) {
            report.kept(
                    new Position(origin.orElseThrow().file(), stays.line(), 1), "It stays Jinja. " + stays.reason());
        } else {
            origin.filter(start -> !report.mentions(start.file()))
                    .ifPresent(start -> report.kept(start, "The file is " + path + "."));
        }
    }
}
