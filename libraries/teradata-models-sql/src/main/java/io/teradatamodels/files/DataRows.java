package io.teradatamodels.files;

import java.io.IOException;
import java.util.List;
import java.util.function.ObjIntConsumer;
import java.util.zip.CRC32C;
import java.util.zip.Checksum;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a seed or a sample, which are needed once for their types and again to be loaded. The file is parsed once if its rows can be kept in
 * memory, and otherwise each time. Either way, a file whose bytes have changed since its first reading is refused.
 */
final class DataRows {
    /** Parses a file, and gives the count of empty rows that it passed over. */
    interface Parser {
        long parse(FileSource file, ObjIntConsumer<List<@Nullable String>> action);
    }

    private record FirstReading(KeptRows rows, long emptyRows, long checksum) {}

    private static final long MOST_KEPT_BYTES = 100 << 20;

    private final FileSource file;
    private final int width;
    private final long mostKeptBytes;
    private final Parser parser;
    private volatile @Nullable FirstReading first;

    DataRows(FileSource file, int width, Parser parser) {
        this(file, width, parser, Math.min(MOST_KEPT_BYTES, Runtime.getRuntime().maxMemory() / 8));
    }

    DataRows(FileSource file, int width, Parser parser, long mostKeptBytes) {
        this.mostKeptBytes = mostKeptBytes;
        this.file = file;
        this.width = width;
        this.parser = parser;
    }

    /** Gives each row's fields and line, and returns the count of empty rows. A change to the file shows only at the end. */
    long forEach(ObjIntConsumer<List<@Nullable String>> action) {
        FirstReading reading = first;
        if (reading == null) {
            reading = readFirst(action);
            first = reading;
        } else if (readAgain(reading.rows(), action) != reading.checksum()) {
            throw file.changed();
        }
        return reading.emptyRows();
    }

    private FirstReading readFirst(ObjIntConsumer<List<@Nullable String>> action) {
        Checksum checksum = new CRC32C();
        KeptRows kept = new KeptRows(width, file.path().toFile().length() > mostKeptBytes ? 0 : mostKeptBytes);
        long emptyRows = parser.parse(file.feeding(checksum), (fields, line) -> {
            kept.add(fields, line);
            action.accept(fields, line);
        });
        kept.flush();
        return new FirstReading(kept, emptyRows, checksum.getValue());
    }

    /** Returns the checksum that the file has now. */
    private long readAgain(KeptRows kept, ObjIntConsumer<List<@Nullable String>> action) {
        Checksum checksum = new CRC32C();
        int givenThrough = kept.replay(action);
        if (givenThrough == kept.lastLine()) {
            // The ledger describes the table by the file, so even rows that were kept must still be the file's.
            try {
                file.feeding(checksum).bytes().close();
            } catch (IOException failure) {
                throw file.cannotRead(1, failure);
            }
        } else {
            parser.parse(file.feeding(checksum), (fields, line) -> {
                if (line > givenThrough) {
                    action.accept(fields, line);
                }
            });
        }
        return checksum.getValue();
    }
}
