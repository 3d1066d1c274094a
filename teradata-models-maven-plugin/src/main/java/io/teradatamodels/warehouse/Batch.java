package io.teradatamodels.warehouse;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDate;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One statement with a parameter for each of some columns, and the rows to run it with. */
public record Batch(String sql, List<Catalog.Column> columns, List<List<@Nullable Object>> rows) {
    /** The bare form, which is the only one that FastLoad takes. */
    public static Batch insert(RelationName table, List<Catalog.Column> columns, List<List<@Nullable Object>> rows) {
        return new Batch(
                "INSERT INTO " + table.quoted() + " ("
                        + SqlText.names(
                                columns.stream().map(Catalog.Column::name).toList()) + ") VALUES ("
                        + StringUtils.repeat("?", ", ", columns.size()) + ")",
                columns,
                rows);
    }

    String logged() {
        return "/* " + rows.size() + " rows */ " + sql;
    }

    int[] send(PreparedStatement statement) throws SQLException {
        int[] nullTypes =
                columns.stream().mapToInt(column -> jdbcType(column.type())).toArray();
        for (List<@Nullable Object> row : rows) {
            for (int i = 0; i < nullTypes.length; i++) {
                bind(statement, i + 1, row.get(i), nullTypes[i]);
            }
            statement.addBatch();
        }
        return statement.executeBatch();
    }

    /** The driver documents the classes of java.sql, and takes a time or a zoned timestamp as text. */
    private static void bind(PreparedStatement statement, int index, @Nullable Object value, int nullType)
            throws SQLException {
        if (value == null) {
            statement.setNull(index, nullType);
        } else if (value instanceof LocalDate day) {
            statement.setDate(index, Date.valueOf(day));
        } else if (value instanceof TemporalAccessor moment) {
            statement.setString(index, Moments.text(moment));
        } else {
            statement.setObject(index, value);
        }
    }

    private static int jdbcType(SqlType type) {
        return type == SqlType.Simple.FLOAT
                ? Types.FLOAT
                : type.isNumeric()
                        ? Types.DECIMAL
                        : type == SqlType.Simple.DATE
                                ? Types.DATE
                                : type instanceof SqlType.Bytes ? Types.VARBINARY : Types.VARCHAR;
    }
}
