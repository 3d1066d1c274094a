package io.teradatamodels.load.applying;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.teradatamodels.load.log.Delivery;
import io.teradatamodels.load.log.LoadLog;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.load.log.StampedRows;
import io.teradatamodels.load.table.Destination;
import io.teradatamodels.load.table.RowVerdict;
import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.spec.FileSettings;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Gives each row of a work table the verdict that it would get if the rows were applied one by one. It changes no other table. */
public record RowClassifier(
        LoadSpec load, RowMatch match, LoadLog log, StampedRows stamped, Session session, boolean streaming) {
    private static final int ROWS_IN_A_LIST = 2000;

    /** The same as {@link #run(boolean)}, but the rows that waiting hooks delete are in no inserted row's way. */
    public void run(boolean again, WaitingHooks hooks) {
        run(again);
        if (load.action().matchesRows() || hooks.requests().isEmpty() || !hasVerdicts()) {
            return;
        }
        // Undoing the hooks undoes the verdicts too, so they are read first, and then given again.
        String query = match.sql("SELECT tdm_verdict, tdm_row FROM ${work} WHERE tdm_verdict IN ${derived}")
                .with("derived", derived())
                .sql();
        List<Map.Entry<String, String>> verdicts = hooks.after(() -> {
            run(true);
            return session.list(query, row -> Map.entry(row.getString(1).strip(), String.valueOf(row.getLong(2))));
        });
        session.execute(takingBack());
        verdicts.stream()
                .collect(groupingBy(Map.Entry::getKey, mapping(Map.Entry::getValue, toList())))
                .forEach(this::give);
    }

    private boolean hasVerdicts() {
        String query = match.sql("SELECT CAST(COUNT(*) AS BIGINT) FROM ${work} WHERE tdm_verdict IN ${derived}")
                .with("derived", derived())
                .sql();
        return !byUniqueIndexes().isEmpty() && session.count(query) > 0;
    }

    private void give(String verdict, List<String> rows) {
        for (int from = 0; from < rows.size(); from += ROWS_IN_A_LIST) {
            session.execute(match.sql("UPDATE ${work} SET tdm_verdict = ${verdict} WHERE tdm_row IN (${rows})")
                    .withLiteral("verdict", verdict)
                    .with("rows", String.join(", ", rows.subList(from, Math.min(rows.size(), from + ROWS_IN_A_LIST))))
                    .sql());
        }
    }

    private String takingBack() {
        return match.sql("UPDATE ${work} SET tdm_verdict = 'READY' WHERE tdm_verdict IN ${derived}")
                .with("derived", derived())
                .sql();
    }

    private static String derived() {
        return RowVerdict.list(verdict -> verdict.isDerived() && verdict != RowVerdict.READY);
    }

    /** With {@code again}, it first takes back the verdicts that it gave before. */
    public void run(boolean again) {
        List<String> statements = new ArrayList<>();
        if (again) {
            statements.add(takingBack());
        }
        statements.addAll(load.action().matchesRows() ? byKey() : byUniqueIndexes());
        if (statements.isEmpty()) {
            return;
        }
        if (streaming) {
            // A stream must not wait for the table's other writers, nor hold them up.
            statements.set(0, match.sql("LOCKING TABLE ${table} FOR ACCESS\n").sql() + statements.get(0));
        }
        session.execute(statements);
        new LaterRowsGuard(load, match, session).check();
    }

    private List<String> byUniqueIndexes() {
        Destination destination = match.destination();
        List<Name> loaded = match.work().names();
        List<List<Name>> indexes = new ArrayList<>(destination.placement().uniqueIndexes().stream()
                .filter(loaded::containsAll)
                .toList());
        // Under a unique index, a row that differs only in its stamps is the same row again.
        List<Name> comparable = match.work().columns().stream()
                .filter(column -> !column.type().isLarge())
                .map(TableColumn::name)
                .filter(name -> !isStamp(name) || indexes.stream().allMatch(index -> index.contains(name)))
                .toList();
        if (indexes.isEmpty() && destination.set() && loaded.containsAll(destination.names())) {
            indexes.add(comparable);
        }

        List<String> statements = new ArrayList<>();
        if (!indexes.isEmpty()) {
            statements.add(mark(RowVerdict.DUPLICATE, readyAnd(isInTheWay(comparable))));
        }
        indexes.forEach(index -> statements.add(mark(RowVerdict.NOT_UNIQUE, readyAnd(isInTheWay(index)))));
        for (List<Name> index : indexes) {
            String verdict = SqlTemplate.of(
                            "CASE WHEN ${firstEqualRow} = ${firstOfIndex} THEN 'DUPLICATE' ELSE 'NOT_UNIQUE' END")
                    .with("firstEqualRow", firstOf(comparable))
                    .with("firstOfIndex", firstOf(index))
                    .sql();
            statements.add(mark(verdict, allButFirstOf(index)));
        }
        return statements;
    }

    private List<String> byKey() {
        List<Name> key = load.key();
        Destination destination = match.destination();
        boolean unique = destination.placement().uniqueIndexes().stream().anyMatch(key::containsAll);
        List<String> statements = new ArrayList<>();
        if (load.action() != LoadSpec.Action.UPSERT) {
            statements.add(mark(RowVerdict.MISSING, readyAnd("NOT " + match.targetHas(key))));
        }
        if (!unique && RowVerdict.EXTRA.isRejectedBy(load)) {
            statements.add(mark(RowVerdict.EXTRA, sharing(key)));
        }
        if (load.action() == LoadSpec.Action.DELETE) {
            statements.add(mark(RowVerdict.MISSING, allButFirstOf(key)));
            statements.addAll(deletedAgain());
            return statements;
        }
        if (!unique && destination.set()) {
            List<Name> unchanged = destination.names().stream()
                    .filter(column ->
                            key.contains(column) || !match.work().names().contains(column))
                    .toList();
            statements.add(mark(RowVerdict.DUPLICATING, sharing(unchanged)));
        }
        statements.add(mark(RowVerdict.SUPERSEDED, allButLastOf(key)));
        statements.addAll(streaming ? List.of() : supersededByStamps());
        if (load.action() == LoadSpec.Action.UPSERT && streaming) {
            statements.add(mark(RowVerdict.NEW, readyAnd("NOT " + match.targetHas(key))));
        }
        return statements;
    }

    /** When a delete file is resent, its keys are already gone. Those rows are ignored, and not rejected as missing. */
    private List<String> deletedAgain() {
        List<String> statements = new ArrayList<>();
        for (int file = 0; file < match.input().deliveries().size(); file++) {
            if (match.input().deliveries().get(file).standing() instanceof Delivery.Repeated) {
                statements.add(
                        mark(RowVerdict.GONE, "WHERE s.tdm_verdict = 'MISSING' AND " + WorkTable.isOfFile("s.", file)));
            }
        }
        return statements;
    }

    /** A resend leaves alone the rows that have the stamp of a file which came after it, and is not resent too. */
    private List<String> supersededByStamps() {

        List<Delivery> deliveries = match.input().deliveries();
        List<LogEntry> resent = deliveries.stream()
                .filter(Delivery::isResend)
                .map(delivery -> delivery.earlier().orElseThrow())
                .toList();
        List<String> statements = new ArrayList<>();
        for (int file = 0; file < deliveries.size(); file++) {
            if (deliveries.get(file).isResend()) {
                List<LogEntry> later = log.after(deliveries.get(file).earlier().orElseThrow()).stream()
                        .filter(entry -> !resent.contains(entry) && stamped.showsItsRows(entry))
                        .toList();
                if (!later.isEmpty()) {
                    statements.add(mark(
                            RowVerdict.SUPERSEDED,
                            readyAnd(WorkTable.isOfFile("s.", file) + " AND "
                                    + match.targetHas(stamped.matchingAny(later), load.key()))));
                }
            }
        }
        return statements;
    }

    private boolean isStamp(Name column) {
        return load.file()
                .column(column)
                .filter(declared -> declared.source() instanceof FileSettings.Stamp)
                .isPresent();
    }

    /** The rows whose key finds several of the table's rows that agree in some columns. */
    private String sharing(List<Name> columns) {
        return match.sql("""
                , (SELECT DISTINCT ${key} FROM ${table} GROUP BY ${columns} HAVING COUNT(*) > 1) AS t
                WHERE s.tdm_verdict = 'READY' AND ${sameKey}""")
                .with("key", load.key())
                .with("columns", columns)
                .with("sameKey", match.same(load.key()))
                .sql();
    }

    /** Whether the table has a row with the same values. The rows that a resend replaces are no longer in the way. */
    private String isInTheWay(List<Name> columns) {
        return new ResendRemoval(load, match)
                .condition()
                .map(removed -> match.targetHas("NOT " + removed, columns))
                .orElseGet(() -> match.targetHas(columns));
    }

    private static String readyAnd(String condition) {
        return "WHERE s.tdm_verdict = 'READY' AND " + condition;
    }

    private static String allButFirstOf(List<Name> columns) {
        return "WHERE s.tdm_verdict = 'READY' QUALIFY s.tdm_row > " + firstOf(columns);
    }

    private static String allButLastOf(List<Name> key) {
        return SqlTemplate.of("""
                WHERE s.tdm_verdict IN ('READY', 'EARLIER')
                QUALIFY s.tdm_verdict = 'READY' AND s.tdm_row < MAX(s.tdm_row) OVER (PARTITION BY ${key})""").with("key", SqlText.names(key, "s.")).sql();
    }

    private static String firstOf(List<Name> columns) {
        return "MIN(s.tdm_row) OVER (PARTITION BY " + SqlText.names(columns, "s.") + ")";
    }

    private String mark(RowVerdict verdict, String chosen) {
        return mark(verdict.sql(), chosen);
    }

    /**
     * The statement that gives some rows a verdict. {@code chosen} is the rest of a query of the work table that chooses them. It stands in a
     * derived table, since Teradata takes no window function in a subquery.
     */
    private String mark(String verdict, String chosen) {
        return match.sql("""
                UPDATE w FROM ${work} AS w, (SELECT s.tdm_row, ${verdict} AS tdm_found FROM ${source} ${chosen}) AS f
                SET tdm_verdict = f.tdm_found WHERE w.tdm_row = f.tdm_row""").with("verdict", verdict).with("chosen", chosen).sql();
    }
}
