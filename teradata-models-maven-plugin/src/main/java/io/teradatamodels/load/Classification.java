package io.teradatamodels.load;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.DataDictionary;
import java.util.ArrayList;
import java.util.List;

/** Gives each row of a work table the verdict that it would get if the rows were applied one by one. It changes no other table. */
record Classification(Load load, Matching match) {
    private static final String READY = "s.tdm_verdict = 'READY'";

    /** With {@code again}, it first takes back the verdicts that it gave before. */
    void run(boolean again) {
        List<String> statements = new ArrayList<>();
        if (again) {
            statements.add("UPDATE " + match.work().name().quoted() + " SET tdm_verdict = 'READY' WHERE tdm_verdict IN "
                    + Verdict.list(verdict -> verdict.isDerived() && verdict != Verdict.READY));
        }
        statements.addAll(load.action().matchesRows() ? byKey() : byUniqueIndexes());
        if (!statements.isEmpty()) {
            // A stream must not wait for the table's other writers, nor hold them up.
            statements.set(
                    0,
                    (load.operator() == Load.Operator.STREAM
                                    ? "LOCKING TABLE "
                                            + match.destination().table().quoted() + " FOR ACCESS\n"
                                    : "")
                            + statements.get(0));
            match.work().job().session().execute(statements);
        }
    }

    private List<String> byUniqueIndexes() {
        Destination destination = match.destination();
        List<Name> loaded = match.work().names();
        List<Name> comparable = match.work().columns().stream()
                .filter(column -> !column.type().isLarge())
                .map(DataDictionary.TableColumn::name)
                .toList();
        List<List<Name>> indexes = new ArrayList<>(destination.placement().uniqueIndexes().stream()
                .filter(loaded::containsAll)
                .toList());
        if (indexes.isEmpty() && destination.set() && loaded.containsAll(destination.names())) {
            indexes.add(comparable);
        }
        List<String> statements = new ArrayList<>();
        if (!indexes.isEmpty()) {
            statements.add(mark(Verdict.DUPLICATE, "WHERE " + READY + " AND " + match.targetHas(comparable)));
        }
        indexes.forEach(
                index -> statements.add(mark(Verdict.NOT_UNIQUE, "WHERE " + READY + " AND " + match.targetHas(index))));
        for (List<Name> index : indexes) {
            statements.add(mark(
                    "CASE WHEN " + firstOf(comparable) + " = " + firstOf(index)
                            + " THEN 'DUPLICATE' ELSE 'NOT_UNIQUE' END",
                    "WHERE " + READY + " QUALIFY s.tdm_row > " + firstOf(index)));
        }
        return statements;
    }

    private List<String> byKey() {
        List<Name> key = load.key();
        Destination destination = match.destination();
        boolean unique = destination.placement().uniqueIndexes().stream().anyMatch(key::containsAll);
        List<String> statements = new ArrayList<>();
        if (load.action() != Load.Action.UPSERT) {
            statements.add(mark(Verdict.MISSING, "WHERE " + READY + " AND NOT " + match.targetHas(key)));
        }
        if (!unique && load.rejects(Verdict.EXTRA)) {
            statements.add(mark(Verdict.EXTRA, sharing(key)));
        }
        if (load.action() == Load.Action.DELETE) {
            statements.add(mark(Verdict.MISSING, "WHERE " + READY + " QUALIFY s.tdm_row > " + firstOf(key)));
            return statements;
        }
        if (!unique && destination.set()) {
            statements.add(mark(
                    Verdict.DUPLICATING,
                    sharing(destination.names().stream()
                            .filter(column -> key.contains(column)
                                    || !match.work().names().contains(column))
                            .toList())));
        }
        statements.add(mark(
                Verdict.SUPERSEDED,
                "WHERE " + READY + " QUALIFY s.tdm_row < MAX(s.tdm_row) OVER (PARTITION BY " + SqlText.names(key, "s.")
                        + ")"));
        if (load.action() == Load.Action.UPSERT && load.operator() == Load.Operator.STREAM) {
            statements.add(mark(Verdict.NEW, "WHERE " + READY + " AND NOT " + match.targetHas(key)));
        }
        return statements;
    }

    /** The rows whose key finds several of the table's rows that agree in some columns. */
    private String sharing(List<Name> columns) {
        return ", (SELECT DISTINCT " + SqlText.names(load.key()) + " FROM "
                + match.destination().table().quoted() + " GROUP BY " + SqlText.names(columns)
                + " HAVING COUNT(*) > 1) AS t WHERE " + READY + " AND " + match.same(load.key());
    }

    private static String firstOf(List<Name> columns) {
        return "MIN(s.tdm_row) OVER (PARTITION BY " + SqlText.names(columns, "s.") + ")";
    }

    private String mark(Verdict verdict, String rest) {
        return mark(verdict.sql(), rest);
    }

    /** Teradata takes a window function in a derived table, and not in a subquery. */
    private String mark(String verdict, String rest) {
        return "UPDATE w FROM " + match.work().name().quoted() + " AS w, (SELECT s.tdm_row, " + verdict
                + " AS tdm_found FROM " + match.source() + " " + rest
                + ") AS f\nSET tdm_verdict = f.tdm_found WHERE w.tdm_row = f.tdm_row";
    }
}
