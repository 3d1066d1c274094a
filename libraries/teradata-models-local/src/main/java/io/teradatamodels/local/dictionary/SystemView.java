package io.teradatamodels.local.dictionary;

import io.teradatamodels.sql.types.RelationName;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.ToLongFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** One view of DBC: what its rows are about, and its columns. */
record SystemView<T>(String name, Function<Source, Stream<T>> subjects, Layout<T> layout) {
    /** What a view reads. */
    record Source(Dictionary dictionary, RowFilter filter, ToLongFunction<StoredTable> rowCount) {
        /** What is in a database, less some objects that the query cannot want. */
        Stream<DictionaryEntry> entries() {
            Predicate<String> database = filter.admits("DatabaseName");
            boolean needsComment = filter.needsValue("CommentString");
            return filter.starts("TableName")
                    .map(dictionary::entriesStartingWith)
                    .orElseGet(dictionary::entries)
                    .filter(entry -> entry.kind() != StoredObject.Kind.DATABASE
                            && (entry.isAnnotated() || !needsComment)
                            && database.test(entry.name().database().text()));
        }

        Stream<StoredObject> objects() {
            return entries().map(DictionaryEntry::object);
        }

        Stream<StoredObject> tables() {
            return objects().filter(object -> object.kind() == StoredObject.Kind.TABLE);
        }

        Stream<StoredObject> databases() {
            return dictionary.all(StoredObject.Kind.DATABASE);
        }
    }

    /** A view of something that the local target lacks, such as roles. It has its columns, so that scripts can read it, and no rows. */
    static SystemView<Object> empty(String name, String... columns) {
        return new SystemView<>(name, source -> Stream.empty(), new Layout<>().withEmpty(columns));
    }

    /** A layout that starts with DatabaseName and TableName. */
    static <T> Layout<T> about(Function<T, RelationName> relation) {
        return new Layout<T>()
                .with("DatabaseName", subject -> relation.apply(subject).database())
                .with("TableName", subject -> relation.apply(subject).name());
    }

    static LocalDateTime time(long epochSecond) {
        return LocalDateTime.ofEpochSecond(epochSecond, 0, ZoneOffset.UTC);
    }

    /** The older view of the same rows, whose name has no V. */
    SystemView<T> older() {
        return new SystemView<>(Strings.CS.removeEnd(name, "V"), subjects, layout.withShortNames());
    }

    Listing list(Source source) {
        return layout.list(subjects.apply(source));
    }
}
