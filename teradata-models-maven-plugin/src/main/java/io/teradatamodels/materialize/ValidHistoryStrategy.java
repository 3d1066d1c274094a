package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Config;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Keeps one timeline for each key. The new versions and the old ones of their keys are cut at every start and end; each
 * slice goes to the version that wins it; and equal neighbours merge again.
 */
final class ValidHistoryStrategy implements Strategy {
    private final CompiledNode node;
    private final Optional<Name> validFrom;
    private final Name period;
    private final boolean ownEnds;

    ValidHistoryStrategy(CompiledNode node) {
        this.node = node;
        Strategy.required(node, "unique_key", "valid_history");
        boolean periodInModel = node.config().get("valid_period").isPresent();
        this.validFrom = periodInModel
                ? Optional.empty()
                : Optional.of(Config.names(Strategy.required(node, "valid_from", "valid_history without valid_period"))
                        .get(0));
        this.period = Config.names(Strategy.required(
                        node,
                        periodInModel ? "valid_period" : "history_column_in_target",
                        "valid_history with valid_from"))
                .get(0);
        this.ownEnds = node.config().flag("use_valid_to_time", false);
        if (ownEnds && !periodInModel) {
            throw new DiagnosticException(
                    node.position(),
                    "use_valid_to_time needs valid_period, since valid_from gives no end.",
                    "Select a PERIOD column, and name it in valid_period.");
        }
    }

    @Override
    public boolean startsAsTable() {
        return false;
    }

    @Override
    public List<TableColumn> columns(List<TableColumn> staged, List<TableColumn> current) {
        Name source = validFrom.orElse(period);
        SqlType type = staged.stream()
                .filter(column -> column.name().equals(source))
                .map(TableColumn::type)
                .filter(found -> validFrom.isPresent() ? found.isTemporal() : found instanceof SqlType.Period)
                .findFirst()
                .orElseThrow(() -> new DiagnosticException(
                        node.position(),
                        "The query needs a column " + source + " that is a "
                                + (validFrom.isPresent() ? "DATE or a TIMESTAMP." : "PERIOD."),
                        "Select it, with a cast if need be."));
        TableColumn own = current.stream()
                .filter(column -> column.name().equals(period))
                .findFirst()
                .orElse(new TableColumn(period, validFrom.isPresent() ? new SqlType.Period(type) : type, ""));
        if (!(own.type() instanceof SqlType.Period) || !(current.isEmpty() || current.contains(own))) {
            throw new DiagnosticException(
                    node.position(),
                    node.relation() + " has no PERIOD column " + period + ".",
                    "Name its period in the config, or run with -Dteradata.fullRefresh.");
        }
        // A table that was made by hand may keep the start in a column of its own too.
        boolean keepsStart = validFrom.isPresent()
                && !source.equals(period)
                && Increment.names(current).contains(source);
        return staged.stream()
                .flatMap(column -> !column.name().equals(source)
                        ? Stream.of(column)
                        : keepsStart ? Stream.of(column, own) : Stream.of(own))
                .toList();
    }

    @Override
    public Change change(Increment increment) {
        RowStatements rows = increment.keyed();
        String element = ((SqlType.Period) increment.type(period)).element().sql();
        String start =
                "CAST(" + validFrom.map(Name::quoted).orElse("BEGIN(" + period.quoted() + ")") + " AS " + element + ")";
        if (increment
                        .job()
                        .session()
                        .count("SELECT COUNT(*) FROM " + increment.stage().quoted() + " WHERE "
                                + validFrom.orElse(period).quoted() + " IS NULL")
                > 0) {
            throw increment
                    .job()
                    .failure(
                            "The query gives rows whose " + validFrom.orElse(period)
                                    + " is null, so nothing was written.",
                            "Give every row a start, or filter those out.");
        }
        List<Name> values = increment.columns().stream()
                .filter(column -> !column.equals(period) && !validFrom.equals(Optional.of(column)))
                .toList();
        String keys = SqlText.names(rows.key());
        List<Name> others = values.stream()
                .filter(column ->
                        !rows.key().contains(column) && !increment.type(column).isLarge())
                .toList();
        Function<String, String> tieBreak = prefix -> others.isEmpty() ? "" : ", " + SqlText.names(others, prefix);
        String arrivals = "SELECT "
                + values.stream()
                        .map(column ->
                                increment.typed(rows.columns().contains(column) ? column.quoted() : "NULL", column)
                                        + " AS " + column.quoted())
                        .collect(joining(", "))
                + ", " + start + " AS tdm_from, "
                + (ownEnds
                        ? "CAST(END(" + period.quoted() + ") AS " + element + ")"
                        : "END(PERIOD(" + start + ", UNTIL_CHANGED))")
                + " AS tdm_to FROM " + increment.stage().quoted();
        // An open version ends where the next begins. That changes no winner, and keeps the join below from growing
        // with the square.
        String end = ownEnds ? "tdm_to" : "COALESCE(" + next("tdm_from", keys) + ", tdm_to)";
        String timeline = """
                WITH tdm_arrivals AS (%s),
                tdm_firsts AS (SELECT * FROM tdm_arrivals QUALIFY ROW_NUMBER() OVER (PARTITION BY %s, tdm_from ORDER BY tdm_from%s, tdm_to DESC) = 1),
                tdm_versions AS (SELECT %s, tdm_from, %s AS tdm_until, 1 AS tdm_new FROM tdm_firsts
                    UNION ALL SELECT %s, BEGIN(%s), END(%s), 0 FROM %s WHERE %s),
                tdm_points AS (SELECT %s, tdm_from AS tdm_at FROM tdm_versions UNION SELECT %s, tdm_until FROM tdm_versions),
                tdm_slices AS (SELECT %s, tdm_at, %s AS tdm_next FROM tdm_points),
                tdm_winners AS (SELECT %s, s.tdm_at, s.tdm_next FROM tdm_slices AS s JOIN tdm_versions AS v ON %s AND v.tdm_from <= s.tdm_at AND s.tdm_at < v.tdm_until
                    QUALIFY ROW_NUMBER() OVER (PARTITION BY %s, s.tdm_at ORDER BY %sv.tdm_from DESC%s) = 1)
                SELECT NORMALIZE PERIOD(tdm_at, tdm_next) AS %s, %s FROM tdm_winners""".formatted(
                        arrivals,
                        keys,
                        tieBreak.apply(""),
                        SqlText.names(values),
                        end,
                        values.stream()
                                .map(column -> increment.old(RowStatements.TARGET, column))
                                .collect(joining(", ")),
                        period.quoted(),
                        period.quoted(),
                        rows.from(RowStatements.TARGET),
                        rows.sourceHas(""),
                        keys,
                        keys,
                        keys,
                        next("tdm_at", keys),
                        SqlText.names(values, "v."),
                        rows.keysMatch("s", "v"),
                        SqlText.names(rows.key(), "s."),
                        ownEnds ? "v.tdm_new DESC, " : "",
                        tieBreak.apply("v."),
                        period.quoted(),
                        SqlText.names(values));
        RelationName delta = increment.createDelta("");
        increment
                .job()
                .session()
                .execute("INSERT INTO " + delta.quoted() + " (" + period.quoted() + ", " + SqlText.names(values) + ")\n"
                        + timeline);
        validFrom
                .filter(column -> !column.equals(period) && increment.columns().contains(column))
                .ifPresent(column -> increment
                        .job()
                        .session()
                        .execute("UPDATE " + delta.quoted() + " SET " + column.quoted() + " = BEGIN(" + period.quoted()
                                + ")"));
        RowStatements replacement =
                new RowStatements(increment.table(), delta, increment.columns(), rows.key(), rows.nullKeys());
        return increment.replace(replacement, replacement.sourceHas(""), "NOT " + replacement.sourceHas(""));
    }

    private static String next(String column, String keys) {
        return "MIN(" + column + ") OVER (PARTITION BY " + keys + " ORDER BY " + column
                + " ROWS BETWEEN 1 FOLLOWING AND 1 FOLLOWING)";
    }
}
