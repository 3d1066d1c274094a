package io.teradatamodels.materialize;

import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Optional;

/** One way to turn a node into a table or a view. {@link NodeBuilder} does what is common to all, before and after it. */
public interface Materialization {
    /** Builds the node, and publishes it or changes its table. */
    Outcome build(Job job);

    /** The outcome, where it is known before any hook has run that there is nothing to build. */
    default Optional<Outcome> withoutBuilding(Job job) {
        return Optional.empty();
    }

    /** In an atomic run, the outcome where the relation that is there shows that no candidate is needed. */
    default Optional<Outcome> withoutCandidate(Job job) {
        return Optional.empty();
    }

    /** The tables that it keeps beside the relation, and that change with its rows. They are always in the same order. */
    default List<RelationName> sideTables(Job job) {
        return List.of();
    }

    /** Keeps what explains its failure in an atomic run, whose candidates are about to be dropped. */
    default void afterFailureAside(Job job, Job aside) {}

    /** In an atomic run, does what had to wait until the rows were published. */
    default void afterPublication(Job job) {}

    /** Whether it makes the relation anew. Such a build does not look at the old relation until it publishes. */
    default boolean buildsWhole() {
        return false;
    }

    /** Whether it may take the place of an object of some kind. */
    default boolean canReplace(ObjectKind kind) {
        return kind == ObjectKind.TABLE || kind == ObjectKind.VIEW;
    }

    /** The columns that the node's table needs, for one that we do not create ourselves. */
    default List<TableColumn> shape(Job job) {
        List<Catalog.Column> analysed = job.node().columns().columns();
        List<Catalog.Column> columns = job.target().spec().isOneQuery()
                ? job.templates().describe(job.templates().query(false))
                : analysed;
        return columns.stream()
                .map(column -> new TableColumn(column.name(), withCharacterSet(column, analysed), ""))
                .toList();
    }

    /** A prepared query does not tell LATIN from UNICODE, and analysis does. */
    private static SqlType withCharacterSet(Catalog.Column described, List<Catalog.Column> analysed) {
        for (Catalog.Column column : analysed) {
            if (column.name().equals(described.name())
                    && described.type() instanceof SqlType.Text given
                    && column.type() instanceof SqlType.Text known) {
                return given.with(known.characterSet());
            }
        }
        return described.type();
    }
}
