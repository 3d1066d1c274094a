package io.teradatamodels.load.applying;

import io.teradatamodels.load.table.WorkTable;
import io.teradatamodels.spec.FileSettings;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.List;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** Asks the database, in one request, for the values of some staged rows, and how often its table has them. */
record RowSightings(LoadSpec load, RowMatch match, Session session) {
    /** Those of the query that come before the values. */
    private static final int OWN_COLUMNS = 3;

    /**
     * One staged row.
     *
     * @param values as text, without the blanks around them
     * @param stored how many of the table's rows have its values, and will stay
     * @param replaced how many have its values, and make way for a resend
     */
    record Sighting(int file, int line, List<String> values, long stored, long replaced) {}

    /** The columns that say what the files say. A derived one counts only where it may stand for a field that is not stored. */
    List<Name> columns() {
        boolean needsDerived = !match.work().helpers().isEmpty();
        Predicate<FileSettings.Source> isGiven = source ->
                source instanceof FileSettings.Field || (needsDerived && !(source instanceof FileSettings.Stamp));
        return match.work().columns().stream()
                .filter(column -> !column.type().isLarge() && !(column.type() instanceof SqlType.Other))
                .map(TableColumn::name)
                .filter(name -> load.file()
                        .column(name)
                        .map(FileSettings.Column::source)
                        .map(isGiven::test)
                        .orElse(true))
                .toList();
    }

    /** Those of the sample that are ready to be applied, in the order of their files and lines. */
    List<Sighting> of(RowSample sample) {
        List<Name> columns = columns();
        String replaced = new ResendRemoval(load, match).condition().orElse("1 = 0");

        String query = match.sql("""
                LOCKING TABLE ${table} FOR ACCESS
                SELECT s.tdm_row, f.tdm_stored, f.tdm_replaced, ${values}
                FROM ${source} LEFT JOIN (
                SELECT s.tdm_row,
                COUNT(CASE WHEN NOT (${replaced}) THEN 1 END) AS tdm_stored,
                COUNT(CASE WHEN ${replaced} THEN 1 END) AS tdm_replaced
                FROM ${source} JOIN ${target} ON ${same}
                WHERE s.tdm_row IN (${sample}) GROUP BY s.tdm_row
                ) AS f ON f.tdm_row = s.tdm_row
                WHERE s.tdm_row IN (${sample}) AND s.tdm_verdict = 'READY'
                ORDER BY 1""")
                .with("values", SqlText.names(columns, "s."))
                .with("replaced", replaced)
                .with("same", match.same(columns))
                .with("sample", sample.numbers())
                .sql();
        return session.list(query, RowSightings::sighting);
    }

    private static Sighting sighting(ResultSet row) throws SQLException {
        long number = row.getLong(1);
        List<String> values = ResultText.row(row).stream()
                .skip(OWN_COLUMNS)
                .map(StringUtils::stripToEmpty)
                .toList();
        return new Sighting(
                (int) (number / WorkTable.FILE),
                (int) (number % WorkTable.FILE),
                values,
                row.getLong(2),
                row.getLong(3));
    }
}
