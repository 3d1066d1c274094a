package io.teradatamodels.editor.text;

/** A stretch of a file, as offsets into its {@link Document#text}. The end is exclusive. */
public record Place(String file, int start, int end) {
    /** A cursor just after a word is still on it. */
    public boolean touches(int offset) {
        return start <= offset && offset <= end;
    }

    public boolean holds(Place inner) {
        return file.equals(inner.file) && start <= inner.start && inner.end <= end;
    }
    /** The empty place at its end. */
    public Place after() {
        return new Place(file, end, end);
    }
}
