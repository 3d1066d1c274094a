package io.teradatamodels.jinja.library;

import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Undefined;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.util.AbstractList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** One column of a {@link QueryTable}. */
final class QueryColumn extends AbstractList<@Nullable Object> implements JinjaObject, RandomAccess, Sizes.Fetched {
    private final String label;
    private final int place;
    private final List<Labelled> rows;

    QueryColumn(String label, int place, List<Labelled> rows) {
        this.label = label;
        this.place = place;
        this.rows = rows;
    }

    @Override
    public @Nullable Object get(int index) {
        return rows.get(index).get(place);
    }

    @Override
    public int size() {
        return rows.size();
    }

    @Override
    public Object attribute(String name) {
        return switch (name) {
            case "name" -> label;
            case "index" -> (long) place;
            case "data_type" -> type();
            case "values" -> (JinjaFunction) given -> new QueryTable.Values(this);
            case "values_distinct" -> (JinjaFunction) given -> new QueryTable.Values(new LinkedHashSet<>(this));
            case "values_without_nulls" ->
                (JinjaFunction) given ->
                        new QueryTable.Values(stream().filter(Objects::nonNull).toList());
            default -> Undefined.in(this, name);
        };
    }

    /** The name of agate's type for its values. */
    String type() {
        Object first = stream().filter(Objects::nonNull).findFirst().orElse("");
        if (first instanceof Number) {
            return "Number";
        } else if (first instanceof Boolean) {
            return "Boolean";
        } else if (first instanceof LocalDate) {
            return "Date";
        }
        return first instanceof LocalDateTime || first instanceof OffsetDateTime ? "DateTime" : "Text";
    }
}
