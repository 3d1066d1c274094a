package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.JinjaParser;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The macros of dbt and its packages that we have built in. Each line of built-ins.txt holds their signature, and then
 * ours.
 */
final class BuiltInMacros {
    /** Arguments that change no row here. */
    private static final Set<String> IGNORED_ARGUMENTS = Set.of("quote_identifiers", "default", "alias");

    record Counterpart(List<String> theirs, String name, List<Tag.Parameter> ours) {
        /** Our arguments for a call of theirs. */
        List<Term> arguments(Term.Call call) {
            Map<String, Term> given = NamedArguments.bind(call, theirs);
            given.keySet().stream()
                    .filter(key -> !IGNORED_ARGUMENTS.contains(key)
                            && ours.stream()
                                    .noneMatch(parameter -> parameter.name().equals(key)))
                    .findFirst()
                    .ifPresent(key -> {
                        throw new NoCounterpartException(
                                "the argument " + key + " of " + call.target().path());
                    });
            return NamedArguments.inOrder(given, ours, false);
        }
    }

    private final Map<String, Counterpart> counterparts = new HashMap<>();

    BuiltInMacros() {
        Bundled.text(BuiltInMacros.class, "built-ins.txt").lines().forEach(line -> {
            Tag.Definition theirs = signature(line.substring(0, line.indexOf(')') + 1));
            Tag.Definition ours = signature(line.substring(line.indexOf(')') + 1));
            counterparts.put(
                    theirs.name(),
                    new Counterpart(
                            theirs.parameters().stream()
                                    .map(Tag.Parameter::name)
                                    .toList(),
                            ours.name(),
                            ours.parameters()));
        });
    }

    Optional<Counterpart> find(String name) {
        return Optional.ofNullable(counterparts.get(name));
    }

    private static Tag.Definition signature(String text) {
        return (Tag.Definition) JinjaParser.parse(
                        new SourceText(Position.startOf("built-ins"), "{% macro " + text + " %}{% endmacro %}"))
                .get(0);
    }
}
