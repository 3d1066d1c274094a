package io.teradatamodels.warehouse;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.sql.Date;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.temporal.TemporalAccessor;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One statement with a parameter for each of some columns, and the rows to run it with. */
public record Batch(String sql, List<Catalog.Column> columns, List<List<@Nullable Object>> rows) {
    /** A Date is slow to make, and most rows share theirs with others. Each day of some years has a place, where the latest is kept. */
    private static final class Dates {
        private static final int PLACES = 1 << 12;

        private final LocalDate[] days = new LocalDate[PLACES];
        private final Date[] dates = new Date[PLACES];

        Date of(LocalDate day) {
            int place = ((day.getYear() * 12 + day.getMonthValue()) * 31 + day.getDayOfMonth()) & (PLACES - 1);
            if (!day.equals(days[place])) {
                days[place] = day;
                dates[place] = Date.valueOf(day);
            }
            return dates[place];
        }
    }

    /** The bare form, which is the only one that FastLoad takes. */
    public static Batch insert(RelationName table, List<Catalog.Column> columns, List<List<@Nullable Object>> rows) {
        String sql = SqlTemplate.of("INSERT INTO ${table} (${columns}) VALUES (${parameters})")
                .with("table", table)
                .with("columns", columns.stream().map(Catalog.Column::name).toList())
                .with("parameters", StringUtils.repeat("?", ", ", columns.size()))
                .sql();
        return new Batch(sql, columns, rows);
    }

    String logged() {
        return "/* " + rows.size() + " rows */ " + sql;
    }

    int[] send(PreparedStatement statement) throws SQLException {
        // java.sql.Timestamp would move a time that the JVM's zone skips in spring.
        boolean holdsEveryTimestamp = ZoneId.systemDefault().getRules().isFixedOffset();
        int[] jdbcTypes = IntStream.range(0, columns.size())
                .map(column -> jdbcType(column, holdsEveryTimestamp))
                .toArray();

        Function<LocalDate, Date> dates = new Dates()::of;
        for (List<@Nullable Object> row : rows) {
            for (int i = 0; i < jdbcTypes.length; i++) {
                bind(statement, i + 1, row.get(i), jdbcTypes[i], dates);
            }
            statement.addBatch();
        }
        return statement.executeBatch();
    }

    void bindOnlyRow(PreparedStatement statement) throws SQLException {
        for (int i = 0; i < columns.size(); i++) {
            bind(statement, i + 1, rows.get(0).get(i), jdbcType(i, false), Date::valueOf);
        }
    }

    /** FastLoad lacks some conversions, and takes one type for all of a column, its nulls included. */
    private void bind(
            PreparedStatement statement,
            int index,
            @Nullable Object value,
            int jdbcType,
            Function<LocalDate, Date> dates)
            throws SQLException {
        SqlType type = columns.get(index - 1).type();
        if (value == null) {
            statement.setNull(index, jdbcType);
        } else if (value instanceof String) {
            statement.setObject(index, value);
        } else if (value instanceof BigDecimal number) {
            bindNumber(statement, index, number, type);
        } else if (value instanceof LocalDate day && !(jdbcType == Types.VARCHAR && type == SqlType.Simple.DATE)) {
            statement.setDate(index, dates.apply(day));
        } else if (value instanceof LocalDateTime moment && jdbcType == Types.TIMESTAMP) {
            statement.setTimestamp(index, Timestamp.valueOf(moment));
        } else if (value instanceof TemporalAccessor moment) {
            statement.setString(index, Moments.text(moment));
        } else {
            statement.setObject(index, value);
        }
    }

    private static void bindNumber(PreparedStatement statement, int index, BigDecimal number, SqlType type)
            throws SQLException {
        if (type instanceof SqlType.Integral integral) {
            switch (integral) {
                case BYTEINT -> statement.setByte(index, number.byteValueExact());
                case SMALLINT -> statement.setShort(index, number.shortValueExact());
                case INTEGER -> statement.setInt(index, number.intValueExact());
                case BIGINT -> statement.setLong(index, number.longValueExact());
            }
        } else if (type == SqlType.Simple.FLOAT) {
            statement.setDouble(index, number.doubleValue());
        } else if (type instanceof SqlType.Decimal decimal && number.scale() < decimal.scale()) {
            statement.setBigDecimal(index, number.setScale(decimal.scale()));
        } else {
            statement.setBigDecimal(index, number);
        }
    }

    /** The calendar of java.sql lacks ten days of October 1582, and would move them. A column with that month goes as text. */
    private int jdbcType(int column, boolean holdsEveryTimestamp) {
        int usual = jdbcType(columns.get(column).type(), holdsEveryTimestamp);
        if (usual == Types.DATE || usual == Types.TIMESTAMP) {
            for (List<@Nullable Object> row : rows) {
                Object value = row.get(column);
                Object day = value instanceof LocalDateTime moment ? moment.toLocalDate() : value;
                if (day instanceof LocalDate date && date.getYear() == 1582 && date.getMonthValue() == 10) {
                    return Types.VARCHAR;
                }
            }
        }
        return usual;
    }

    /** No class of java.sql holds a zone or a time of day's microseconds. Those go as text, in the form that Teradata advises for loads. */
    private static int jdbcType(SqlType type, boolean holdsEveryTimestamp) {
        if (type instanceof SqlType.Integral integral) {
            return switch (integral) {
                case BYTEINT -> Types.TINYINT;
                case SMALLINT -> Types.SMALLINT;
                case INTEGER -> Types.INTEGER;
                case BIGINT -> Types.BIGINT;
            };
        }
        if (type.isNumeric()) {
            return type == SqlType.Simple.FLOAT ? Types.FLOAT : Types.DECIMAL;
        }
        if (type == SqlType.Simple.DATE) {
            return Types.DATE;
        }
        if (type instanceof SqlType.Timestamp && !type.isZoned() && holdsEveryTimestamp) {
            return Types.TIMESTAMP;
        }
        return type instanceof SqlType.Bytes ? Types.VARBINARY : Types.VARCHAR;
    }
}
