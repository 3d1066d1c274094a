package io.teradatamodels.local.dictionary;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The committed objects of one local database. On disk they are a log, in which the last entry for a name wins, so that
 * a change commits with the rows that it concerns and two sessions never write the same row.
 */
public final class Dictionary {
    /** The version of the log and of {@link Storage}. Version 2 adds procedures, triggers and temporal tables, and changes nothing else. */
    public static final int FORMAT_VERSION = 2;

    public static final String LOG = "INSERT INTO dictionary VALUES (?, ?, ?)";

    private static final Gson JSON = new GsonBuilder()
            .registerTypeHierarchyAdapter(
                    SqlType.class, (JsonSerializer<SqlType>) (type, ignored, context) -> new JsonPrimitive(type.sql()))
            .registerTypeHierarchyAdapter(SqlType.class, (JsonDeserializer<SqlType>)
                    (text, ignored, context) -> SqlParser.parseDataType(text.getAsString()))
            .registerTypeAdapter(
                    Name.class, (JsonSerializer<Name>) (name, ignored, context) -> new JsonPrimitive(name.text()))
            .registerTypeAdapter(
                    Name.class, (JsonDeserializer<Name>) (text, ignored, context) -> new Name(text.getAsString()))
            .create();

    private final Map<RelationName, StoredObject> objects = new ConcurrentHashMap<>();
    /** The join indexes, the triggers and the tables with foreign keys, kept apart so that a change need not search every object for them. */
    private final Map<RelationName, StoredObject> referring = new ConcurrentHashMap<>();

    private final Map<String, Statement> parsed = Collections.synchronizedMap(new WeakHashMap<>());
    private final AtomicLong sequence = new AtomicLong();
    private final Map<Integer, LoggedOn> sessions = new ConcurrentHashMap<>();
    private final QueryLog queryLog = new QueryLog();

    /** Takes in the objects of a file, or starts its log. */
    public void readLog(Connection duckdb) throws SQLException {
        try (java.sql.Statement statement = duckdb.createStatement()) {
            statement.execute("CREATE TABLE IF NOT EXISTS format AS SELECT " + FORMAT_VERSION + " AS version");
            try (ResultSet version = statement.executeQuery("SELECT version FROM format")) {
                if (!version.next() || version.getInt(1) > FORMAT_VERSION) {
                    throw new SQLException(
                            "This local database was written by a later release. Upgrade, or delete the file.",
                            "08001");
                }
            }
            statement.execute("UPDATE format SET version = %1$d WHERE version < %1$d".formatted(FORMAT_VERSION));
            statement.execute("CREATE TABLE IF NOT EXISTS dictionary (sequence BIGINT, name VARCHAR, object VARCHAR)");
            statement.execute(
                    "DELETE FROM dictionary WHERE object IS NULL OR sequence NOT IN (SELECT max(sequence) FROM dictionary GROUP BY name)");
            try (ResultSet rows = statement.executeQuery("SELECT sequence, object FROM dictionary")) {
                while (rows.next()) {
                    sequence.accumulateAndGet(rows.getLong(1), Math::max);
                    StoredObject object = JSON.fromJson(rows.getString(2), StoredObject.class);
                    apply(object.name(), Optional.of(object));
                }
            }
        }
    }

    /** The sessions that are logged on, by their numbers. */
    public Map<Integer, LoggedOn> sessions() {
        return sessions;
    }

    public QueryLog queryLog() {
        return queryLog;
    }

    public Optional<StoredObject> find(RelationName name) {
        return Optional.ofNullable(objects.get(name));
    }

    public boolean hasDatabase(Name name) {
        return objects.containsKey(StoredObject.database(name));
    }

    public Stream<StoredObject> all() {
        return objects.values().stream();
    }

    public Stream<StoredObject> all(StoredObject.Kind kind) {
        return all().filter(object -> object.kind() == kind);
    }

    public Stream<StoredObject> tablesWithForeignKeys() {
        return referring.values().stream().filter(object -> object.kind() == StoredObject.Kind.TABLE);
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
        return referring.values().stream()
                .filter(object -> object.kind() == StoredObject.Kind.JOIN_INDEX)
                .flatMap(index -> definition(index).findAll(TableReference.Table.class).stream()
                        .map(table -> Map.entry(index, table.name().qualified(index.defaultDatabase()))));
    }

    /** The triggers, with the table that each is on, in the order in which they were made. */
    public Stream<Map.Entry<StoredObject, RelationName>> triggers() {
        return referring.values().stream()
                .filter(object -> object.kind() == StoredObject.Kind.TRIGGER)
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

    /** The values for {@link #LOG} that log a change. With no object, the name is dropped. */
    public List<@Nullable Object> entry(RelationName name, Optional<StoredObject> object) {
        return Arrays.asList(
                nextNumber(),
                name.quoted().toLowerCase(Locale.ROOT),
                object.map(JSON::toJson).orElse(null));
    }

    /** Shows a change once its entry has been committed. */
    public void apply(RelationName name, Optional<StoredObject> object) {
        object.ifPresentOrElse(present -> objects.put(name, present), () -> objects.remove(name));
        object.filter(Dictionary::refersToOthers)
                .ifPresentOrElse(present -> referring.put(name, present), () -> referring.remove(name));
    }

    private static boolean refersToOthers(StoredObject object) {
        return object.kind() == StoredObject.Kind.JOIN_INDEX
                || object.kind() == StoredObject.Kind.TRIGGER
                || (object.shape() != null && object.table().rules().stream().anyMatch(StoredTable.Rule::isForeignKey));
    }
}
