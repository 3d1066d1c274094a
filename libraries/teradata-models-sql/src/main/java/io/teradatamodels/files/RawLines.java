package io.teradatamodels.files;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.HexFormat;
import java.util.Optional;
import java.util.StringJoiner;

/** A file's lines, or its fixed records, as they were written. It reads forwards only. */
public abstract sealed class RawLines implements AutoCloseable {
    private int next = 1;

    static RawLines open(FileSource file) throws IOException {
        if (file.format().layout() instanceof FileFormat.Fixed layout
                && layout.recordLength().isPresent()) {
            return new Records(file.bytes(), layout, file.format().encoding());
        }
        return new Lines(file.text());
    }

    /** So many lines from one on, which must come after those that were read before. */
    public String text(int first, int count) {
        StringJoiner text = new StringJoiner("\n");
        try {
            for (; next < first + count; next++) {
                Optional<String> line = nextText();
                if (next >= first) {
                    line.ifPresent(text::add);
                }
            }
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return text.toString();
    }

    @Override
    public void close() {
        try {
            closeSource();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    abstract Optional<String> nextText() throws IOException;

    abstract void closeSource() throws IOException;

    static final class Lines extends RawLines {
        private final BufferedReader reader;

        Lines(FileText text) {
            this.reader = new BufferedReader(text);
        }

        @Override
        Optional<String> nextText() throws IOException {
            return Optional.ofNullable(reader.readLine());
        }

        @Override
        void closeSource() throws IOException {
            reader.close();
        }
    }

    static final class Records extends RawLines {
        private final InputStream bytes;
        private final int length;
        private final boolean packed;
        private final Charset encoding;

        Records(InputStream bytes, FileFormat.Fixed layout, Charset encoding) {
            this.bytes = new BufferedInputStream(bytes, 1 << 16);
            this.length = layout.recordLength().orElseThrow();
            this.packed = layout.fields().stream().anyMatch(FileFormat.Field::packed);
            this.encoding = encoding;
        }

        /** A transfer may leave a line end or a Ctrl-Z after the last record. */
        Optional<byte[]> nextBytes() throws IOException {
            byte[] record = bytes.readNBytes(length);
            if (record.length < length && isPadding(record)) {
                return Optional.empty();
            }
            return Optional.of(record);
        }

        /** Packed fields are not text, so a record that has some is shown in hexadecimal. */
        @Override
        Optional<String> nextText() throws IOException {
            return nextBytes()
                    .map(record -> packed ? HexFormat.of().withUpperCase().formatHex(record) : decode(record));
        }

        @Override
        void closeSource() throws IOException {
            bytes.close();
        }

        String decode(byte[] record) {
            return new String(record, encoding);
        }

        private boolean isPadding(byte[] rest) {
            return decode(rest).matches("[\\r\\n\\x85\\x1A]*") || (rest.length == 1 && rest[0] == 0x1A);
        }
    }
}
