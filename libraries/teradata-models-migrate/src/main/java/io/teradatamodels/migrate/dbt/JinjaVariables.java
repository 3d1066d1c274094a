package io.teradatamodels.migrate.dbt;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.FreeNames;
import io.teradatamodels.template.Templates;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The variables that Jinja can see at one place, and their names in Velocity, whose loops have no scope of their own. */
final class JinjaVariables {
    private final List<Tag> body;
    private final Deque<Map<String, VelocityCode>> scopes = new ArrayDeque<>(List.of(new HashMap<>()));
    private final Set<String> taken = new HashSet<>(Templates.VARIABLES);
    private final Map<String, Long> assignments;

    /** {@code body} is all of one template or one macro. */
    JinjaVariables(List<Tag> body) {
        this.body = body;
        this.assignments = assigned(body).stream().collect(groupingBy(Function.identity(), counting()));
        taken.addAll(List.of("foreach", "bodyContent"));
    }

    Optional<VelocityCode> find(String name) {
        return scopes.stream()
                .map(scope -> scope.get(name))
                .filter(Objects::nonNull)
                .findFirst();
    }

    boolean isOwn(String name) {
        return scopes.element().containsKey(name);
    }

    /** The variable that an assignment here changes. Its type is trusted only if nothing else assigns that name. */
    String assign(String name, VelocityCode.Type type) {
        boolean assignedElsewhere = assignments.getOrDefault(name, 0L) > 1;
        VelocityCode.Type known = assignedElsewhere && type != VelocityCode.Type.MAYBE ? VelocityCode.Type.ANY : type;
        return scopes.element()
                .computeIfAbsent(name, absent -> VelocityCode.of(fresh(name), known))
                .text();
    }

    /** A new Velocity variable, whose name no visible one has. */
    String fresh(String stem) {
        return "$" + FreeNames.first(Templates.VARIABLES.contains(stem) ? "own_" + stem : stem, taken::add);
    }

    void define(String name, VelocityCode value) {
        scopes.element().put(name, value);
    }

    void within(Runnable work) {
        scopes.push(new HashMap<>());
        try {
            work.run();
        } finally {
            scopes.pop()
                    .values()
                    .forEach(variable -> taken.remove(variable.text().substring(1)));
        }
    }

    /** Whether a name is read anywhere but in one tag. */
    boolean isReadOutside(String name, Tag tag) {
        return reads(body, name) > reads(List.of(tag), name);
    }

    static long reads(List<Tag> tags, String name) {
        return all(tags, Term.Variable.class)
                .filter(variable -> variable.name().equals(name))
                .count();
    }

    static <T> Stream<T> all(List<Tag> tags, Class<T> type) {
        return tags.stream().flatMap(tag -> tag.findAll(type).stream());
    }

    /** Each name, once for every tag that sets it. */
    static List<String> assigned(List<Tag> tags) {
        return all(tags, Tag.class).flatMap(JinjaVariables::names).toList();
    }

    /** Whether every way through some tags sets a name. */
    static boolean alwaysAssign(List<Tag> tags, String name) {
        return tags.stream()
                .anyMatch(tag -> tag instanceof Tag.If choice
                        ? alwaysAssign(choice.then(), name) && alwaysAssign(choice.otherwise(), name)
                        : names(tag).anyMatch(name::equals));
    }

    private static Stream<String> names(Tag tag) {
        if (tag instanceof Tag.Assignment set) {
            return set.targets().stream()
                    .filter(Term.Variable.class::isInstance)
                    .map(Term::path);
        }
        return tag instanceof Tag.Capture capture ? Stream.of(capture.name()) : Stream.empty();
    }
}
