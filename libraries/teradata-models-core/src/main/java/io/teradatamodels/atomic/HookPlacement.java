package io.teradatamodels.atomic;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Hook;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.WriteTracker;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/**
 * When each of a node's hooks runs in an atomic run. One that changes only the run's own tables runs aside, on their candidates. A post-hook
 * that changes something else waits until they are published. Any other would show readers a part of a run that may yet fail.
 *
 * @param onRows the post-hooks that change the candidates' rows, or nothing that lasts
 * @param onTable those that only index, grant or describe the node's table
 * @param waiting those that change something else
 * @param changesOwnRowsFirst whether a pre-hook changes the node's table, which must then be copied
 */
public record HookPlacement(List<Hook> onRows, List<Hook> onTable, List<Hook> waiting, boolean changesOwnRowsFirst) {
    /** What one hook does, as far as that is known before the run. */
    private record Reach(List<Access> writes, boolean exports, boolean usesVolatileTable) {}

    /**
     * Fails if a hook cannot take part.
     *
     * @param planned the nodes of the run
     */
    public static HookPlacement of(Compilation compilation, CompiledNode node, Collection<CompiledNode> planned) {
        NodeSettings.Hooks hooks = node.settings().hooks();
        if (hooks.before().isEmpty() && hooks.after().isEmpty()) {
            return new HookPlacement(List.of(), List.of(), List.of(), false);
        }
        Set<Integer> above = compilation.graph().withAncestors(List.of(node.index()), Integer.MAX_VALUE);
        Set<RelationName> candidates = planned.stream()
                .filter(other -> above.contains(other.index()) && other.spec().holdsRows())
                .map(CompiledNode::relation)
                .collect(toSet());
        Predicate<Access> isAside = access -> candidates.contains(access.object());
        WriteTracker session = new WriteTracker(compilation.project().target().schema());
        boolean changesOwn = false;
        for (Hook hook : hooks.before()) {
            Reach reach = reach(compilation, node, hook, session);
            Optional<Access> elsewhere =
                    reach.writes().stream().filter(isAside.negate()).findFirst();
            if (elsewhere.isPresent() || reach.exports()) {
                throw refusal(
                        hook,
                        "This pre-hook "
                                + elsewhere
                                        .map(access -> "needs " + access.describe())
                                        .orElse("writes a file") + ", which would be seen even if the run failed.",
                        "Move it to on-run-start");
            }
            changesOwn |=
                    reach.writes().stream().anyMatch(access -> access.object().equals(node.relation()));
        }
        HookPlacement placement =
                new HookPlacement(new ArrayList<>(), new ArrayList<>(), new ArrayList<>(), changesOwn);
        for (Hook hook : hooks.after()) {
            Reach reach = reach(compilation, node, hook, session);
            if (reach.exports() || !reach.writes().stream().allMatch(isAside)) {
                requireThatItCanWait(compilation, hook, reach, planned);
                placement.waiting.add(hook);
            } else if (reach.writes().stream().allMatch(Access::changesRows)) {
                placement.onRows.add(hook);
            } else if (reach.writes().stream().noneMatch(Access::changesRows)) {
                placement.onTable.add(hook);
            } else {
                throw refusal(hook, "This post-hook changes both rows and the table that has them.", "Split it in two");
            }
        }
        return placement;
    }

    /** The node with the hooks that run aside. A table that stays where it is would keep nothing but the rows of its candidate. */
    CompiledNode aside(CompiledNode node, boolean staysInPlace) {
        NodeSettings.Hooks hooks = node.settings().hooks();
        return node.withHooks(
                hooks.before(),
                hooks.after().stream()
                        .filter(hook -> !waits(hook, staysInPlace))
                        .toList(),
                List.of());
    }

    /** The node with the hooks that run once it is published. */
    CompiledNode published(CompiledNode node, boolean staysInPlace) {
        return node.withHooks(
                List.of(),
                node.settings().hooks().after().stream()
                        .filter(hook -> waits(hook, staysInPlace))
                        .toList(),
                List.of());
    }

    private boolean waits(Hook hook, boolean staysInPlace) {
        return waiting.contains(hook) || (staysInPlace && onTable.contains(hook));
    }

    /** By the time that it runs, the nodes of the run have read their inputs, and its session has ended. */
    private static void requireThatItCanWait(
            Compilation compilation, Hook hook, Reach reach, Collection<CompiledNode> planned) {
        Set<RelationName> inTheRun =
                compilation
                        .graph()
                        .withAncestors(planned.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE)
                        .stream()
                        .map(index -> compilation.node(index).relation())
                        .collect(toSet());
        for (Access access : reach.writes()) {
            if (access.runsRoutine()) {
                throw refusal(
                        hook,
                        "This post-hook runs " + access.object() + ", which may change what the run has read.",
                        "Move it to on-run-end");
            }
            if (access.changesRows() && inTheRun.contains(access.object())) {
                throw refusal(
                        hook,
                        "This post-hook must wait until the run is published, and changes " + access.object()
                                + ", which the run reads or builds.",
                        "Give each table a hook of its own, make that one a model");
            }
        }
        if (reach.usesVolatileTable()) {
            throw refusal(
                    hook,
                    "This post-hook must wait until the run is published, and its volatile table is gone by then.",
                    "Read a lasting table");
        }
    }

    /** A hook that must ask the target first runs aside, where the session refuses what it must not send. */
    private static Reach reach(Compilation compilation, CompiledNode node, Hook hook, WriteTracker session) {
        List<Access> writes = new ArrayList<>();
        boolean exports = false;
        boolean usesVolatileTable = false;
        for (boolean incremental : node.spec().keepsRows() ? List.of(false, true) : List.of(false)) {
            String sql = compilation
                    .renderer()
                    .foreseen(Optional.of(node), hook, incremental)
                    .orElse("");
            Script script = Script.of(Sql.of(hook.template(), sql));
            exports |= script.parts().stream()
                    .anyMatch(part -> Script.action(part) instanceof Part.Command command && command.is("EXPORT"));
            for (Part.Request request : script.requests()) {
                try {
                    usesVolatileTable |= session.usesVolatileTable(script.text(request));
                    session.writes(script.text(request))
                            .forEach(access -> writes.addAll(withWhatItRuns(compilation, access, new HashSet<>())));
                } catch (SqlSyntaxException unread) {
                    throw refusal(
                            hook,
                            "This hook cannot be parsed, so what it changes is not known. " + unread.getMessage(),
                            "Move it to on-run-start or on-run-end");
                }
            }
        }
        return new Reach(writes, exports, usesVolatileTable);
    }

    /** For a call of one of the project's routines, what that writes, and a mark that keeps the call from running aside. */
    private static List<Access> withWhatItRuns(Compilation compilation, Access access, Set<RelationName> seen) {
        Optional<RoutineText> routine = compilation.nodes().values().stream()
                .filter(node -> access.runsRoutine() && node.relation().equals(access.object()))
                .findFirst()
                .flatMap(compilation.renderer()::foreseenRoutine)
                .filter(text -> text.definition().isPresent());
        if (routine.isEmpty()) {
            return List.of(access);
        }
        List<Access> writes = new ArrayList<>(List.of(new Access("CALL", access.object())));
        if (seen.add(access.object())) {
            routine.get().accesses(compilation.project().target().schema()).stream()
                    .filter(Access::writes)
                    .forEach(inner -> writes.addAll(withWhatItRuns(compilation, inner, seen)));
        }
        return writes;
    }

    private static DiagnosticException refusal(Hook hook, String finding, String remedy) {
        return new DiagnosticException(
                hook.template().start(),
                finding + " So it cannot be part of an atomic run.",
                "Nothing was run. " + remedy + ", or build its node in a run of its own.");
    }
}
