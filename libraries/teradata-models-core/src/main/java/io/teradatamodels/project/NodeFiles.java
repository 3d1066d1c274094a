package io.teradatamodels.project;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Block;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Makes a node of each file of a project that holds one, in Maven's folders and in dbt's, and then reads the property files. */
record NodeFiles(
        ProjectFiles files, ResourceCollector resources, PropertyReader properties, Interpolation interpolation) {
    private static final List<String> DESCRIBED = List.of(
            "src/main/models",
            "src/main/seeds",
            "src/main/loads",
            "src/main/snapshots",
            "src/main/routines",
            "src/main/macros",
            ScriptResources.FOLDER,
            "src/test/sql",
            "src/test/unit");

    void read(ScriptResources scripts) {
        add(Kind.MODEL, "src/main/models", ".sql");
        add(Kind.SEED, "src/main/seeds", ".csv");
        add(Kind.SNAPSHOT, "src/main/snapshots", ".sql");
        add(Kind.ROUTINE, "src/main/routines", ".sql");
        add(Kind.TEST, "src/test/sql", ".sql");
        files.dbt().ifPresent(this::addDbtNodes);
        scripts.addScripts();

        DESCRIBED.forEach(folder -> files.files(folder, ".yml", ".yaml").forEach(file -> describe(folder, file)));
        Set<Path> described = new HashSet<>();
        for (String folder : files.dbt().map(DbtSettings::described).orElse(List.of())) {
            files.dbtFiles(folder, ".yml", ".yaml").stream()
                    .filter(described::add)
                    .forEach(file -> describe(folder, file));
        }
        scripts.addSources();
    }

    private void addDbtNodes(DbtSettings dbt) {
        for (String folder : dbt.models()) {
            files.dbtFiles(folder, ".sql").forEach(file -> add(Kind.MODEL, folder, file));
            files.dbtFiles(folder, ".py")
                    .forEach(file -> files.problems()
                            .warning(
                                    files.startOf(file),
                                    "This Python model is not built.",
                                    "dbt-teradata builds none either. Write it in SQL."));
        }
        dbt.functions()
                .forEach(folder -> files.dbtFiles(folder, ".sql").forEach(file -> add(Kind.ROUTINE, folder, file)));
        dbt.seeds().forEach(folder -> files.dbtFiles(folder, ".csv").forEach(file -> add(Kind.SEED, folder, file)));
        dbt.snapshots().forEach(folder -> files.dbtFiles(folder, ".sql").forEach(file -> addSnapshots(folder, file)));
        for (String folder : dbt.tests()) {
            files.dbtFiles(folder, ".sql").stream()
                    .filter(file -> isSingularTest(files.folders(folder, file)))
                    .forEach(file -> add(Kind.TEST, folder, file));
        }
    }

    private static boolean isSingularTest(List<String> folders) {
        return folders.isEmpty() || !List.of("generic", "fixtures").contains(folders.get(0));
    }

    /** A file may hold several snapshots, so its name counts as one more folder. */
    private void addSnapshots(String folder, Path file) {
        List<String> folders = new ArrayList<>(files.folders(folder, file));
        folders.add(stem(file));
        files.problems().check(() -> {
            List<Block> blocks = Block.in(files.text(file)).stream()
                    .filter(block -> block.kind().equals("snapshot"))
                    .toList();
            blocks.forEach(block -> resources.add(Kind.SNAPSHOT, block.name(), folders, block.body()));
            if (blocks.isEmpty()) {
                files.problems()
                        .warning(
                                files.startOf(file),
                                "This file has no snapshot block, so nothing is built from it.",
                                "Put its query between {% snapshot NAME %} and {% endsnapshot %}.");
            }
        });
    }

    private void add(Kind kind, String folder, String extension) {
        files.files(folder, extension).forEach(file -> add(kind, folder, file));
    }

    private void add(Kind kind, String folder, Path file) {
        Optional<SourceText> read =
                kind == Kind.SEED ? Optional.empty() : files.problems().attempt(() -> files.text(file));
        SourceText text = read.orElseGet(() -> new SourceText(files.startOf(file), ""));
        resources.add(kind, stem(file), files.folders(folder, file), text);
    }

    private static String stem(Path file) {
        return StringUtils.substringBeforeLast(file.getFileName().toString(), ".");
    }

    private void describe(String folder, Path file) {
        files.problems().check(() -> readProperties(files.yaml(file), files.folders(folder, file)));
    }

    private void readProperties(Value written, List<String> folders) {
        files.problems()
                .attempt(() -> interpolation.apply(written))
                .ifPresentOrElse(
                        filled -> properties.read(filled, folders), () -> properties.declareLoads(written, folders));
    }
}
