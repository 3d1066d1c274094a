package io.teradatamodels.files;

import static java.util.Objects.requireNonNullElse;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CodingErrorAction;
import java.nio.file.Path;
import org.apache.commons.io.ByteOrderMark;
import org.apache.commons.io.input.BOMInputStream;

/** A file's characters, without a byte order mark or a final Ctrl-Z, and with a bound on the length of a line. */
public final class FileText extends Reader {
    /** Stands for bytes that the encoding lacks. It never occurs in real text, whereas the usual U+FFFD may. */
    public static final char UNDECODABLE = '\0';

    public static final int LONGEST_LINE = 1 << 23;

    private static final char CTRL_Z = 0x1A;
    private static final char NEXT_LINE = 0x85;

    /** Old tools fill a file's last block with Ctrl-Z. */
    private static final int LONGEST_PADDING = 4096;

    /** Says that a line has gone past {@link #LONGEST_LINE}. */
    static final class OverlongLine extends IOException {
        OverlongLine() {
            super("A line is longer than " + LONGEST_LINE + " characters");
        }
    }

    private final BufferedReader source;
    private final boolean ebcdic;
    private boolean ended;
    private int lineLength;
    private int longestLine;

    private FileText(Reader source, boolean ebcdic) {
        this.source = new BufferedReader(source);
        this.ebcdic = ebcdic;
    }

    public static FileText open(Path path, Charset encoding) throws IOException {
        return of(DelimitedFile.open(path), encoding);
    }

    static FileText of(InputStream stored, Charset encoding) throws IOException {
        BOMInputStream bytes = BOMInputStream.builder()
                .setInputStream(stored)
                .setByteOrderMarks(
                        ByteOrderMark.UTF_8,
                        ByteOrderMark.UTF_16LE,
                        ByteOrderMark.UTF_16BE,
                        ByteOrderMark.UTF_32LE,
                        ByteOrderMark.UTF_32BE)
                .get();
        Charset charset = Charset.forName(requireNonNullElse(bytes.getBOMCharsetName(), encoding.name()));
        return new FileText(new InputStreamReader(bytes, decoder(charset)), isEbcdic(charset));
    }

    static CharsetDecoder decoder(Charset encoding) {
        return encoding.newDecoder()
                .onMalformedInput(CodingErrorAction.REPLACE)
                .onUnmappableCharacter(CodingErrorAction.REPLACE)
                .replaceWith(String.valueOf(UNDECODABLE));
    }

    static boolean isEbcdic(Charset encoding) {
        return new String(new byte[] {(byte) 0xF0}, encoding).equals("0");
    }

    /** The characters of the longest line so far. */
    int longestLine() {
        return Math.max(longestLine, lineLength);
    }

    @Override
    public int read(char[] buffer, int offset, int length) throws IOException {
        if (lineLength > LONGEST_LINE) {
            throw new OverlongLine();
        }
        int count = ended ? -1 : source.read(buffer, offset, length);
        int end = offset + count;
        for (int i = skipOrdinary(buffer, offset, end); i < end; i = skipOrdinary(buffer, i + 1, end)) {
            if (ebcdic && buffer[i] == NEXT_LINE) {
                buffer[i] = '\n';
            }
            if (buffer[i] == '\n' || buffer[i] == '\r') {
                longestLine = longestLine();
                lineLength = 0;
            } else if (buffer[i] == CTRL_Z && isPadding(buffer, i, end) && onlyPaddingFollows()) {
                ended = true;
                return i == offset ? -1 : i - offset;
            } else {
                lineLength++;
            }
        }
        return count;
    }

    /** Counts the characters that can end neither the line nor the file, and gives the place of the next. */
    private int skipOrdinary(char[] buffer, int from, int to) {
        int place = from;
        while (place < to && buffer[place] > CTRL_Z && buffer[place] != NEXT_LINE) {
            place++;
        }
        lineLength += place - from;
        return place;
    }

    @Override
    public void close() throws IOException {
        source.close();
    }

    private boolean onlyPaddingFollows() throws IOException {
        source.mark(LONGEST_PADDING + 1);
        int next = source.read();
        for (int count = 0; count < LONGEST_PADDING && isPadding(next); count++) {
            next = source.read();
        }
        source.reset();
        return next < 0;
    }

    private static boolean isPadding(char[] buffer, int from, int to) {
        for (int i = from; i < to; i++) {
            if (!isPadding(buffer[i])) {
                return false;
            }
        }
        return true;
    }

    private static boolean isPadding(int character) {
        return character == CTRL_Z || character == '\r' || character == '\n';
    }
}
