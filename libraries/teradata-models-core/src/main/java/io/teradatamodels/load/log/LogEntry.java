package io.teradatamodels.load.log;

import io.teradatamodels.load.file.FileSummary;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.file.RowFingerprints;
import io.teradatamodels.load.file.ValuesSummary;
import io.teradatamodels.load.table.RowTally;
import io.teradatamodels.sql.types.Name;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;

/**
 * What a load did with one file. A resend takes the place of its entry, and a fixed path has one for each of its files.
 *
 * @param date the run date on which the file was first loaded
 * @param memory absent from an entry in the log's first format
 */
public record LogEntry(String file, LocalDate date, String checksum, Progress progress, Optional<Memory> memory) {
    /** The digest of an unfinished file is of its rows up to {@code lastLine}, and that of a finished one is of the load's settings. */
    public record Progress(boolean finished, int lastLine, String digest, long applied, long rejected, long ignored) {
        public static final Progress NONE = new Progress(false, 0, RowFingerprints.text(0), 0, 0, 0);

        public Progress plus(RowTally more, int line, String newDigest) {
            return new Progress(
                    false,
                    line,
                    newDigest,
                    applied + more.applied() + more.earlier(),
                    rejected + more.rejected(),
                    ignored + more.ignored() - more.earlier());
        }

        public Progress finish(String settings) {
            return new Progress(true, lastLine, settings, applied, rejected, ignored);
        }

        public long read() {
            return applied + rejected + ignored;
        }
    }

    /**
     * What later runs need to know of the file.
     *
     * @param order its place among the files, in the order in which they were first applied
     * @param lastDate the latest run date on which some of its rows were applied
     * @param versions its content, and then the earlier versions that it only mended or added to
     * @param values present for a file whose rows were inserted
     * @param spellings how it spelt numbers and dates, as a word for each column
     * @param overwrote whether some of its rows took the place of others, which removing them would not bring back
     * @param guessedTypes whether the table was made from its header alone, with no value to infer a type from
     */
    public record Memory(
            long order,
            LocalDate lastDate,
            List<FileSummary.Version> versions,
            Optional<ValuesSummary> values,
            String spellings,
            Stamps stamps,
            boolean overwrote,
            boolean guessedTypes,
            boolean awaitsArchive) {}

    /** The columns in which every one of its rows has the file's name, and the run date. */
    public record Stamps(Optional<Name> file, Optional<Name> date) {
        public Stamps sharedWith(Stamps other) {
            return new Stamps(file.filter(any -> file.equals(other.file)), date.filter(any -> date.equals(other.date)));
        }
    }

    public String identity() {
        return InputFile.unpacked(file);
    }

    public boolean finished() {
        return progress.finished();
    }

    public LocalDate lastDate() {
        return memory.map(Memory::lastDate).orElse(date);
    }

    public long order() {
        return memory.map(Memory::order).orElse(0L);
    }

    public List<FileSummary.Version> versions() {
        return memory.map(Memory::versions).orElse(List.of());
    }

    public Optional<ValuesSummary> values() {
        return memory.flatMap(Memory::values);
    }

    public Stamps stamps() {
        return memory.map(Memory::stamps).orElse(new Stamps(Optional.empty(), Optional.empty()));
    }

    public boolean overwrote() {
        return memory.filter(Memory::overwrote).isPresent();
    }

    public boolean guessedTypes() {
        return memory.filter(Memory::guessedTypes).isPresent();
    }

    public boolean awaitsArchive() {
        return finished() && memory.filter(Memory::awaitsArchive).isPresent();
    }
}
