package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.ScalarNode;
import org.yaml.snakeyaml.nodes.SequenceNode;

/** Refuses a hook without quotes that YAML has cut at a directive, taking its {@code #} for a comment. What is left may well be valid SQL. */
record CutHooks(SourceText text) {

    private static final Set<String> KEYS =
            Set.of("pre_hook", "post_hook", "on_error", "on_run_start", "on_run_end", "loaded_at_query");

    private static final String DIRECTIVE = "#\\{?(?:ref|source|var|if|foreach|set)}?[ \\t]*\\(";

    /** On the hook's own line, any call counts. On a later one, a macro's call is more likely a hook that was switched off. */
    private static final Pattern ON_ITS_LINE =
            Pattern.compile("[ \\t]*+(" + DIRECTIVE + "|#\\{?[A-Za-z_][\\w.]*}?\\()");

    private static final Pattern ON_A_LATER_LINE = Pattern.compile("\\s*+(" + DIRECTIVE + ")");

    void check(String key, Node value) {
        if (KEYS.contains(StringUtils.removeStart(key, '+').strip().replace('-', '_'))
                && !Language.isJinja(text.start())) {
            check(value);
        }
    }

    private void check(Node node) {
        if (node instanceof SequenceNode hooks) {
            hooks.getValue().forEach(this::check);
        } else if (node instanceof MappingNode hook) {
            hook.getValue().forEach(entry -> check(entry.getValueNode()));
        } else if (node instanceof ScalarNode scalar && scalar.isPlain()) {
            String content = text.content();
            int end = content.offsetByCodePoints(0, scalar.getEndMark().getIndex());
            for (Pattern comment : List.of(ON_ITS_LINE, ON_A_LATER_LINE)) {
                Matcher found = comment.matcher(content).region(end, content.length());
                if (found.lookingAt()) {
                    throw new DiagnosticException(
                            text.position(found.start(1)),
                            "YAML takes this # for the start of a comment, so the rest of this SQL would be lost.",
                            "Put the whole SQL in double quotes, or on lines of its own after a |. For a comment, put a blank after the #.");
                }
            }
        }
    }
}
