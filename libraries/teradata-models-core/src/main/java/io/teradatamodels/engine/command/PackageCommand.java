package io.teradatamodels.engine.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_16LE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.ZipFiles;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.project.DbtSettings;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import java.io.IOException;
import java.io.LineNumberReader;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code package}: a jar of what a build needs. It holds no profile and no sample, and the same files give the same bytes. */
public record PackageCommand(ProjectSource source, ProjectCompiler compiler, Console console) {
    private static final List<String> PACKED = List.of(
            "project.yml",
            "project.yaml",
            "selectors.yml",
            "selectors.yaml",
            "src/main",
            "src/test/sql",
            "src/test/functions");

    public void run(Path jar) {
        compiler.compile();
        Path root = source.invocation().folders().root();
        Secrets secrets = asBytes(source.secrets().telling());
        Map<String, Path> files = new LinkedHashMap<>();
        PACKED.forEach(path -> add(files, "", root, path));
        addDbtFiles(files, source.project());
        Map<String, Path> originals = Map.copyOf(files);
        new PackedScripts(source.project(), source.invocation().folders().work()).removeLogons(files);
        files.forEach((name, file) ->
                refuseSecrets(secrets, file, SourceText.name(root, originals.getOrDefault(name, file))));
        boolean hasDbt = files.keySet().stream().anyMatch(name -> name.endsWith(DbtSettings.FILE));
        ZipFiles.write(jar, hasDbt ? Release.FOLDER_WITH_DBT : Release.FOLDER, files);
        console.info("Packaged " + jar);
    }

    /** Each dbt package goes where {@code dbt deps} would put it, so that the jar needs no other folder. A Maven dependency brings its own. */
    private void addDbtFiles(Map<String, Path> files, Project project) {
        Project.Declarations own = project.declarations(project.name());
        String installed = own.dbt().map(DbtSettings::installPath).orElse(DbtSettings.USUAL_INSTALL_PATH);
        project.packages().forEach((name, declared) -> {
            if (!declared.isDependency()) {
                String prefix = name.equals(project.name()) ? "" : installed + "/" + name + "/";
                Path folder = project.root().resolve(declared.prefix());
                declared.dbt().ifPresent(dbt -> dbt.paths().forEach(path -> add(files, prefix, folder, path)));
            }
        });
    }

    private static void add(Map<String, Path> files, String prefix, Path folder, String path) {
        for (String name : ZipFiles.namesAt(folder, path)) {
            if (name.startsWith("../")) {
                throw new DiagnosticException(
                        "The folder " + path + " lies outside its project, so no jar can hold it.",
                        "Move it into the project, or make it a local package.");
            }
            // In dbt's folders a property file may have any name, but the one at the top holds the logons.
            boolean isProfile = name.matches("(src/.*/)?profiles\\.ya?ml");
            boolean isHidden = name.matches("(.*/)?\\..*") && !name.equals(".dbtignore");
            if (!isProfile && !isHidden && !name.startsWith("target/")) {
                files.put(prefix + name, folder.resolve(name));
            }
        }
    }

    /** Files are searched byte by byte, so that any can be read. This spells each secret so, in each encoding that a seed may have. */
    private static Secrets asBytes(Secrets secrets) {
        return new Secrets(secrets.values().stream()
                .flatMap(value -> Stream.of(UTF_8, ISO_8859_1, UTF_16LE, UTF_16BE)
                        .filter(encoding -> encoding.newEncoder().canEncode(value))
                        .map(encoding -> new String(value.getBytes(encoding), ISO_8859_1)))
                .collect(toSet()));
    }

    private static void refuseSecrets(Secrets secrets, Path file, String name) {
        if (secrets.values().isEmpty()) {
            return;
        }
        try (LineNumberReader lines = new LineNumberReader(Files.newBufferedReader(file, ISO_8859_1))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                if (secrets.areIn(line)) {
                    throw new DiagnosticException(
                            new Position(name, lines.getLineNumber(), 1),
                            "This line holds a password or another secret, so no jar was written.",
                            "Take it out, or read it from the environment.");
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
