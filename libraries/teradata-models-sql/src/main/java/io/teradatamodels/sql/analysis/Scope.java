package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The names that an expression can see: its FROM clause, its select list's aliases, and the queries around it. */
final class Scope {
    /**
     * One table of a FROM clause.
     *
     * @param database present unless the table has an alias
     * @param complete false if it may have more columns than these
     */
    record Range(Optional<Name> database, Name name, List<Variable> columns, boolean complete) {
        Optional<Variable> column(Name wanted) {
            for (Variable column : columns) {
                if (column.name().text().equalsIgnoreCase(wanted.text())) {
                    return Optional.of(column);
                }
            }
            return Optional.empty();
        }

        boolean answersTo(List<Identifier> qualifier) {
            return name.equals(qualifier.get(qualifier.size() - 1).name())
                    && (qualifier.size() == 1
                            || database.equals(Optional.of(qualifier.get(0).name())));
        }
    }

    /** A view or a query of WITH. */
    record Named(int id, List<Variable> columns, boolean complete) {}

    /** An alias of the select list. It is analyzed when it is first needed, which may be before its own turn. */
    static final class Alias {
        final Expression expression;

        @Nullable
        Scalar value;

        long size;
        boolean resolving;

        Alias(Expression expression) {
            this.expression = expression;
        }
    }

    final List<Range> ranges = new ArrayList<>();
    final Map<Name, Alias> aliases = new LinkedHashMap<>();
    final Map<Name, Named> commonTables = new HashMap<>();

    /** Tables that no FROM lists and a qualified column names, which Teradata joins in. */
    final List<Plan> implied = new ArrayList<>();

    /** The columns of this scope that its subqueries have read. */
    final Set<Variable> readBySubqueries = new LinkedHashSet<>();

    /** The valid time of each table that is read as SEQUENCED. */
    final List<PeriodBounds> validTimes = new ArrayList<>();

    /** Gives the keys of GROUP BY. */
    Supplier<List<Scalar>> groups = List::of;

    /** Whether a function from before OVER took the keys of GROUP BY for its partitions. */
    boolean groupsArePartitions;

    /** How many aliases are waiting for others to be analyzed. */
    int aliasesResolving;

    private final @Nullable Scope outer;
    private final boolean correlated;

    private Scope(@Nullable Scope outer, boolean correlated) {
        this.outer = outer;
        this.correlated = correlated;
    }

    static Scope root() {
        return new Scope(null, false);
    }

    /** A scope that sees this one's columns. */
    Scope inner() {
        return new Scope(this, true);
    }

    /** A scope that sees only this one's queries of WITH. */
    Scope detached() {
        return new Scope(this, false);
    }

    void add(Range range) {
        ranges.add(range);
    }

    /** This scope and those whose columns it sees, innermost first. */
    List<Scope> visible() {
        if (!correlated || outer == null) {
            return List.of(this);
        }
        List<Scope> scopes = new ArrayList<>();
        for (Scope scope = this; scope != null; scope = scope.correlated ? scope.outer : null) {
            scopes.add(scope);
        }
        return scopes;
    }

    boolean owns(Scalar value) {
        return ranges.stream().anyMatch(range -> range.columns().stream().anyMatch(value::equals));
    }

    Optional<Named> commonTable(Name name) {
        return Optional.ofNullable(commonTables.get(name))
                .or(() -> outer == null ? Optional.empty() : outer.commonTable(name));
    }

    List<String> commonTableNames() {
        return Stream.concat(
                        commonTables.keySet().stream().map(Name::text),
                        outer == null ? Stream.empty() : outer.commonTableNames().stream())
                .toList();
    }

    List<Scalar> partitionByGroups() {
        Supplier<List<Scalar>> keys = groups;
        // A key may name the very column that asks.
        groups = List::of;
        groupsArePartitions = true;
        List<Scalar> partition = keys.get();
        groups = () -> partition;
        return partition;
    }

    Plan withImplied(Plan source) {
        Plan joined = source;
        for (Plan table : implied) {
            joined = Plan.Join.cross(joined, table);
        }
        return joined;
    }
}
