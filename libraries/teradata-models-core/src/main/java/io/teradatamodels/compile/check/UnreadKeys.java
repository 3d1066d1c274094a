package io.teradatamodels.compile.check;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.project.Language;
import io.teradatamodels.project.Value;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Warns of config in the project's own dbt files that nothing reads. dbt takes any key without a word, a misspelt unique_key too. */
public record UnreadKeys(Renderer renderer, Problems problems) {
    private static final Pattern WORD = Pattern.compile("\\w+");

    /** The keys of dbt's that are read, though a Velocity template cannot set them. */
    private static final Set<String> READ = Set.of("sql_header", "materialized", "access", "docs");

    public void check() {
        List<CompiledNode> nodes = renderer.nodes().values().stream()
                .filter(node -> node.project().equals(renderer.project().name()))
                .filter(node -> node.config().values().keySet().stream().anyMatch(key -> isIdle(node, key)))
                .toList();
        if (nodes.isEmpty()) {
            return;
        }
        Set<String> inMacros = renderer.jinjaMacros().all().stream()
                .flatMap(macro -> WORD.matcher(macro.text().content()).results())
                .map(MatchResult::group)
                .collect(toSet());
        for (CompiledNode node : nodes) {
            node.config().values().forEach((key, value) -> {
                if (isIdle(node, key) && (isDatabase(key) || !(inMacros.contains(key) || readsItself(node, key)))) {
                    warn(node, key, value);
                }
            });
        }
    }

    private static boolean isIdle(CompiledNode node, String key) {
        boolean ofDbt = node.config()
                .get(key)
                .filter(value -> Language.isJinja(value.position()))
                .isPresent();
        return ofDbt && (isDatabase(key) || !(ConfigKeys.exists(node.kind(), key) || READ.contains(key)));
    }

    private static boolean isDatabase(String key) {
        return key.equals("database") || key.equals("target_database");
    }

    private static boolean readsItself(CompiledNode node, String key) {
        return Pattern.compile("(get|require)\\(\\s*['\"]%1$s['\"]|config\\.%1$s\\b".formatted(Pattern.quote(key)))
                .matcher(node.resource().text().content())
                .find();
    }

    private void warn(CompiledNode node, String key, Value value) {
        if (isDatabase(key)) {
            problems.warning(
                    Topic.NO_EFFECT,
                    value.keyPosition(),
                    "'" + key + "' has no effect, as in dbt-teradata.",
                    "Name the database in 'schema'.");
        } else {
            problems.warning(
                    Topic.NO_EFFECT,
                    value.keyPosition(),
                    "'" + key + "' has no effect: it is no config of a "
                            + node.kind().label() + ", and no macro reads it.",
                    Suggestions.hint(
                            key,
                            ConfigKeys.effective().stream()
                                    .filter(known -> !known.equals(key))
                                    .toList(),
                            ""));
        }
    }
}
