package io.teradatamodels.engine.select;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.diagnostic.WarningRules;
import io.teradatamodels.engine.request.State;
import io.teradatamodels.graph.Criteria;
import io.teradatamodels.graph.Selector;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.report.Console;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Decides whether a term that matches nothing is a mistake. Left alone, a mistake would skip a night's work, or fail to spare a table. */
public final class UnmatchedTerms implements Selector.Misses {
    /** These name something, which must be there. The others ask a question, and "none" is an answer. */
    private static final Set<String> NAMING = Set.of(
            "fqn",
            "id",
            "tag",
            "path",
            "file",
            "source",
            "exposure",
            "group",
            "unit_test",
            "package",
            "column",
            "config.tags");

    /** Their values are a few fixed words, so one that is nearly right is misspelt. */
    private static final Set<String> WORDS =
            Set.of("resource_type", "test_type", "test_name", "access", "version", "config.materialized");

    private final NodeSelector own;
    private final Console console;
    private final Problems problems = new Problems();

    public UnmatchedTerms(NodeSelector own, Console console) {
        this.own = own;
        this.console = console;
    }

    @Override
    public void matchesNothing(Criteria.Term term, Collection<String> known) {
        String written = term.method().equals("fqn") ? term.value() : term.method() + ":" + term.value();
        String message = "The selector '" + written + "' matches nothing.";
        String key = StringUtils.substringBefore(StringUtils.substringAfter(term.method(), "config."), ".");
        if (!key.isEmpty() && Stream.of(Kind.values()).noneMatch(kind -> ConfigKeys.exists(kind, key))) {
            problems.add(Diagnostic.error(
                    "The selector '" + written + "' names no config key.",
                    Suggestions.hint(
                            key, ConfigKeys.effective(), "For a key of your own, write config.meta." + key + ".")));
            return;
        }
        boolean misspelt = WORDS.contains(term.method())
                && Suggestions.closest(term.value(), known).isPresent();
        boolean naming = NAMING.contains(term.method()) && !written.equals("package:this");
        if (!misspelt && !naming) {
            warn(message, Suggestions.hint(term.value(), known, ""));
        } else if (namesDisabled(own, term)) {
            warn("The selector '" + written + "' matches only what is disabled.", "");
        } else if (!own.siblings().anyHas(written, sibling -> has(sibling, term))) {
            problems.add(Diagnostic.error(message, hint(term, known)));
        }
    }

    private void warn(String message, String hint) {
        WarningRules rules = own.compiler().compile().run().warnings();
        // Among several modules, it is usual that only some have a match.
        if (own.siblings().anyHas("a module", sibling -> true)) {
            rules = new WarningRules(Set.of(), rules.silenced());
        }
        rules.apply(List.of(Diagnostic.warning(message, hint).about(Topic.EMPTY_SELECTION)))
                .forEach(judged -> {
                    if (judged.isError()) {
                        problems.add(judged);
                    } else {
                        console.report(judged);
                    }
                });
    }

    public void stopOnErrors() {
        problems.stopOnErrors();
    }

    private String hint(Criteria.Term term, Collection<String> known) {
        return otherMethod(term)
                .map(method -> "Did you mean '" + method + ":" + term.value() + "'?")
                .orElseGet(() -> Suggestions.hint(term.value(), known, "teradata:list shows what the project has."));
    }

    private Optional<String> otherMethod(Criteria.Term term) {
        Collection<CompiledNode> nodes = own.compiler().compile().nodes().values();
        return Stream.of("source", "tag", "exposure", "fqn")
                .filter(method -> nodes.stream()
                        .flatMap(node -> node.values(method).stream())
                        .anyMatch(term.value()::equalsIgnoreCase))
                .findFirst();
    }

    private static boolean has(NodeSelector project, Criteria.Term term) {
        List<Criteria.Term> missed = new ArrayList<>();
        project.selector(State.NONE, (miss, known) -> missed.add(miss)).select(term);
        return missed.isEmpty() || namesDisabled(project, term);
    }

    /** One command line serves every target, though a node may be enabled on only some. */
    private static boolean namesDisabled(NodeSelector project, Criteria.Term term) {
        List<Resource> resources = project.source().project().resources();
        Predicate<String> wanted = Selector.wildcard(StringUtils.stripEnd(term.value(), "/"));
        return IntStream.range(0, resources.size())
                .filter(index -> !project.compiler().compile().nodes().containsKey(index))
                .mapToObj(resources::get)
                .flatMap(resource -> values(resource, term.method()))
                .anyMatch(wanted);
    }

    private static Stream<String> values(Resource disabled, String method) {
        return switch (method) {
            case "fqn" -> Stream.concat(Stream.of(disabled.name()), disabled.folders().stream());
            case "source" -> Stream.of(disabled.name(), StringUtils.substringBefore(disabled.name(), "."));
            case "id" -> Stream.of(disabled.id());
            case "tag" -> disabled.config().texts("tags").stream();
            case "package" -> Stream.of(disabled.project());
            case "file" -> Stream.of(StringUtils.substringAfterLast(disabled.path(), "/"));
            case "path" ->
                Stream.iterate(
                                disabled.path(),
                                path -> path.contains("/"),
                                path -> StringUtils.substringBeforeLast(path, "/"))
                        .flatMap(path -> Stream.of(path, path.replaceFirst("^src/(main|test)/", "")));
            default -> Stream.empty();
        };
    }
}
