package io.teradatamodels.engine.command;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.ScriptResources;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Readies a project's BTEQ scripts for its jar. */
record PackedScripts(Project project, Path work) {
    /**
     * Puts a copy without its logons in the place of each script, of each file that one runs, and of any other file beside them, such as an
     * unused logon.
     *
     * @param files those of the jar, by their names in it
     */
    void removeLogons(Map<String, Path> files) {
        Set<String> scripts = project.resources().stream()
                .filter(resource -> resource.project().equals(project.name()))
                .flatMap(resource -> resource.script().stream())
                .flatMap(script -> script.texts().stream())
                .map(text -> text.start().file())
                .collect(toCollection(TreeSet::new));
        for (String file : scripts) {
            if (!files.containsKey(file)) {
                throw new DiagnosticException(
                        Position.startOf(file),
                        "A script runs this file, and a jar would not hold it.",
                        "Move it to " + ScriptResources.FOLDER + ", under a name that starts with no dot.");
            }
        }
        files.replaceAll((name, file) ->
                scripts.contains(name) || name.startsWith(ScriptResources.FOLDER + "/") ? copy(name, file) : file);
    }

    /** Bytes stay bytes, whatever the encoding. */
    private Path copy(String name, Path file) {
        Path copy = work.resolve("packed").resolve(name);
        OutputFiles.replace(
                copy,
                partial ->
                        Files.writeString(partial, LogonLines.remove(Files.readString(file, ISO_8859_1)), ISO_8859_1));
        return copy;
    }
}
