package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.LiveProject;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.report.Console;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;

/** A watch that runs beside a test, which saves files and waits for each round. */
final class Watching implements AutoCloseable {
    final List<String> console = new CopyOnWriteArrayList<>();
    private final BlockingQueue<Map<String, Status>> rounds = new LinkedBlockingQueue<>();
    private final Map<String, Status> round = new TreeMap<>();
    private final Thread thread;

    Watching(Configuration configuration, Selection scope, boolean fullRefresh) {
        LiveProject live = configuration
                .console(new Console(this::print, console::add, console::add))
                .live();
        thread = new Thread(() -> {
            try {
                live.watch(
                        scope,
                        fullRefresh,
                        result -> result.nodes().forEach(node -> round.put(node.name(), node.status())));
            } catch (InterruptedException closed) {
                // That is how a watch ends.
            }
        });
        thread.start();
    }

    private void print(String line) {
        console.add(line);
        if (line.startsWith("Waiting for a save")) {
            rounds.add(new TreeMap<>(round));
            round.clear();
        }
    }

    /** How each node of the next round ended. */
    Map<String, Status> next() throws InterruptedException {
        Map<String, Status> next = rounds.poll(2, TimeUnit.MINUTES);
        assertThat(next).as("%s", console).isNotNull();
        return next;
    }

    /** Saves as a careful editor does, so that no round sees half a file. */
    Map<String, Status> save(Path file, String text) throws InterruptedException {
        OutputFiles.replace(file, partial -> Files.writeString(partial, text));
        return next();
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join();
    }
}
