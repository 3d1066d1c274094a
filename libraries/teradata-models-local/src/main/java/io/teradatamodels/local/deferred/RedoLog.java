package io.teradatamodels.local.deferred;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonParseException;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * The file that holds the commits which DuckDB does not have yet: a heading, and then a line of JSON for each. The heading has an id, which
 * the database has too for as long as it lacks those commits. So a log is never applied twice, nor to another database.
 */
final class RedoLog {
    private static final int FORMAT_VERSION = 1;
    private static final Gson JSON = new GsonBuilder().disableHtmlEscaping().create();

    private record Heading(int version, String id) {}

    private final Path file;

    /** Not a channel, which one interrupted thread would close for all. */
    private @Nullable FileOutputStream output;

    RedoLog(Path file) {
        this.file = file;
    }

    boolean exists() {
        return Files.exists(file);
    }

    /** The commits of a log with this id. A line that a crash cut short was never acknowledged, and ends the log. */
    List<Commit> read(String id) throws IOException {
        List<String> lines = new String(Files.readAllBytes(file), UTF_8).lines().toList();
        Optional<Heading> heading = lines.stream().findFirst().flatMap(line -> parse(line, Heading.class));
        if (heading.filter(found -> id.equals(found.id())).isEmpty()) {
            return List.of();
        }
        if (heading.get().version() > FORMAT_VERSION) {
            throw new IOException(file + " was written by a later release. Open the database once with that release.");
        }
        return lines.stream()
                .skip(1)
                .map(line -> parse(line, Commit.class))
                .takeWhile(Optional::isPresent)
                .map(Optional::get)
                .toList();
    }

    private static <T> Optional<T> parse(String line, Class<T> type) {
        try {
            return Optional.ofNullable(JSON.fromJson(line, type));
        } catch (JsonParseException cut) {
            return Optional.empty();
        }
    }

    boolean isOpen() {
        return output != null;
    }

    void start(String id) throws IOException {
        close();
        output = new FileOutputStream(file.toFile());
        write(new Heading(FORMAT_VERSION, id));
    }

    /** Returns once the commit is on the disk. After a failure the log is closed, since no line could be read after a broken one. */
    void append(Commit commit) throws IOException {
        try {
            write(commit);
            requireNonNull(output).getFD().sync();
        } catch (IOException failure) {
            close();
            throw failure;
        }
    }

    private void write(Object line) throws IOException {
        StringBuilder text = new StringBuilder();
        JSON.toJson(line, text);
        requireNonNull(output).write(text.append('\n').toString().getBytes(UTF_8));
    }

    void close() {
        // Every line that counts is on the disk already.
        IOUtils.closeQuietly(output);
        output = null;
    }

    void delete() throws IOException {
        close();
        Files.deleteIfExists(file);
    }
}
