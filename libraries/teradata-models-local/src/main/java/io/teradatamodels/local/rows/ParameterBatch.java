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
import java.util.stream.Stream;

/** Rows of parameters, which DuckDB reads in columns so that one statement inserts them all. */
public final class ParameterBatch {
    private final List<Object[]> rows;
    private final ParameterLiterals literals;
    private final List<ParameterColumn> columns = new ArrayList<>();

    /** Each value is as {@link ParameterLiterals#held} gave it. */
    public ParameterBatch(List<Object[]> rows, ParameterLiterals literals) {
        this.rows = rows;
        this.literals = literals;
    }

    public int size() {
        return rows.size();
    }

    public List<Scalar> row(int index) {
        return Stream.of(rows.get(index)).map(literals::of).toList();
    }

    /** A variable for each parameter. It fails if the values of one have no type in common. */
    public List<Scalar> parameters() {
        return columns().stream().<Scalar>map(ParameterColumn::variable).toList();
    }

    /** Stages the rows, and gives the DuckDB query that reads them. */
    public String stage(Transaction transaction, TimeSettings settings) throws SQLException {
        if (columns().isEmpty()) {
            return "SELECT * FROM range(" + rows.size() + ")";
        }
        String table = transaction.stage(new StagedRows.Table(
                rows.size(),
                columns().stream().map(column -> column.staged(settings)).toList()));
        StringJoiner values = new StringJoiner(", ");
        for (int i = 0; i < columns.size(); i++) {
            Variable parameter = columns.get(i).variable();
            values.add("CAST(%s AS %s) AS %s"
                    .formatted(StagedRows.name(i), Storage.type(parameter.type()), Translator.name(parameter)));
        }
        return "SELECT " + values + " FROM " + table;
    }

    /** Only an insert needs them, and other statements may give each row its own types. */
    private List<ParameterColumn> columns() {
        while (columns.size() < rows.get(0).length) {
            columns.add(new ParameterColumn(rows, columns.size(), literals));
        }
        return columns;
    }
}
