package io.teradatamodels.load.arrival;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.TargetRelation;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.lang3.StringUtils;

/** Moves files away once their rows are committed. At every moment a file is whole in one place at least, and none is overwritten. */
public record FileArchiver(TargetRelation target, Remarks remarks, LandingArea landing, LoadLog log, Path folder) {
    /** Moves what a run that died had loaded and not yet moved, and says whether there was such a run. */
    public boolean finishEarlierRun() {
        List<LogEntry> due =
                log.entries().stream().filter(LogEntry::awaitsArchive).toList();
        if (due.isEmpty()) {
            return false;
        }
        take(due.stream()
                .flatMap(entry ->
                        landing
                                .logged(entry.file())
                                .filter(file -> file.checksum().equals(entry.checksum()))
                                .stream())
                .toList());
        return true;
    }

    /** Moves loaded files to the archive. One that has changed since it was read holds other rows than were loaded, and stays. */
    public void take(List<InputFile> loaded) {
        List<InputFile> files =
                loaded.stream().filter(InputFile::looksUnchanged).toList();
        try {
            // A marker that was left behind would vouch for the next file of its name.
            for (InputFile file : files) {
                for (Path marker : landing.markers(file.path())) {
                    move(marker);
                }
            }
            for (InputFile file : files) {
                move(file.path());
            }
        } catch (IOException failure) {
            Diagnostic cause =
                    OutputFiles.cannotWrite(folder, failure).diagnostics().get(0);
            throw target.failure(
                    "The rows are loaded, and their files could not be archived. " + cause.message(),
                    cause.hint() + " The next run moves them, and does not load them again.");
        }
        log.noteArchived();
        if (!files.isEmpty()) {
            remarks.note("Moved " + Words.count(files.size(), "file") + " to " + landing.nameOf(folder) + ".");
        }
    }

    /** Moves a loaded file from the archive to where it arrived, unless another has taken its place there. */
    public void bringBack(LogEntry entry) {
        Optional<InputFile> archived = landing.archived(entry);
        if (archived.isEmpty()) {
            return;
        }
        Path place = landing.pathOf(entry.file());
        if (Files.exists(place)) {
            remarks.note(archived.get().name() + " stays in the archive, since " + entry.file()
                    + " is there. To load its rows again, put it back.");
            return;
        }
        try {
            FileUtils.moveFile(archived.get().path().toFile(), place.toFile());
            landing.markReady(place);
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(place, failure);
        }
        remarks.note("Moved " + entry.file() + " back from the archive, so the next run loads it again.");
    }

    private void move(Path file) throws IOException {
        Files.createDirectories(folder);
        Path place = places(folder, String.valueOf(file.getFileName()))
                .filter(free -> !Files.exists(free, LinkOption.NOFOLLOW_LINKS))
                .findFirst()
                .orElseThrow();
        if (!Files.isSymbolicLink(file) && Files.getFileStore(file).equals(Files.getFileStore(folder))) {
            Files.move(file, place);
            return;
        }
        // A move to another disk is a copy, which a kill could leave in part under the final name.
        Path partial = folder.resolve("." + requireNonNull(place.getFileName()) + ".partial");
        try {
            Files.copy(file, partial, StandardCopyOption.REPLACE_EXISTING, StandardCopyOption.COPY_ATTRIBUTES);
            if (Files.isWritable(partial)) {
                try (FileChannel copy = FileChannel.open(partial, StandardOpenOption.WRITE)) {
                    copy.force(true);
                }
            }
            Files.move(partial, place);
        } finally {
            Files.deleteIfExists(partial);
        }
        Files.delete(file);
    }

    /** Where a file of a name may be put: after {@code a.csv} come {@code a.2.csv} and {@code a.3.csv}. */
    static Stream<Path> places(Path folder, String name) {
        String stem = StringUtils.substringBefore(name, '.');
        return Stream.iterate(1, number -> number + 1)
                .map(number ->
                        folder.resolve(number == 1 ? name : stem + "." + number + name.substring(stem.length())));
    }
}
