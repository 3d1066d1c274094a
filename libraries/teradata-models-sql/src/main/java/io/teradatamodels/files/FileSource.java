package io.teradatamodels.files;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.zip.CheckedInputStream;
import java.util.zip.Checksum;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A file to read, under the name that messages give it, and the ways in which reading it can fail. */
record FileSource(Path path, String name, FileFormat format, Optional<Checksum> checksum) {
    FileSource(Path path, String name, FileFormat format) {
        this(path, name, format, Optional.empty());
    }

    /** The same file, for one reading. By its end a checksum has had all the file's bytes, as that reading saw them. */
    FileSource feeding(Checksum wanted) {
        return new FileSource(path, name, format, Optional.of(wanted));
    }

    /** Its bytes, unpacked if its name ends in {@code .gz}. */
    InputStream bytes() throws IOException {
        InputStream stored = Files.newInputStream(path);
        return DelimitedFile.unpacked(path, checksum.isEmpty() ? stored : new WhollyChecked(stored, checksum.get()));
    }

    FileText text() throws IOException {
        return FileText.of(bytes(), format.encoding());
    }

    DiagnosticException changed() {
        return new DiagnosticException(
                at(1),
                "This file changed while it was being read, so it was not loaded.",
                "Run again once it is complete.");
    }

    Position at(int line) {
        return new Position(name, line, 1);
    }

    void requireText(int line, String text) {
        if (text.indexOf(FileText.UNDECODABLE) >= 0) {
            throw new DiagnosticException(
                    at(line),
                    "This row is not " + format.encoding() + " text, or holds a NUL character.",
                    "Save the file as UTF-8, or name its encoding, as in encoding: windows-1252.");
        }
    }

    DiagnosticException overlong(int line, String excess) {
        return new DiagnosticException(
                at(line),
                "This line is too long: it " + excess + ".",
                "Check the file's line ends and its delimiter. For fixed records with no line ends, set record_length.");
    }

    DiagnosticException cannotRead(int line, Exception failure) {
        Throwable cause = ExceptionUtils.getRootCause(failure);
        if (cause instanceof FileText.OverlongLine) {
            return overlong(line, "is longer than " + FileText.LONGEST_LINE + " characters");
        }
        return new DiagnosticException(
                at(line),
                "Cannot read this file: " + cause + ".",
                cause instanceof EOFException ? "It may have been cut short. Have it sent again." : "");
    }

    /** A reading may stop before the end of the file, so the rest is read on closing. */
    private static final class WhollyChecked extends CheckedInputStream {
        WhollyChecked(InputStream bytes, Checksum checksum) {
            super(bytes, checksum);
        }

        @Override
        public void close() throws IOException {
            try {
                transferTo(OutputStream.nullOutputStream());
            } finally {
                super.close();
            }
        }
    }
}
