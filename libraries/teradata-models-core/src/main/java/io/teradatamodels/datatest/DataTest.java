package io.teradatamodels.datatest;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.Threshold;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import java.math.RoundingMode;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A data test: a query for the rows that break a rule. */
public record DataTest(Renderer renderer, CompiledNode node) {
    private static final int SHOWN_ROWS = 5;

    /** Past so many failing rows, the server counts them rather than send them. */
    private static final int COUNTED_ROWS = 10_000;

    private static final int NO_LIMIT = Integer.MAX_VALUE;

    /** The first rows of a test's query: how many were read, and the few that are shown. */
    private record Sample(long count, List<List<@Nullable String>> shown) {}

    public enum Verdict {
        PASS,
        WARN,
        FAIL
    }

    /** What a test found. The first of the {@code shown} rows holds the names of the columns. */
    public record Finding(Verdict verdict, long failures, List<List<@Nullable String>> shown) {}

    /** Whether other rows can be put in the place of those that it tests, which takes SQL that the parser can read. */
    public boolean takesStandIns() {
        if (node.dynamic()) {
            // A generic test reaches its node through its argument. There is no telling what a singular test asks the
            // target.
            return node.resource().details().test().isPresent();
        }
        try {
            return !SqlParser.parseRequest(node.sql().orElseThrow().text()).isEmpty();
        } catch (SqlSyntaxException unread) {
            return false;
        }
    }

    /**
     * Runs the query as it was written: wrapping a user's SQL to count it breaks some that Teradata would take.
     *
     * @param claim is given the columns of the relation that will store the failures, and may refuse them
     */
    public Finding run(
            Session session, DataDictionary dictionary, Map<Integer, String> standIns, Consumer<Set<Name>> claim) {
        QueryText written = renderer.query(node, false, new SessionIntrospection(session, dictionary, standIns));
        QueryText tested = written.reading(standIns, renderer::relation);
        QueryText query = node.failureStore()
                .map(kind -> store(kind, tested, session, dictionary, claim))
                .orElse(tested);
        Sample sample = session.read(renderer.resolve(query.request()), this::sample);
        return judge(failures(session, query, sample), sample.shown());
    }

    private Sample sample(ResultSet rows) throws SQLException {
        List<List<@Nullable String>> shown = new ArrayList<>();
        shown.add(new ArrayList<>(ResultText.labels(rows)));
        int most = Math.min(limit(), COUNTED_ROWS);
        long count = 0;
        while (count < most && rows.next()) {
            if (count++ < SHOWN_ROWS) {
                shown.add(ResultText.row(rows));
            }
        }
        return new Sample(count, shown);
    }

    private long failures(Session session, QueryText query, Sample sample) {
        Optional<String> calculation = node.config().text("fail_calc");
        if (calculation.isPresent()) {
            String rows = limit() == NO_LIMIT
                    ? "tdm_failures"
                    : "(SELECT TOP " + limit() + " * FROM tdm_failures) AS tdm_limited";
            QueryText calculating = query.readAs("tdm_failures", "SELECT " + calculation.get() + "\nFROM " + rows);
            return calculated(session, renderer.resolve(calculating.request())).orElse(sample.count());
        }
        if (sample.count() < COUNTED_ROWS || limit() <= COUNTED_ROWS) {
            return sample.count();
        }
        String names = IntStream.range(0, sample.shown().get(0).size())
                .mapToObj(i -> "c" + i)
                .collect(joining(", ", " (", ")"));
        QueryText counting = query.readAs("tdm_failures" + names, "SELECT CAST(COUNT(*) AS BIGINT) FROM tdm_failures");
        return Math.min(limit(), session.count(renderer.resolve(counting.request())));
    }

    private int limit() {
        return node.config().get("limit").map(Value::count).orElse(NO_LIMIT);
    }

    /** Nothing, if the calculation is NULL: rows that fail must count even then. A fraction counts as a whole failure. */
    private static Optional<Long> calculated(Session session, String sql) {
        return session.read(sql, rows -> Optional.ofNullable(rows.next() ? rows.getBigDecimal(1) : null))
                .map(value -> value.setScale(0, RoundingMode.UP).longValue());
    }

    /** For a test whose query is known to give no rows. */
    public Finding clean() {
        return judge(0, List.of());
    }

    private Finding judge(long failures, List<List<@Nullable String>> shown) {
        return new Finding(verdict(failures), failures, shown);
    }

    private Verdict verdict(long failures) {
        if (node.config().word("severity", "error").equals("error") && isMet("error_if", failures)) {
            return Verdict.FAIL;
        }
        return isMet("warn_if", failures) ? Verdict.WARN : Verdict.PASS;
    }

    /** Replaces what the last run stored, and gives a query for it. A test's columns need not have names, but a table's must. */
    private QueryText store(
            String kind, QueryText query, Session session, DataDictionary dictionary, Consumer<Set<Name>> claim) {
        RelationName store = node.relation();
        Map<Name, SqlType> columns = new LinkedHashMap<>();
        for (Catalog.Column column : session.describe(renderer.resolve(query.request()))) {
            boolean usable =
                    column.name().text().matches("[\\p{L}\\p{N}_ $#]{1,128}") && !columns.containsKey(column.name());
            columns.put(usable ? column.name() : new Name("column_" + (columns.size() + 1)), column.type());
        }
        claim.accept(columns.keySet());
        String names = " (" + SqlText.names(columns.keySet()) + ")";
        QueryText limited = node.config()
                .get("limit")
                .map(limit ->
                        query.readAs("tdm_failures" + names, "SELECT TOP " + limit.count() + " * FROM tdm_failures"))
                .orElse(query);
        dictionary
                .kind(session, store)
                .ifPresent(old -> session.attempt("DROP " + old + " " + store.quoted(), ErrorCode.NO_SUCH_OBJECT));
        boolean asView = kind.equals("view");
        if (asView) {
            session.execute("CREATE VIEW " + store.quoted() + names + " AS\n" + renderer.resolve(limited.request()));
        } else {
            session.execute(Ddl.unindexedTable(store, columns));
            session.execute(limited.locks(renderer::relation) + "INSERT INTO " + store.quoted() + "\n"
                    + renderer.resolve(limited.body()));
        }
        dictionary.objects(session, store.database()).put(store.name(), asView ? ObjectKind.VIEW : ObjectKind.TABLE);
        return asView ? query : QueryText.of(Sql.of(node.resource().text(), "SELECT * FROM " + store.quoted()));
    }

    private boolean isMet(String key, long failures) {
        return node.config().get(key).map(Threshold::of).orElse(Threshold.ANY).isMet(failures);
    }
}
