package io.teradatamodels.compile.manifest;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Hook;
import io.teradatamodels.spec.BuildSpec;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Finds, by their names in templates and macros, the inputs of a run that may shape a node's rows. Its hooks do not count. */
public record QueryInputs(Compilation compilation) {
    private static final Pattern RUN_DATE =
            Pattern.compile("\\$!?\\{?run\\.date\\b|invocation_args_dict\\W+(get\\W+)?run_date");

    private static final Pattern CLOCK = Pattern.compile(
            "(?i)\\b(current_timestamp|current_time|run_started_at|invocation_id|now|random)\\b|\\$!?\\{?run\\.(id|startedAt)");
    private static final Pattern ENVIRONMENT =
            Pattern.compile("(?:\\$!?\\{?env\\.(?:get\\(['\"])?|(?:env_var|project\\.env)\\(\\s*['\"])(\\w+)");

    public static boolean namesTheDate(String template) {
        return RUN_DATE.matcher(template).find();
    }

    /** Whether the node reads {@code $run.date}, itself or through ancestors that each run builds anew. */
    public boolean dependsOnTheDate(CompiledNode node) {
        return withPassingInputs(node).stream().anyMatch(this::readsTheDate);
    }

    /**
     * A node and its ancestors, going up as far as the tables that keep their rows between runs. Those tables are left
     * out.
     */
    public Collection<CompiledNode> withPassingInputs(CompiledNode node) {
        Map<Integer, CompiledNode> found = new LinkedHashMap<>();
        Deque<CompiledNode> waiting = new ArrayDeque<>(List.of(node));
        while (!waiting.isEmpty()) {
            CompiledNode next = waiting.remove();
            if (found.put(next.index(), next) == null) {
                compilation.parents(next).stream()
                        .filter(parent -> !parent.spec().keepsRows())
                        .forEach(waiting::add);
            }
        }
        return found.values();
    }

    /** Whether the node's rows may hold the time of their run, so that no two runs give the same ones. */
    public boolean readsTheClock(CompiledNode node) {
        return withPassingInputs(node).stream().map(this::queryText).anyMatch(CLOCK.asPredicate());
    }

    /** The environment variables that the node's query, or one above it, names. */
    public SortedMap<String, String> environment(CompiledNode node) {
        SortedMap<String, String> named = new TreeMap<>();
        for (CompiledNode part : withPassingInputs(node)) {
            ENVIRONMENT
                    .matcher(queryText(part))
                    .results()
                    .forEach(use -> named.put(
                            use.group(1), compilation.run().environment().getOrDefault(use.group(1), "")));
        }
        return named;
    }

    private boolean readsTheDate(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.Load load) {
            return namesTheDate(load.settings().written())
                    || load.settings().landing().patterns().stream()
                            .anyMatch(pattern -> namesTheDate(pattern.content()));
        }
        return namesTheDate(queryText(node));
    }

    /** The vars of the command line that the node's query, or one above it, names. */
    public SortedMap<String, String> vars(CompiledNode node) {
        SortedMap<String, String> given = new TreeMap<>();
        compilation.project().declarations(node.project()).writtenVars().forEach((name, value) -> {
            if (value.position().file().equals("teradata.vars")) {
                given.put(name, value.unrendered());
            }
        });
        if (!given.isEmpty()) {
            String queries = compilation.graph().withAncestors(List.of(node.index()), Integer.MAX_VALUE).stream()
                    .map(compilation::node)
                    .map(this::queryText)
                    .collect(joining("\n"));
            given.keySet()
                    .removeIf(name -> !Pattern.compile("\\b" + Pattern.quote(name) + "\\b")
                            .matcher(queries)
                            .find());
        }
        return given;
    }

    private String queryText(CompiledNode node) {
        String text = node.resource().text().content();
        for (Hook hook : node.settings().sideStatements()) {
            text = text.replace(hook.template().content(), "");
        }
        return compilation.macros().calledBy(node).stream()
                .map(macro -> macro.text().content())
                .collect(joining("\n", text + "\n", ""));
    }
}
