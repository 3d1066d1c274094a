package io.teradatamodels.engine;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.compile.Variation;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;

/** dbt's flags for a run. With {@code defer}, a parent that is neither selected nor there is read from the state; with {@code favorState}, even if it is there. */
public record Flags(boolean fullRefresh, boolean failFast, boolean empty, boolean defer, boolean favorState) {
    public static final Flags NONE = new Flags(false, false, false, false, false);

    static Flags of(Map<String, String> arguments) {
        Predicate<String> set = name -> Boolean.parseBoolean(arguments.get(name));
        return new Flags(
                set.test("fullRefresh"),
                set.test("failFast"),
                set.test("empty"),
                set.test("defer"),
                set.test("favorState"));
    }

    Map<String, String> arguments() {
        return Map.of(
                "fullRefresh",
                "" + fullRefresh,
                "failFast",
                "" + failFast,
                "empty",
                "" + empty,
                "defer",
                "" + defer,
                "favorState",
                "" + favorState);
    }

    /** The project as a run of some nodes sees it. */
    Compilation vary(
            Workbench workbench, State state, Collection<CompiledNode> running, Predicate<RelationName> exists) {
        Compilation compilation = workbench.compile();
        Map<Integer, RelationName> deferred = defer ? state.relations(workbench) : new HashMap<>();
        running.forEach(node -> deferred.remove(node.index()));
        deferred.keySet()
                .retainAll(compilation
                        .graph()
                        .withAncestors(running.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE));
        deferred.keySet()
                .removeIf(index ->
                        !favorState && exists.test(compilation.node(index).relation()));
        if (defer) {
            workbench
                    .console()
                    .info("Deferred to the state: "
                            + (deferred.isEmpty()
                                    ? "nothing"
                                    : StringUtils.abbreviate(
                                            deferred.values().stream()
                                                    .map(RelationName::toString)
                                                    .sorted()
                                                    .collect(joining(", ")),
                                            300))
                            + ".");
        }
        return deferred.isEmpty() && !empty
                ? compilation
                : compilation.with(new Variation(deferred, empty, Map.of(), Map.of()));
    }
}
