package io.teradatamodels.editor.index;

import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables, aliases and queries of WITH that one part of a statement can see. */
final class NameScope {
    /** The columns of a table or a query. Unless it is {@code complete}, there may be more, which are the {@code open} node's if there is one. */
    record Shape(List<Field> fields, boolean complete, Optional<Integer> open) {
        Shape(List<Field> fields, boolean complete) {
            this(fields, complete, Optional.empty());
        }

        static final Shape UNKNOWN = new Shape(List.of(), false);

        Optional<Field> field(Name name) {
            return fields.stream().filter(field -> field.name().equals(name)).findFirst();
        }
    }

    /** One table of FROM. */
    record Range(Name name, Shape shape, Optional<Integer> node, boolean aliased) {
        /** A node whose columns are not all known is taken to have any. */
        Optional<Field> field(Name column) {
            return shape.field(column).or(() -> shape.open().map(index -> new Field.Stored(index, column)));
        }
    }

    /** A query of WITH. It is bound when it is first needed, since Teradata lets one read another that comes later. */
    static final class Common {
        final Query.CommonTable table;
        final NameScope scope;
        Shape shape = Shape.UNKNOWN;
        boolean started;

        Common(Query.CommonTable table, NameScope scope) {
            this.table = table;
            this.scope = scope;
        }
    }

    final List<Range> ranges = new ArrayList<>();
    final Map<Name, Field> aliases = new HashMap<>();
    final Map<Name, Common> commons = new LinkedHashMap<>();
    private final @Nullable NameScope outer;

    NameScope(@Nullable NameScope outer) {
        this.outer = outer;
    }

    private Stream<NameScope> levels() {
        return Stream.iterate(this, Objects::nonNull, level -> level.outer);
    }

    Optional<Common> common(Name name) {
        return levels().flatMap(level -> Stream.ofNullable(level.commons.get(name)))
                .findFirst();
    }

    Optional<Range> range(Name name) {
        return levels().flatMap(level -> level.ranges.stream())
                .filter(range -> range.name().equals(name))
                .findFirst();
    }

    boolean hasUnknownColumns() {
        return levels().flatMap(level -> level.ranges.stream())
                .anyMatch(range -> !range.shape().complete());
    }

    /** As in Teradata, a column wins over an alias of the same name, and both over an outer query. */
    Optional<Field> field(Name name) {
        List<Field> known = ranges.stream()
                .flatMap(range -> range.shape().field(name).stream())
                .toList();
        if (!known.isEmpty()) {
            return known.size() == 1 ? Optional.of(known.get(0)) : Optional.empty();
        }
        if (aliases.containsKey(name)) {
            return Optional.of(aliases.get(name));
        }
        if (ranges.stream().anyMatch(range -> !range.shape().complete())) {
            boolean alone = levels().mapToInt(level -> level.ranges.size()).sum() == 1;
            return alone ? ranges.get(0).field(name) : Optional.empty();
        }
        return outer == null ? Optional.empty() : outer.field(name);
    }
}
