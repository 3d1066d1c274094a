package io.teradatamodels.local.dictionary;

import com.google.gson.Gson;
import com.google.gson.GsonBuilder;
import com.google.gson.JsonDeserializer;
import com.google.gson.JsonPrimitive;
import com.google.gson.JsonSerializer;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The dictionary as a file holds it: a log, in which the last entry for a name wins. So a change commits with the rows that it
 * concerns, and two sessions never write the same row.
 */
public final class DictionaryLog {
    /** The version of the log and of {@link Storage}. Version 2 adds procedures, triggers and temporal tables, and changes nothing else. */
    public static final int FORMAT_VERSION = 2;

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

    private static final String SUPERSEDED =
            "object IS NULL OR sequence NOT IN (SELECT max(sequence) FROM dictionary GROUP BY name)";

    /** DuckDB picks the summaries out of the JSON many times faster than a JVM that has just started could. */
    private static final String READ = """
            SELECT object, part[1], part[2], part[3], contains(rules, 'PRIMARY_INDEX'), part[4] <> '{}' OR part[5] <> '[]', contains(rules, 'FOREIGN_KEY'), sequence
            FROM (
                SELECT
                    object,
                    sequence,
                    json_extract_string(object, ['$.name.database', '$.name.name', '$.kind', '$.notes.comments', '$.notes.statistics']) AS part,
                    CAST(json_extract(object, '$.shape.rules[*].kind') AS VARCHAR) AS rules
                FROM dictionary)""";

    /** One change. With no object, the name is dropped. */
    public record Change(long sequence, RelationName name, Optional<StoredObject> object) {
        public Line line() {
            return new Line(
                    sequence,
                    name.quoted().toLowerCase(Locale.ROOT),
                    object.map(DictionaryLog::json).orElse(null));
        }
    }

    /** A change as the log holds it. */
    public record Line(long sequence, String name, @Nullable String object) {
        public List<@Nullable String> values() {
            return Arrays.asList(Long.toString(sequence), name, object);
        }
    }

    /** @param lastNumber no entry and no table of the file has a higher one */
    record Contents(List<DictionaryEntry> entries, long lastNumber) {}

    private DictionaryLog() {}

    /** Refuses a file of a later release, and starts the log of a new one. */
    public static void open(Connection duckdb) throws SQLException {
        try (Statement statement = duckdb.createStatement()) {
            upgrade(statement);
            statement.execute("CREATE TABLE IF NOT EXISTS dictionary (sequence BIGINT, name VARCHAR, object VARCHAR)");
        }
    }

    static Contents read(Connection duckdb) throws SQLException {
        try (Statement statement = duckdb.createStatement()) {
            statement.execute("DELETE FROM dictionary WHERE " + SUPERSEDED);
            List<DictionaryEntry> entries = new ArrayList<>();
            long lastNumber = 0;
            try (ResultSet rows = statement.executeQuery(READ)) {
                while (rows.next()) {
                    entries.add(entry(rows));
                    lastNumber = Math.max(lastNumber, rows.getLong(8));
                }
            }
            return new Contents(entries, lastNumber);
        }
    }

    private static void upgrade(Statement statement) throws SQLException {
        statement.execute("CREATE TABLE IF NOT EXISTS format AS SELECT " + FORMAT_VERSION + " AS version");
        int version;
        try (ResultSet row = statement.executeQuery("SELECT version FROM format")) {
            version = row.next() ? row.getInt(1) : Integer.MAX_VALUE;
        }
        if (version > FORMAT_VERSION) {
            throw new SQLException(
                    "This local database was written by a later release. Upgrade, or delete the file.", "08001");
        }
        if (version < FORMAT_VERSION) {
            statement.execute("UPDATE format SET version = " + FORMAT_VERSION);
        }
    }

    private static DictionaryEntry entry(ResultSet row) throws SQLException {
        String json = row.getString(1);
        StoredObject.Kind kind = StoredObject.Kind.valueOf(row.getString(4));
        DictionaryEntry.Summary summary = new DictionaryEntry.Summary(
                RelationName.of(row.getString(2), row.getString(3)),
                kind,
                kind.code(row.getBoolean(5)),
                row.getBoolean(6),
                row.getBoolean(7));
        return new DictionaryEntry(summary, () -> JSON.fromJson(json, StoredObject.class));
    }

    /** The statement that logs so many changes. Its parameters are the values of their lines. */
    public static String statement(int changes) {
        return inserting("VALUES " + String.join(", ", Collections.nCopies(changes, "(?, ?, ?)")));
    }

    /** The statement that logs the lines which a query gives. */
    public static String inserting(String lines) {
        return "INSERT INTO dictionary " + lines;
    }

    private static String json(StoredObject object) {
        // Gson's own buffer takes a lock for each character.
        StringBuilder text = new StringBuilder();
        JSON.toJson(object, text);
        return text.toString();
    }
}
