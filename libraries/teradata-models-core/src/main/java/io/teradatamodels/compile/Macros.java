package io.teradatamodels.compile;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;
import io.teradatamodels.template.MacroText;
import io.teradatamodels.template.Templates;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The macros of a project and its packages, and which of them a node calls, however deep and in whichever branch. */
public final class Macros {

    public record Macro(String project, String name, SourceText text, Optional<Value> properties) {
        public String id() {
            return "macro." + project + "." + name;
        }

        public String description() {
            return properties.map(written -> written.text("description")).orElse("");
        }
    }

    /** The macros that some text may call: the project's, and the texts of the built-in ones. */
    public record Reached(List<Macro> own, String ownText, List<SourceText> builtIn) {}

    private static final Pattern ALL_MACROS = Pattern.compile("\\$!?\\{?macros\\b(?!\\.)");

    private static final Pattern JINJA_CALL =
            Pattern.compile("dispatch\\(\\s*(?:macro_name\\s*=\\s*)?['\"](\\w+)|\\b(\\w++)\\s*\\(");

    private final Map<String, Macro> macros = new TreeMap<>();
    private final Map<String, SourceText> builtIn = Templates.builtInMacros();
    private final Map<String, Set<String>> callsOfMacros = new ConcurrentHashMap<>();

    /** Most nodes call the same few. */
    private final Map<Set<String>, Reached> reachedFrom = new ConcurrentHashMap<>();

    /** The keys in {@link #macros} of the Jinja macros that a call of each name may reach, by dispatch too. */
    private final Map<String, List<String>> jinjaByName = new HashMap<>();

    public Macros(Project project, JinjaMacros jinja) {
        for (JinjaMacros.Macro macro : jinja.all()) {
            String key = macro.project() + "." + macro.name();
            Optional<Value> properties = Optional.ofNullable(
                    project.declarations(macro.project()).macroProperties().get(macro.name()));
            macros.put(key, new Macro(macro.project(), macro.name(), macro.text(), properties));
            String called = macro.name()
                    .replaceFirst("^(teradata|default)__|(?<=^materialization_.{1,200})_(teradata|default)$", "");
            Stream.of(called, macro.name())
                    .distinct()
                    .forEach(name -> jinjaByName
                            .computeIfAbsent(name, absent -> new ArrayList<>())
                            .add(key));
        }
        project.packages().forEach(this::addPackage);
    }

    private void addPackage(String owner, Project.Declarations declarations) {
        for (SourceText file : declarations.macros()) {
            MacroText.split(file).forEach((name, text) -> {
                Optional<Value> properties =
                        Optional.ofNullable(declarations.macroProperties().get(name));
                macros.put(name, new Macro(owner, name, text, properties));
            });
        }
    }

    public Collection<Macro> all() {
        return macros.values();
    }

    /** The project's macros that a node may call. */
    public List<Macro> calledBy(CompiledNode node) {
        return macros.isEmpty() ? List.of() : reachedBy(node).own();
    }

    public Reached reachedBy(CompiledNode node) {
        List<String> names = new ArrayList<>(List.of("materialization_" + node.materialization()));
        node.resource().details().test().ifPresent(test -> names.add(test.macro()));
        names.addAll(calls(node.resource().text().content()));
        node.config().values().values().forEach(value -> names.addAll(calls(value.unrendered())));
        return reach(names);
    }

    /**
     * The macros with these names, and all that they may call. A built-in macro may call one that the project
     * overrides, so the search goes through both kinds.
     */
    public Reached reach(Collection<String> names) {
        return reachedFrom.computeIfAbsent(Set.copyOf(names), this::search);
    }

    private Reached search(Set<String> names) {
        Deque<String> pending = new ArrayDeque<>(names);
        Set<String> reached = new TreeSet<>();
        while (!pending.isEmpty()) {
            String name = pending.remove();
            pending.addAll(jinjaByName.getOrDefault(name, List.of()));
            SourceText text = macros.containsKey(name) ? macros.get(name).text() : builtIn.get(name);
            if (text != null && reached.add(name)) {
                pending.addAll(callsOfMacros.computeIfAbsent(name, absent -> calls(text.content())));
            }
        }
        List<Macro> own =
                reached.stream().filter(macros::containsKey).map(macros::get).toList();
        List<SourceText> others = reached.stream()
                .filter(name -> !macros.containsKey(name))
                .map(builtIn::get)
                .toList();
        return new Reached(
                own, own.stream().map(macro -> macro.text().content()).collect(joining("\n")), others);
    }

    /** The macros that some text may call. If it hands {@code $macros} on as a value, that is all of them. */
    public Set<String> calls(String text) {
        if (text.isEmpty()) {
            return Set.of();
        }
        if (text.contains("macros") && ALL_MACROS.matcher(text).find()) {
            return macros.keySet();
        }
        Set<String> called = new HashSet<>(MacroText.calls(text));
        if (!jinjaByName.isEmpty() || text.contains("{{")) {
            JINJA_CALL
                    .matcher(text)
                    .results()
                    .map(call -> requireNonNullElse(call.group(1), call.group(2)))
                    .filter(name -> jinjaByName.containsKey(name) || (text.contains("{{") && macros.containsKey(name)))
                    .forEach(called::add);
        }
        return called;
    }
}
