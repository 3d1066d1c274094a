package io.teradatamodels.engine.guard;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.project.ProjectSource;
import io.teradatamodels.load.table.LoadTables;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.ReadOnlyRelations;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Works out the relations that a run must not write: those that it defers to, and those that a protected output builds on its server. */
public final class OffLimits {
    private final ProjectSource source;
    private final ProjectCompiler compiler;
    private @Nullable Map<RelationName, String> protectedRelations;

    public OffLimits(ProjectSource source, ProjectCompiler compiler) {
        this.source = source;
        this.compiler = compiler;
    }

    /** What a node writes by its config. */
    public static Stream<RelationName> writtenBy(CompiledNode node, Target target) {
        List<RelationName> written = new ArrayList<>();
        if (node.writesRelation()) {
            written.add(node.relation());
        }
        node.resource()
                .script()
                .ifPresent(script -> written.addAll(script.uses().written()));
        node.accessView(target).ifPresent(written::add);
        if (node.spec() instanceof BuildSpec.Load) {
            written.addAll(LoadTables.of(node, target).lasting());
        }
        return written.stream();
    }

    /** What the profile's protected outputs build on this target's server, each with the reason to leave it alone. */
    Map<RelationName, String> protectedRelations() {
        if (protectedRelations == null) {
            protectedRelations = builtBy(source.protectedOutputs());
        }
        return protectedRelations;
    }

    private Map<RelationName, String> builtBy(List<Target> outputs) {
        Map<RelationName, String> reasons = new HashMap<>();
        for (Target output : outputs) {
            if (!source.project().migrations().isEmpty()) {
                compiler.sketchMigrationsOn(output).stream()
                        .flatMap(MigrationScript::written)
                        .forEach(relation -> reasons.put(
                                relation,
                                "which the migrations of the protected target '" + output.name()
                                        + "' change on this server"));
            }
            for (CompiledNode node : compiler.sketchOn(output)) {
                writtenBy(node, output)
                        .forEach(relation -> reasons.put(
                                relation, "which the protected target '" + output.name() + "' builds on this server"));
            }
        }
        return reasons;
    }

    /** {@code varied} is the project as the run sees it, with its deferred relations. */
    public ReadOnlyRelations in(Compilation varied) {
        Map<RelationName, String> relations = new HashMap<>(protectedRelations());
        for (CompiledNode node : varied.nodes().values()) {
            RelationName read = varied.renderer().relation(node.index());
            if (!read.equals(node.relation())) {
                relations.put(read, "which is deferred to the state, and so is only read");
            }
        }
        Map<RelationName, String> views = new HashMap<>();
        for (CompiledNode node : varied.nodes().values()) {
            if (node.spec() instanceof BuildSpec.View || node.spec() instanceof BuildSpec.Ephemeral) {
                varied.parents(node).stream()
                        .map(parent -> varied.renderer().relation(parent.index()))
                        .filter(parent -> relations.containsKey(parent) || views.containsKey(parent))
                        .findFirst()
                        .ifPresent(parent -> views.put(
                                node.relation(), "a view that leads to " + parent + ", which this run only reads"));
            }
        }
        return new ReadOnlyRelations(relations, views);
    }
}
