package io.teradatamodels.migrate.batch.model;

import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** A MERGE, or an UPDATE with an INSERT, that is sure to give the same rows as the strategy merge. */
record Upsert(
        List<Name> key, List<Name> updated, List<Name> inserted, PlannedNode.Text query, boolean hasOneRowForEachKey) {
    static Optional<Upsert> ofMerge(ScriptStep step, Modification.Merge merge, List<Name> tableColumns) {
        if (merge.matchedDelete()
                || merge.notMatched().isEmpty()
                || !merge.extras().isEmpty()
                || usesValues(step, merge)) {
            return Optional.empty();
        }
        Name target = merge.alias().orElse(merge.target().name()).name();
        UpsertSides sides = new UpsertSides(step, Set.of(target), ParsedSql.namesOf(merge.source()));
        Map<Name, String> keys = sides.keys(Optional.of(merge.condition()));
        Map<Name, String> assignments = sides.assignments(merge.matchedUpdate());
        List<Expression> values = merge.notMatched().get().values();
        List<String> forms = values.stream().map(sides::normalForm).toList();

        List<Name> listed = FillingQuery.names(merge.notMatched().get().columns());
        List<Name> columns = listed.isEmpty() ? tableColumns : listed;
        return ifConsistent(keys, assignments, columns, forms, out -> {
                    writeSelectList(step, values, columns, out);
                    out.text("\nFROM ").part(step, merge.source().span(), List.of());
                })
                .map(upsert -> new Upsert(
                        upsert.key,
                        upsert.updated,
                        upsert.inserted,
                        upsert.query,
                        StagedUpsert.isSource(merge.source())));
    }

    private static boolean usesValues(ScriptStep step, Modification.Merge merge) {
        List<Token> source = Lexer.tokenize(step.text(merge.source()));
        return SqlTokens.match(source, 0, "VALUES") || SqlTokens.match(source, 0, "(", "VALUES");
    }

    private static void writeSelectList(ScriptStep step, List<Expression> values, List<Name> columns, SqlWriter out) {
        out.text("SELECT");
        for (int i = 0; i < values.size(); i++) {
            out.text(i == 0 ? "\n    " : ",\n    ").part(step, step.balancedSpan(values.get(i)), List.of());
            if (!FillingQuery.ownName(values.get(i)).equals(Optional.of(columns.get(i)))) {
                out.text(" AS " + FillingQuery.spelt(columns.get(i)));
            }
        }
    }

    /**
     * The upsert, if a matched row gets the same values as a new row would. Every value is in {@link
     * UpsertSides#normalForm}.
     */
    static Optional<Upsert> ifConsistent(
            Map<Name, String> keys,
            Map<Name, String> assignments,
            List<Name> columns,
            List<String> values,
            PlannedNode.Text query) {
        boolean consistent = !keys.isEmpty()
                && columns.size() == values.size()
                && values.stream().allMatch(Upsert::comesFromSource)
                && agrees(keys, columns, values)
                && agrees(assignments, columns, values);
        if (!consistent) {
            return Optional.empty();
        }
        return Optional.of(
                new Upsert(List.copyOf(keys.keySet()), List.copyOf(assignments.keySet()), columns, query, false));
    }

    private static boolean comesFromSource(String value) {
        return !UpsertSides.readsTarget(value) && !value.isEmpty() && !value.equals("default");
    }

    private static boolean agrees(Map<Name, String> given, List<Name> columns, List<String> values) {
        return given.entrySet().stream().allMatch(entry -> {
            int place = columns.indexOf(entry.getKey());
            return place >= 0 && values.get(place).equals(entry.getValue());
        });
    }
}
