package io.teradatamodels.files;

import java.io.BufferedReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Says whether a row of only separators is a row of nulls. Our exports and dbt's seeds write such a row for one, and a
 * spreadsheet writes it for an empty row. So unless the settings say, we look for signs that a spreadsheet saved the file.
 */
final class EmptyRows {
    private final DelimitedFile file;
    private final FileSource source;
    private final boolean hasTitle;

    /** Empty rows before this line are rows of nulls. Few files have an empty row, so it is worked out only when one is met. */
    private @Nullable Integer meantBefore;

    EmptyRows(DelimitedFile file, FileSource source, boolean hasTitle) {
        this.file = file;
        this.source = source;
        this.hasTitle = hasTitle;
    }

    boolean isMeant(Row row) {
        if (row.fault().isPresent()) {
            return false;
        }
        if (source.format().keepsEmptyRows().isPresent()) {
            return source.format().keepsEmptyRows().get();
        }
        if (meantBefore == null) {
            meantBefore = mayComeFromAProgram() ? startOfPadding() : 0;
        }
        return row.line() < meantBefore;
    }

    private boolean mayComeFromAProgram() {
        if (hasTitle || !(source.format().layout() instanceof FileFormat.Separated layout)) {
            return false;
        }
        return switch (source.format().origin()) {
            case PROJECT -> layout.delimiter().isPresent() || file.delimiter().equals(",");
            case FEED -> endsLinesWithLineFeeds();
            case DBT_SEED -> true;
            case STORE -> false;
        };
    }

    /** Several such rows at the end are the cells below a sheet's data. */
    private int startOfPadding() {
        int[] start = {0};
        long[] count = {0};
        file.scan(row -> {
            count[0] = row.isEmpty() ? count[0] + 1 : 0;
            if (count[0] == 1) {
                start[0] = row.line();
            }
        });
        return count[0] > 1 ? start[0] : Integer.MAX_VALUE;
    }

    private boolean endsLinesWithLineFeeds() {
        try (BufferedReader text = new BufferedReader(source.text())) {
            int character = text.read();
            while (character >= 0 && character != '\n' && character != '\r') {
                character = text.read();
            }
            return character != '\r';
        } catch (IOException failure) {
            throw source.cannotRead(1, failure);
        }
    }
}
