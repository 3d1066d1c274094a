package io.teradatamodels.doctor;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.engine.TestProject;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Each form of statement that we generate, kept where it can be read beside Teradata's manuals. After a deliberate change, run this
 * with {@code -Dgolden.update}, and read the difference.
 */
class GeneratedSqlTest {
    private static final Path GOLDEN = Path.of("src/test/resources/generated-sql");

    private static final Pattern CACHED_READ = Pattern.compile(
            "(?ms)^SELECT (ParentTable, ParentKeyColumn|TableName, (ColumnName FROM DBC.StatsV|ColumnName, CommentString|TriggerName)).*?\n;\n\n?");

    @TempDir
    Path root;

    @Test
    void sendsWhatTheGoldenFilesHold() throws IOException, SQLException {
        Map<String, String> sent = sentByNode();
        if (Boolean.getBoolean("golden.update")) {
            OutputFiles.delete(GOLDEN);
            sent.forEach((file, sql) -> OutputFiles.write(GOLDEN.resolve(file), sql));
        }
        assertThat(GOLDEN.toFile().list()).containsExactlyInAnyOrderElementsOf(sent.keySet());
        sent.forEach((file, sql) -> assertThat(GOLDEN.resolve(file))
                .usingCharset(StandardCharsets.UTF_8)
                .hasContent(sql));
    }

    private Map<String, String> sentByNode() throws IOException, SQLException {
        Map<String, String> sent = new TreeMap<>();
        Set<String> cachedReads = new TreeSet<>();
        try (TestProject project = new TestProject(root)) {
            project.threads = 1;
            for (int run = 1; run <= DoctorProject.RUNS; run++) {
                OutputFiles.delete(root.resolve("src"));
                DoctorProject.files(run).forEach(project::file);
                project.runDate = Optional.of(LocalDate.of(2024, 6, run));
                project.build();
                try (Stream<Path> files = Files.walk(root.resolve("target/teradata/run"))) {
                    for (Path log : files.filter(Files::isRegularFile).toList()) {
                        sent.merge(
                                log.getFileName().toString(),
                                "-- Build " + run + "\n\n"
                                        + withoutAccidents(withoutCachedReads(Files.readString(log), cachedReads)),
                                (first, second) -> first + "\n" + second);
                    }
                }
            }
        }
        sent.put("cached-reads.sql", String.join("", cachedReads));
        return sent;
    }

    /** These are sent again once they are ten seconds old, so which node sends one depends on the machine's speed. */
    private static String withoutCachedReads(String log, Set<String> found) {
        return CACHED_READ.matcher(log).replaceAll(read -> {
            found.add(read.group());
            return "";
        });
    }

    /** Ids, digests and the times of runs differ from run to run. */
    private static String withoutAccidents(String sql) {
        return sql.replaceAll("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}", "RUN")
                .replaceAll("(?<=[_'])\\p{XDigit}{12}\\b", "RUN")
                .replaceAll("\\p{XDigit}{32,}", "DIGEST")
                .replaceAll("(?<=At\":\")[^\"]+", "TIME");
    }
}
