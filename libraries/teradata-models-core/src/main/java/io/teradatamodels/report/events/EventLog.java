package io.teradatamodels.report.events;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Takes a run's events to its files and its endpoint. No fault of either fails the run. */
public final class EventLog implements Consumer<Json>, AutoCloseable {
    public static final String FILE = "events.jsonl";

    private final List<Path> files;
    private final Optional<EventPoster> poster;
    private final Supplier<Secrets> secrets;
    private final Console console;
    private final Set<String> faults = new LinkedHashSet<>();

    public EventLog(List<Path> folders, Optional<Endpoint> endpoint, Supplier<Secrets> secrets, Console console) {
        this.files = folders.stream().map(folder -> folder.resolve(FILE)).toList();
        this.poster = endpoint.map(EventPoster::new);
        this.secrets = secrets;
        this.console = console;
    }

    @Override
    public synchronized void accept(Json event) {
        byte[] line = (event.line(secrets.get()) + "\n").getBytes(StandardCharsets.UTF_8);
        files.forEach(file -> append(file, line));
        poster.ifPresent(target -> target.post(line));
    }

    /** One write to a file that is open for appending lands whole, whatever other commands add. Unlike a channel, a stream outlives an interrupt. */
    private void append(Path file, byte[] line) {
        try (OutputStream out = new FileOutputStream(file.toFile(), true)) {
            out.write(line);
        } catch (IOException failure) {
            faults.add(
                    OutputFiles.cannotWrite(file, failure).diagnostics().get(0).message());
        }
    }

    @Override
    public synchronized void close() {
        faults.forEach(console::warn);
        poster.flatMap(EventPoster::finish)
                .ifPresent(loss -> console.warn(loss + " They are all in " + files.get(0) + "."));
    }
}
