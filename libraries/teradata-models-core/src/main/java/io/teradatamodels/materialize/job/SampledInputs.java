package io.teradatamodels.materialize.job;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import java.util.Optional;
import java.util.stream.Stream;

/** Tells whether a node's rows come from a sample: through this run's window, or from a table that an earlier run sampled. */
record SampledInputs(Compilation compilation, Ledger ledger, Session session) {
    /** What the ledger has for the fingerprint of a table that holds a sample. No build's fingerprint is equal to it. */
    static final String MARK = "sample";

    static boolean isMarked(LedgerEntry entry) {
        return entry.fingerprint().equals(MARK);
    }

    /** The input that makes it so. A microbatch model is cut to the window whatever it reads, and so is its own. */
    Optional<CompiledNode> of(CompiledNode node) {
        if (compilation.renderer().buildsSample() && node.spec().relationKind() == RelationKind.MICROBATCH) {
            return Optional.of(node);
        }
        return BreadthFirst.reach(compilation.graph().parents(node.index()), Integer.MAX_VALUE, this::readThrough)
                .stream()
                .sorted()
                .map(compilation::node)
                .filter(this::givesSample)
                .findFirst();
    }

    private Stream<Integer> readThrough(int index) {
        BuildSpec spec = compilation.node(index).spec();
        boolean storesNoRows = spec instanceof BuildSpec.View || spec instanceof BuildSpec.Ephemeral;
        return storesNoRows ? compilation.graph().parents(index).stream() : Stream.empty();
    }

    private boolean givesSample(CompiledNode input) {
        if (compilation.renderer().buildsSample()
                && input.settings().eventTime().isPresent()) {
            return true;
        }
        return input.spec().holdsRows()
                && ledger.of(session.reach(compilation.renderer().relation(input.index())), input.project())
                        .filter(SampledInputs::isMarked)
                        .isPresent();
    }
}
