package io.teradatamodels.local.rows;

import io.teradatamodels.local.database.Transaction;
import io.teradatamodels.local.duckdb.StagedRows;
import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.value.TimeSettings;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/** Rows of parameters, which DuckDB reads in columns so that one statement inserts them all. */
public final class ParameterBatch {
    private final ParameterLiterals literals;
    private final List<ParameterColumn> columns = new ArrayList<>();
    private int size;

    public ParameterBatch(ParameterLiterals literals) {
        this.literals = literals;
    }

    /** Each value is as {@link ParameterLiterals#held} gave it. */
    public void add(List<Object> row) throws SQLException {
        while (size == 0 && columns.size() < row.size()) {
            columns.add(new ParameterColumn(columns.size(), literals));
        }
        if (row.size() != columns.size()) {
            throw new SQLException("Each row of a batch must set the same parameters.", "07001");
        }
        for (int i = 0; i < row.size(); i++) {
            columns.get(i).add(row.get(i));
        }
        size++;
    }

    public int size() {
        return size;
    }

    public List<Scalar> row(int index) {
        return columns.stream().map(column -> column.literal(index)).toList();
    }

    /** A variable for each parameter. It fails if the values of one have no type in common. */
    public List<Scalar> parameters() {
        return columns.stream().<Scalar>map(ParameterColumn::variable).toList();
    }

    /** Stages the rows, and gives the DuckDB query that reads them. */
    public String stage(Transaction transaction, TimeSettings settings) throws SQLException {
        if (columns.isEmpty()) {
            return "SELECT * FROM range(" + size + ")";
        }
        List<StagedRows.Column> staged = new ArrayList<>();
        StringJoiner values = new StringJoiner(", ");
        for (ParameterColumn column : columns) {
            Variable parameter = column.variable();
            values.add("CAST(%s AS %s) AS %s"
                    .formatted(
                            StagedRows.name(staged.size()),
                            Storage.type(parameter.type()),
                            Translator.name(parameter)));
            staged.add(column.staged(parameter.type(), settings));
        }
        return "SELECT " + values + " FROM " + transaction.stage(new StagedRows.Table(size, staged));
    }
}
