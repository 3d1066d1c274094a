package io.teradatamodels.engine.watch;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.access.LoggedWork;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.execution.BuildCommand;
import io.teradatamodels.engine.execution.RunResult;
import io.teradatamodels.engine.execution.UnitTestCommand;
import io.teradatamodels.engine.project.ProjectCompiler;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.NodeSelector;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import io.teradatamodels.run.NodeResult;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** One round of {@code watch}: builds and tests the nodes that differ from what the local target has. */
public record WatchCommand(
        ProjectCompiler compiler,
        NodeSelector selector,
        BuildCommand build,
        UnitTestCommand unitTests,
        Logons logons,
        LoggedWork work,
        Console console) {
    /** Fails unless the target is one whose tables may change with every save. */
    public void requireLocalTarget() {
        Target target = logons.source().target();
        if (!target.local() || target.isProtected()) {
            throw new DiagnosticException(
                    "watch builds with every save, and '" + target.name() + "' is "
                            + (target.local() ? "protected" : "a server") + ".",
                    "Name a local output with -Dteradata.target.");
        }
    }

    /** Only the nodes of {@code scope} count, and what they need that the target lacks. */
    public RunResult run(WatchState state, Selection scope, boolean fullRefresh) throws InterruptedException {
        requireLocalTarget();
        Compilation compilation = compiler.compile();
        Map<String, Long> signatures = compiler.signatures();
        if (!state.hasReadTheTarget || logons.hasNoDatabase()) {
            readTarget(state, compilation, signatures);
        }
        Set<Integer> inScope = selector.indexes(scope);
        List<CompiledNode> changed = compilation.nodes().values().stream()
                .filter(node -> !Objects.equals(signatures.get(node.id()), state.current.get(node.id())))
                .toList();
        List<CompiledNode> due = due(compilation, changed, inScope, state);
        List<CompiledNode> built = due.stream()
                .filter(node -> node.isTest() || (node.isBuilt() && mayRepeat(node, state, fullRefresh)))
                .toList();
        List<NodeResult> results = new ArrayList<>();
        if (due.stream()
                .anyMatch(node -> Stream.concat(Stream.of(node), compilation.children(node).stream())
                        .anyMatch(other -> other.kind() == Kind.UNIT_TEST))) {
            results.addAll(unitTests.run(selection(due)).nodes());
        }
        if (!built.isEmpty()) {
            Flags flags = fullRefresh ? Flags.of(Flags.Flag.FULL_REFRESH) : Flags.NONE;
            results.addAll(
                    build.runOnce(new BuildRequest(selection(built), flags)).nodes());
        }
        Stream.concat(changed.stream(), due.stream())
                .forEach(node -> state.current.put(node.id(), signatures.get(node.id())));
        for (NodeResult result : results) {
            if (result.status().isUnfinished()) {
                state.current.remove(result.entry().id());
            } else {
                state.present.add(result.entry().id());
            }
        }
        return new RunResult(results);
    }

    /** A source's sample is read by the nodes below it, and what a node reads must be there. */
    private static List<CompiledNode> due(
            Compilation compilation, List<CompiledNode> changed, Set<Integer> inScope, WatchState state) {
        Set<Integer> touched = BreadthFirst.reach(
                changed.stream().map(CompiledNode::index).toList(),
                Integer.MAX_VALUE,
                index -> compilation.node(index).isBuilt()
                        ? Stream.empty()
                        : compilation.graph().children(index).stream());
        List<Integer> wanted = touched.stream().filter(inScope::contains).toList();
        Set<Integer> due = BreadthFirst.reach(
                wanted,
                Integer.MAX_VALUE,
                index -> compilation.graph().parents(index).stream()
                        .filter(parent ->
                                !state.present.contains(compilation.node(parent).id())));
        return due.stream().sorted().map(compilation::node).toList();
    }

    /** Each save would add the rows of an append or a script once more. */
    private boolean mayRepeat(CompiledNode node, WatchState state, boolean fullRefresh) {
        if (!state.present.contains(node.id()) && earlierIds(node).noneMatch(state.present::contains)) {
            return true;
        }
        if (node.spec().sendsOwnStatements()) {
            console.info(node.name()
                    + " is a script, which a second run may not suit, so it is only compiled. teradata:build runs it.");
            return false;
        }
        if (node.spec().relationKind() == RelationKind.APPEND
                && !node.settings().fullRefresh().orElse(fullRefresh)) {
            console.info(
                    node.name()
                            + " appends, so it is only compiled. To build it anew with each save, watch with -Dteradata.fullRefresh.");
            return false;
        }
        return true;
    }

    private static Stream<String> earlierIds(CompiledNode node) {
        return node.settings().renames().node().stream().map(node.resource()::idAs);
    }

    /** A node that the ledger has as it is now counts as built, and its tests as run. */
    private void readTarget(WatchState state, Compilation compilation, Map<String, Long> signatures) {
        state.current.clear();
        state.present.clear();
        if (!logons.hasNoDatabase()) {
            try (Warehouse warehouse = logons.open()) {
                work.read(warehouse, "watch", session -> {
                    warehouse.ledger().read(session);
                    compilation.nodes().values().stream()
                            .filter(CompiledNode::isBuilt)
                            .forEach(node -> {
                                NodeLedger ledger = new NodeLedger(compilation, node, warehouse, session);
                                Optional<LedgerEntry> entry =
                                        node.spec().sendsOwnStatements() ? ledger.recorded() : ledger.entry();
                                entry.ifPresent(any -> state.present.add(node.id()));
                                entry.filter(found -> found.fingerprint()
                                                .equals(ledger.next().fingerprint()))
                                        .ifPresent(any -> state.current.put(node.id(), signatures.get(node.id())));
                                node.settings().renames().node().stream()
                                        .filter(earlier -> warehouse
                                                .ledger()
                                                .of(node.relation().sibling(earlier), node.project())
                                                .isPresent())
                                        .forEach(earlier -> state.present.add(
                                                node.resource().idAs(earlier)));
                            });
                    return session;
                });
            }
        }
        compilation.nodes().values().stream()
                .filter(node -> !node.isBuilt())
                .forEach(node -> state.current.put(node.id(), signatures.get(node.id())));
        state.hasReadTheTarget = true;
    }

    private static Selection selection(List<CompiledNode> nodes) {
        // The grammar has no quotes, so a wildcard stands for each character that it would take for its own.
        return Selection.of(nodes.stream()
                .map(node -> "id:" + StringUtils.replaceChars(node.id(), " ,+@", "????"))
                .collect(joining(" ")));
    }
}
