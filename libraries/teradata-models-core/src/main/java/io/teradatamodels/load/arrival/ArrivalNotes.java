package io.teradatamodels.load.arrival;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.spec.LoadSpec;
import java.util.List;

/** Tells the user which files are passed over, and how each resend is applied. */
public record ArrivalNotes(LoadSpec load, LoadLog log, Remarks remarks) {
    /** {@code files} are all that are ready, {@code waiting} names those that are not, and {@code deliveries} are those that will be read. */
    public void describe(List<InputFile> files, List<String> waiting, List<Delivery> deliveries) {
        if (!waiting.isEmpty()) {
            remarks.note("Passed over " + Words.count(waiting.size(), "file") + " with no fresh marker, from "
                    + waiting.get(0) + " on.");
        }
        long skipped =
                files.size() - deliveries.stream().filter(Delivery::isApplied).count();
        if (files.isEmpty()) {
            remarks.note("There is no file to load.");
        } else if (skipped > 0) {
            remarks.note("Skipped " + skipped + " of " + files.size() + " files: already loaded.");
        }
        files.stream()
                .filter(file -> deliveries.stream()
                        .noneMatch(delivery -> delivery.file().equals(file)))
                .forEach(this::noteReturn);
        for (Delivery delivery : deliveries) {
            String resend = delivery.file().name() + " is a resend, ";
            if (delivery.standing() instanceof Delivery.Mended) {
                remarks.note(resend + "of which only the mended and added lines apply.");
            } else if (delivery.standing() instanceof Delivery.Replacing replacing) {
                remarks.note(resend + "whose " + Words.count(delivery.summary().rows(), "row")
                        + " replace those that have its stamp: up to "
                        + replacing.entry().progress().applied() + ".");
            } else if (delivery.standing() instanceof Delivery.Reloaded) {
                remarks.note(resend + "which loads again if a pre-hook deletes just its earlier rows.");
            } else if (delivery.standing() instanceof Delivery.Repeated) {
                remarks.note(resend + "which applies again by its key.");
            }
        }
    }

    /** A fixed path that goes back to earlier content is most often a stale copy, but the sender may mean it. */
    private void noteReturn(InputFile skipped) {
        List<LogEntry> entries = log.entriesOf(skipped.name());
        entries.stream()
                .limit(Math.max(0, entries.size() - 1))
                .filter(entry -> entry.checksum().equals(skipped.checksum())
                        && !load.landing().mayRepeat(skipped.identity()))
                .findFirst()
                .ifPresent(entry -> remarks.note(skipped.name() + " is again the file of " + entry.date()
                        + ". If a later day's file may rightly equal an earlier one, set repeat_files: true."));
    }
}
