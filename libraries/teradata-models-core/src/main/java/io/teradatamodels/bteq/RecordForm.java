package io.teradatamodels.bteq;

/** How the rows of a file that BTEQ reads or writes are laid out. */
public enum RecordForm {
    /** Lines of text in columns of fixed widths. */
    REPORT,
    /** Lines of text with a delimiter between the fields, and no quotes. */
    VARTEXT,
    /** Binary records, as FastLoad reads them. */
    DATA,
    /** The same, with a bit for each field that says whether it is null. */
    INDICDATA;

    public boolean isBinary() {
        return this == DATA || this == INDICDATA;
    }
}
