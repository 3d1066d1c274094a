package io.teradatamodels.materialize;

import static io.teradatamodels.materialize.RowStatements.SOURCE;
import static io.teradatamodels.materialize.RowStatements.TARGET;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Config;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * A snapshot, with dbt's columns. Rows match by their real key; dbt_scd_id is only a label, so its collisions do no harm.
 * The work table gets one row for each key that changes: the version to insert, whose start also ends the current one.
 */
final class SnapshotStrategy implements Strategy {
    private final CompiledNode node;
    private final Config config;
    private final boolean byTimestamp;
    private final Name id;
    private final Name updated;
    private final Name from;
    private final Name to;
    private final Name deleted;

    SnapshotStrategy(CompiledNode node) {
        this.node = node;
        this.config = node.config();
        Strategy.required(node, "unique_key", "A snapshot");
        this.byTimestamp =
                Strategy.required(node, "strategy", "A snapshot").text().equalsIgnoreCase("timestamp");
        Strategy.required(
                node, byTimestamp ? "updated_at" : "check_cols", "The strategy " + config.word("strategy", ""));
        this.id = config.snapshotColumn("dbt_scd_id");
        this.updated = config.snapshotColumn("dbt_updated_at");
        this.from = config.snapshotColumn("dbt_valid_from");
        this.to = config.snapshotColumn("dbt_valid_to");
        this.deleted = config.snapshotColumn("dbt_is_deleted");
    }

    @Override
    public boolean startsAsTable() {
        return false;
    }

    @Override
    public List<TableColumn> columns(List<TableColumn> staged, List<TableColumn> current) {
        boolean zoned = staged.stream()
                .anyMatch(column -> config.names("updated_at").contains(column.name())
                        && column.type().isZoned());
        SqlType time = new SqlType.Timestamp(6, zoned);
        SqlType label = config.text("snapshot_hash_udf")
                        .filter(function -> !function.equalsIgnoreCase("HASHROW"))
                        .isPresent()
                ? SqlType.Text.varchar(128, SqlType.CharacterSet.LATIN)
                : new SqlType.Bytes(SqlType.Bytes.Kind.BYTE, 4);
        List<TableColumn> own = new ArrayList<>(List.of(
                new TableColumn(id, label, ""),
                new TableColumn(updated, time, ""),
                new TableColumn(from, time, ""),
                new TableColumn(to, time, "")));
        if (!current.isEmpty() && !Increment.names(current).containsAll(Increment.names(own))) {
            throw new DiagnosticException(
                    node.position(),
                    node.relation() + " is not a snapshot table: it lacks some of " + Increment.names(own) + ".",
                    "Name its columns in snapshot_meta_column_names, or give the snapshot another alias.");
        }
        if (config.hardDeletes().equals("new_record")) {
            own.add(new TableColumn(deleted, SqlType.Text.varchar(5, SqlType.CharacterSet.LATIN), ""));
        }
        if (!Collections.disjoint(Increment.names(staged), Increment.names(own))) {
            throw new DiagnosticException(
                    node.position(),
                    "The query has a column that the snapshot keeps for itself: one of " + Increment.names(own) + ".",
                    "Rename it, or use snapshot_meta_column_names.");
        }
        own.replaceAll(wanted -> current.stream()
                .filter(column -> column.name().equals(wanted.name()))
                .findFirst()
                .orElse(wanted));
        return Stream.concat(staged.stream(), own.stream()).toList();
    }

    @Override
    public Change change(Increment increment) {
        RowStatements rows = increment.keyed();
        increment.requireUniqueKeys(rows.key());
        Optional<Name> stamp = config.names("updated_at").stream().findFirst();
        stamp.ifPresent(column -> increment.requireStaged(column, "updated_at"));
        String now = increment.typed(
                increment.type(from) instanceof SqlType.Timestamp type
                        ? "CURRENT_TIMESTAMP(" + type.precision() + ")"
                        : "CURRENT_DATE",
                from);
        String open = config.text("dbt_valid_to_current").orElse("NULL");
        String current = "(" + TARGET + "." + to.quoted() + " IS NULL"
                + (open.equals("NULL") ? "" : " OR " + TARGET + "." + to.quoted() + " = " + increment.typed(open, to))
                + ")";
        String isDeleted = increment.columns().contains(deleted)
                ? "COALESCE(" + increment.old(TARGET, deleted) + ", 'False') = 'True'"
                : "1 = 0";

        // A key that comes back cannot start before it went, whatever its row says.
        String start = stamp.map(column -> increment.typed(SOURCE + "." + column.quoted(), from))
                .map(own -> "CASE WHEN " + own + " IS NULL OR (" + TARGET + "." + from.quoted() + " IS NULL AND " + own
                        + " < closed.tdm_end) OR " + own + " <= " + TARGET + "." + from.quoted() + " THEN " + now
                        + " ELSE " + own + " END")
                .orElse(now);
        String differs = byTimestamp
                ? increment.typed(SOURCE + "." + stamp.orElseThrow().quoted(), updated) + " > " + TARGET + "."
                        + updated.quoted()
                : differs(increment, rows);
        String keys = SqlText.names(rows.key());
        String versions = version(
                        increment,
                        rows,
                        SOURCE,
                        start,
                        stamp.map(column -> "COALESCE(" + increment.typed(SOURCE + "." + column.quoted(), updated)
                                        + ", " + now + ")")
                                .orElse(now),
                        open,
                        "False")
                + ", 1 FROM " + rows.from(SOURCE)
                + " LEFT JOIN " + rows.from(TARGET) + " ON " + rows.matches(" AND " + current)
                + (stamp.isEmpty()
                        ? ""
                        : " LEFT JOIN (SELECT " + keys + ", MAX(" + to.quoted() + ") AS tdm_end FROM "
                                + increment.table().quoted() + " GROUP BY " + keys + ") AS closed ON "
                                + rows.keysMatch("closed", SOURCE))
                + "\nWHERE " + TARGET + "." + from.quoted() + " IS NULL OR " + isDeleted + " OR " + differs;

        RelationName delta = increment.createDelta(", tdm_inserted BYTEINT");
        List<String> request = new ArrayList<>(List.of("INSERT INTO " + delta.quoted() + "\n" + versions));
        // A key with a null may have vanished from the query, so the table's own nulls matter too.
        Set<Name> nullKeys = new HashSet<>(rows.nullKeys());
        if (!config.hardDeletes().equals("ignore")) {
            nullKeys.addAll(increment.nullKeys(increment.table(), rows.key()));
            String end = "CASE WHEN " + TARGET + "." + from.quoted() + " > " + now + " THEN " + TARGET + "."
                    + from.quoted() + " ELSE " + now + " END";
            request.add(
                    "INSERT INTO " + delta.quoted() + "\n" + version(increment, rows, TARGET, end, end, open, "True")
                            + ", " + (config.hardDeletes().equals("new_record") ? 1 : 0) + " FROM " + rows.from(TARGET)
                            + "\nWHERE " + current + " AND NOT (" + isDeleted + ") AND NOT " + rows.sourceHas(""));
        }
        increment.job().session().execute(request);

        RowStatements changes = new RowStatements(increment.table(), delta, increment.columns(), rows.key(), nullKeys);
        String inserted = SOURCE + ".tdm_inserted = 1";
        String close = "UPDATE " + TARGET + " FROM " + changes.from(TARGET) + ", " + changes.from(SOURCE) + "\nSET "
                + to.quoted() + " = " + SOURCE + "." + from.quoted() + "\nWHERE " + changes.matches(" AND " + current);
        String result = increment.added(changes, inserted) + "\nUNION ALL\n"
                + increment.select(column -> column.equals(to)
                        ? increment.typed(
                                "COALESCE(" + SOURCE + "." + from.quoted() + ", " + TARGET + "." + to.quoted() + ")",
                                to)
                        : increment.old(TARGET, column))
                + " FROM " + changes.from(TARGET) + " LEFT JOIN " + changes.from(SOURCE) + " ON "
                + changes.matches(" AND " + current);
        return new Change(List.of(close, changes.insert(inserted)), result);
    }

    /** The select list of a new version, whose values come from the query or, for a deletion, from the table. */
    private String version(
            Increment increment,
            RowStatements rows,
            String alias,
            String start,
            String updatedAt,
            String open,
            String isDeleted) {
        String text = Stream.concat(
                        rows.key().stream()
                                .map(column ->
                                        "COALESCE(CAST(" + alias + "." + column.quoted() + " AS VARCHAR(1000)), '')"),
                        Stream.of("CAST(" + start + " AS VARCHAR(32))"))
                .collect(joining(" || '|' || "));
        Optional<String> function = config.text("snapshot_hash_udf")
                .filter(name -> !name.equalsIgnoreCase("HASHROW"))
                .map(name ->
                        name.contains(".") ? name : node.relation().database().quoted() + "." + name);
        String label = increment.type(id) instanceof SqlType.Bytes
                ? "HASHROW(" + text + ")"
                : function.map(name -> name + "(" + text + ")").orElse("FROM_BYTES(HASHROW(" + text + "), 'base16')");
        Map<Name, String> own =
                Map.of(id, label, updated, updatedAt, from, start, to, open, deleted, "'" + isDeleted + "'");
        return "SELECT "
                + increment.columns().stream()
                        .map(column -> own.containsKey(column)
                                ? increment.typed(own.get(column), column)
                                : alias.equals(TARGET)
                                        ? increment.old(TARGET, column)
                                        : increment.typed(
                                                rows.columns().contains(column)
                                                        ? SOURCE + "." + column.quoted()
                                                        : "NULL",
                                                column))
                        .collect(joining(", "));
    }

    /** A change of case is a change, in both transaction modes. */
    private String differs(Increment increment, RowStatements rows) {
        List<Name> checked =
                config.texts("check_cols").equals(List.of("all")) ? rows.columns() : config.names("check_cols");
        checked.forEach(column -> increment.requireStaged(column, "check_cols"));
        return checked.stream()
                .map(column -> {
                    UnaryOperator<String> comparable =
                            value -> increment.type(column).isLarge()
                                    ? "CAST(" + value + " AS VARCHAR(32000) CHARACTER SET UNICODE)"
                                    : value;
                    String old = comparable.apply(increment.old(TARGET, column));
                    String given = comparable.apply(increment.typed(SOURCE + "." + column.quoted(), column));
                    return SqlText.differs(old, given, increment.type(column));
                })
                .collect(joining("\n OR "));
    }
}
