package io.teradatamodels.editor.index;

import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** A column that a query can name. */
public sealed interface Field {
    Name name();

    /** A column of a node's relation. */
    record Stored(int node, Name name) implements Field {}

    /**
     * A column of a select list.
     *
     * @param number its rank among those of its statement, which no rename changes
     * @param aliased false if it keeps the name of the column that it copies
     */
    record Selected(int number, Mention site, boolean aliased, Optional<Field> copied) implements Field {
        @Override
        public Name name() {
            return site.name();
        }
    }

    /** This column, and then each that it has its name from. */
    default List<Field> namesakes() {
        List<Field> chain = new ArrayList<>(List.of(this));
        while (chain.get(chain.size() - 1) instanceof Selected selected
                && !selected.aliased()
                && selected.copied().isPresent()) {
            chain.add(selected.copied().get());
        }
        return chain;
    }

    /** The column whose values it has, under whichever name. */
    default Field origin() {
        return this instanceof Selected selected
                ? selected.copied().map(Field::origin).orElse(this)
                : this;
    }
}
