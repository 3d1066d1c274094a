package io.teradatamodels.files;

import io.teradatamodels.sql.types.SqlType;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds a spreadsheet's shortened numbers in one text column of a file, where the other values show that it holds codes of digits. */
public final class ShortenedCodes {
    private final DelimitedFile file;
    private final int place;
    private final FileColumn column;
    private final boolean isText;
    private @Nullable Boolean holdsCodes;

    /** {@code place} is that of the column among the file's fields. */
    public ShortenedCodes(DelimitedFile file, int place, FileColumn column) {
        this.file = file;
        this.place = place;
        this.column = column;
        this.isText = column.type() instanceof SqlType.Text;
    }

    public void refuse(@Nullable String field) {
        if (isText && field != null && WrittenNumber.isShortened(field.strip()) && holdsCodes()) {
            throw column.shortened(field);
        }
    }

    /** It reads the file again, so it waits until a value is in doubt. */
    private boolean holdsCodes() {
        if (holdsCodes == null) {
            boolean[] onlyCodes = {true};
            file.scan(row -> {
                if (row.fault().isEmpty() && !row.isEmpty()) {
                    String text = StringUtils.stripToEmpty(row.fields().get(place));
                    onlyCodes[0] &= text.isEmpty() || StringUtils.isNumeric(text) || WrittenNumber.isShortened(text);
                }
            });
            holdsCodes = onlyCodes[0];
        }
        return holdsCodes;
    }
}
