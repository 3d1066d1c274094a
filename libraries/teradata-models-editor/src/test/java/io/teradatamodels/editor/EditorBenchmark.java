package io.teradatamodels.editor;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.GeneratedProject;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long the language server takes to answer through the protocol, in a project of 1,000 models. */
class EditorBenchmark {
    private static final int EDITS = 30;

    @TempDir
    Path root;

    @Test
    void run() {
        GeneratedProject project = new GeneratedProject(root).seed(1000).models(1000, 100);
        String file = SourceText.name(root, project.model(500));
        try (TestEditor editor = new TestEditor(root)) {
            String text = editor.text(file);
            time("the first diagnostics, with no cache", 1, edit -> editor.type(file, text));
            time("diagnostics of the first edits", EDITS, edit -> editor.type(file, text + " AND id > -" + edit));
            time("diagnostics of later edits", EDITS, edit -> editor.type(file, text + " AND id < 9" + edit));
            time("an edit that breaks readers, or mends", EDITS, edit -> {
                boolean breaks = edit % 2 == 0;
                editor.type(file, breaks ? text.replace("SELECT id, channel, sold_on,", "SELECT id, channel,") : text);
                assertThat(editor.problems().isEmpty()).isEqualTo(!breaks);
            });
            time(
                    "an edit, and then completion",
                    EDITS,
                    edit -> assertThat(editor.complete(file, text + " AND " + edit + " < ^"))
                            .isNotEmpty());
        }
        System.out.printf(
                Locale.ROOT,
                "load average %.1f on %d processors%n",
                ManagementFactory.getOperatingSystemMXBean().getSystemLoadAverage(),
                Runtime.getRuntime().availableProcessors());
    }

    private static void time(String work, int runs, Consumer<Integer> step) {
        long before = processorMilliseconds();
        double[] milliseconds = IntStream.range(0, runs)
                .mapToDouble(run -> {
                    long start = System.nanoTime();
                    step.accept(run);
                    return (System.nanoTime() - start) / 1e6;
                })
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "%-42s median %5.0f ms, slowest %5.0f ms, mean processor time %5d ms%n",
                work,
                milliseconds[runs / 2],
                milliseconds[runs - 1],
                (processorMilliseconds() - before) / runs);
    }

    /** Of all threads, the JIT compiler's too. On a busy machine it says more than the clock does. */
    private static long processorMilliseconds() {
        return ProcessHandle.current().info().totalCpuDuration().orElseThrow().toMillis();
    }
}
