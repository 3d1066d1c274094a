package io.teradatamodels.local.dictionary;

import io.teradatamodels.sql.types.RelationName;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * An object of the dictionary, with the little that questions about a whole database need to know of it. The rest of one that
 * comes from a file is read when it is first asked for.
 */
final class DictionaryEntry {
    /**
     * @param kindCode its TableKind
     * @param annotated whether it has a comment or statistics
     * @param hasForeignKey whether it is a table with one
     */
    record Summary(
            RelationName name, StoredObject.Kind kind, String kindCode, boolean annotated, boolean hasForeignKey) {}

    private final Summary summary;
    private final Supplier<StoredObject> source;
    private @Nullable StoredObject object;

    DictionaryEntry(Summary summary, Supplier<StoredObject> source) {
        this.summary = summary;
        this.source = source;
    }

    static DictionaryEntry of(StoredObject object) {
        Notes notes = object.notes();
        boolean annotated = !notes.comments().isEmpty() || !notes.statistics().isEmpty();
        boolean hasForeignKey =
                object.shape() != null && object.table().rules().stream().anyMatch(StoredTable.Rule::isForeignKey);
        return new DictionaryEntry(
                new Summary(object.name(), object.kind(), object.kindCode(), annotated, hasForeignKey), () -> object);
    }

    RelationName name() {
        return summary.name();
    }

    StoredObject.Kind kind() {
        return summary.kind();
    }

    String kindCode() {
        return summary.kindCode();
    }

    boolean isAnnotated() {
        return summary.annotated();
    }

    boolean refersToOthers() {
        return kind() == StoredObject.Kind.JOIN_INDEX || kind() == StoredObject.Kind.TRIGGER || summary.hasForeignKey();
    }

    synchronized StoredObject object() {
        if (object == null) {
            object = source.get();
        }
        return object;
    }
}
