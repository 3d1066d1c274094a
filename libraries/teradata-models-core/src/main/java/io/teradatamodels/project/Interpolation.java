package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.run.JinjaInterpreter;
import io.teradatamodels.jinja.syntax.JinjaFile;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;

/** Fills in the Jinja that dbt allows in a YAML value, such as {@code {{ env_var('X', 'default') }}}. */
record Interpolation(
        Map<String, String> environment,
        Map<String, Value> vars,
        Map<String, String> docs,
        Map<String, Object> target,
        boolean secretsAllowed) {
    private static final Pattern JINJA = Pattern.compile("\\{\\{[\\s\\S]*}}|\\{%-?\\s*(if|raw|for|set)\\b");
    private static final Pattern NAME_WITHOUT_QUOTES = Pattern.compile("\\b(env_var\\(\\s*)(\\w+)(\\s*[,)])");

    /** In dbt's files these hold templates, which are rendered with their node. */
    private static final Set<String> RENDERED_LATER = Set.of(
            "pre_hook",
            "post_hook",
            "on_error",
            "on-run-start",
            "on-run-end",
            "query-comment",
            "loaded_at_query",
            "vars");

    /** These belong to dbt's semantic layer, whose Jinja is of its own kind. */
    private static final Set<String> NOT_READ =
            Set.of("metrics", "semantic_models", "saved_queries", "semantic-models", "saved-queries");

    Value apply(Value value) {
        return apply(value, YamlGlobals.of(this, value), new AtomicLong());
    }

    /** In dbt, a var's own Jinja is rendered where the var is read, and may hold a ref. Such a var stays as it is written. */
    Value applyToVars(Value section) {
        if (!Language.isJinja(section.position())) {
            return apply(section);
        }
        if (section.isMap()) {
            Map<String, Value> entries = section.map();
            entries.replaceAll((name, value) -> applyToVars(value));
            return section.holding(entries);
        }
        return new Problems()
                .attempt(() -> apply(section, new YamlGlobals(this, true, Set.of()), new AtomicLong()))
                .orElse(section);
    }

    /** In dbt_project.yml, a default in {@code var(...)} gives way only to a var of the command line. */
    Value applyToSettings(Value settings, Set<String> ofCommandLine) {
        if (!Language.isJinja(settings.position())) {
            return apply(settings);
        }
        Set<String> ofFile = new HashSet<>(vars.keySet());
        ofFile.removeAll(ofCommandLine);
        return apply(settings, new YamlGlobals(this, false, ofFile), new AtomicLong());
    }

    /** {@code made} adds up the size of all that was filled in so far, since YAML's aliases can repeat a large value. */
    private Value apply(Value value, YamlGlobals globals, AtomicLong made) {
        if (value.isList()) {
            return value.holding(value.list().stream()
                    .map(element -> apply(element, globals, made))
                    .toList());
        }
        if (value.isMap()) {
            Map<String, Value> entries = value.map();
            entries.replaceAll((key, entry) -> isLeftAlone(key, entry) ? entry : apply(entry, globals, made));
            return value.holding(entries);
        }
        if (!value.written().contains("{") || !JINJA.matcher(value.written()).find()) {
            return value;
        }
        try {
            String text = NAME_WITHOUT_QUOTES.matcher(value.text()).replaceAll("$1'$2'$3");
            Object rendered = new JinjaInterpreter(new WorkBudget(), false)
                    .value(JinjaFile.parse(new SourceText(value.position(), text)), globals);
            Sizes.checkWeight(made.addAndGet(Sizes.weigh(rendered)));
            Value filled = Value.of(value.position(), rendered instanceof Undefined ? "" : rendered);
            return new Value(
                    value.position(), value.keyPosition(), filled.content(), filled.written(), value.template());
        } catch (DiagnosticException refused) {
            throw new DiagnosticException(
                    value.position(),
                    refused.diagnostics().get(0).message(),
                    refused.diagnostics().get(0).hint());
        } catch (StackOverflowError | OutOfMemoryError runaway) {
            throw new DiagnosticException(value.position(), "This expression is too large to work out.", "Shorten it.");
        }
    }

    private static boolean isLeftAlone(String key, Value entry) {
        if (!Language.isJinja(entry.position())) {
            return false;
        }
        boolean holdsGenericTests = key.matches("(data_)?tests")
                && entry.isList()
                && entry.keyPosition().column() > 1;
        return holdsGenericTests || RENDERED_LATER.contains(ConfigKeys.canonical(key)) || NOT_READ.contains(key);
    }

    /** Fills in a secret. Jinja's errors quote the text that they are about, so only the one for a missing variable is passed on. */
    Value applyToSecret(Value value) {
        try {
            return apply(value);
        } catch (DiagnosticException refused) {
            if (refused.diagnostics().get(0).message().startsWith(YamlGlobals.UNSET)) {
                throw refused;
            }
            throw new DiagnosticException(
                    value.position(),
                    "This secret holds Jinja that cannot be filled in.",
                    "Write \"{{ env_var('NAME') }}\", and put the secret in that environment variable.");
        }
    }
}
