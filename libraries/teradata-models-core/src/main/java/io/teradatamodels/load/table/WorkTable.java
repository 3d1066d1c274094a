package io.teradatamodels.load.table;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.files.Row;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A load's rows on their way to its table, each with its place in the files and its {@link RowVerdict}. Only expressions read the {@code helpers}. */
public record WorkTable(Session session, RelationName name, List<TableColumn> columns, List<Catalog.Column> helpers) {
    /** The file's number times {@link #FILE}, plus the line. */
    public static final Catalog.Column ROW = new Catalog.Column(new Name("tdm_row"), SqlType.Integral.BIGINT);

    public static final long FILE = 10_000_000_000L;
    public static final int LONGEST_CAUSE = 400;

    private static final List<Catalog.Column> OWN = List.of(
            ROW,
            new Catalog.Column(new Name("tdm_lines"), SqlType.Integral.INTEGER),
            new Catalog.Column(new Name("tdm_verdict"), SqlType.Text.varchar(24, SqlType.CharacterSet.LATIN)),
            new Catalog.Column(
                    new Name("tdm_cause"), SqlType.Text.varchar(LONGEST_CAUSE, SqlType.CharacterSet.UNICODE)));
    private static final int VERDICT = 2;
    private static final int CAUSE = 3;

    /** A row by its number, with its verdict and the cause of that. */
    public record JudgedRow(long row, int lines, RowVerdict verdict, String cause) {
        public int file() {
            return (int) (row / FILE);
        }

        public int line() {
            return (int) (row % FILE);
        }
    }

    /** Creates the table. If the config names it, one that a dead run left is dropped first. */
    public static WorkTable create(
            Optional<RelationName> named,
            List<TableColumn> columns,
            List<Catalog.Column> helpers,
            SideTables sideTables,
            WorkObjects workObjects,
            Session session) {
        named.filter(table -> sideTables.exists(table, ROW.name())).ifPresent(sideTables::drop);
        RelationName name = named.orElseGet(() -> workObjects.name(WorkObjects.Role.STAGE));
        WorkTable work = new WorkTable(session, name, columns, helpers);
        sideTables.create(name, definition(name, work.allColumns()));
        return work;
    }

    /** The DDL of a table whose columns include {@link #ROW}. */
    public static String definition(RelationName name, List<Catalog.Column> columns) {
        String definitions = columns.stream()
                .map(column -> column.name().quoted() + " " + column.type().sql())
                .collect(joining(", "));
        return SqlTemplate.of("CREATE MULTISET TABLE ${table} (${columns}) PRIMARY INDEX (tdm_row)")
                .with("table", name)
                .with("columns", definitions)
                .sql();
    }

    /** The start of a row, to which its values are added. */
    public static List<@Nullable Object> row(int file, Row row) {
        List<@Nullable Object> values =
                new ArrayList<>(OWN.size() + row.fields().size());
        Collections.addAll(
                values,
                BigDecimal.valueOf(file * FILE + row.line()),
                BigDecimal.valueOf(row.lines()),
                RowVerdict.READY.name(),
                null);
        return values;
    }

    /** The condition for the rows of one file. The prefix is empty, or an alias and a dot. */
    public static String isOfFile(String prefix, int file) {
        return prefix + "tdm_row BETWEEN " + file * FILE + " AND " + ((file + 1) * FILE - 1);
    }

    /** The SET clause that refuses rows. */
    public static String refusing(RowVerdict verdict, String cause) {
        return "SET tdm_verdict = " + verdict.sql() + ", tdm_cause = " + SqlText.literal(storableCause(cause));
    }

    /** Turns a row into one that has a cause and no values. */
    public List<@Nullable Object> refuse(List<@Nullable Object> row, RowVerdict verdict, String cause) {
        row.subList(VERDICT, row.size()).clear();
        Collections.addAll(row, verdict.name(), storableCause(cause));
        row.addAll(Collections.nCopies(columns.size() + helpers.size(), null));
        return row;
    }

    public static long number(List<@Nullable Object> row) {
        return ((BigDecimal) requireNonNull(row.get(0))).longValueExact();
    }

    public static RowVerdict verdict(List<@Nullable Object> row) {
        return RowVerdict.valueOf(String.valueOf(row.get(VERDICT)));
    }

    public List<@Nullable Object> values(List<@Nullable Object> row) {
        return row.subList(OWN.size(), OWN.size() + columns.size());
    }

    public List<Name> names() {
        return columns.stream().map(TableColumn::name).toList();
    }

    public List<Catalog.Column> allColumns() {
        List<Catalog.Column> all = new ArrayList<>(OWN);
        columns.forEach(column -> all.add(new Catalog.Column(column.name(), column.type())));
        all.addAll(helpers);
        return all;
    }

    /** The database alone can check some types. A batch that it refuses is halved until the rows at fault are found. */
    public void insert(List<List<@Nullable Object>> rows) {
        try {
            session.execute(Batch.insert(name, allColumns(), rows));
        } catch (RequestFailure failure) {
            if (!failure.isAboutRows() || (rows.size() == 1 && rows.get(0).get(CAUSE) != null)) {
                throw failure;
            }
            if (rows.size() == 1) {
                insert(List.of(refuse(rows.get(0), RowVerdict.UNREADABLE, String.valueOf(failure.getMessage()))));
            } else {
                insert(rows.subList(0, rows.size() / 2));
                insert(rows.subList(rows.size() / 2, rows.size()));
            }
        }
    }

    /** The statement that records the database's refusal of one row. */
    public String refusal(long row, RowVerdict verdict, String cause) {
        return sql("UPDATE ${work} ${refusing} WHERE tdm_row = ${row}")
                .with("refusing", refusing(verdict, cause))
                .with("row", row)
                .sql();
    }

    /** Starts a statement in which {@code ${work}} stands for this table. */
    public SqlTemplate sql(String statement) {
        return SqlTemplate.of(statement).with("work", name);
    }

    /** The lines of one file's rows that have one of some verdicts. */
    public BitSet lines(int file, Predicate<RowVerdict> wanted) {
        String query = sql("SELECT tdm_row FROM ${work} WHERE ${isOfFile} AND tdm_verdict IN ${verdicts}")
                .with("isOfFile", isOfFile("", file))
                .with("verdicts", RowVerdict.list(wanted))
                .sql();
        return session.read(query, rows -> {
            BitSet lines = new BitSet();
            while (rows.next()) {
                lines.set((int) (rows.getLong(1) % FILE));
            }
            return lines;
        });
    }

    public void deleteAfter(long row) {
        session.execute("DELETE FROM " + name.quoted() + " WHERE tdm_row > " + row);
    }

    /** The tally of each file that has a row here, by its number. */
    public Map<Integer, RowTally> tallies(LoadSpec load) {
        record Count(int file, RowVerdict verdict, long rows) {}
        String query =
                sql("SELECT tdm_row / CAST(${perFile} AS BIGINT), tdm_verdict, CAST(COUNT(*) AS BIGINT) FROM ${work} GROUP BY 1, 2")
                        .with("perFile", FILE)
                        .sql();
        Map<Integer, RowTally> tallies = new TreeMap<>();
        for (Count count : session.list(
                query, row -> new Count(row.getInt(1), RowVerdict.valueOf(row.getString(2)), row.getLong(3)))) {
            tallies.computeIfAbsent(count.file(), file -> new RowTally(load)).add(count.verdict(), count.rows());
        }
        return tallies;
    }

    /** The first so many rows after one that have one of some verdicts. */
    public List<JudgedRow> find(Predicate<RowVerdict> wanted, long after, int most) {
        String query = sql("""
                SELECT TOP ${most} tdm_row, tdm_lines, tdm_verdict, tdm_cause FROM ${work}
                WHERE tdm_row > ${after} AND tdm_verdict IN ${verdicts}
                ORDER BY tdm_row""")
                .with("most", most)
                .with("after", after)
                .with("verdicts", RowVerdict.list(wanted))
                .sql();
        return session.list(query, row -> {
            RowVerdict verdict = RowVerdict.valueOf(row.getString(3));
            return new JudgedRow(
                    row.getLong(1), row.getInt(2), verdict, requireNonNullElse(row.getString(4), verdict.cause()));
        });
    }

    private static String storableCause(String cause) {
        return cause.isEmpty() ? cause : storable(StringUtils.abbreviate(cause, LONGEST_CAUSE));
    }

    /** Replaces the characters past Unicode's first plane, which Teradata refuses unless the session passes them through. One of them may be why the row was rejected. */
    public static String storable(String text) {
        return text.replaceAll("[^\\x{1}-\\x{D7FF}\\x{E000}-\\x{FFFC}]", "?");
    }
}
