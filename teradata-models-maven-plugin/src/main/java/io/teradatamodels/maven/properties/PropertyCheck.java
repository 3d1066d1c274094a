package io.teradatamodels.maven.properties;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.apache.maven.plugin.descriptor.MojoDescriptor;
import org.apache.maven.plugin.descriptor.Parameter;
import org.apache.maven.plugin.descriptor.PluginDescriptor;

/** Refuses the properties that Maven would pass over in silence, so that the command would do something other than what was typed. */
final class PropertyCheck {
    private static final String PREFIX = "teradata.";

    /** An unset variable in a script leaves these empty, and their defaults are all nodes, another target and today. */
    private static final Set<String> NEVER_EMPTY =
            Set.of("teradata.select", "teradata.selector", "teradata.target", "teradata.runDate", "teradata.sample");

    /** Where a property is set. */
    enum Origin {
        /** For this one command. */
        COMMAND,
        /** For every command of the project, in its POM or .mvn/maven.config. */
        PROJECT,
        /** Where other projects and plugins have theirs too: a parent POM, the settings or the JVM. */
        SHARED
    }

    record Given(String name, String value, Origin origin) {}

    private final Map<String, SortedSet<String>> goalsByProperty = new TreeMap<>();
    private final Set<String> flags = new TreeSet<>();

    PropertyCheck(PluginDescriptor plugin) {
        for (MojoDescriptor goal : plugin.getMojos()) {
            for (Parameter parameter : goal.getParameterMap().values()) {
                property(parameter).ifPresent(name -> {
                    goalsByProperty
                            .computeIfAbsent(name, absent -> new TreeSet<>())
                            .add(goal.getGoal());
                    if (parameter.getType().equals("boolean")) {
                        flags.add(name);
                    }
                });
            }
        }
    }

    static Optional<String> property(Parameter parameter) {
        return Optional.ofNullable(StringUtils.substringBetween(parameter.getExpression(), "${", "}"))
                .filter(name -> name.startsWith(PREFIX));
    }

    /**
     * @param taken whether a goal of this command reads a property
     * @param usedByPom whether a POM refers to a property, which makes it the user's own
     */
    void check(List<Given> properties, Predicate<String> taken, Predicate<String> usedByPom) {
        Problems problems = new Problems();
        for (Given property : properties) {
            Optional<Diagnostic> mistake = goalsByProperty.containsKey(property.name())
                    ? badValue(property).or(() -> ignored(property, taken, usedByPom))
                    : unknown(property).filter(found -> !usedByPom.test(property.name()));
            mistake.ifPresent(problems::add);
        }
        problems.stopOnErrors();
    }

    private Optional<Diagnostic> unknown(Given property) {
        String name = property.name();
        boolean prefixed = Strings.CI.startsWith(name, PREFIX);
        Optional<String> meant = prefixed ? closest(name.substring(PREFIX.length())) : misspeltPrefix(property);
        if (meant.isEmpty() && (!prefixed || property.origin() == Origin.SHARED)) {
            return Optional.empty();
        }
        return Optional.of(Diagnostic.error(
                "There is no property " + name + ".",
                meant.map(right -> "Did you mean '" + right + "'?")
                        .orElse("mvn teradata:help -Ddetail lists the properties.")));
    }

    private Optional<String> closest(String word) {
        List<String> words = goalsByProperty.keySet().stream()
                .map(name -> name.substring(PREFIX.length()))
                .toList();
        return Suggestions.closest(word, words).map(right -> PREFIX + right);
    }

    private Optional<String> misspeltPrefix(Given property) {
        if (property.origin() != Origin.COMMAND) {
            return Optional.empty();
        }
        if (property.name().matches("select|selector|runDate")) {
            return Optional.of(PREFIX + property.name());
        }
        return Suggestions.closest(property.name(), goalsByProperty.keySet());
    }

    private Optional<Diagnostic> badValue(Given property) {
        if (flags.contains(property.name()) && !isFlag(property.value())) {
            return Optional.of(notAFlag(property.name(), property.value()));
        }
        if (NEVER_EMPTY.contains(property.name()) && property.value().isBlank()) {
            return Optional.of(
                    Diagnostic.error(
                            property.name() + " is empty.",
                            "Give it a value, or leave it out for the default. In a script, look for a variable that is not set."));
        }
        return Optional.empty();
    }

    /** Maven reads any other word as false. */
    static boolean isFlag(String value) {
        return value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false");
    }

    static Diagnostic notAFlag(String name, String value) {
        return Diagnostic.error(name + " is '" + value + "', which is neither true nor false.", "Write true or false.");
    }

    private Optional<Diagnostic> ignored(Given property, Predicate<String> taken, Predicate<String> usedByPom) {
        String name = property.name();
        if (property.origin() != Origin.COMMAND || taken.test(name) || usedByPom.test(name)) {
            return Optional.empty();
        }
        return Optional.of(Diagnostic.error(
                name + " would have no effect on this command.",
                "Leave it out. It is for " + String.join(", ", goalsByProperty.getOrDefault(name, new TreeSet<>()))
                        + ", unless the POM's <configuration> sets it, or teradata.sql takes a selection's place."));
    }
}
