package io.teradatamodels.maven;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.GeneratedProject;
import io.teradatamodels.migrate.NewProject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.Locale;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Whole mvn commands, as multiples of one that does nothing. bench/run installs the plugin and runs this. */
class CommandBenchmark {
    private static final String VERSION = "0.1.0-SNAPSHOT";
    private static final String QUICK_COMPILER = "-XX:TieredStopAtLevel=1";

    @TempDir
    Path folder;

    private double idle;

    /** {@code megabytes} is the peak of resident memory, or 0 on a system with no /proc. */
    private record Cost(double seconds, long megabytes) {}

    @Test
    void run() {
        OutputFiles.write(
                folder.resolve("idle/pom.xml"),
                "<project><modelVersion>4.0.0</modelVersion><groupId>a</groupId><artifactId>b</artifactId><version>1</version></project>");
        GeneratedProject nothing = new GeneratedProject(folder.resolve("idle"));
        idle = median(Math.max(5, runs()), () -> mvn(nothing, "", "validate")).seconds();
        System.out.printf(Locale.ROOT, "%-46s %6.2f s%n", "mvn -q validate", idle);

        GeneratedProject thousand = project("thousand", 1000, 100, 1000);
        clean("compile 1,000 models", thousand, "", "compile");
        clean("compile 1,000 models, quick compiler only", thousand, QUICK_COMPILER, "compile");
        print("compile again after changing one", () -> {
            OutputFiles.write(
                    thousand.model(500),
                    SourceText.read(folder, thousand.model(500)).content() + " AND id > -1");
            return mvn(thousand, "", "teradata:compile");
        });
        GeneratedProject large = project("large", 5000, 100, 1000);
        clean("compile 5,000 models", large, "", "compile");
        clean("compile 5,000 models, -Xmx400m", large, "-Xmx400m", "compile");
        clean("build 1,000 models and 2,000 tests", thousand, "", "build");
        print("the same again", () -> mvn(thousand, "", "teradata:build"));
        print("build one model of 1,000", () -> mvn(thousand, "", "teradata:build", "-Dteradata.select=m500"));
        print(
                "the same, quick compiler only",
                () -> mvn(thousand, QUICK_COMPILER, "teradata:build", "-Dteradata.select=m500"));
        print("show one model of 1,000", () -> mvn(thousand, "", "teradata:show", "-Dteradata.select=m500"));
        GeneratedProject seed = project("seed", 0, 1, 1_000_000);
        clean("seed 1,000,000 rows", seed, "", "seed");
        clean("the same, quick compiler only", seed, QUICK_COMPILER, "seed");

        GeneratedProject one = project("one", 1, 1, 10);
        clean("compile 1 model", one, "", "compile");
        clean("build 1 model", one, "", "build");
        clean("compile a chain of 1,000", project("chain", 1000, 1, 10), "", "compile");
        clean("compile one layer of 1,000", project("layer", 1000, 1000, 10), "", "compile");
    }

    private GeneratedProject project(String name, int models, int width, int rows) {
        Path root = folder.resolve(name);
        OutputFiles.write(
                root.resolve("pom.xml"),
                Bundled.text(NewProject.class, "pom.txt")
                        .replace("ARTIFACT", "bench")
                        .replace("PLUGIN_VERSION", VERSION));
        return new GeneratedProject(root).seed(rows).models(models, width);
    }

    private void clean(String work, GeneratedProject project, String options, String goal) {
        print(work, () -> {
            OutputFiles.delete(project.root().resolve("target"));
            return mvn(project, options, "teradata:" + goal);
        });
    }

    private void print(String work, Supplier<Cost> run) {
        Cost cost = median(runs(), run);
        System.out.printf(
                Locale.ROOT,
                "%-46s %6.2f s %5.1fx %5d MB%n",
                work,
                cost.seconds(),
                cost.seconds() / idle,
                cost.megabytes());
    }

    private static int runs() {
        return Integer.getInteger("runs", 3);
    }

    private static Cost median(int runs, Supplier<Cost> run) {
        return Stream.generate(run)
                .limit(runs)
                .sorted(Comparator.comparingDouble(Cost::seconds))
                .toList()
                .get(runs / 2);
    }

    private Cost mvn(GeneratedProject project, String options, String... arguments) {
        Path log = folder.resolve("mvn.log");
        ProcessBuilder command = new ProcessBuilder(Stream.concat(Stream.of("mvn", "-q"), Stream.of(arguments))
                        .toList())
                .directory(project.root().toFile())
                .redirectErrorStream(true)
                .redirectOutput(log.toFile());
        command.environment().put("MAVEN_OPTS", options);
        long start = System.nanoTime();
        long megabytes = 0;
        try {
            Process process = command.start();
            while (!process.waitFor(100, TimeUnit.MILLISECONDS)) {
                megabytes = Math.max(megabytes, peakMegabytes(process));
            }
            assertThat(process.exitValue())
                    .as(() -> SourceText.read(folder, log).content())
                    .isZero();
        } catch (IOException | InterruptedException failure) {
            throw new AssertionError(failure);
        }
        return new Cost((System.nanoTime() - start) / 1e9, megabytes);
    }

    /** The script mvn becomes the JVM, so they have one process id. */
    private static long peakMegabytes(Process process) {
        try {
            String status = Files.readString(Path.of("/proc", Long.toString(process.pid()), "status"));
            return NumberUtils.toLong(StringUtils.strip(StringUtils.substringBetween(status, "VmHWM:", "kB"))) / 1024;
        } catch (IOException endedOrNotLinux) {
            return 0;
        }
    }
}
