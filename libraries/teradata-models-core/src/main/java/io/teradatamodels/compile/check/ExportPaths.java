package io.teradatamodels.compile.check;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.Hook;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.script.Part;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** Refuses two exports to one file, of which the later would silently replace the earlier. */
public final class ExportPaths {
    private final Renderer renderer;
    private final Problems problems;
    private final Map<Path, CompiledNode> writers = new HashMap<>();

    ExportPaths(Renderer renderer, Problems problems) {
        this.renderer = renderer;
        this.problems = problems;
    }

    /** Every file that the project is known to export to. */
    public static Set<Path> of(Renderer renderer) {
        Path root = renderer.project().root();
        return renderer.nodes().values().stream()
                .flatMap(node -> of(node, renderer).stream())
                .map(path -> root.resolve(path).normalize())
                .collect(toSet());
    }

    /** The files that a script model's own {@code .EXPORT} commands name. */
    public static List<String> ofScript(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.Bteq) {
            return node.resource()
                    .script()
                    .filter(Predicate.not(BteqScript::hasErrors))
                    .map(BteqScript::exportedFiles)
                    .orElse(List.of());
        }
        if (!node.spec().sendsOwnStatements()
                || node.sql().isEmpty()
                || !Script.hasCommands(node.sql().get().text())) {
            return List.of();
        }
        List<String> paths = new ArrayList<>();
        try {
            for (Part part : Script.of(node.sql().get()).parts()) {
                if (Script.action(part) instanceof Part.Command command && command.is("EXPORT")) {
                    Script.export(command, node.position())
                            .ifPresent(file -> paths.add(file.path().content()));
                }
            }
        } catch (DiagnosticException reportedWithTheScript) {
            return List.of();
        }
        return paths.stream().distinct().toList();
    }

    void check() {
        for (CompiledNode node : renderer.nodes().values()) {
            if (node.spec() instanceof BuildSpec.Ephemeral) {
                node.config()
                        .own("export")
                        .ifPresent(value -> problems.warning(
                                Topic.NO_EFFECT,
                                value.keyPosition(),
                                "'export' has no effect: an ephemeral model is never built.",
                                ""));
            }
            of(node, renderer).forEach(path -> claim(path, node));
        }
    }

    private static List<String> of(CompiledNode node, Renderer renderer) {
        if (!node.isBuilt()) {
            return List.of();
        }
        List<String> paths = new ArrayList<>(ofScript(node));
        for (ExportFile file : node.settings().exports()) {
            renderer.foreseen(Optional.of(node), new Hook(file.path(), false), false)
                    .ifPresent(path -> paths.add(path.strip()));
        }
        return paths;
    }

    private void claim(String path, CompiledNode node) {
        try {
            CompiledNode other =
                    writers.put(renderer.project().root().resolve(path).normalize(), node);
            if (other != null) {
                problems.error(
                        node.position(),
                        other.index() == node.index()
                                ? "'" + node.name() + "' exports to " + path + " twice."
                                : "'" + node.name() + "' and '" + other.name() + "' both export to " + path + ".",
                        "Give each export its own file.");
            }
        } catch (InvalidPathException invalid) {
            problems.error(node.position(), "'" + path + "' is not a path: " + invalid.getReason() + ".", "");
        }
    }
}
