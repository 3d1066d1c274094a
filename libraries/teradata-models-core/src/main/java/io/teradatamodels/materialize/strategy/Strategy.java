package io.teradatamodels.materialize.strategy;

import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.warehouse.TableColumn;
import java.util.List;
import java.util.Map;

/** How a model's rows change a table that is already there. A new strategy is a {@link StrategySpec}, one class, and a line in {@code Strategies}. */
public interface Strategy {
    /**
     * A change to the table.
     *
     * @param statements sent as one request, and so as one transaction
     * @param result queries that together give the rows that the table will then hold, which is what gets tested
     */
    record Change(List<String> statements, List<String> result) {}

    /**
     * What a strategy asks of its table.
     *
     * @param columns those that it fills
     * @param sources for each of them that takes its values from a staged column of another name, that name
     * @param fixed staged columns whose values must fit a type that cannot be widened
     * @param writesEveryColumn whether its statements name all the columns that they know of
     */
    record Shape(
            List<TableColumn> columns, Map<Name, Name> sources, List<TableColumn> fixed, boolean writesEveryColumn) {}

    Change change(Increment increment);

    /** Whether a new table is just the model's rows. If not, it starts empty and takes a change like any other. */
    default boolean startsAsTable() {
        return true;
    }

    /** Checks the rows of a new table, where the strategy {@link #startsAsTable}. */
    default void checkFirstRows(Stage rows) {}

    /** The table's shape, given the model's columns and those that it has now, which for a new table are none. */
    default Shape shape(List<TableColumn> staged, List<TableColumn> current) {
        return new Shape(staged, Map.of(), List.of(), false);
    }

    /** The parts in which a run's work is done, each with its own strategy and its own transaction. */
    default List<Strategy> batches() {
        return List.of(this);
    }

    /** What only this batch's template can read. */
    default Map<String, Object> variables() {
        return Map.of();
    }

    default QueryText query(QueryText model) {
        return model;
    }

    /** Tidies up once a change to the table that was there has committed. */
    default void afterCommit() {}
}
