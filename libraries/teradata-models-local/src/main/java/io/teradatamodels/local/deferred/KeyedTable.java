package io.teradatamodels.local.deferred;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A table with a primary index of text and whole numbers, and no rule that looks beyond one value of it. Java can find its rows by that key as
 * DuckDB would, and so can say what a change to them does.
 */
public record KeyedTable(StoredTable table, List<StoredTable.Column> key) {
    public static Optional<KeyedTable> of(StoredTable table) {
        List<Name> index = table.columns(StoredTable.Rule.Kind.PRIMARY_INDEX);
        List<StoredTable.Column> key = index.stream().map(table::require).toList();
        boolean isKeyed = table.lifetime() == Lifetime.PERMANENT
                && !key.isEmpty()
                && key.stream().allMatch(KeyedTable::isComparable)
                && table.rules().stream()
                        .allMatch(rule -> rule.isIndex()
                                && (!rule.unique() || rule.columns().equals(index)))
                && table.columns().stream().allMatch(KeyedTable::isPlain);
        return isKeyed ? Optional.of(new KeyedTable(table, key)) : Optional.empty();
    }

    /** Whether a row can join others of its key with no check. */
    public boolean allowsRepeats() {
        return !table.set() && table.rules().stream().noneMatch(StoredTable.Rule::unique);
    }

    /** Whether the column stores a constant as it is given. DuckDB must be sure to take it, since by then the commit is past. */
    private static boolean isPlain(StoredTable.Column column) {
        SqlType type = column.type();
        boolean isTaken = type instanceof SqlType.Integral
                || type == SqlType.Simple.DATE
                || Storage.type(type).equals("VARCHAR");
        return isTaken && !type.isLob() && column.identity() == null && !column.uppercase();
    }

    private static boolean isComparable(StoredTable.Column column) {
        return column.type() instanceof SqlType.Text || column.type() instanceof SqlType.Integral;
    }

    /** The form in which two of a column's values are the same if they are equal. It is empty where only DuckDB can tell. */
    public static Optional<String> compared(StoredTable.Column column, @Nullable String value) {
        if (value == null || !isComparable(column)) {
            return Optional.empty();
        }
        return column.type() instanceof SqlType.Text
                ? Storage.keyOfText(value, Storage.isCaseSpecific(column.type()))
                : Optional.of(Long.toString(Long.parseLong(value)));
    }

    public Optional<List<String>> keyOf(TextRow row) {
        List<String> values = new ArrayList<>();
        for (StoredTable.Column column : key) {
            compared(column, valueOf(row, column)).ifPresent(values::add);
        }
        return values.size() == key.size() ? Optional.of(values) : Optional.empty();
    }

    public @Nullable String valueOf(TextRow row, StoredTable.Column column) {
        return row.values().get(table.columns().indexOf(column));
    }

    public RowChange replace(List<String> keyValues, List<TextRow> rows) {
        String keyAsText = key.stream()
                .map(column -> "CAST(" + Storage.key(column.storage(), column.type()) + " AS VARCHAR)")
                .collect(joining(", "));
        return new RowChange(new RowChange.Layout(table.storage(), table.storageColumns(), keyAsText), keyValues, rows);
    }
}
