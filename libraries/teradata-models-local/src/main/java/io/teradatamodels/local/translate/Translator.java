package io.teradatamodels.local.translate;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.local.duckdb.Storage;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.SqlTemplate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Translates the plans of one statement. Every variable has a name of its own, so no column needs a qualifier. */
public final class Translator {
    private static final String ONE_ROW = "SELECT 1";

    private final Surroundings surroundings;
    private final ScalarTranslator scalars;
    private final String singleRow;
    private final Map<Integer, String> storedAs = new HashMap<>();
    private int aliases;

    /** {@code singleRow} is the query that a statement without FROM reads; a batch gives its rows of parameters there. */
    public Translator(Surroundings surroundings, String singleRow) {
        this.surroundings = surroundings;
        this.scalars = new ScalarTranslator(surroundings, this);
        this.singleRow = singleRow;
    }

    public Translator(Surroundings surroundings) {
        this(surroundings, ONE_ROW);
    }

    public static String name(Variable variable) {
        return variable.id() < 0 ? "p" + -variable.id() : "v" + variable.id();
    }

    public static String names(List<Variable> variables) {
        return variables.stream().map(Translator::name).collect(joining(", "));
    }

    public String value(Scalar scalar) {
        return scalars.value(scalar);
    }

    /** A value that reads some variables straight from their stored columns. */
    public String value(Scalar scalar, List<Variable> variables, List<String> columns) {
        IntStream.range(0, variables.size())
                .forEach(i -> storedAs.put(variables.get(i).id(), columns.get(i)));
        try {
            return scalars.alone(scalar);
        } finally {
            storedAs.clear();
        }
    }

    /** The stored form of a value that is known now and is not null. */
    public Optional<String> constant(Scalar scalar) {
        return scalars.constant(scalar);
    }

    /** Whether a comparison of text tells letter case apart. */
    public static boolean isCaseSpecific(Scalar.Call comparison) {
        return ScalarTranslator.caseSpecific(comparison.arguments());
    }

    public boolean isNeverNull(Scalar scalar) {
        return constant(scalar).isPresent();
    }

    String reference(Variable variable) {
        return storedAs.getOrDefault(variable.id(), name(variable));
    }

    /** The WITH clause that must start each query of the statement. */
    public String with(List<NamedQuery> queries) {
        return queries.isEmpty()
                ? ""
                : queries.stream().map(this::namedQuery).collect(joining(", ", "WITH RECURSIVE ", " "));
    }

    private String namedQuery(NamedQuery query) {
        String seed = plan(query.query());
        String body = query.step()
                .map(next -> "(" + seed + ") UNION ALL (" + plan(next) + ")")
                .orElse(seed);
        return "q" + query.id() + " AS (" + body + ")";
    }

    /** A query whose columns are all text, in their stored form, but with times on the session's clock. */
    public String rows(Command.Rows rows) {
        if (rows.order().isEmpty()
                && rows.plan() instanceof Plan.Project project
                && project.outputs().equals(rows.variables())) {
            return "SELECT "
                    + project.columns().stream()
                            .map(column -> text(column.value()))
                            .collect(joining(", ")) + fromSourceOf(project);
        }
        return "SELECT " + rows.variables().stream().map(this::text).collect(joining(", ")) + from(rows.plan())
                + scalars.order(rows.order());
    }

    /** A value as a query's result holds it. */
    public String text(Scalar scalar) {
        if (surroundings.timeSettings().shifts(scalar.type())) {
            return scalars.java(Scalar.call("SESSION_CLOCK", scalar.type(), scalar));
        }
        boolean isText = Storage.type(scalar.type()).equals("VARCHAR") && scalar instanceof Variable;
        return isText || Storage.isShownAlike(scalar.type()) ? value(scalar) : "CAST(" + value(scalar) + " AS VARCHAR)";
    }

    /** The FROM and WHERE that give a plan's rows. DuckDB's time goes by the levels of a statement, so it has as few as can be. */
    public String from(Plan plan) {
        return from(plan, column -> true);
    }

    private String fromSourceOf(Plan.Project project) {
        return from(
                project.source(),
                column -> project.columns().stream().anyMatch(binding -> mayRead(binding.value(), column)));
    }

    private String from(Plan plan, Predicate<Variable> isRead) {
        if (plan instanceof Plan.Filter filter) {
            Scalar condition = filter.condition();
            String source = filter.source() instanceof Plan.Scan scan
                    ? scan(scan, Optional.of(condition), isRead.or(column -> mayRead(condition, column)))
                    : items(filter.source());
            return " FROM " + source + " WHERE " + scalars.alone(condition);
        }
        return " FROM " + (plan instanceof Plan.Scan scan ? scan(scan, Optional.empty(), isRead) : items(plan));
    }

    /** A subquery may read any column of the query around it. */
    private static boolean mayRead(Scalar value, Variable column) {
        return value.contains(part ->
                part instanceof Scalar.Subquery || (part instanceof Variable other && other.id() == column.id()));
    }

    private String scan(Plan.Scan scan, Optional<Scalar> condition, Predicate<Variable> isRead) {
        return renamed(surroundings.table(scan, condition, isRead), scan.outputs());
    }

    private String items(Plan plan) {
        return plan instanceof Plan.Join join ? joined(join) : source(plan);
    }

    /** Whether a plan's rows are the one row of a statement that has no FROM. */
    public boolean isOneRow(Plan plan) {
        return plan instanceof Plan.SingleRow && singleRow.equals(ONE_ROW);
    }

    /** A plan as an item of FROM. */
    public String source(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            return scan(scan, Optional.empty(), column -> true);
        }
        return plan instanceof Plan.NamedScan scan ? renamed("q" + scan.id(), scan.outputs()) : "(" + plan(plan) + ")";
    }

    public String plan(Plan plan) {
        if (plan instanceof Plan.Scan
                || plan instanceof Plan.NamedScan
                || plan instanceof Plan.Filter
                || plan instanceof Plan.Join) {
            return "SELECT *" + from(plan);
        }
        if (plan instanceof Plan.Project project) {
            return "SELECT " + bindings(project.columns()) + fromSourceOf(project);
        }
        if (plan instanceof Plan.Extend extend) {
            return "SELECT *, " + bindings(extend.columns()) + from(extend.source());
        }
        if (plan instanceof Plan.Aggregation aggregation) {
            return aggregation(aggregation);
        }
        if (plan instanceof Plan.Limit limit) {
            return "SELECT * FROM " + source(limit.source()) + scalars.order(limit.order()) + " LIMIT "
                    + Math.min(limit.count(), 1L << 60);
        }
        if (plan instanceof Plan.SetOperation operation) {
            return setOperation(operation);
        }
        if (plan instanceof Plan.Unnest unnest) {
            return unnest(unnest);
        }
        return singleRow;
    }

    private String unnest(Plan.Unnest unnest) {
        return SqlTemplate.of("""
SELECT * EXCLUDE (items),
  unnest(items) AS ${element},
  CAST(generate_subscripts(items, 1) AS INTEGER) AS ${number}
FROM (SELECT *, CAST(CAST(${list} AS JSON) AS VARCHAR[]) AS items FROM ${source})""")
                .withAll(Map.of(
                        "element",
                        name(unnest.element()),
                        "number",
                        name(unnest.number()),
                        "list",
                        scalars.java(unnest.list()),
                        "source",
                        source(unnest.source())))
                .sql();
    }

    private String joined(Plan.Join join) {
        return items(join.left())
                + join.condition()
                        .map(condition ->
                                " " + join.kind() + " JOIN " + source(join.right()) + " ON " + scalars.alone(condition))
                        .orElseGet(() -> " CROSS JOIN " + source(join.right()));
    }

    private String renamed(String source, List<Variable> columns) {
        return source + " AS r" + aliases++ + "(" + names(columns) + ")";
    }

    private String bindings(List<Binding> bindings) {
        return bindings.stream()
                .map(binding -> scalars.alone(binding.value()) + " AS " + name(binding.variable()))
                .collect(joining(", "));
    }

    /** Rows group by the key of each value, and one of a group's spellings stands for them all. */
    private String aggregation(Plan.Aggregation aggregation) {
        if (aggregation.keys().isEmpty()
                && !aggregation.aggregates().isEmpty()
                && aggregation.groupingSets().size() <= 1) {
            return "SELECT " + bindings(aggregation.aggregates()) + from(aggregation.source());
        }
        List<String> inner = new ArrayList<>(List.of("*"));
        List<String> outer = new ArrayList<>();
        for (Binding key : aggregation.keys()) {
            inner.add(scalars.key(key.value()) + " AS " + group(key.variable()));
            outer.add(shownKey(key, aggregation.groupingSets().size() > 1));
        }
        for (Binding aggregate : aggregation.aggregates()) {
            outer.add(
                    aggregate.value() instanceof Scalar.Aggregate call
                                    && call.function().equals("GROUPING")
                            ? grouping(call)
                            : value(aggregate.value()));
        }
        String sets = aggregation.groupingSets().stream()
                .map(set -> set.stream().map(Translator::group).collect(joining(", ", "(", ")")))
                .collect(joining(", "));
        String results = outer.isEmpty() ? "count(*)" : String.join(", ", outer);
        String groupBy = aggregation.keys().isEmpty() ? "" : " GROUP BY GROUPING SETS (" + sets + ")";
        String query = "SELECT %s FROM (SELECT %s%s)%s"
                .formatted(results, String.join(", ", inner), from(aggregation.source()), groupBy);
        return outer.isEmpty() ? query : "SELECT * FROM " + renamed("(" + query + ")", aggregation.outputs());
    }

    /** A key as its group shows it. In a grouping set that leaves the key out, it is null. */
    private String shownKey(Binding key, boolean severalSets) {
        String group = group(key.variable());
        if (!Storage.needsKey(key.variable().type())) {
            return group;
        }
        String spelling = "min(" + value(key.value()) + ")";
        return severalSets ? "CASE WHEN GROUPING(%s) = 0 THEN %s END".formatted(group, spelling) : spelling;
    }

    private static String grouping(Scalar.Aggregate call) {
        if (!(call.arguments().get(0) instanceof Variable key)) {
            throw new Failure(ErrorCode.SYNTAX_ERROR, "GROUPING takes a key of GROUP BY.");
        }
        return "CAST(GROUPING(" + group(key) + ") AS INTEGER)";
    }

    private static String group(Variable key) {
        return "g" + name(key);
    }

    /** DuckDB's own set operators would tell apart what Teradata takes as equal, so rows are counted by their keys. */
    private String setOperation(Plan.SetOperation operation) {
        boolean union = operation.kind() == Plan.SetOperation.Kind.UNION;
        List<String> branches = new ArrayList<>();
        for (Plan branch : operation.branches()) {
            String side = union ? "" : ", " + branches.size() + " AS side";
            branches.add("SELECT %s%s FROM %s".formatted(names(branch.outputs()), side, source(branch)));
        }
        String all = "SELECT * FROM " + renamed("(" + balanced(branches) + ")", operation.outputs());
        if (union && operation.all()) {
            return all;
        }
        String keys = operation.outputs().stream().map(scalars::key).collect(joining(", "));
        return "SELECT %s FROM (%s) QUALIFY %s".formatted(names(operation.outputs()), all, keptRows(operation, keys));
    }

    /** Rows of the left branch have side 0, and those of the right side 1. So the sum of the sides counts a row's copies on the right. */
    private static String keptRows(Plan.SetOperation operation, String keys) {
        boolean all = operation.all();
        String intersect = all ? "side = 0 AND ${copy} <= ${onRight}" : "side = 0 AND ${copy} <= least(1, ${onRight})";
        String except = all ? "side = 0 AND ${copy} > ${onRight}" : "side = 0 AND ${copy} = 1 AND ${onRight} = 0";
        String condition = switch (operation.kind()) {
            case UNION -> "row_number() OVER (PARTITION BY ${keys}) = 1";
            case INTERSECT -> intersect;
            case EXCEPT -> except;
        };
        return SqlTemplate.of(condition)
                .with("keys", keys)
                .with("copy", "row_number() OVER (PARTITION BY " + keys + ", side)")
                .with("onRight", "sum(side) OVER (PARTITION BY " + keys + ")")
                .sql();
    }

    /** Joins the branches as a balanced tree, since a long chain would be too deep for DuckDB. */
    private static String balanced(List<String> branches) {
        int half = branches.size() / 2;
        return half == 0
                ? branches.get(0)
                : "(" + balanced(branches.subList(0, half)) + ") UNION ALL ("
                        + balanced(branches.subList(half, branches.size())) + ")";
    }
}
