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
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Asks the database for the values of some staged rows, and how often its table has them. */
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
    record Sighting(int file, int line, List<String> values, long stored, long replaced) {
        /** In the work table. */
        long number() {
            return file * WorkTable.FILE + line;
        }

        long matches() {
            return stored + replaced;
        }

        Sighting with(String furtherValue, long newStored, long newReplaced) {
            return new Sighting(
                    file,
                    line,
                    Stream.concat(values.stream(), Stream.of(furtherValue)).toList(),
                    newStored,
                    newReplaced);
        }
    }

    /** The {@link #given} columns that SQL can compare. */
    List<Name> columns() {
        return given().filter(RowSightings::isComparable).map(TableColumn::name).toList();
    }

    private static boolean isComparable(TableColumn column) {
        return !column.type().isLarge() && !(column.type() instanceof SqlType.Other);
    }

    /** The columns that say what the files say. A derived one counts only where it may stand for a field that is not stored. */
    private Stream<TableColumn> given() {
        boolean needsDerived = !match.work().helpers().isEmpty();
        Predicate<FileSettings.Source> isGiven = source ->
                source instanceof FileSettings.Field || (needsDerived && !(source instanceof FileSettings.Stamp));
        return match.work().columns().stream()
                .filter(column -> load.file()
                        .column(column.name())
                        .map(FileSettings.Column::source)
                        .map(isGiven::test)
                        .orElse(true));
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
        List<TableColumn> large =
                given().filter(column -> !isComparable(column)).toList();
        return new LargeValues(match, session, columns, large, replaced)
                .tellApart(session.list(query, RowSightings::sighting));
    }

    /** As text, without the blanks around them. */
    static List<String> values(ResultSet row) throws SQLException {
        return ResultText.row(row).stream().map(StringUtils::stripToEmpty).toList();
    }

    private static Sighting sighting(ResultSet row) throws SQLException {
        long number = row.getLong(1);
        List<String> values = values(row).stream().skip(OWN_COLUMNS).toList();
        return new Sighting(
                (int) (number / WorkTable.FILE),
                (int) (number % WorkTable.FILE),
                values,
                row.getLong(2),
                row.getLong(3));
    }
}
