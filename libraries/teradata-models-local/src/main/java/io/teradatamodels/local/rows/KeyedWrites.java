package io.teradatamodels.local.rows;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.local.database.Transaction;
import io.teradatamodels.local.deferred.KeyedTable;
import io.teradatamodels.local.deferred.TextRow;
import io.teradatamodels.local.dictionary.StoredTable.Column;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Command.Assignment;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Inserts a row of constants, or deletes rows of one key, without DuckDB. Where it is not sure what the statement does, or the statement
 * would fail, it gives no count and leaves the work to {@link RowChanges}.
 */
final class KeyedWrites {
    /** A change holds all the rows of its key. */
    private static final int MOST_ROWS_OF_A_KEY = 8;

    private final Transaction transaction;
    private final Translator translator;
    private final KeyedTable keyed;

    KeyedWrites(Transaction transaction, Translator translator, KeyedTable keyed) {
        this.transaction = transaction;
        this.translator = translator;
        this.keyed = keyed;
    }

    Optional<Long> insert(Command.Insert insert) throws SQLException {
        Optional<TextRow> row = translator.isOneRow(insert.source()) ? constants(insert.values()) : Optional.empty();
        Optional<List<String>> key = row.flatMap(keyed::keyOf);
        Optional<List<TextRow>> before = key.isPresent() ? rowsOf(key.get()) : Optional.empty();
        if (before.isEmpty() || !(before.get().isEmpty() || keyed.allowsRepeats())) {
            return Optional.empty();
        }
        transaction.defer(keyed.replace(
                key.orElseThrow(),
                Stream.concat(before.get().stream(), row.stream()).toList()));
        return Optional.of(1L);
    }

    private Optional<List<TextRow>> rowsOf(List<String> key) throws SQLException {
        return transaction
                .keyedRows(keyed)
                .map(rows -> rows.find(key))
                .filter(rows -> rows.size() < MOST_ROWS_OF_A_KEY);
    }

    private Optional<TextRow> constants(List<Assignment> assignments) {
        Map<Name, Optional<Scalar>> given = assignments.stream().collect(toMap(Assignment::column, Assignment::value));
        List<@Nullable String> row = new ArrayList<>();
        for (Column column : keyed.table().columns()) {
            Optional<Scalar> value = given.getOrDefault(column.name(), Optional.empty());
            Optional<String> constant = value.filter(
                            scalar -> Storage.type(scalar.type()).equals(Storage.type(column.type())))
                    .flatMap(translator::constant);
            boolean isNull = value.map(KeyedWrites::isNull).orElse(column.defaultValue() == null);
            if (constant.isEmpty() && !(isNull && column.nullable())) {
                return Optional.empty();
            }
            row.add(constant.orElse(null));
        }
        return Optional.of(new TextRow(row));
    }

    private static boolean isNull(Scalar value) {
        return value instanceof Scalar.Cast cast ? isNull(cast.operand()) : value instanceof Scalar.Null;
    }

    Optional<Long> delete(Command.Change delete) throws SQLException {
        Map<Column, String> wanted = new HashMap<>();
        boolean isByKey = translator.isOneRow(delete.source())
                && delete.condition()
                        .filter(condition -> addEqualities(condition, delete.target(), wanted))
                        .isPresent()
                && wanted.keySet().containsAll(keyed.key());
        if (!isByKey) {
            return Optional.empty();
        }
        List<String> key = keyed.key().stream()
                .map(column -> requireNonNull(wanted.get(column)))
                .toList();
        Optional<List<TextRow>> before = rowsOf(key)
                .filter(rows -> rows.stream()
                        .allMatch(row -> valuesOf(row, wanted.keySet()).size() == wanted.size()));
        if (before.isEmpty()) {
            return Optional.empty();
        }
        List<TextRow> kept = before.get().stream()
                .filter(row -> !valuesOf(row, wanted.keySet()).equals(wanted))
                .toList();
        int count = before.get().size() - kept.size();
        if (count > 0) {
            transaction.defer(keyed.replace(key, kept));
        }
        return Optional.of((long) count);
    }

    /** Those of a row's values in some columns that Java can compare. */
    private Map<Column, String> valuesOf(TextRow row, Set<Column> columns) {
        Map<Column, String> values = new HashMap<>();
        columns.forEach(column ->
                KeyedTable.compared(column, keyed.valueOf(row, column)).ifPresent(value -> values.put(column, value)));
        return values;
    }

    /** Whether a condition only gives a constant for each of some columns, which it compares by that column's own rule. */
    private boolean addEqualities(Scalar condition, Plan.Scan target, Map<Column, String> wanted) {
        if (!(condition instanceof Scalar.Call call)) {
            return false;
        }
        if (call.function().equals("AND")) {
            return call.arguments().stream().allMatch(part -> addEqualities(part, target, wanted));
        }
        int place = call.function().equals("=")
                ? target.outputs().indexOf(call.arguments().get(0))
                : -1;
        if (place < 0) {
            return false;
        }
        Column column = keyed.table().columns().get(place);
        Scalar given = call.arguments().get(1);
        boolean isAlike = column.type() instanceof SqlType.Text
                ? given.type() instanceof SqlType.Text
                        && Translator.isCaseSpecific(call) == Storage.isCaseSpecific(column.type())
                : given.type() instanceof SqlType.Integral;
        Optional<String> value = translator
                .constant(given)
                .filter(constant -> isAlike)
                .flatMap(constant -> KeyedTable.compared(column, constant));
        return value.isPresent() && wanted.putIfAbsent(column, value.get()) == null;
    }
}
