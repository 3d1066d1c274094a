package io.teradatamodels.materialize.strategy;

import static io.teradatamodels.materialize.stage.RowStatements.TARGET;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * Keeps one timeline for each key. A fact is a key's values from a start, perhaps up to an end. At each moment the fact with the
 * latest start wins, and equal neighbours merge. The timeline of each key that the query gives is worked out again from all its facts:
 * the new ones, and the old ones, whose times {@link KnownStarts} remembers and whose values the table has at those times.
 */
public record ValidHistoryStrategy(
        StrategySpec.ValidHistory spec,
        KnownStarts knownStarts,
        TargetRelation target,
        WorkObjects work,
        Session session)
        implements Strategy {
    /** The period is worked out from a column that has been checked already, so no staged column is compared with it. */
    private static final Name NOT_STAGED = new Name("");

    private static final String FACTS = """
            INSERT INTO ${facts} (${values}, tdm_from, tdm_to)
            WITH tdm_stored AS (
                SELECT ${storedValues}, BEGIN(${period}) AS tdm_from, END(${period}) AS tdm_to
                FROM ${table} WHERE ${keyIsStaged}),
            tdm_all AS (
                SELECT ${stagedValues}, ${start} AS tdm_from, ${end} AS tdm_to, 1 AS tdm_new FROM ${stage}
                UNION ALL
                SELECT ${rowValues}, k.tdm_from, ${knownEnd}, 0
                FROM tdm_stored AS r JOIN ${starts} AS k
                ON ${rowMatchesKnown} AND r.tdm_from <= k.tdm_from AND k.tdm_from < r.tdm_to
                UNION ALL
                SELECT ${rowValues}, r.tdm_from, r.tdm_to, 0
                FROM tdm_stored AS r WHERE NOT (${rowIsExplained}))
            SELECT ${values}, tdm_from, tdm_to FROM tdm_all
            QUALIFY ROW_NUMBER() OVER (PARTITION BY ${key}, tdm_from ORDER BY tdm_new DESC${tieBreak}, tdm_to DESC) = 1""";

    /** Each fact lasts until the next start of its key, at most. */
    private static final String PIECES_UNTIL_THE_NEXT = """
            SELECT ${values}, tdm_from, CASE WHEN tdm_next < tdm_to THEN tdm_next ELSE tdm_to END AS tdm_to
            FROM (SELECT ${values}, tdm_from, tdm_to, ${nextStart} AS tdm_next FROM ${facts}) AS tdm_ordered""";

    /** Time is cut at every start and end, and each slice goes to the latest start that covers it. */
    private static final String PIECES_WITH_OWN_ENDS = """
            SELECT ${factValues}, s.tdm_from, s.tdm_to
            FROM (
                SELECT ${key}, tdm_from, ${nextStart} AS tdm_to
                FROM (SELECT ${key}, tdm_from FROM ${facts} UNION SELECT ${key}, tdm_to FROM ${facts}) AS tdm_points) AS s
            JOIN ${facts} AS f ON ${sliceMatchesFact} AND f.tdm_from <= s.tdm_from AND s.tdm_from < f.tdm_to
            QUALIFY ROW_NUMBER() OVER (PARTITION BY ${sliceKey}, s.tdm_from ORDER BY f.tdm_from DESC) = 1""";

    private static final String TIMELINE = """
            INSERT INTO ${delta} (${period}, ${values})
            SELECT NORMALIZE PERIOD(tdm_from, tdm_to) AS ${period}, ${values} FROM (
            ${pieces}
            ) AS tdm_pieces""";

    @Override
    public boolean startsAsTable() {
        return false;
    }

    @Override
    public Shape shape(List<TableColumn> staged, List<TableColumn> current) {
        Name source = spec.timeColumn();
        boolean fromStarts = spec.validFrom().isPresent();
        SqlType type = timeType(staged);
        SqlType periodType = fromStarts ? new SqlType.Period(type) : type;
        TableColumn own =
                TableColumn.find(current, spec.period()).orElse(new TableColumn(spec.period(), periodType, ""));
        if (!(own.type() instanceof SqlType.Period period) || !(current.isEmpty() || current.contains(own))) {
            throw target.failure(
                    target.name() + " has no PERIOD column " + spec.period() + ".",
                    "Name its period in the config, or run with -Dteradata.fullRefresh -Dteradata.select="
                            + target.node().name());
        }
        List<TableColumn> columns = new ArrayList<>();
        for (TableColumn column : staged) {
            if (column.type().isLarge()) {
                throw target.failure(
                        "valid_history merges neighbours whose values are equal, and Teradata cannot compare "
                                + column.name() + ", which is " + column.type().brief() + ".",
                        "CAST it to VARCHAR or VARBYTE, or leave it out.");
            }
            // A table that was made by hand may keep the start in a column of its own too.
            boolean keepsStart =
                    !source.equals(spec.period()) && TableColumn.names(current).contains(source);
            if (!column.name().equals(source) || keepsStart) {
                columns.add(column);
            }
            if (column.name().equals(source)) {
                columns.add(own);
            }
        }
        // The end of time differs with a period's type, so that type is never widened.
        TableColumn fixed = new TableColumn(source, fromStarts ? period.element() : period, "");
        return new Shape(columns, Map.of(spec.period(), NOT_STAGED), List.of(fixed), true);
    }

    /** The type of the query's column that dates a row. */
    private SqlType timeType(List<TableColumn> staged) {
        boolean fromStarts = spec.validFrom().isPresent();
        Predicate<SqlType> suits = fromStarts ? SqlType::isTemporal : SqlType.Period.class::isInstance;
        String wanted = fromStarts ? "DATE or a TIMESTAMP." : "PERIOD.";
        return TableColumn.find(staged, spec.timeColumn())
                .map(TableColumn::type)
                .filter(suits)
                .orElseThrow(() -> target.failure(
                        "The query needs a column " + spec.timeColumn() + " that is a " + wanted,
                        "Select it, with a cast if need be."));
    }

    @Override
    public Change change(Increment increment) {
        increment.stage().requireKey(spec.key());
        Name time = spec.timeColumn();
        Set<Name> withNulls = increment
                .stage()
                .columnsWithNulls(
                        Stream.concat(spec.key().stream(), Stream.of(time)).toList());
        if (withNulls.contains(time)) {
            throw target.failure(
                    "The query gives rows whose " + time + " is null, so nothing was written.",
                    "Give every row a start, or filter those out.");
        }
        RowStatements rows = increment.keyed(spec.key(), withNulls);
        SqlType element = ((SqlType.Period) increment.type(spec.period())).element();
        RelationName starts = knownStarts.open(increment, spec.key(), element);
        RelationName facts = work.createUnindexed(Role.FACTS, factColumns(increment, element));
        RelationName delta = work.createUnindexed(Role.DELTA, increment.schema().columns());
        Map<String, String> parts = parts(increment, rows, element);
        parts.putAll(Map.of("facts", facts.quoted(), "delta", delta.quoted(), "starts", starts.quoted()));
        parts.put("rowIsExplained", rowIsExplained(rows, starts));
        parts.put(
                "pieces",
                SqlTemplate.of(spec.ownEnds() ? PIECES_WITH_OWN_ENDS : PIECES_UNTIL_THE_NEXT)
                        .withAll(parts)
                        .sql());
        session.execute(SqlTemplate.of(FACTS).withAll(parts).sql());
        session.execute(SqlTemplate.of(TIMELINE).withAll(parts).sql());
        if (!time.equals(spec.period()) && increment.columns().contains(time)) {
            session.execute(SqlTemplate.of("UPDATE ${delta} SET ${start} = BEGIN(${period})")
                    .with("delta", delta)
                    .with("start", time)
                    .with("period", spec.period())
                    .sql());
        }
        RowStatements replacement =
                new RowStatements(increment.table(), delta, increment.columns(), spec.key(), rows.nullKeys());
        Change timeline = increment.replace(replacement, replacement.sourceHas(""), "NOT " + replacement.sourceHas(""));
        List<String> statements = new ArrayList<>(timeline.statements());
        statements.addAll(KnownStarts.replacement(starts, facts, spec.key(), rows.nullKeys()));
        return new Change(statements, timeline.result());
    }

    @Override
    public void afterCommit() {
        knownStarts.dropOthers();
    }

    private List<Name> values(Increment increment) {
        return increment.columns().stream()
                .filter(column -> !column.equals(spec.period()) && !column.equals(spec.timeColumn()))
                .toList();
    }

    /** Values that differ only in case must not merge, whatever the table's own rule. */
    private List<TableColumn> factColumns(Increment increment, SqlType element) {
        List<TableColumn> columns = new ArrayList<>();
        for (Name name : values(increment)) {
            SqlType type = increment.type(name);
            if (type instanceof SqlType.Text text && !spec.key().contains(name)) {
                type = text.with(SqlType.CaseRule.CASESPECIFIC);
            }
            columns.add(new TableColumn(name, type, ""));
        }
        columns.addAll(KnownStarts.times(element));
        return columns;
    }

    /** A row that starts where no known fact makes it start came from elsewhere, or from before the starts were kept, and is a fact itself. */
    private String rowIsExplained(RowStatements rows, RelationName starts) {
        UnaryOperator<String> hasFact = condition -> "EXISTS (SELECT 1 FROM %s AS k WHERE %s AND %s)"
                .formatted(starts.quoted(), rows.keysMatch("r", "k"), condition);
        String startsHere = hasFact.apply("k.tdm_from = r.tdm_from");
        if (!spec.ownEnds()) {
            return startsHere;
        }
        return startsHere + " OR (" + hasFact.apply("k.tdm_to = r.tdm_from") + " AND "
                + hasFact.apply("k.tdm_from < r.tdm_from AND r.tdm_from < k.tdm_to") + ")";
    }

    private Map<String, String> parts(Increment increment, RowStatements rows, SqlType element) {
        List<Name> values = values(increment);
        String period = spec.period().quoted();
        String key = SqlText.names(spec.key());
        String start = "CAST(" + spec.validFrom().map(Name::quoted).orElse("BEGIN(" + period + ")") + " AS "
                + element.sql() + ")";
        Map<String, String> parts = new HashMap<>();
        parts.put("table", rows.from(TARGET));
        parts.put("stage", rows.from(RowStatements.SOURCE));
        parts.put("period", period);
        parts.put("key", key);
        parts.put("sliceKey", SqlText.names(spec.key(), "s."));
        parts.put("values", SqlText.names(values));
        parts.put("rowValues", SqlText.names(values, "r."));
        parts.put("factValues", SqlText.names(values, "f."));
        parts.put("storedValues", named(values, column -> increment.old(TARGET, column)));
        parts.put("stagedValues", named(values, column -> increment.given(rows, column)));
        parts.put("start", start);
        parts.put(
                "end",
                spec.ownEnds()
                        ? "CAST(END(" + period + ") AS " + element.sql() + ")"
                        : "END(PERIOD(" + start + ", UNTIL_CHANGED))");
        parts.put("knownEnd", spec.ownEnds() ? "k.tdm_to" : "r.tdm_to");
        parts.put("keyIsStaged", rows.sourceHas(""));
        parts.put("rowMatchesKnown", rows.keysMatch("r", "k"));
        parts.put("sliceMatchesFact", rows.keysMatch("s", "f"));
        parts.put(
                "nextStart",
                "MIN(tdm_from) OVER (PARTITION BY " + key
                        + " ORDER BY tdm_from ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING)");
        parts.put(
                "tieBreak",
                values.stream()
                        .filter(column -> !spec.key().contains(column))
                        .map(column -> ", " + column.quoted())
                        .collect(joining()));
        return parts;
    }

    private static String named(List<Name> columns, Function<Name, String> value) {
        return columns.stream()
                .map(column -> value.apply(column) + " AS " + column.quoted())
                .collect(joining(", "));
    }
}
