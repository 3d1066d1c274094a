package io.teradatamodels.local.dictionary;

import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The committed objects of one local database. A file keeps them in a {@link DictionaryLog}. */
public final class Dictionary {
    /** Outside ASCII, Java and DuckDB may not agree on letter case, so any search by name must find such a name. */
    private static final String NOT_ASCII = "\0";

    private final Map<RelationName, DictionaryEntry> objects = new ConcurrentHashMap<>();

    /** The same objects, in an order that keeps together the names which start alike. Those that are not ASCII come first. */
    private final NavigableMap<String, DictionaryEntry> sorted = new ConcurrentSkipListMap<>();
    /** The join indexes, the triggers and the tables with foreign keys, kept apart so that a change need not search every object for them. */
    private final Map<RelationName, DictionaryEntry> referring = new ConcurrentHashMap<>();

    private final Map<String, Statement> parsed = Collections.synchronizedMap(new WeakHashMap<>());
    private final AtomicLong sequence = new AtomicLong();
    private final Map<Integer, LoggedOn> sessions = new ConcurrentHashMap<>();
    private final QueryLog queryLog = new QueryLog();

    /** Takes in the objects of a file. */
    public void readLog(Connection duckdb) throws SQLException {
        DictionaryLog.Contents log = DictionaryLog.read(duckdb);
        log.entries().forEach(this::put);
        sequence.set(log.lastNumber());
    }

    /** The sessions that are logged on, by their numbers. */
    public Map<Integer, LoggedOn> sessions() {
        return sessions;
    }

    public QueryLog queryLog() {
        return queryLog;
    }

    public Optional<StoredObject> find(RelationName name) {
        return Optional.ofNullable(objects.get(name)).map(DictionaryEntry::object);
    }

    public boolean hasDatabase(Name name) {
        return objects.containsKey(StoredObject.database(name));
    }

    public Stream<StoredObject> all() {
        return entries().map(DictionaryEntry::object);
    }

    public Stream<StoredObject> all(StoredObject.Kind kind) {
        return ofKind(objects, kind);
    }

    Stream<DictionaryEntry> entries() {
        return objects.values().stream();
    }

    /** At least the entries whose names have one of some starts, which are ASCII, in any letter case. */
    Stream<DictionaryEntry> entriesStartingWith(Collection<String> starts) {
        return Stream.concat(Stream.of(NOT_ASCII), starts.stream().map(start -> start.toLowerCase(Locale.ROOT)))
                .flatMap(start -> sorted.subMap(start, start + Character.MAX_VALUE).values().stream())
                .distinct();
    }

    private static Stream<StoredObject> ofKind(Map<RelationName, DictionaryEntry> entries, StoredObject.Kind kind) {
        return entries.values().stream().filter(entry -> entry.kind() == kind).map(DictionaryEntry::object);
    }

    public Stream<StoredObject> tablesWithForeignKeys() {
        return ofKind(referring, StoredObject.Kind.TABLE);
    }

    /** The table that a foreign key refers to. DELETE DATABASE may have taken it away. */
    public Optional<StoredObject> parent(StoredTable.Rule foreignKey) {
        return all(StoredObject.Kind.TABLE)
                .filter(table -> table.table().storage().equals(foreignKey.text()))
                .findFirst();
    }

    /** The statement that created a table, a view, a macro, a routine, a trigger or a join index. */
    public Statement definition(StoredObject object) {
        return parsed.computeIfAbsent(
                object.text(), text -> SqlParser.parseRequest(text).get(0));
    }

    /** The join indexes, with the tables that each reads. */
    public Stream<Map.Entry<StoredObject, RelationName>> joinIndexes() {
        return ofKind(referring, StoredObject.Kind.JOIN_INDEX)
                .flatMap(index -> definition(index).findAll(TableReference.Table.class).stream()
                        .map(table -> Map.entry(index, table.name().qualified(index.defaultDatabase()))));
    }

    /** The triggers, with the table that each is on, in the order in which they were made. */
    public Stream<Map.Entry<StoredObject, RelationName>> triggers() {
        return ofKind(referring, StoredObject.Kind.TRIGGER)
                .sorted(Comparator.comparingLong(
                                (StoredObject trigger) -> trigger.notes().createdAt())
                        .thenComparing(trigger -> trigger.name().name()))
                .map(trigger -> Map.entry(
                        trigger,
                        ((Definition.CreateTrigger) definition(trigger)).table().qualified(trigger.defaultDatabase())));
    }

    public List<StoredObject> triggersOn(RelationName table) {
        return triggers()
                .filter(trigger -> trigger.getValue().equals(table))
                .map(Map.Entry::getKey)
                .toList();
    }

    /** A number above that of every entry so far, so also one that no stored table has. */
    public long nextNumber() {
        return sequence.incrementAndGet();
    }

    /** Shows a change once it has been committed. */
    public void apply(RelationName name, Optional<StoredObject> object) {
        object.map(DictionaryEntry::of).ifPresentOrElse(this::put, () -> remove(name));
    }

    private void put(DictionaryEntry entry) {
        objects.put(entry.name(), entry);
        sorted.put(sortKey(entry.name()), entry);
        if (entry.refersToOthers()) {
            referring.put(entry.name(), entry);
        } else {
            referring.remove(entry.name());
        }
    }

    private void remove(RelationName name) {
        objects.remove(name);
        sorted.remove(sortKey(name));
        referring.remove(name);
    }

    private static String sortKey(RelationName name) {
        String key = name.name().key();
        return (StringUtils.isAsciiPrintable(key) ? "" : NOT_ASCII)
                + key
                + '\0'
                + name.database().key();
    }
}
