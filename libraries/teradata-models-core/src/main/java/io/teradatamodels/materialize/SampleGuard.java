package io.teradatamodels.materialize;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import java.util.Optional;

/** Keeps sampled rows out of whatever would outlive them: a history, someone else's table, a script's work or a file. */
record SampleGuard(Job job, Materialization materialization) {
    /** Decides before any hook has run. It gives the outcome of a node that a sampled build must leave alone. */
    Optional<Outcome> spare() {
        TargetRelation target = job.target();
        if (target.spec().keepsRows() && target.isManaged() && job.ledger().holdsSample()) {
            target.startAgain();
            job.remarks().note(target.name() + " held a sample, so it is built anew.");
        }
        if (materialization instanceof CloneMaterialization) {
            return Optional.empty();
        }
        if (job.templates().buildsSample()) {
            return lasts() || (target.node().kind() == Kind.LOAD && target.exists())
                    ? Optional.of(leftAlone())
                    : Optional.empty();
        }
        if (!job.templates().buildsEmpty()
                && (lasts() || !target.settings().exports().isEmpty())) {
            job.ledger().sampledInput().ifPresent(this::refuse);
        }
        return Optional.empty();
    }

    /** Whether it writes where the next full build does not replace all that it wrote. */
    private boolean lasts() {
        TargetRelation target = job.target();
        return target.isKept()
                || !target.isManaged()
                || target.spec().sendsOwnStatements()
                || target.spec() instanceof BuildSpec.Custom;
    }

    private Outcome leftAlone() {
        if (job.node().resource().isImplied()) {
            return new Outcome.LeftAlone("");
        }
        return new Outcome.LeftAlone(
                "What " + job.node().name() + " writes may outlast this run, so a sampled build left it alone.");
    }

    private void refuse(CompiledNode input) {
        throw job.target()
                .failure(
                        input.name() + " holds only a sample of its rows, which "
                                + job.node().name() + " would take for all of them. Nothing was written.",
                        "Build its inputs in full too: -Dteradata.select=+"
                                + job.node().name());
    }
}
