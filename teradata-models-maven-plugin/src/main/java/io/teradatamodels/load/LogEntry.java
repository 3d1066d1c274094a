package io.teradatamodels.load;

/**
 * How far a load got with one file on one run date.
 *
 * @param digest for an unfinished file, of its rows up to {@code lastLine}; for a finished one, of the load's settings
 */
record LogEntry(
        String file,
        String checksum,
        boolean finished,
        int lastLine,
        String digest,
        long applied,
        long rejected,
        long ignored) {
    static LogEntry start(InputFile file) {
        return new LogEntry(file.name(), file.checksum(), false, 0, "", 0, 0, 0);
    }

    /** The same progress, in a file that may have been mended further down. */
    LogEntry of(InputFile current) {
        return new LogEntry(current.name(), current.checksum(), finished, lastLine, digest, applied, rejected, ignored);
    }

    LogEntry plus(Account more, int line, String newDigest, boolean ended) {
        return new LogEntry(
                file,
                checksum,
                ended,
                line,
                newDigest,
                applied + more.applied(),
                rejected + more.rejected(),
                ignored + more.ignored());
    }
}
