package io.teradatamodels.warehouse;

import io.teradatamodels.sql.types.DictionaryType;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.math.NumberUtils;

/** Reads a table's columns from DBC.ColumnsV, and from SHOW TABLE the defaults that the view garbles. */
final class ColumnReader {
    private ColumnReader() {}

    static List<TableColumn> read(Session session, RelationName table) {
        return fromRows(session, table, session.texts(List.of(query(table))).get(0));
    }

    static String query(RelationName table) {
        return SqlTemplate.of("""
                SELECT ColumnName, ColumnType, ColumnLength, DecimalTotalDigits, DecimalFractionalDigits, CharType,
                    UpperCaseFlag, Nullable, DefaultValue, ColumnFormat, IdColType
                FROM DBC.ColumnsV
                WHERE ${isTable} AND ColumnType IS NOT NULL
                ORDER BY ColumnId""").with("isTable", Dbc.is(table)).sql();
    }

    /** Reads the rows of {@link #query}. */
    static List<TableColumn> fromRows(Session session, RelationName table, List<List<String>> rows) {
        List<TableColumn> columns = rows.stream().map(ColumnReader::column).toList();
        if (columns.stream().noneMatch(ColumnReader::hasUnknownDefault)) {
            return columns;
        }
        return ShownTable.read(session, table)
                .map(shown -> columns.stream()
                        .map(column -> withShownDefault(column, shown))
                        .toList())
                .orElse(columns);
    }

    private static boolean hasUnknownDefault(TableColumn column) {
        return column.filling() == TableColumn.Filling.UNKNOWN_DEFAULT;
    }

    private static TableColumn withShownDefault(TableColumn column, ShownTable shown) {
        if (!hasUnknownDefault(column)) {
            return column;
        }
        return shown.defaultValue(column.name())
                .map(sql -> new TableColumn(column.name(), column.type(), column.attributes() + " DEFAULT " + sql))
                .orElse(column);
    }

    private static TableColumn column(List<String> row) {
        String caseFlag = row.get(6);
        boolean caseSpecific = Set.of("C", "B").contains(caseFlag);
        SqlType type = new DictionaryType(
                        row.get(1),
                        NumberUtils.toInt(row.get(2)),
                        NumberUtils.toInt(row.get(3)),
                        NumberUtils.toInt(row.get(4)),
                        NumberUtils.toInt(row.get(5)),
                        caseSpecific)
                .toType();
        Optional<String> shownDefault = Optional.of(row.get(8)).filter(text -> !text.isEmpty());
        Optional<String> defaultValue = shownDefault.flatMap(text -> ColumnDefaults.sql(text, type));

        StringBuilder attributes = new StringBuilder();
        if (type == SqlType.Simple.DATE) {
            attributes.append(" FORMAT ").append(SqlText.literal(row.get(9)));
        }
        if (caseFlag.equals("U")) {
            attributes.append(" UPPERCASE");
        }
        if (row.get(7).equals("N")) {
            attributes.append(" NOT NULL");
        }
        defaultValue.ifPresent(sql -> attributes.append(" DEFAULT ").append(sql));

        TableColumn.Filling filling = TableColumn.Filling.AS_STATED;
        if (!row.get(10).isEmpty()) {
            filling = TableColumn.Filling.IDENTITY;
        } else if (shownDefault.isPresent() && defaultValue.isEmpty()) {
            filling = TableColumn.Filling.UNKNOWN_DEFAULT;
        }
        return new TableColumn(new Name(row.get(0)), type, attributes.toString(), filling);
    }
}
