package io.teradatamodels.files;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.StringJoiner;
import org.apache.commons.lang3.StringUtils;

/** A file's lines as they were written, read forwards only. */
public final class RawLines implements AutoCloseable {
    private final BufferedReader reader;
    private int next = 1;

    RawLines(InputStream bytes, Charset encoding) {
        this.reader = new BufferedReader(new InputStreamReader(bytes, encoding));
    }

    /** So many lines from one on, which must come after those that were read before. */
    public String text(int first, int count) {
        StringJoiner text = new StringJoiner("\n");
        try {
            for (; next < first + count; next++) {
                String line = reader.readLine();
                if (next >= first && line != null) {
                    text.add(StringUtils.stripStart(line, "\uFEFF"));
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
            reader.close();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }
}
