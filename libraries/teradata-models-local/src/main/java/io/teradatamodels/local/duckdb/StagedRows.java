package io.teradatamodels.local.duckdb;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.SqlType;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.duckdb.DuckDBColumnType;
import org.duckdb.DuckDBDataChunkWriter;
import org.duckdb.DuckDBFunctions;
import org.duckdb.DuckDBLogicalType;
import org.duckdb.DuckDBTableFunction;
import org.duckdb.DuckDBTableFunctionBindInfo;
import org.duckdb.DuckDBTableFunctionCallInfo;
import org.duckdb.DuckDBTableFunctionInitInfo;
import org.duckdb.DuckDBWritableVector;
import org.jspecify.annotations.Nullable;

/** Lets translated SQL read rows that Java holds, a column at a time. DuckDB knows one table function, whose argument numbers a {@link Slot}. */
public final class StagedRows {
    /** Text, INTEGER, BIGINT, DECIMAL, FLOAT, DATE or TIMESTAMP values, each of the Java class that JDBC has for that type, or else a {@link Scalar.Null}. */
    public record Column(SqlType type, List<?> values) {}

    /** It has at least one column. */
    public record Table(int rows, List<Column> columns) {
        /** A table of at least one row, in which a null stands for NULL. */
        public static Table ofTexts(List<? extends List<? extends @Nullable String>> rows) {
            SqlType text = SqlType.Text.varchar(1, SqlType.CharacterSet.UNICODE);
            return new Table(
                    rows.size(),
                    IntStream.range(0, rows.get(0).size())
                            .mapToObj(column -> new Column(
                                    text,
                                    rows.stream().map(row -> row.get(column)).toList()))
                            .toList());
        }
    }

    /** One session's place for a table. */
    public final class Slot {
        private final int number = numbers.incrementAndGet();

        public void put(Table table) {
            tables.put(number, table);
        }

        public void clear() {
            tables.remove(number);
        }

        /** What a query names in its FROM. */
        public String source() {
            return "staged_rows(" + number + ")";
        }
    }

    private final AtomicInteger numbers = new AtomicInteger();
    private final Map<Integer, Table> tables = new ConcurrentHashMap<>();

    /** Registers the function, for all the connections of one database. */
    public StagedRows(Connection duckdb) throws SQLException {
        DuckDBFunctions.tableFunction()
                .withName("staged_rows")
                .withParameter(DuckDBColumnType.INTEGER)
                .withFunction(new Scan())
                .register(duckdb);
    }

    public Slot newSlot() {
        return new Slot();
    }

    /** The name of a table's column, counted from 0. */
    public static String name(int column) {
        return "staged_" + column;
    }

    /** One reading of a table. Its state is the count of rows that it has given. */
    private final class Scan implements DuckDBTableFunction<Table, AtomicInteger, Object> {
        @Override
        public Table bind(DuckDBTableFunctionBindInfo call) throws SQLException {
            Table table = requireNonNull(tables.get(call.getParameter(0).getInt()));

            for (int i = 0; i < table.columns().size(); i++) {
                try (DuckDBLogicalType type = logicalType(table.columns().get(i).type())) {
                    call.addResultColumn(name(i), type);
                }
            }
            call.setCardinality(table.rows(), true);
            return table;
        }

        @Override
        public AtomicInteger init(DuckDBTableFunctionInitInfo call) {
            return new AtomicInteger();
        }

        @Override
        public long apply(DuckDBTableFunctionCallInfo call, DuckDBDataChunkWriter chunk) {
            Table table = call.getBindData();
            AtomicInteger given = call.getInitData();
            int count = (int) Math.min(chunk.capacity(), table.rows() - given.get());
            int first = given.getAndAdd(count);
            for (int i = 0; i < table.columns().size() && count > 0; i++) {
                Column column = table.columns().get(i);
                write(
                        column.type(),
                        column.values().subList(first, first + count).toArray(),
                        chunk.vector(i));
            }
            return count;
        }
    }

    private static DuckDBLogicalType logicalType(SqlType type) throws SQLException {
        return type instanceof SqlType.Decimal decimal
                ? DuckDBLogicalType.decimal(decimal.precision(), decimal.scale())
                : DuckDBLogicalType.of(DuckDBColumnType.valueOf(Storage.type(type)));
    }

    private static void write(SqlType type, Object[] values, DuckDBWritableVector vector) {
        if (type instanceof SqlType.Text) {
            writeTexts(values, vector);
            return;
        }
        for (int row = 0; row < values.length; row++) {
            write(values[row], row, vector);
        }
    }

    private static void writeTexts(Object[] values, DuckDBWritableVector vector) {
        byte[][] encoded = new byte[values.length][];
        for (int row = 0; row < values.length; row++) {
            if (values[row] instanceof String text) {
                encoded[row] = text.getBytes(UTF_8);
            }
        }
        vector.setStringUtf8Batch(0, encoded);
    }

    private static void write(Object value, int row, DuckDBWritableVector vector) {
        if (value instanceof Scalar.Null) {
            vector.setNull(row);
        } else if (value instanceof Integer number) {
            vector.setInt(row, number);
        } else if (value instanceof Long number) {
            vector.setLong(row, number);
        } else if (value instanceof BigDecimal number) {
            vector.setBigDecimal(row, number);
        } else if (value instanceof Double number) {
            vector.setDouble(row, number);
        } else if (value instanceof LocalDate day) {
            vector.setDate(row, day);
        } else {
            vector.setTimestamp(row, (LocalDateTime) value);
        }
    }
}
