package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;
import io.teradatamodels.template.MacroText;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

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

    private final Map<String, Macro> macros = new TreeMap<>();

    public Macros(Project project) {
        project.packages()
                .forEach((owner, declarations) -> declarations
                        .macros()
                        .forEach(file -> MacroText.split(file)
                                .forEach((name, text) -> macros.put(
                                        name,
                                        new Macro(
                                                owner,
                                                name,
                                                text,
                                                Optional.ofNullable(declarations
                                                        .macroProperties()
                                                        .get(name)))))));
    }

    public Collection<Macro> all() {
        return macros.values();
    }

    public List<Macro> calledBy(CompiledNode node) {
        if (macros.isEmpty()) {
            return List.of();
        }
        Deque<String> pending = new ArrayDeque<>(List.of("materialization_" + node.materialization()));
        node.resource().details().test().ifPresent(test -> pending.add(test.macro()));
        pending.addAll(MacroText.calls(node.resource().text().content()));
        node.config().values().values().forEach(value -> pending.addAll(MacroText.calls(value.unrendered())));
        Map<String, Macro> called = new TreeMap<>();
        while (!pending.isEmpty()) {
            Macro macro = macros.get(pending.remove());
            if (macro != null && called.put(macro.name(), macro) == null) {
                pending.addAll(MacroText.calls(macro.text().content()));
            }
        }
        return List.copyOf(called.values());
    }
}
