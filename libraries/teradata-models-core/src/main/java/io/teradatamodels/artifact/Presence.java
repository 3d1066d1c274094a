package io.teradatamodels.artifact;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.UUID;

/** A locked file in a folder, by which other commands can tell that this one is at work. The lock ends with its process, however that dies. */
public final class Presence implements AutoCloseable {
    private static final String SUFFIX = ".running";

    /** Closing a file gives up every lock that the process has on it, so a process knows its own by their names and never opens them. */
    private static final String OF_THIS_PROCESS = "@" + ProcessHandle.current().pid() + "-"
            + ProcessHandle.current()
                    .info()
                    .startInstant()
                    .orElse(Instant.EPOCH)
                    .toEpochMilli() + SUFFIX;

    private final Path file;
    private final FileChannel channel;

    private Presence(Path file, FileChannel channel) {
        this.file = file;
        this.channel = channel;
    }

    /** Several commands may be present under one name. */
    public static Presence take(Path folder, String name) {
        String own = "." + name + "@" + UUID.randomUUID();
        Path unlocked = folder.resolve(own);
        try {
            OutputFiles.createFolderOf(unlocked);
            FileChannel channel = FileChannel.open(unlocked, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
            FolderLock.tryLock(channel);
            // Under its real name and without its lock, it would be swept up as a dead command's.
            return new Presence(Files.move(unlocked, folder.resolve(own + OF_THIS_PROCESS)), channel);
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(unlocked, failure);
        }
    }

    /** Whether any command is present under a name. It sweeps up what dead ones left. */
    public static boolean isTaken(Path folder, String name) {
        return OutputFiles.list(folder, file -> file.startsWith("." + name + "@") && file.endsWith(SUFFIX)).stream()
                .anyMatch(Presence::isHeld);
    }

    private static boolean isHeld(Path file) {
        if (file.toString().endsWith(OF_THIS_PROCESS)) {
            return true;
        }
        try (FileChannel channel = FileChannel.open(file, StandardOpenOption.READ)) {
            if (channel.tryLock(0, Long.MAX_VALUE, true) == null) {
                return true;
            }
            Files.deleteIfExists(file);
            return false;
        } catch (IOException | OverlappingFileLockException goneOrBeingSwept) {
            return false;
        }
    }

    @Override
    public void close() {
        try (channel) {
            Files.deleteIfExists(file);
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(file, failure);
        }
    }
}
