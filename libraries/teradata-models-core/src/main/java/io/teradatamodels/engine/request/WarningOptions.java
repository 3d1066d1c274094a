package io.teradatamodels.engine.request;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.diagnostic.WarningRules;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * dbt's two ways to make warnings fail a command.
 *
 * @param all {@code teradata.warnError}
 * @param byName {@code teradata.warnErrorOptions}: a YAML map of {@code error}, {@code warn} and {@code silence}, or empty
 */
public record WarningOptions(boolean all, String byName) {
    public static final WarningOptions NONE = new WarningOptions(false, "");

    private static final List<Topic> WARNINGS = Stream.of(Topic.values())
            .filter(topic -> !topic.warningName().isEmpty())
            .toList();

    public boolean areGiven() {
        return all || !byName.isBlank();
    }

    public WarningRules rules() {
        if (!areGiven()) {
            return WarningRules.NONE;
        }
        Value written = YamlReader.read(new SourceText(Position.startOf("teradata.warnErrorOptions"), byName));
        Problems problems = new Problems();
        written.allowKeys(List.of("error", "warn", "silence", "include", "exclude"), problems);
        problems.stopOnErrors();
        Set<Topic> errors = topics(written, "error", "include");
        if (all) {
            errors.addAll(WARNINGS);
        }
        Set<Topic> spared = topics(written, "warn", "exclude");
        if (errors.isEmpty() && !spared.isEmpty()) {
            throw new DiagnosticException(
                    written.position(), "No warning is an error, so there is none to spare.", "Add 'error: all'.");
        }
        errors.removeAll(spared);
        return new WarningRules(errors, topics(written, "silence"));
    }

    private static Set<Topic> topics(Value options, String... keys) {
        return Stream.of(keys)
                .flatMap(key -> options.list(key).stream())
                .flatMap(WarningOptions::named)
                .collect(toCollection(() -> EnumSet.noneOf(Topic.class)));
    }

    private static Stream<Topic> named(Value name) {
        if (name.text().equalsIgnoreCase("all") || name.text().equals("*")) {
            return WARNINGS.stream();
        }
        String known = name.choice(WARNINGS.stream().map(Topic::warningName).toList());
        return WARNINGS.stream().filter(topic -> topic.warningName().equals(known));
    }
}
