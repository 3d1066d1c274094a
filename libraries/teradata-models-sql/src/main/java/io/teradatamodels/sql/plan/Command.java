package io.teradatamodels.sql.plan;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;

/** An analyzed statement that reads or changes rows. */
public sealed interface Command {
    /**
     * A query.
     *
     * @param plan gives the columns, and any others that the order reads
     * @param complete false if a star stood for columns that are not known
     */
    record Rows(Plan plan, List<Field> fields, List<SortKey> order, boolean complete) implements Command {
        public List<Variable> variables() {
            Variable[] variables = new Variable[fields.size()];
            Arrays.setAll(variables, index -> fields.get(index).variable());
            return List.of(variables);
        }

        /** The plan with exactly the query's columns. */
        public Plan columns() {
            List<Variable> variables = variables();
            return plan.outputs().equals(variables)
                    ? plan
                    : new Plan.Project(plan, variables.stream().map(Binding::of).toList());
        }
    }

    /**
     * A column of a query.
     *
     * @param named false for an expression without an alias, which cannot be the column of a table or view
     * @param offset where it stands in the text
     */
    record Field(Variable variable, boolean named, int offset) {}

    /**
     * An INSERT. Columns that are not assigned take their defaults.
     *
     * @param singleRow whether it was written with VALUES, so that a SET table refuses a duplicate in both modes
     */
    record Insert(RelationName table, Plan source, List<Assignment> values, boolean singleRow) implements Command {}

    /**
     * An UPDATE, a DELETE or a MERGE: what happens to the target's rows that match a row of the source, and to the
     * source's rows that match none.
     */
    record Change(
            Plan.Scan target,
            Plan source,
            Optional<Scalar> condition,
            List<Assignment> update,
            boolean delete,
            List<Assignment> insert,
            List<Remainder> remainders)
            implements Command {}

    /** A row that a change to a temporal table adds for each row that it matches, where the condition holds. It has a value for every column. */
    record Remainder(Scalar condition, List<Assignment> values) {}

    /** A value for a column, already cast to it. With no value, the column's default. */
    record Assignment(Name column, Optional<Scalar> value) {}
}
