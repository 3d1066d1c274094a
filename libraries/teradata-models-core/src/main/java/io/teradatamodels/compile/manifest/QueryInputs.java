package io.teradatamodels.compile.manifest;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds, by their names in templates and macros, the inputs of a run that may shape a node's rows. Its hooks do not count. */
public record QueryInputs(Compilation compilation) {
    private static final Pattern RUN_DATE =
            Pattern.compile("\\$!?\\{?run\\.date\\b|invocation_args_dict\\W+(get\\W+)?run_date");

    private static final Pattern TODAY = Pattern.compile("(?i)\\bcurrent_date\\b");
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
                compilation.parents(next).stream().filter(this::isPassing).forEach(waiting::add);
            }
        }
        return found.values();
    }

    /** Whether a node's rows last only until the next run. Those of scripts do if some script empties their table. */
    public boolean isPassing(CompiledNode node) {
        if (!(node.spec() instanceof BuildSpec.Bteq bteq)) {
            return !node.spec().keepsRows();
        }
        ScriptRole role = bteq.role();
        if (role.script().isPresent()) {
            return role.script().get().uses().written().stream().anyMatch(this::isEmptied);
        }
        RelationName table = role.table().orElseThrow();
        return isEmptied(table)
                || role.writers().stream().anyMatch(writer -> writer.uses().definesView(table));
    }

    /** Whether each run of a node leaves something that the next does not replace: rows of a history, or a script's files. */
    public boolean accumulates(CompiledNode node) {
        if (!(node.spec() instanceof BuildSpec.Bteq bteq)) {
            return node.spec().keepsRows() || node.spec().sendsOwnStatements();
        }
        return bteq.role()
                .script()
                .filter(script -> script.hasVaryingExport()
                        || script.callsRoutines()
                        || script.uses().lasting().stream()
                                .anyMatch(table -> script.uses().changesRows(table) && !isEmptied(table)))
                .isPresent();
    }

    private boolean isEmptied(RelationName table) {
        return compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .flatMap(node -> node.resource().script().stream())
                .anyMatch(script -> script.uses().empties(table));
    }

    /** The vars that a node reads, itself or through ancestors that each run builds anew. {@code more} are those of another run. */
    public Set<String> varsRead(CompiledNode node, Map<String, Value> more) {
        Set<String> names = new TreeSet<>();
        for (CompiledNode part : withPassingInputs(node)) {
            Map<String, Value> vars = new HashMap<>(more);
            vars.putAll(compilation.project().declarations(part.project()).writtenVars());
            List<String> texts = new ArrayList<>();
            part.resource()
                    .script()
                    .ifPresent(script -> script.variables().forEach(name -> texts.add("$vars." + name)));
            if (!(part.spec() instanceof BuildSpec.Bteq)) {
                texts.add(queryText(part));
            }
            Stream.of("where", "files")
                    .flatMap(key -> part.config().get(key).stream())
                    .map(Value::unrendered)
                    .forEach(texts::add);
            part.resource().details().columns().stream()
                    .filter(column -> part.spec() instanceof BuildSpec.Load)
                    .forEach(column -> texts.add(column.written().unrendered()));
            names.addAll(UsedVars.in(texts, vars));
        }
        return names;
    }

    /** Whether the node's rows may hold the time of their run, so that no two runs give the same ones. */
    public boolean readsTheClock(CompiledNode node) {
        return withPassingInputs(node).stream().map(this::queryText).anyMatch(CLOCK.asPredicate());
    }

    /** Whether the node's rows are those of a date: the run was given one, or the node reads the run's or the server's. */
    public boolean isOfADate(CompiledNode node) {
        return compilation.run().dateIsGiven()
                || dependsOnTheDate(node)
                || withPassingInputs(node).stream().map(this::queryText).anyMatch(TODAY.asPredicate());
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
        if (node.spec() instanceof BuildSpec.Bteq bteq) {
            return bteq.role()
                    .script()
                    .filter(script -> script.variables().contains(BteqScript.RUN_DATE))
                    .isPresent();
        }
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
