package io.teradatamodels.migrate;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One import: the files that it reads, the project that it makes, and its report. */
public record Migration(Originals originals, NewProject project, ImportReport report) {
    /** Reads the originals into the project and the report. */
    public interface Importer {
        void convert(Migration migration);
    }

    /** Converts, writes the project, and then writes IMPORT.md with what {@code check} finds in it. */
    public static ImportReport run(
            String goal,
            Importer importer,
            Originals originals,
            Path to,
            EarlierImports earlier,
            String pluginVersion,
            Supplier<List<Diagnostic>> check) {
        Migration migration = new Migration(
                originals,
                new NewProject(String.valueOf(to.getFileName()), earlier, path -> Files.exists(to.resolve(path))),
                new ImportReport());
        importer.convert(migration);
        migration.project().write(to, pluginVersion);
        String page = migration.report().markdown(goal, check.get());
        NewProject.change(to, NewProject.REPORT, before -> before.isEmpty() ? page : before + "\n" + page);
        return migration.report();
    }

    /** Does the work for one file. If it is refused, the report says why and the other files go on. */
    public <T> Optional<T> attempt(String file, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (DiagnosticException refused) {
            refused.diagnostics()
                    .forEach(problem -> report.manual(
                            problem.position().orElse(Position.startOf(file)),
                            ("Not converted. " + problem.message() + " " + problem.hint()).strip()));
            return Optional.empty();
        }
    }

    /** As {@link #attempt}, for work that gives nothing. It tells whether the work was done. */
    public boolean tryTo(String file, Runnable work) {
        return attempt(file, () -> {
                    work.run();
                    return true;
                })
                .isPresent();
    }

    /** Reports each file that the report does not name yet as dropped. */
    public void dropTheRest(String why) {
        originals.names().stream()
                .filter(name -> !report.mentions(name))
                .forEach(name -> report.dropped(Position.startOf(name), why));
    }

    /** The output of a profile for a server whose host and logon come from the environment. */
    public static Map<String, Object> server(Object schema, Object mode) {
        Map<String, Object> output = new LinkedHashMap<>(Map.of("type", "teradata"));
        Stream.of("host", "user", "password")
                .forEach(key -> output.put(key, "{{ env_var('TERADATA_" + key.toUpperCase(Locale.ROOT) + "') }}"));
        output.put("schema", schema);
        output.put("tmode", mode);
        return output;
    }
}
