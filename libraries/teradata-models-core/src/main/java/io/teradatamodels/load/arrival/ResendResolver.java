package io.teradatamodels.load.arrival;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.file.RowFingerprints;
import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.ErrorTables;
import io.teradatamodels.load.log.FirstFormatEntry;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.log.StampedRows;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.FileSettings.Stamp;
import io.teradatamodels.spec.LoadSpec;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.Function;

/**
 * Finds the way in which a file that has changed since it was loaded can be applied without doubling or losing a row, or fails.
 *
 * @param hooksDelete whether the pre-hooks delete rows of the table, in the transaction that adds the new ones
 */
public record ResendResolver(
        TargetRelation target,
        StampedRows stampedRows,
        LocalDate today,
        LoadSpec load,
        LandingArea landing,
        LoadLog log,
        ErrorTables errors,
        BooleanSupplier hooksDelete) {
    /** For a file inside which a stream stopped. */
    Delivery afterStop(Delivery delivery, LogEntry entry) {
        boolean sameStart = entry.checksum().equals(delivery.file().checksum()) || hasSameStart(delivery, entry);
        if (sameStart && load.streams()) {
            return delivery.as(new Delivery.Unfinished(entry));
        }
        Optional<BitSet> applied = appliedLines(delivery, entry);
        if (applied.isEmpty() && sameStart) {
            BitSet handled = new BitSet();
            handled.set(1, entry.progress().lastLine() + 1);
            errors.rawText(entry).keySet().forEach(handled::clear);
            applied = Optional.of(handled);
        }
        if (applied.isPresent()) {
            return delivery.as(new Delivery.Mended(entry, applied.get()));
        }
        if (delivery.file().fixed() && !entry.date().equals(today)) {
            throw refusal(
                    delivery,
                    "The run for " + entry.date() + " stopped after line "
                            + entry.progress().lastLine() + " of this path, and another file now lies there.",
                    "Put that day's file back, so that the load can finish it. To give up its other rows, delete its row from "
                            + log + ".");
        }
        return changed(delivery, entry);
    }

    /** For a file that was loaded to its end. */
    Delivery of(Delivery delivery, LogEntry entry) {
        return mended(delivery, entry).orElseGet(() -> changed(delivery, entry));
    }

    /** The file as a resend of an entry's, if it has all the rows that were applied. */
    Optional<Delivery> mended(Delivery delivery, LogEntry entry) {
        return appliedLines(delivery, entry).map(lines -> delivery.as(new Delivery.Mended(entry, lines)));
    }

    /** What it means that a file, which is a resend of an entry's by its rows alone, has those rows. */
    Kinship kinship(Delivery resend, LogEntry entry) {
        return Kinship.of(
                resend,
                log.opening(entry),
                entry.progress().applied() + entry.progress().rejected(),
                ((Delivery.Mended) resend.standing()).lines());
    }

    /**
     * Puts deliveries in the order of their entries. A resend must not undo what later files did to the same keys, so
     * those files are read again too, unless their stamps show their rows.
     */
    List<Delivery> inOrder(Map<LogEntry, Delivery> known, Function<InputFile, Delivery> opener) {
        List<Delivery> ordered = new ArrayList<>();

        boolean hasResend = false;
        for (LogEntry entry : log.entries()) {
            Delivery own = known.get(entry);
            if (own != null && own.isResend()) {
                hasResend = true;
            } else if (hasResend && mayHaveOverwritten(entry)) {
                Optional<Delivery> later = readAgain(entry, opener);
                later.ifPresentOrElse(
                        ordered::add, () -> ordered.replaceAll(delivery -> beforeUnseen(delivery, entry)));
            }
            if (own != null) {
                ordered.add(own);
            }
        }
        return ordered;
    }

    private boolean mayHaveOverwritten(LogEntry entry) {
        return load.action().overwrites() && entry.progress().applied() > 0 && !stampedRows.showsItsRows(entry);
    }

    private Optional<Delivery> readAgain(LogEntry entry, Function<InputFile, Delivery> opener) {
        return landing.archived(entry)
                .or(() -> landing.logged(entry.file()))
                .map(opener)
                .flatMap(later -> appliedLines(later, entry).map(lines -> later.as(new Delivery.Later(lines))));
    }

    /** Mended lines can still be applied, if their keys turn out to be new to the table. */
    private static Delivery beforeUnseen(Delivery delivery, LogEntry later) {
        if (delivery.standing() instanceof Delivery.Mended mended) {
            return delivery.as(new Delivery.Mended(
                    mended.entry(), mended.lines(), mended.unseen().or(() -> Optional.of(later))));
        }
        if (delivery.isResend()) {
            throw refusal(
                    delivery,
                    "This file has changed since it was loaded, and applying it again could undo " + later.file()
                            + " of " + later.date() + ", which came after it and is no longer there.",
                    "Put that file back beside it. To apply this one over it, give this one a new name.");
        }
        return delivery;
    }

    private boolean hasSameStart(Delivery delivery, LogEntry entry) {
        String digest = entry.progress().digest();
        if (digest.length() != RowFingerprints.text(0).length()) {
            return new FirstFormatEntry(entry, delivery.reader()).hasSameStart();
        }
        return RowFingerprints.text(
                        delivery.prints().digestThrough(entry.progress().lastLine()))
                .equals(digest);
    }

    private Optional<BitSet> appliedLines(Delivery delivery, LogEntry entry) {
        if (entry.progress().applied() == 0) {
            return Optional.of(new BitSet());
        }
        if (entry.memory().isPresent()) {
            return log.appliedRows(entry)
                    .findIn(delivery.prints(), !load.action().overwrites(), () -> errors.lines(entry));
        }
        return entry.finished()
                ? new FirstFormatEntry(entry, delivery.reader()).appliedLines(errors.rawText(entry))
                : Optional.empty();
    }

    /** For a resend that lacks some of the rows that were applied. */
    private Delivery changed(Delivery delivery, LogEntry entry) {
        if (delivery.file().fixed() && !entry.date().equals(today)) {
            throw refusal(
                    delivery,
                    "This path was loaded for the later date " + entry.date() + ", and the file has changed since.",
                    "If it is a resend of that file, run with -Dteradata.runDate=" + entry.date()
                            + ". If it is another file, run with a later date, or load it under another name.");
        }
        Optional<String> stamped =
                load.action() == LoadSpec.Action.DELETE ? Optional.empty() : stampedRows.condition(entry);
        if (stamped.isPresent() && delivery.summary().filledRows() == 0 && !load.allowsEmpty()) {
            throw refusal(
                    delivery,
                    "This resend has no rows, and would remove those that were loaded on " + entry.date() + ".",
                    "Have it sent again. To remove them, use teradata:back-out, or set allow_empty: true.");
        }
        if (stamped.isPresent()) {
            return delivery.as(new Delivery.Replacing(entry, stamped.get()));
        }
        if (load.action().matchesRows()) {
            return delivery.as(new Delivery.Repeated(entry));
        }
        String change = log.appliedRows(entry).isKnown()
                ? "rows that were applied then have changed or gone since."
                : "has changed since in a way that the log cannot follow.";
        DiagnosticException refusal = refusal(
                delivery,
                "This file was loaded on " + entry.date() + ", and " + change + " Loading it again would double rows.",
                "If it is a new file, give it a new name. If it corrects the old one, delete the old one's rows from "
                        + target.name() + " and its row from " + log
                        + ", and run again. " + stampAdvice(delivery));
        // On a later date, the rows that a hook deletes may be those of a later file.
        boolean isCurrent = entry.date().equals(today) || log.after(entry).isEmpty();
        if (isCurrent && delivery.summary().filledRows() > 0 && hooksDelete.getAsBoolean()) {
            return delivery.as(new Delivery.Reloaded(entry)).despite(refusal);
        }
        throw refusal;
    }

    private String stampAdvice(Delivery delivery) {
        boolean dated =
                !delivery.file().fixed() || load.file().stamped(Stamp.RUN_DATE).isPresent();
        if (load.file().stamped(Stamp.FILE).isPresent() && dated) {
            return "Its rows have no stamp that tells them from other files', as those of later files will.";
        }
        return "With a column that has 'stamp: file'"
                + (delivery.file().fixed() ? " and one that has 'stamp: run_date'" : "")
                + ", a load replaces a resend's rows by itself.";
    }

    private static DiagnosticException refusal(Delivery delivery, String finding, String hint) {
        return new DiagnosticException(
                Position.startOf(delivery.file().name()), finding + " Nothing was changed.", hint);
    }
}
