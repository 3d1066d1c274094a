package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command.Field;
import io.teradatamodels.sql.plan.Command.Rows;
import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.SortKey;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SortItem;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.types.CommonTypes;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Reads whole queries: WITH, set operations and views, and the rules on where each clause may stand. */
final class QueryAnalyzer {
    enum Place {
        STATEMENT,
        VIEW,
        /** A derived table, or the query of CREATE TABLE AS. */
        DEFINITION,
        /** The query of an INSERT, or a derived table of a NONSEQUENCED query, where the valid time of its rows can be a column. */
        TIMED_DEFINITION,
        COMMON_TABLE,
        SUBQUERY,
        BRANCH
    }

    private static final int MAXIMUM_VIEW_DEPTH = 128;

    private final Context context;

    QueryAnalyzer(Context context) {
        this.context = context;
    }

    /** A temporal qualifier before the first SELECT holds for the whole query. */
    Rows query(Query query, Scope outer, Place place) {
        Query.Body first = query.body();
        while (first instanceof Query.SetOperation operation) {
            first = operation.first();
        }
        return context.qualified(
                first instanceof Select select ? select.extras() : List.of(),
                () -> qualifiedQuery(query, outer, place));
    }

    private Rows qualifiedQuery(Query query, Scope outer, Place place) {
        Scope scope = outer.inner();
        query.with().ifPresent(with -> {
            if (place == Place.COMMON_TABLE || place == Place.SUBQUERY) {
                context.error(
                        with,
                        ErrorCode.ILLEGAL_WITH,
                        "WITH cannot stand inside another WITH or in a subquery.",
                        "Move its queries to the WITH at the top.");
            }

            boolean mayRecur = with.tables().stream().anyMatch(Query.CommonTable::recursive);
            if (mayRecur) {
                RecursionRules.checkReferences(context, with.tables());
            }
            inOrderOfUse(with.tables()).forEach(table -> commonTable(table, mayRecur, scope));
        });
        boolean top = query.body() instanceof Select select && select.top().isPresent();
        if (!query.orderBy().isEmpty() && place != Place.STATEMENT && !top) {
            context.error(
                    query.orderBy().get(0),
                    ErrorCode.SYNTAX_ERROR,
                    "ORDER BY is not allowed in a view, a table's definition or a subquery.",
                    "Remove it: stored rows have no order. It may stand beside TOP.");
        }
        if (query.body() instanceof Select select) {
            return new SelectAnalyzer(context, scope.inner(), select).analyze(query.orderBy(), place);
        }
        Rows rows = query.body() instanceof Query.Parenthesized inner
                ? query(inner.query(), scope, place)
                : branch(query.body(), scope, place);
        return query.orderBy().isEmpty()
                ? rows
                : new Rows(rows.plan(), rows.fields(), ordinals(query.orderBy(), rows, scope), rows.complete());
    }

    /** A query whose columns must have names, from a list of columns or else from its select list. */
    Rows table(Query query, List<Identifier> names, Scope outer, Place place) {
        return named(query(query, outer, place), names);
    }

    private Rows named(Rows rows, List<Identifier> names) {
        if (!names.isEmpty()
                && (!rows.complete() || names.size() != rows.fields().size())) {
            if (rows.complete()) {
                context.error(
                        names.get(0),
                        names.size() > rows.fields().size() ? ErrorCode.TOO_FEW_VALUES : ErrorCode.TOO_MANY_VALUES,
                        "There are " + names.size() + " names for "
                                + rows.fields().size() + " columns.",
                        "Give one name for each.");
            }
            List<Field> unknown = names.stream()
                    .map(name -> new Field(
                            context.variable(new Catalog.Column(name.name(), Scalar.UNKNOWN)),
                            true,
                            name.span().start()))
                    .toList();
            return new Rows(
                    new Plan.Opaque(unknown.stream().map(Field::variable).toList()), unknown, List.of(), true);
        }
        Set<Name> seen = new HashSet<>();
        List<Field> fields = new ArrayList<>();
        List<Binding> renamed = new ArrayList<>();
        for (Field field : rows.fields()) {
            Variable variable = names.isEmpty()
                    ? field.variable()
                    : context.variable(names.get(fields.size()).name(), field.variable());
            if (names.isEmpty() && !field.named()) {
                context.report(
                        Problem.Kind.CERTAIN,
                        field.offset(),
                        ErrorCode.COLUMN_NEEDS_NAME,
                        "This column has no name.",
                        "Add AS and a name.");
            } else if (!seen.add(variable.name())) {
                context.report(
                        Problem.Kind.CERTAIN,
                        field.offset(),
                        ErrorCode.DUPLICATE_COLUMN,
                        "There are two columns named " + variable.name() + ".",
                        "Give one of them another name, or leave it out.");
            }
            fields.add(new Field(variable, true, field.offset()));
            renamed.add(new Binding(variable, field.variable()));
        }
        return new Rows(
                names.isEmpty() ? rows.columns() : new Plan.Project(rows.plan(), renamed),
                fields,
                List.of(),
                rows.complete());
    }

    /** The query of a view or of CREATE TABLE AS. */
    Rows stored(Query query, List<Identifier> names, Place place) {
        new DynamicPivots(context).checkDefinition(query);
        return table(query, names, Scope.root(), place);
    }

    Rows view(RelationName name, Definition.CreateView view) {
        if (!view.recursive()) {
            return stored(view.query(), view.columns(), Place.VIEW);
        }
        Scope.Named named = recursive(name.name(), view.columns(), view.query(), Scope.root(), Place.VIEW);
        List<Variable> columns = copies(named.columns());
        return new Rows(
                new Plan.NamedScan(named.id(), columns),
                columns.stream().map(column -> new Field(column, true, 0)).toList(),
                List.of(),
                named.complete());
    }

    /** Analyzes a view once for the statement, however often it is read. */
    Scope.Named expand(Node where, Catalog.View view) {
        Scope.Named known = context.views.get(view.name());
        if (known != null) {
            return known;
        }
        if (context.expanding.contains(view.name()) || context.expanding.size() > MAXIMUM_VIEW_DEPTH) {
            context.error(
                    where,
                    ErrorCode.REQUEST_TOO_COMPLEX,
                    "View " + view.name() + " reads itself, or views nest more than " + MAXIMUM_VIEW_DEPTH + " deep.",
                    "Make one of them a table.");
            return new Scope.Named(0, List.of(), false);
        }
        Name database = context.database;
        TransactionMode mode = context.mode;
        List<TimeQualifier> qualifiers = context.timeQualifiers;
        context.timeQualifiers = List.of();
        context.database = view.defaultDatabase();
        context.mode = view.mode();
        context.expanding.addLast(view.name());
        Rows rows = view(view.name(), view.definition());
        List<Field> fields = view.columns().stream()
                .flatMap(column -> rows.fields().stream()
                        .filter(field -> field.variable().name().equals(column)))
                .toList();
        if (rows.complete() && fields.size() != view.columns().size()) {
            context.error(
                    where,
                    ErrorCode.NO_SUCH_COLUMN,
                    "View " + view.name() + " reads a column that no longer exists.",
                    "Replace the view.");
        }
        Scope.Named named =
                register(context.nextId(), new Rows(rows.plan(), fields, List.of(), rows.complete()), Optional.empty());
        context.expanding.removeLast();
        context.timeQualifiers = qualifiers;
        context.database = database;
        context.mode = mode;
        context.views.put(view.name(), named);
        return named;
    }

    List<Variable> copies(List<Variable> columns) {
        return columns.stream()
                .map(column -> context.variable(column.name(), column))
                .toList();
    }

    private void commonTable(Query.CommonTable table, boolean mayRecur, Scope scope) {
        Name name = table.name().name();
        if (scope.commonTables.containsKey(name)) {
            context.error(table, ErrorCode.SYNTAX_ERROR, "WITH defines " + name + " twice.", "Rename one of them.");
        }
        boolean recursive = mayRecur && reads(table.query(), name);
        scope.commonTables.put(
                name,
                recursive
                        ? recursive(name, table.columns(), table.query(), scope, Place.COMMON_TABLE)
                        : register(
                                context.nextId(),
                                table(table.query(), table.columns(), scope.detached(), Place.COMMON_TABLE),
                                Optional.empty()));
    }

    /** A query of WITH may read one that stands after it, which was the only order before release 16. */
    private static List<Query.CommonTable> inOrderOfUse(List<Query.CommonTable> tables) {
        Map<Name, Query.CommonTable> unvisited = new HashMap<>();
        tables.forEach(table -> unvisited.putIfAbsent(table.name().name(), table));
        if (unvisited.size() < tables.size() || tables.size() > SqlParser.MAXIMUM_HEIGHT) {
            return tables;
        }
        List<Query.CommonTable> ordered = new ArrayList<>();
        tables.forEach(table -> visit(table.name().name(), unvisited, ordered));
        return ordered;
    }

    private static void visit(Name name, Map<Name, Query.CommonTable> unvisited, List<Query.CommonTable> ordered) {
        Query.CommonTable table = unvisited.remove(name);
        if (table != null) {
            table.query().findAll(TableReference.Table.class).stream()
                    .filter(read -> read.name().database().isEmpty())
                    .forEach(read -> visit(read.name().name().name(), unvisited, ordered));
            ordered.add(table);
        }
    }

    static boolean reads(Node node, Name name) {
        return node.findAll(TableReference.Table.class).stream()
                .anyMatch(table -> table.name().database().isEmpty()
                        && table.name().name().name().equals(name));
    }

    private Scope.Named register(int id, Rows rows, Optional<Plan> step) {
        context.namedQueries.add(new NamedQuery(id, rows.columns(), step));
        return new Scope.Named(id, rows.variables(), rows.complete());
    }

    private Scope.Named recursive(Name name, List<Identifier> columns, Query query, Scope outer, Place place) {
        if (query.with().isEmpty() && query.body() instanceof Query.Parenthesized inner) {
            return recursive(name, columns, inner.query(), outer, place);
        }
        if (!reads(query, name)) {
            return register(context.nextId(), table(query, columns, outer.detached(), place), Optional.empty());
        }
        Scope scope = outer.detached();
        List<Query.Body> members = RecursionRules.members(query.body(), name);
        if (reads(members.get(0), name)
                || members.stream().anyMatch(member -> !(member instanceof Select) && reads(member, name))
                || members.stream().anyMatch(Query.SetOperation.class::isInstance)) {
            context.error(
                    query,
                    ErrorCode.ILLEGAL_WITH,
                    "A recursive query is a seed, then UNION ALL, then a query that reads " + name + ".",
                    "Write it in that order, with UNION ALL.");
            return new Scope.Named(0, List.of(), false);
        }
        int id = context.nextId();
        Rows seed = named(branch(members.get(0), scope, place), columns);
        scope.commonTables.put(name, new Scope.Named(id, seed.variables(), seed.complete()));
        List<Plan> seeds = new ArrayList<>(List.of(seed.columns()));
        List<Plan> steps = new ArrayList<>();
        for (Query.Body member : members.subList(1, members.size())) {
            boolean step = reads(member, name);
            if (step) {
                new RecursionRules(context, name).check(member);
            }
            (step ? steps : seeds).add(conform(member, seed, branch(member, scope, place)));
        }
        Plan step = new Plan.SetOperation(Plan.SetOperation.Kind.UNION, true, steps, copies(seed.variables()));
        return register(
                id,
                combine(Plan.SetOperation.Kind.UNION, true, seeds, seed),
                Optional.of(step).filter(plan -> !steps.isEmpty()));
    }

    /** {@code place} is where the whole set operation stands. */
    private Rows branch(Query.Body body, Scope scope, Place place) {
        if (body instanceof Select select) {
            // Servers are known to refuse this in a statement and in a derived table, and to take it as a view's query.
            boolean readsNoTable = select.from().isEmpty()
                    && select.findAll(Expression.ColumnReference.class).isEmpty()
                    && select.findAll(Select.AllColumns.class).isEmpty();
            if (readsNoTable && place != Place.VIEW) {
                context.doubt(
                        select,
                        ErrorCode.BRANCH_NEEDS_TABLE,
                        "A SELECT for a UNION, INTERSECT or MINUS must reference a table.",
                        "Add FROM (SELECT 1 AS one) AS dummy.");
            }
            return new SelectAnalyzer(context, scope.inner(), select).analyze(List.of(), Place.BRANCH);
        }
        if (body instanceof Query.Parenthesized inner) {
            return query(inner.query(), scope, Place.BRANCH);
        }
        Query.SetOperation operation = (Query.SetOperation) body;
        Rows left = branch(operation.first(), scope, place);
        List<Plan> run = new ArrayList<>(List.of(left.columns()));
        for (int i = 0; i < operation.rest().size(); i++) {
            Query.Branch branch = operation.rest().get(i);
            run.add(conform(branch, left, branch(branch.body(), scope, place)));
            boolean comparesRows = !branch.all() || branch.operator() != Query.Branch.Operator.UNION;
            if (comparesRows
                    && left.variables().stream()
                            .anyMatch(column -> column.type().isLarge())) {
                context.typeError(
                        branch,
                        ErrorCode.LARGE_OBJECT_AS_KEY,
                        "LOBs are not allowed to be hashed: only UNION ALL takes a large object.",
                        "Cast it to VARCHAR first.");
            }
            Query.Branch next =
                    i + 1 < operation.rest().size() ? operation.rest().get(i + 1) : null;
            // A run of unions of one kind is one operation, so that thousands of branches do not nest.
            if (next == null
                    || branch.operator() != Query.Branch.Operator.UNION
                    || next.operator() != branch.operator()
                    || next.all() != branch.all()) {
                left = combine(Plan.SetOperation.Kind.valueOf(branch.operator().name()), branch.all(), run, left);
                run = new ArrayList<>(List.of(left.plan()));
            }
        }
        return left;
    }

    private Rows combine(Plan.SetOperation.Kind kind, boolean all, List<Plan> branches, Rows first) {
        List<Field> fields = first.fields().stream()
                .map(field -> new Field(
                        context.variable(field.variable().name(), field.variable()), field.named(), field.offset()))
                .toList();
        return new Rows(
                new Plan.SetOperation(
                        kind,
                        all,
                        branches,
                        fields.stream().map(Field::variable).toList()),
                fields,
                List.of(),
                first.complete());
    }

    /** A later branch, converted to the types of the first. */
    private Plan conform(Node where, Rows first, Rows later) {
        if (!first.complete() || !later.complete()) {
            return later.plan();
        }
        if (first.fields().size() != later.fields().size()) {
            context.error(
                    where,
                    ErrorCode.BRANCHES_DIFFER_IN_COLUMNS,
                    "This branch has " + later.fields().size() + " columns, and the first has "
                            + first.fields().size() + ".",
                    "Give every branch the same columns.");
            return later.plan();
        }
        List<Binding> columns = new ArrayList<>();
        for (int i = 0; i < first.fields().size(); i++) {
            Variable wanted = first.fields().get(i).variable();
            Field given = later.fields().get(i);
            SqlType type = given.variable().type();
            if (Context.anyUnknown(List.of(wanted, given.variable())) || unitable(wanted.type(), type)) {
                columns.add(context.bind(context.coercions.implicit(where, given.variable(), wanted.type())));
            } else {
                columns.add(context.bind(context.report(
                        Problem.Kind.TYPE,
                        given.offset(),
                        ErrorCode.BRANCHES_DIFFER_IN_TYPE,
                        "Column " + (i + 1) + " is " + type.sql() + " here, and "
                                + wanted.type().sql() + " in the first branch.",
                        "Cast one of them. A bare NULL is an INTEGER.")));
            }
        }
        return new Plan.Project(later.plan(), columns);
    }

    private static boolean unitable(SqlType first, SqlType later) {
        boolean bothHaveDates = Stream.of(first, later)
                .allMatch(type -> type == SqlType.Simple.DATE || type instanceof SqlType.Timestamp);
        return bothHaveDates || CommonTypes.wider(first, later).isPresent();
    }

    private List<SortKey> ordinals(List<SortItem> items, Rows rows, Scope scope) {
        ExpressionAnalyzer expressions = new ExpressionAnalyzer(context, scope);
        return items.stream()
                .map(item -> {
                    int ordinal = SelectAnalyzer.ordinal(item.key());
                    if (ordinal < 0) {
                        return SortKey.ascending(context.report(
                                Problem.Kind.DOUBTFUL,
                                item.span().start(),
                                ErrorCode.ORDER_BY_NEEDS_POSITIONS,
                                "The ORDER BY of a set operation must contain only column numbers.",
                                "Write ORDER BY 1, 2."));
                    }
                    if (ordinal >= 1 && ordinal <= rows.fields().size()) {
                        return expressions.sortKey(
                                item, rows.fields().get(ordinal - 1).variable());
                    }
                    return SortKey.ascending(
                            rows.complete()
                                    ? context.error(
                                            item,
                                            ErrorCode.INVALID_ORDER_BY_POSITION,
                                            "There is no column " + ordinal + " to sort by.",
                                            "Count the select list from 1.")
                                    : Context.unknown(List.of()));
                })
                .toList();
    }
}
