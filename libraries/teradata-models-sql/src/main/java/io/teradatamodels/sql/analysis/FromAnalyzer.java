package io.teradatamodels.sql.analysis;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.TableReference.Alias;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Reads a FROM clause, adding each of its tables to the scope. */
final class FromAnalyzer {
    private final Context context;
    private final Scope scope;
    private final QueryAnalyzer queries;

    FromAnalyzer(Context context, Scope scope) {
        this.context = context;
        this.scope = scope;
        this.queries = new QueryAnalyzer(context);
    }

    Plan from(List<TableReference> references) {
        Plan plan = new Plan.SingleRow();
        for (TableReference reference : references) {
            plan = reference instanceof TableReference.TableFunction function
                    ? function(plan, function)
                    : Plan.Join.cross(plan, reference(reference));
        }
        return plan;
    }

    Plan reference(TableReference reference) {
        if (reference instanceof TableReference.Table table) {
            TemporalReads.check(context, table.temporal());
            return table(table.name(), table.alias(), table.temporal());
        }
        if (reference instanceof TableReference.Derived derived) {
            boolean showsValidTime = context.timeQualifiers.stream()
                    .anyMatch(qualifier ->
                            qualifier.isIn(TimeQualifier.Dimension.VALIDTIME) && TemporalReads.readsAll(qualifier));
            Command.Rows rows = queries.table(
                    derived.query(),
                    derived.alias().columns(),
                    scope.detached(),
                    showsValidTime ? QueryAnalyzer.Place.TIMED_DEFINITION : QueryAnalyzer.Place.DEFINITION);
            add(
                    derived,
                    new Scope.Range(
                            Optional.empty(), derived.alias().name().name(), rows.variables(), rows.complete()));
            return rows.plan();
        }
        if (reference instanceof TableReference.Join join) {
            return join(join);
        }
        if (reference instanceof TableReference.Pivot pivot) {
            return new Pivots(context, scope)
                    .pivot(pivot)
                    .map(plan -> aliased(pivot, plan, pivot.alias()))
                    .orElseGet(() -> opaque(pivot, pivot.alias()));
        }
        if (reference instanceof TableReference.Unpivot unpivot) {
            return new Pivots(context, scope)
                    .unpivot(unpivot)
                    .map(plan -> aliased(unpivot, plan, unpivot.alias()))
                    .orElseGet(() -> opaque(unpivot, unpivot.alias()));
        }
        if (reference instanceof TableReference.TableFunction function) {
            return function(new Plan.SingleRow(), function);
        }
        TableReference.TableOperator operator = (TableReference.TableOperator) reference;
        if (UnpivotOperator.is(operator)) {
            return new UnpivotOperator(context, operator)
                    .asClause()
                    .map(this::reference)
                    .orElseGet(() -> opaque(operator, operator.alias()));
        }
        return new TableFunctions(context, scope)
                .operator(operator)
                .map(result -> aliased(
                        operator,
                        new Plan.Project(
                                result.plan(),
                                result.columns().stream().map(Binding::of).toList()),
                        operator.alias()))
                .orElseGet(() -> {
                    context.unsupported(
                            operator,
                            (operator.inputs().isEmpty() ? "" : "This use of the table operator ")
                                    + operator.name().text());
                    return opaque(operator, operator.alias());
                });
    }

    Plan table(ObjectName name, Optional<Alias> alias) {
        return table(name, alias, List.of());
    }

    private Plan table(ObjectName name, Optional<Alias> alias, List<TimeQualifier> qualifiers) {
        Optional<Scope.Named> named =
                name.database().isEmpty() ? scope.commonTable(name.name().name()) : Optional.empty();
        Catalog.Entry entry = named.isPresent() ? Catalog.Absent.UNKNOWN : context.lookUp(name);
        if (entry instanceof Catalog.View view) {
            context.relations.add(view.name());
            named = Optional.of(queries.expand(name, view));
        }
        if (!qualifiers.isEmpty()
                && !(entry instanceof Catalog.Table table && !table.periods().isEmpty())) {
            context.unsupported(
                    qualifiers.get(0), qualifiers.get(0).words() + " on what is not known to be a temporal table");
        }
        Plan plan;
        boolean complete = false;
        if (named.isPresent()) {
            plan = new Plan.NamedScan(
                    named.get().id(), queries.copies(named.get().columns()));
            complete = named.get().complete();
        } else if (entry instanceof Catalog.Table table) {
            context.relations.add(table.name());
            Plan.Scan scan = new Plan.Scan(
                    table.name(),
                    table.columns().stream().map(context::variable).toList());
            plan = new TemporalReads(context, scope).read(name, table, scan, qualifiers);
            complete = table.complete();
        } else {
            absent(name, (Catalog.Absent) entry);
            plan = new Plan.Opaque(List.of());
        }
        if (alias.isPresent() && complete) {
            return aliased(name, plan, alias);
        }
        add(
                name,
                new Scope.Range(
                        alias.isPresent()
                                ? Optional.empty()
                                : Optional.of(context.qualify(name).database()),
                        alias.map(Alias::name).orElse(name.name()).name(),
                        plan.outputs(),
                        complete));
        return plan;
    }

    void absent(ObjectName name, Catalog.Absent reason) {
        switch (reason) {
            case NO_SUCH_DATABASE ->
                context.error(
                        name,
                        ErrorCode.NO_SUCH_DATABASE,
                        "Database '" + context.qualify(name).database() + "' does not exist.",
                        "");
            case NO_SUCH_OBJECT ->
                context.error(
                        name,
                        ErrorCode.NO_SUCH_OBJECT,
                        "Object '" + name.text() + "' does not exist.",
                        Suggestions.hint(name.text(), scope.commonTableNames(), ""));
            case UNSUPPORTED -> context.unsupported(name, name.text());
            case UNKNOWN ->
                context.routineKind(name)
                        .ifPresent(kind -> context.error(
                                name, ErrorCode.NOT_A_TABLE, kind.isNot(name, "a table or a view"), kind.usage()));
        }
    }

    private Plan aliased(Node where, Plan plan, Optional<Alias> alias) {
        List<Identifier> names = alias.map(Alias::columns).orElse(List.of());
        List<Variable> columns = plan.outputs();
        if (!names.isEmpty() && names.size() != columns.size()) {
            context.error(
                    names.get(0),
                    ErrorCode.SYNTAX_ERROR,
                    "There are " + names.size() + " names for " + columns.size() + " columns.",
                    "Give one name for each.");
            return opaque(where, alias);
        }
        Plan renamed = names.isEmpty()
                ? plan
                : new Plan.Project(
                        plan,
                        IntStream.range(0, names.size())
                                .mapToObj(i -> new Binding(
                                        context.variable(names.get(i).name(), columns.get(i)), columns.get(i)))
                                .toList());
        add(where, new Scope.Range(Optional.empty(), name(alias), renamed.outputs(), true));
        return renamed;
    }

    private Plan opaque(Node where, Optional<Alias> alias) {
        add(where, new Scope.Range(Optional.empty(), name(alias), List.of(), false));
        return new Plan.Opaque(List.of());
    }

    private Name name(Optional<Alias> alias) {
        return alias.map(present -> present.name().name())
                .orElseGet(() -> new Name("table " + (scope.ranges.size() + 1)));
    }

    private void add(Node where, Scope.Range range) {
        if (scope.ranges.stream()
                .anyMatch(other ->
                        other.name().equals(range.name()) && other.database().equals(range.database()))) {
            context.error(
                    where,
                    ErrorCode.TABLE_NAMED_TWICE,
                    range.name() + " appears more than once in FROM.",
                    "Give each its own alias.");
        }
        scope.add(range);
    }

    private Plan join(TableReference.Join join) {
        int first = scope.ranges.size();
        Plan left = reference(join.left());
        Plan right = reference(join.right());
        // ON sees only the tables of its own join.
        List<Scope.Range> earlier = scope.ranges.subList(0, first);
        List<Scope.Range> hidden = List.copyOf(earlier);
        earlier.clear();
        int implied = scope.implied.size();
        Optional<Scalar> condition = join.condition().map(on -> {
            boolean reachesOut = on.findAll(Expression.ColumnReference.class).stream()
                    .anyMatch(column -> column.parts().size() == 2
                            && hidden.stream()
                                    .anyMatch(range -> range.name()
                                            .equals(column.parts().get(0).name())));
            Scalar test = reachesOut
                    ? Context.unknown(List.of())
                    : SelectAnalyzer.rowCondition(new ExpressionAnalyzer(context, scope), on, "ON");
            return reachesOut || scope.implied.size() > implied
                    ? context.report(
                            Problem.Kind.DOUBTFUL,
                            on.span().start(),
                            ErrorCode.IMPROPER_JOIN_REFERENCE,
                            "Improper column reference in the search condition of a joined table.",
                            "ON can name only the tables of its own join.")
                    : test;
        });
        scope.ranges.addAll(0, hidden);
        return new Plan.Join(
                join.kind() == TableReference.Join.Kind.CROSS
                        ? Plan.Join.Kind.INNER
                        : Plan.Join.Kind.valueOf(join.kind().name()),
                left,
                right,
                condition);
    }

    private Plan function(Plan before, TableReference.TableFunction function) {
        List<Identifier> names = function.alias().map(Alias::columns).orElse(List.of());
        Optional<TableFunctions.Result> result = new TableFunctions(context, scope)
                .function(before, function)
                .filter(found ->
                        names.isEmpty() || names.size() == found.columns().size());
        if (result.isEmpty()) {
            context.unsupported(
                    function,
                    "This use of the table function " + function.name().name().text());
            return Plan.Join.cross(before, opaque(function, function.alias()));
        }
        List<Variable> own = result.get().columns();
        List<Binding> renamed = IntStream.range(0, own.size())
                .mapToObj(i -> new Binding(
                        context.variable(
                                names.isEmpty()
                                        ? own.get(i).name()
                                        : names.get(i).name(),
                                own.get(i)),
                        own.get(i)))
                .toList();
        add(
                function,
                new Scope.Range(
                        Optional.empty(),
                        name(function.alias()),
                        renamed.stream().map(Binding::variable).toList(),
                        true));
        return new Plan.Extend(result.get().plan(), renamed);
    }
}
