package io.teradatamodels.sql.plan;

import io.teradatamodels.sql.types.RelationName;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A query as relational operators, each of which reads the columns of its sources by {@link Variable}. Wherever rows
 * are grouped, sorted or told apart, text follows its type's case rule and trailing blanks do not count.
 */
public sealed interface Plan {
    List<Variable> outputs();

    /** A stored table. The outputs are all its columns, in order and under their own names. */
    record Scan(RelationName table, List<Variable> outputs) implements Plan {}

    /** The one row that a SELECT without FROM reads. */
    record SingleRow() implements Plan {
        @Override
        public List<Variable> outputs() {
            return List.of();
        }
    }

    /** Reads a view or a query of WITH. The outputs match its columns by position. */
    record NamedScan(int id, List<Variable> outputs) implements Plan {}

    /** Rows that analysis cannot see into. */
    record Opaque(List<Variable> outputs) implements Plan {}

    record Project(Plan source, List<Binding> columns) implements Plan {
        @Override
        public List<Variable> outputs() {
            return variables(columns);
        }
    }

    /** The source's columns and then more, which may be windows over the source. */
    record Extend(Plan source, List<Binding> columns) implements Plan {
        @Override
        public List<Variable> outputs() {
            return concatenate(source.outputs(), variables(columns));
        }
    }

    record Filter(Plan source, Scalar condition) implements Plan {
        @Override
        public List<Variable> outputs() {
            return source.outputs();
        }
    }

    /** With no condition, a cross join. */
    record Join(Kind kind, Plan left, Plan right, Optional<Scalar> condition) implements Plan {
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL
        }

        public static Plan cross(Plan left, Plan right) {
            return left instanceof SingleRow ? right : new Join(Kind.INNER, left, right, Optional.empty());
        }

        @Override
        public List<Variable> outputs() {
            return concatenate(left.outputs(), right.outputs());
        }
    }

    /** Gives the keys, then the aggregates. A plain GROUP BY has one grouping set, of all its keys. */
    record Aggregation(Plan source, List<Binding> keys, List<List<Variable>> groupingSets, List<Binding> aggregates)
            implements Plan {
        public static Aggregation by(Plan source, List<Variable> keys, List<Binding> aggregates) {
            return new Aggregation(source, keys.stream().map(Binding::of).toList(), List.of(keys), aggregates);
        }

        @Override
        public List<Variable> outputs() {
            return concatenate(variables(keys), variables(aggregates));
        }
    }

    record Limit(Plan source, List<SortKey> order, long count) implements Plan {
        @Override
        public List<Variable> outputs() {
            return source.outputs();
        }
    }

    /** Branches that have been cast to the types of the outputs. Only a UNION has more than two. */
    record SetOperation(Kind kind, boolean all, List<Plan> branches, List<Variable> outputs) implements Plan {
        public enum Kind {
            UNION,
            INTERSECT,
            EXCEPT
        }
    }

    /** Repeats each row for each element of the list that a call gives, adding the element and its number from 1. */
    record Unnest(Plan source, Scalar.Call list, Variable element, Variable number) implements Plan {
        @Override
        public List<Variable> outputs() {
            return concatenate(source.outputs(), List.of(element, number));
        }
    }

    private static List<Variable> variables(List<Binding> bindings) {
        Variable[] variables = new Variable[bindings.size()];
        Arrays.setAll(variables, index -> bindings.get(index).variable());
        return List.of(variables);
    }

    private static List<Variable> concatenate(List<Variable> first, List<Variable> second) {
        return Stream.concat(first.stream(), second.stream()).toList();
    }
}
