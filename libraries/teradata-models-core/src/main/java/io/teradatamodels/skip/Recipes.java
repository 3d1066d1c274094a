package io.teradatamodels.skip;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.StrategySpec;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Works out each node's recipe. Vars, the environment, macros and the run's date need no rules, as they count through the rendered SQL. */
final class Recipes {
    /** These say nothing of the relation. A template that reads one shows it in its SQL. */
    private static final Set<String> LABELS = Set.of("tags", "meta", "docs", "group");

    /** Settings hold pieces of SQL, such as a column's default or a test's fail_calc, that no parser is given. */
    private static final Pattern VARYING_SETTING =
            Pattern.compile("(?i)\\b(current_(date|time|timestamp)|random\\s*(?=\\()|default\\s+(date|time|user))\\b");

    private final Compilation compilation;
    private final Renderer renderer;
    private final Target target;
    private final HiddenInputs hidden;

    Recipes(Compilation compilation) {
        this.compilation = compilation;
        this.renderer = compilation.renderer();
        this.target = compilation.project().target();
        this.hidden = new HiddenInputs(target.schema());
    }

    /** {@code inPlace} if the run would change the table that is there. */
    Recipe of(CompiledNode node, boolean inPlace) {
        try {
            return byKind(node)
                    .or(() -> bySettings(node, inPlace))
                    .map(Recipes::unknown)
                    .orElseGet(() -> ofQuery(node, inPlace));
        } catch (Introspection.Deferred asks) {
            return unknown("asks the target what SQL to send");
        } catch (DiagnosticException broken) {
            // Its build reports the error.
            return unknown("cannot be rendered");
        }
    }

    private static Recipe unknown(String why) {
        return new Recipe.Unknown("It " + why + ".");
    }

    private Optional<String> byKind(CompiledNode node) {
        BuildSpec spec = node.spec();
        if (spec instanceof BuildSpec.Load || spec.readsFiles()) {
            return Optional.of("reads files, which may be new");
        }
        if (spec.isSentAsWritten() || spec instanceof BuildSpec.Custom) {
            return Optional.of("sends statements of its own");
        }
        if (spec.relationKind() == RelationKind.MICROBATCH) {
            return Optional.of("takes its batches from the clock");
        }
        compilation.requireSound(node);
        return Optional.of("asks the target what SQL to send").filter(any -> node.dynamic());
    }

    private Optional<String> bySettings(CompiledNode node, boolean inPlace) {
        NodeSettings settings = node.settings();
        if (!settings.isManaged()) {
            return Optional.of("fills a table that is someone else's");
        }
        if (!settings.exports().isEmpty()) {
            return Optional.of("exports a file");
        }
        if (node.isTest() && node.failureStore().isPresent()) {
            return Optional.of("stores its failures");
        }
        if (!hooks(node, inPlace).stream().allMatch(Recipes::onlyDecorates)) {
            return Optional.of("has a hook that does more than grant, comment, index or collect statistics");
        }
        return VARYING_SETTING
                .matcher(settings(node))
                .results()
                .findFirst()
                .map(found -> "has " + found.group().toUpperCase(Locale.ROOT) + " in its config");
    }

    private List<String> hooks(CompiledNode node, boolean inPlace) {
        NodeSettings.Hooks hooks = node.settings().hooks();
        return Stream.concat(hooks.before().stream(), hooks.after().stream())
                .map(hook ->
                        renderer.foreseen(Optional.of(node), hook, inPlace).orElseThrow(Introspection.Deferred::new))
                .toList();
    }

    private static boolean onlyDecorates(String hook) {
        return hook.isBlank()
                || Scripts.parse(hook)
                        .filter(statements -> statements.stream().allMatch(Recipes::onlyDecorates))
                        .isPresent();
    }

    private static boolean onlyDecorates(Statement statement) {
        return statement instanceof Definition.Grant
                || statement instanceof Definition.Comment
                || statement instanceof Definition.CreateIndex
                || statement instanceof Definition.Statistics;
    }

    private Recipe ofQuery(CompiledNode node, boolean inPlace) {
        String config = Checksums.of(String.join(
                "\n",
                node.id(),
                target.name(),
                target.schema().key(),
                node.mode(target).name(),
                settings(node),
                descriptions(node),
                hooks(node, inPlace).toString()));
        if (node.kind() == Kind.SEED) {
            return new Recipe.Known(
                    Checksums.of(node.file().orElseThrow().file().path()), config, List.of(), false);
        }
        Sql query = renderer.query(node, inPlace && node.kind() == Kind.MODEL, new NoTarget())
                .request();
        List<CompiledNode> inputs = inputs(node, query);
        String sql = renderer.resolve(query)
                + replacedRows(node, inPlace)
                        .map(condition -> "\n;\nSELECT 1 WHERE " + condition)
                        .orElse("");
        boolean readsItself = query.slots().contains(node.index());
        if (readsItself && !changesNothingWithoutRows(node.spec())) {
            return unknown("reads its own table");
        }
        Set<RelationName> known = Stream.concat(inputs.stream(), Stream.of(node).filter(any -> readsItself))
                .map(input -> renderer.relation(input.index()))
                .collect(toSet());
        return hidden.in(sql, known)
                .map(Recipes::unknown)
                .orElseGet(() -> new Recipe.Known(
                        Checksums.of(sql), config, inputs, readsItself || mayAddRowsAgain(node.spec())));
    }

    private List<CompiledNode> inputs(CompiledNode node, Sql query) {
        Set<Integer> first = new TreeSet<>(query.slots());
        first.addAll(compilation.graph().parents(node.index()));
        first.remove(node.index());
        return BreadthFirst.reach(
                        first,
                        Integer.MAX_VALUE,
                        index -> isEphemeral(index) ? compilation.graph().parents(index).stream() : Stream.empty())
                .stream()
                .filter(index -> !isEphemeral(index))
                .map(compilation::node)
                .sorted(Comparator.comparing(CompiledNode::id))
                .toList();
    }

    private boolean isEphemeral(int index) {
        return compilation.node(index).spec() instanceof BuildSpec.Ephemeral;
    }

    private Optional<String> replacedRows(CompiledNode node, boolean inPlace) {
        return strategy(node.spec()).orElse(null) instanceof StrategySpec.ReplaceWhere replace
                ? Optional.of(renderer.text(Optional.of(node), replace.condition(), inPlace, Map.of(), new NoTarget()))
                : Optional.empty();
    }

    private static boolean changesNothingWithoutRows(BuildSpec spec) {
        return strategy(spec)
                .filter(strategy -> !(strategy instanceof StrategySpec.ReplaceWhere))
                .isPresent();
    }

    /** A row that a predicate keeps from being matched is inserted by every run. */
    private static boolean mayAddRowsAgain(BuildSpec spec) {
        StrategySpec strategy = strategy(spec).orElse(null);
        return strategy instanceof StrategySpec.Append
                || (strategy instanceof StrategySpec.Merge merge
                        && (merge.key().isEmpty() || !merge.predicates().isEmpty()))
                || (strategy instanceof StrategySpec.DeleteInsert replace
                        && (replace.key().isEmpty() || !replace.predicates().isEmpty()));
    }

    private static Optional<StrategySpec> strategy(BuildSpec spec) {
        return spec instanceof BuildSpec.Incremental incremental
                ? Optional.of(incremental.strategy())
                : Optional.empty();
    }

    /** The config, and what YAML says of the columns, with the target and the environment filled in. */
    private static String settings(CompiledNode node) {
        Map<String, Value> config = new TreeMap<>(node.config().values());
        config.keySet().removeAll(LABELS);
        List<String> lines = new ArrayList<>();
        config.forEach((key, value) -> lines.add(key + "=" + value.asWritten()));
        Resource.Details details = node.resource().details();
        for (Resource.Column column : details.columns()) {
            Map<String, Value> written = new TreeMap<>(column.written().map());
            written.keySet().removeAll(LABELS);
            written.keySet().removeAll(Set.of("name", "description", "tests", "data_tests"));
            written.forEach((key, value) -> lines.add(column.name().key() + "." + key + "=" + value.asWritten()));
        }
        details.constraints().forEach(constraint -> lines.add(String.valueOf(constraint.asWritten())));
        return String.join("\n", lines);
    }

    /** They count where they are written to the target as comments. */
    private String descriptions(CompiledNode node) {
        boolean persisted = node.settings().ownership() instanceof Ownership.Managed managed
                && (managed.documentsRelation() || managed.documentsColumns());
        if (!persisted && node.accessView(target).isEmpty()) {
            return "";
        }
        Resource.Details details = node.resource().details();
        return details.columns().stream()
                .map(column -> column.name() + "=" + column.description())
                .collect(joining("\n", details.description() + "\n", ""));
    }
}
