package io.teradatamodels.artifact;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;

/** Lets one command at a time, of any process, rewrite the files of a folder. It is held for the writing only, and never for a run. */
public final class FolderLock {
    private static final Duration PAUSE = Duration.ofMillis(20);

    private FolderLock() {}

    public static void run(Path folder, Runnable work) {
        call(folder, () -> {
            work.run();
            return folder;
        });
    }

    public static <T> T call(Path folder, Supplier<T> work) {
        Path file = folder.resolve(".lock");
        try {
            OutputFiles.createFolderOf(file);
            // A file lock belongs to the whole process. An interned text is a monitor that its class loaders share too.
            Object monitor = ("teradata-models " + folder.toRealPath()).intern();
            if (Thread.holdsLock(monitor)) {
                return work.get();
            }
            synchronized (monitor) {
                try (FileChannel channel =
                        FileChannel.open(file, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
                    // Waiting in lock() would fail in a thread that was interrupted, which must still write its
                    // results.
                    while (!tryLock(channel)) {
                        LockSupport.parkNanos(PAUSE.toNanos());
                    }
                    return work.get();
                }
            }
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(file, failure);
        }
    }

    /** A file system that has no locks, as some network mounts, must still serve one command at a time. */
    static boolean tryLock(FileChannel channel) {
        try {
            return channel.tryLock() != null;
        } catch (IOException unsupported) {
            return true;
        }
    }
}
