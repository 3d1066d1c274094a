package io.teradatamodels.migrate.dbt;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.template.Templates;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The macros of a dbt project and of its installed packages, and which of the latter the project uses. */
final class MacroIndex {
    /** The packages whose macros and tests we have built in. */
    static final Set<String> BUILT_IN_PACKAGES = Set.of("dbt", "dbt_utils", "teradata_utils", "dbt_expectations");

    /** {@code name} is what Velocity calls it. */
    record Macro(String owner, String name, Tag.Definition definition, SourceText source) {
        boolean isTest() {
            return definition.kind().equals("test")
                    || (definition.name().startsWith("test_")
                            && definition.parameters().stream()
                                    .findFirst()
                                    .filter(first -> first.name().equals("model"))
                                    .isPresent());
        }

        /**
         * Whether it reads {@code varargs}, {@code kwargs} or {@code caller}. Jinja gives those only to a macro that
         * does.
         */
        boolean reads(String special) {
            return JinjaVariables.reads(definition.body(), special) > 0;
        }

        boolean passesToCaller() {
            return JinjaVariables.all(definition.body(), Term.Call.class)
                    .anyMatch(call -> call.target().path().equals("caller")
                            && !call.arguments().isEmpty());
        }
    }

    private final String project;
    private final Set<String> builtIn = Templates.builtInNames();
    private final Map<String, Macro> macros = new LinkedHashMap<>();
    private final Set<String> used = new HashSet<>();
    private final Deque<Macro> wanted = new ArrayDeque<>();

    MacroIndex(String project) {
        this.project = project;
    }

    String project() {
        return project;
    }

    Macro add(String owner, Tag.Definition definition, SourceText source) {
        String own = (definition.kind().equals("test") ? "test_" : "") + definition.name();
        boolean plain =
                new Macro(owner, own, definition, source).isTest() || (owner.equals(project) && !builtIn.contains(own));
        Macro macro = new Macro(owner, plain ? own : owner + "_" + own, definition, source);
        macros.put(owner + "." + own, macro);
        return macro;
    }

    /** Finds a macro and notes that it is used. Only those macros of a package that are used get translated. */
    Optional<Macro> find(String owner, String name) {
        Optional<Macro> found = Optional.ofNullable(macros.get(owner + "." + name));
        found.filter(macro -> used.add(macro.name()) && !owner.equals(project)).ifPresent(wanted::add);
        return found;
    }

    /** As {@code adapter.dispatch} searches one package. */
    Optional<Macro> dispatch(String owner, String name) {
        return find(owner, "teradata__" + name).or(() -> find(owner, "default__" + name));
    }

    boolean isBuiltIn(String name) {
        return builtIn.contains(name);
    }

    /**
     * A {@code default__} macro counts as used if its {@code teradata__} form is, since dbt would not have run it
     * either.
     */
    boolean isUsed(Macro macro) {
        return used.contains(macro.name()) || used.contains(macro.name().replaceFirst("^default__", "teradata__"));
    }

    Optional<Macro> nextWanted() {
        return Optional.ofNullable(wanted.poll());
    }
}
