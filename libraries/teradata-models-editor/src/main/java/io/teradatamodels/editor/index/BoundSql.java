package io.teradatamodels.editor.index;

import io.teradatamodels.editor.text.Place;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What the names of one request mean.
 *
 * @param outputs the columns of its query, if it is one
 * @param names where each name of its tree stands, whatever it means
 * @param literals its strings
 */
public record BoundSql(
        List<ColumnUse> columns, List<TableUse> tables, List<Field> outputs, Set<Place> names, List<String> literals) {
    /**
     * A column that is read, or an alias that is given.
     *
     * @param doubtful whether it may be a column of a table that we cannot see into
     */
    public record ColumnUse(Mention mention, Optional<Field> field, boolean defines, boolean doubtful) {}

    /** A node's relation by its name, in FROM or before a column. */
    public record TableUse(Mention mention, int node, boolean aliased) {}

    public Optional<Field> output(Name name) {
        return outputs.stream().filter(field -> field.name().equals(name)).findFirst();
    }
}
