package io.teradatamodels.engine;

import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** Runs work that recurses over users' SQL on a stack that holds the deepest that the parser accepts. */
final class Stacks {
    private Stacks() {}

    static <T> T deep(Supplier<T> work) {
        try {
            return CompletableFuture.supplyAsync(
                            work, task -> new Thread(null, task, "teradata-compile", 64L << 20).start())
                    .join();
        } catch (java.util.concurrent.CompletionException failed) {
            throw failed.getCause() instanceof RuntimeException own ? own : failed;
        }
    }
}
