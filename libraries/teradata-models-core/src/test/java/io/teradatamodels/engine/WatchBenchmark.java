package io.teradatamodels.engine;

import io.teradatamodels.api.LiveProject;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Locale;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** How long a save takes to be built and tested, and an edit to be checked, in a project of 1,000 models. */
class WatchBenchmark {
    private static final int EDITS = 15;

    @TempDir
    Path root;

    @Test
    void run() throws InterruptedException {
        GeneratedProject project = new GeneratedProject(root).seed(1000).models(1000, 100);
        String text = SourceText.read(root, project.model(500)).content();
        double[] seconds = new double[EDITS];
        try (Watching watch = new Watching(TeradataModels.configure(root).artifactId("bench"), Selection.ALL, false)) {
            watch.next();
            for (int edit = 0; edit < EDITS; edit++) {
                long start = System.nanoTime();
                watch.save(project.model(500), text + " AND id > -" + edit);
                seconds[edit] = (System.nanoTime() - start) / 1e9;
            }
        }
        print("a save, until it is built and tested", seconds);
        LiveProject live = TeradataModels.configure(root).artifactId("bench").live();
        for (int edit = 0; edit < EDITS; edit++) {
            long start = System.nanoTime();
            live.edit(project.model(500), text + " AND id > -" + edit);
            live.inspect();
            seconds[edit] = (System.nanoTime() - start) / 1e9;
        }
        print("an edit, until it is checked", seconds);
    }

    private static void print(String work, double[] seconds) {
        Arrays.sort(seconds);
        System.out.printf(
                Locale.ROOT, "%-40s median %.2f s, slowest %.2f s%n", work, seconds[EDITS / 2], seconds[EDITS - 1]);
    }
}
