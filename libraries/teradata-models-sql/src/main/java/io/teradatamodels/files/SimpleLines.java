package io.teradatamodels.files;

import java.io.IOException;
import java.io.Reader;
import java.io.StringReader;
import java.util.List;
import org.apache.commons.io.input.SequenceReader;

/**
 * Cuts a delimited file's lines into fields, for as long as they are simple: short, and with quotes only around whole fields that hold no quote or
 * line end. Most files have no other lines, and the CSV library, which reads the {@link #rest}, takes several times as long over them.
 */
final class SimpleLines {
    private static final int BLOCK = 1 << 13;

    interface FieldReader {
        void read(String field, boolean quoted);
    }

    /** Looks for one character, and passes over each part of a block only once. */
    private final class Search {
        private final char wanted;
        private int found = -1;

        Search(char wanted) {
            this.wanted = wanted;
        }

        /** Its first place from one on, or else the end of the block. */
        int from(int start) {
            if (found < start) {
                int next = block.indexOf(wanted, start);
                found = next < 0 ? block.length() : next;
            }
            return found;
        }
    }

    private final Reader source;
    private final char[] buffer = new char[2 * BLOCK];
    private final Search delimiters;
    private final Search quotes;
    private final Search returns = new Search('\r');
    private final Search undecodable = new Search(FileText.UNDECODABLE);
    private String block = "";
    private int place;

    SimpleLines(Reader source, char delimiter, char quote) {
        this.source = source;
        this.delimiters = new Search(delimiter);
        this.quotes = new Search(quote);
    }

    /** Gives the next line's fields, and says whether the line was simple and had a line feed after it. If not, they are not to be used. */
    boolean cutNext(FieldReader reader) throws IOException {
        int lineFeed = block.indexOf('\n', place);
        while (lineFeed < 0) {
            if (!refill()) {
                return false;
            }
            lineFeed = block.indexOf('\n');
        }
        int end = Math.min(lineFeed, returns.from(place));
        if (end < lineFeed - 1 || undecodable.from(place) < end || !cut(end, reader)) {
            return false;
        }
        place = lineFeed + 1;
        return true;
    }

    /** All that follows the last simple line. */
    Reader rest() {
        return new SequenceReader(new StringReader(block.substring(place)), source);
    }

    private boolean refill() throws IOException {
        int kept = block.length() - place;
        int count = kept > BLOCK ? -1 : source.read(buffer, kept, BLOCK);
        if (count < 0) {
            return false;
        }
        block.getChars(place, block.length(), buffer, 0);
        block = new String(buffer, 0, kept + count);
        place = 0;
        for (Search search : List.of(delimiters, quotes, returns, undecodable)) {
            search.found = -1;
        }
        return true;
    }

    private boolean cut(int lineEnd, FieldReader reader) {
        // An empty line has no field, but an empty one follows a last delimiter.
        int start = place;
        while (start <= lineEnd && place < lineEnd) {
            boolean quoted = quotes.from(start) == start;
            int afterQuotes = quoted ? quotes.from(start + 1) + 1 : start;
            int end = Math.min(lineEnd, delimiters.from(afterQuotes));
            if (quoted ? end != afterQuotes : quotes.from(start) < end) {
                return false;
            }
            reader.read(quoted ? block.substring(start + 1, end - 1) : block.substring(start, end), quoted);
            start = end + 1;
        }
        return true;
    }
}
