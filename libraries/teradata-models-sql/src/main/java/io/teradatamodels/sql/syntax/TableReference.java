package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;

/** Something that rows are read from. */
public sealed interface TableReference extends Node {
    record Alias(Span span, Identifier name, List<Identifier> columns) implements Node {}

    /** A table, view or common table. {@code temporal} holds qualifiers such as FOR SYSTEM_TIME AS OF. */
    record Table(Span span, ObjectName name, Optional<Alias> alias, List<TimeQualifier> temporal)
            implements TableReference {
        /** The name by which the query knows it: its alias, or else its own. */
        public Name visibleName() {
            return alias.map(Alias::name).orElse(name.name()).name();
        }
    }

    record Derived(Span span, Query query, Alias alias) implements TableReference {}

    /** Only a CROSS join has no condition. */
    record Join(Span span, Kind kind, TableReference left, TableReference right, Optional<Expression> condition)
            implements TableReference {
        public enum Kind {
            INNER,
            LEFT,
            RIGHT,
            FULL,
            CROSS
        }
    }

    /** {@code TABLE (f(arguments) RETURNS (...) HASH BY ... LOCAL ORDER BY ...)}. */
    record TableFunction(
            Span span,
            ObjectName name,
            List<Expression> arguments,
            List<TableElement.Column> returns,
            List<Expression> hashBy,
            List<SortItem> localOrderBy,
            Optional<Alias> alias)
            implements TableReference {}

    /** {@code f(ON input ... USING name(values) ...)}. The short form {@code (LOCATION = ...)} is named READ_NOS. */
    record TableOperator(
            Span span,
            ObjectName name,
            List<OperatorInput> inputs,
            List<TableElement.Column> returns,
            List<Setting> settings,
            Optional<Alias> alias)
            implements TableReference {}

    /** The source is a {@link Table} or a {@link Query}. {@code partitionBy} also holds HASH BY. */
    record OperatorInput(
            Span span,
            Node source,
            Optional<Identifier> alias,
            List<Expression> partitionBy,
            List<SortItem> orderBy,
            boolean dimension)
            implements Node {}

    /** {@code name(values)} after USING. Values that are not expressions are left to the span. */
    record Setting(Span span, Identifier name, List<Expression> values) implements Node {}

    /**
     * {@code source PIVOT (aggregates FOR keys IN (values or a query) [WITH totals])}. A value for several keys is a
     * {@link Expression.Row}.
     */
    record Pivot(
            Span span,
            TableReference source,
            List<Select.Column> aggregates,
            List<Identifier> keys,
            List<Select.Column> values,
            Optional<Query> valueQuery,
            List<Select.Column> totals,
            Optional<Alias> alias)
            implements TableReference {}

    /** {@code source UNPIVOT (valueColumns FOR labelColumn IN (groups))}. */
    record Unpivot(
            Span span,
            TableReference source,
            boolean includeNulls,
            List<Identifier> valueColumns,
            Identifier labelColumn,
            List<UnpivotGroup> groups,
            Optional<Alias> alias)
            implements TableReference {}

    record UnpivotGroup(Span span, List<Identifier> columns, Optional<Expression> label) implements Node {}
}
