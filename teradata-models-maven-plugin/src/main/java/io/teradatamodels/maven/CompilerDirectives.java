package io.teradatamodels.maven;

import io.teradatamodels.diagnostic.Bundled;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import javax.management.JMException;
import javax.management.JMRuntimeException;
import javax.management.ObjectName;

/**
 * On two processors, keeps the JVM's optimizing compiler to the code that handles rows, while a goal runs. The rest of a
 * command is a lot of code that runs briefly. To optimize that takes one of the two processors from start to end, and the
 * command is over before it pays.
 */
final class CompilerDirectives implements AutoCloseable {
    private static final int FEW_PROCESSORS = 2;

    private final CompletableFuture<Boolean> added;

    CompilerDirectives(int processors) {
        this.added = processors <= FEW_PROCESSORS
                ? CompletableFuture.supplyAsync(CompilerDirectives::add)
                : CompletableFuture.completedFuture(false);
    }

    boolean areInForce() {
        return added.join();
    }

    /** Gives the optimizing compiler back to the plugins that follow. */
    @Override
    public void close() {
        if (areInForce()) {
            // The JVM keeps a stack of directives, and the file has two.
            send("compilerDirectivesRemove");
            send("compilerDirectivesRemove");
        }
    }

    private static boolean add() {
        try {
            // The JVM takes directives only from a file.
            Path file = Files.createTempFile("teradata-models", ".json");
            try {
                Files.writeString(file, Bundled.text(CompilerDirectives.class, "compiler-directives.json"));
                return send("compilerDirectivesAdd", file.toString());
            } finally {
                Files.delete(file);
            }
        } catch (IOException unwritable) {
            return false;
        }
    }

    /** Says whether the JVM has the command, as HotSpot does. Without it a goal is only slower. */
    private static boolean send(String command, String... arguments) {
        try {
            ManagementFactory.getPlatformMBeanServer()
                    .invoke(
                            new ObjectName("com.sun.management:type=DiagnosticCommand"),
                            command,
                            arguments.length == 0 ? new Object[0] : new Object[] {arguments},
                            arguments.length == 0 ? new String[0] : new String[] {String[].class.getName()});
            return true;
        } catch (JMException | JMRuntimeException unknown) {
            return false;
        }
    }
}
