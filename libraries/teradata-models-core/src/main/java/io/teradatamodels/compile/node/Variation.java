package io.teradatamodels.compile.node;

import io.teradatamodels.sql.types.RelationName;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How one use of a compiled project, such as a unit test or a CI build, differs from an ordinary run.
 *
 * @param relations other relations for some nodes. An ephemeral model that has one is read from it.
 * @param inlined views and tables that are read as if they were ephemeral
 * @param empty whether tables are built from no rows
 * @param sample the window that tables read of each input that has an event_time
 * @param fullRefresh what templates see as {@code $run.fullRefresh}
 * @param macros the value that some macros give instead of running
 */
public record Variation(
        Map<Integer, RelationName> relations,
        Set<Integer> inlined,
        boolean empty,
        Optional<SampleWindow> sample,
        boolean fullRefresh,
        Map<String, @Nullable Object> vars,
        Map<String, @Nullable Object> macros) {
    public static final Variation NONE =
            new Variation(Map.of(), Set.of(), false, Optional.empty(), false, Map.of(), Map.of());

    /**
     * Whether templates must be rendered again. The refresh flag does not count, since a template that reads it is
     * always rendered again.
     */
    public boolean changesTemplates() {
        return !vars.isEmpty() || !macros.isEmpty();
    }
}
