package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.analysis.Lineage.Origin;
import io.teradatamodels.sql.analysis.Lineage.Way;
import io.teradatamodels.sql.plan.Binding;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.NamedQuery;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Follows each variable of a plan back to the stored columns that feed it. */
final class LineageTracer {
    private static final int MOST_EXPRESSIONS = 8;

    /** What is known of a value. {@code steps} are the select items that compute it, innermost first. */
    private static final class Flow {
        final Set<Origin> origins = new LinkedHashSet<>(4);
        final List<Span> steps = new ArrayList<>();
        Way way = Way.COPIED;

        boolean absorb(Flow other) {
            boolean grew = origins.addAll(other.origins) || way.compareTo(other.way) < 0;
            for (Span step : other.steps) {
                if (steps.size() < MOST_EXPRESSIONS) {
                    add(step);
                }
            }
            atLeast(other.way);
            return grew;
        }

        void add(Span step) {
            if (!steps.contains(step)) {
                steps.add(step);
            }
        }

        void atLeast(Way other) {
            way = way.compareTo(other) < 0 ? other : way;
        }
    }

    private final Analysis<Command.Rows> analysis;

    private final String text;
    private final Map<Integer, NamedQuery> definitions = new HashMap<>();
    private final Map<Integer, List<Flow>> named = new HashMap<>();
    private final Map<Integer, Flow> flows = new HashMap<>();
    private final Flow conditions = new Flow();

    LineageTracer(Analysis<Command.Rows> analysis, String text) {
        this.analysis = analysis;

        this.text = text;
        analysis.namedQueries().forEach(definition -> definitions.put(definition.id(), definition));
    }

    Lineage trace() {
        Command.Rows rows = analysis.result();
        visit(rows.plan());

        Map<Name, Lineage.Column> columns = new LinkedHashMap<>();
        for (Variable variable : rows.variables()) {
            Flow flow = shared(variable);
            columns.put(variable.name(), new Lineage.Column(flow.way, flow.origins, expressions(flow)));
        }
        boolean problemsAreInItems = analysis.problems().stream()
                .allMatch(problem -> analysis.computedItems().values().stream().anyMatch(item -> item.holds(problem)));
        return new Lineage(
                columns, conditions.origins, rows.complete() && problemsAreInItems && conditions.way != Way.UNKNOWN);
    }

    private List<String> expressions(Flow flow) {
        if (flow.steps.isEmpty()) {
            return List.of();
        }
        return flow.steps.stream().map(step -> step.of(text)).distinct().toList();
    }

    private void visit(Plan plan) {
        if (plan instanceof Plan.Scan scan) {
            for (Variable column : scan.outputs()) {
                Flow flow = new Flow();
                flow.origins.add(new Origin(scan.table(), column.name()));
                flows.put(column.id(), flow);
            }
        } else if (plan instanceof Plan.NamedScan scan) {
            List<Flow> columns = named(scan.id());
            IntStream.range(0, Math.min(columns.size(), scan.outputs().size()))
                    .forEach(i -> flows.put(scan.outputs().get(i).id(), columns.get(i)));
        } else if (plan instanceof Plan.Project project) {
            visit(project.source());
            project.columns().forEach(this::bind);
        } else if (plan instanceof Plan.Extend extend) {
            visit(extend.source());
            extend.columns().forEach(this::bind);
        } else if (plan instanceof Plan.Filter filter) {
            visit(filter.source());
            condition(filter.condition());
        } else if (plan instanceof Plan.Join join) {
            visit(join.left());
            visit(join.right());
            join.condition().ifPresent(this::condition);
        } else if (plan instanceof Plan.Aggregation aggregation) {
            visit(aggregation.source());
            aggregation.keys().forEach(key -> condition(key.value()));
            Stream.concat(aggregation.keys().stream(), aggregation.aggregates().stream())
                    .forEach(this::bind);
        } else if (plan instanceof Plan.Limit limit) {
            visit(limit.source());
            limit.order().forEach(key -> condition(key.value()));
        } else if (plan instanceof Plan.SetOperation operation) {
            combine(operation);
        } else if (plan instanceof Plan.Unnest unnest) {
            visit(unnest.source());
            condition(unnest.list());
            Stream.of(unnest.element(), unnest.number())
                    .forEach(variable -> bind(new Binding(variable, unnest.list())));
        }
    }

    /** The later branches of EXCEPT give no value: they only take rows away. */
    private void combine(Plan.SetOperation operation) {
        List<Flow> columns =
                operation.outputs().stream().map(output -> new Flow()).toList();
        boolean first = true;
        for (Plan branch : operation.branches()) {
            visit(branch);
            List<Variable> outputs = branch.outputs();
            boolean givesValues = first || operation.kind() != Plan.SetOperation.Kind.EXCEPT;
            boolean comparesRows = !operation.all() || operation.kind() != Plan.SetOperation.Kind.UNION;
            for (int i = 0; i < columns.size(); i++) {
                // Where a star hides some of a branch's columns, the places of the others are not known.
                Flow column = flow(outputs.size() == columns.size() ? outputs.get(i) : Context.unknown(List.of()));
                if (givesValues) {
                    columns.get(i).absorb(column);
                }
                if (comparesRows) {
                    conditions.absorb(column);
                }
            }
            first = false;
        }
        IntStream.range(0, columns.size())
                .forEach(i -> flows.put(operation.outputs().get(i).id(), columns.get(i)));
    }

    private List<Flow> named(int id) {
        NamedQuery definition = definitions.get(id);
        if (definition != null && !named.containsKey(id)) {
            visit(definition.query());
            List<Flow> columns = definition.query().outputs().stream()
                    .map(definition.step().isPresent() ? this::flow : this::shared)
                    .toList();
            named.put(id, columns);
            // A recursive step may pass one column's origins to another, a round at a time.
            for (boolean grew = definition.step().isPresent(); grew; ) {
                visit(definition.step().get());
                List<Variable> outputs = definition.step().get().outputs();
                grew = false;
                for (int i = 0; i < Math.min(columns.size(), outputs.size()); i++) {
                    grew |= columns.get(i).absorb(flow(outputs.get(i)));
                }
            }
        }
        return named.getOrDefault(id, List.of());
    }

    private void condition(Scalar value) {
        gather(value, conditions);
    }

    private void bind(Binding binding) {
        ComputedItem item = analysis.computedItems().get(binding.variable().id());
        Flow flow = item == null ? shared(binding.value()) : flow(binding.value());
        if (item != null) {
            item.mentioned().forEach(column -> gather(column, flow));
            if (analysis.problems().stream().anyMatch(item::holds)) {
                flow.atLeast(Way.UNKNOWN);
            }
            if (flow.way != Way.COPIED) {
                flow.add(item.span());
            }
        }
        flows.put(binding.variable().id(), flow);
    }

    /** The flow of a value, for a caller that will not change it. */
    private Flow shared(Scalar value) {
        Flow known = value instanceof Variable variable ? flows.get(variable.id()) : null;
        return known == null ? flow(value) : known;
    }

    private Flow flow(Scalar value) {
        Flow flow = new Flow();
        gather(value, flow);
        return flow;
    }

    private void gather(Scalar value, Flow flow) {
        if (value instanceof Variable variable) {
            Flow known = flows.get(variable.id());
            if (known == null) {
                flow.atLeast(Way.UNKNOWN);
            } else {
                flow.absorb(known);
            }
            return;
        }
        flow.atLeast(wayThrough(value));
        if (value instanceof Scalar.Subquery subquery) {
            visit(subquery.query());
            if (!subquery.operator().equals("EXISTS")) {
                subquery.query().outputs().forEach(output -> gather(output, flow));
            }
        }
        value.operands().forEach(operand -> gather(operand, flow));
    }

    private static Way wayThrough(Scalar value) {
        if (value.type().equals(Scalar.UNKNOWN) && value.equals(Context.unknown(List.of()))) {
            return Way.UNKNOWN;
        }
        // The cast that fits a branch of a UNION to the first branch was not written by the user, so the column still
        // counts as a copy.
        boolean onlyResized = value instanceof Scalar.Cast cast
                && cast.kind() != Scalar.Cast.Kind.EXPLICIT
                && cast.format().isEmpty()
                && cast.type().getClass() == cast.operand().type().getClass();
        return onlyResized ? Way.COPIED : Way.DERIVED;
    }
}
