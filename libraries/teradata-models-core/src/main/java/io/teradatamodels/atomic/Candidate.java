package io.teradatamodels.atomic;

import io.teradatamodels.atomic.PresentTable.Standing;
import io.teradatamodels.atomic.journal.TableSignature;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.NodeBuilder;
import io.teradatamodels.materialize.RelationRenaming;
import io.teradatamodels.materialize.job.Aside;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.publish.Publication;
import io.teradatamodels.materialize.relation.AccessView;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Optional;

/**
 * One node of an atomic run. Its ordinary materialization builds it under another name, from a copy of its table where it goes on from
 * the rows that are there. The jobs that are passed in are those of the node under its real name.
 */
final class Candidate {

    private final Aside aside;
    private final HookPlacement hooks;
    private final Materialization materialization;
    private Optional<RelationName> present = Optional.empty();
    private Standing standing = Standing.REPLACED;
    private Optional<String> signatureWhenCopied = Optional.empty();

    Candidate(Aside aside, HookPlacement hooks, Materialization materialization) {
        this.aside = aside;
        this.hooks = hooks;
        this.materialization = materialization;
    }

    Aside aside() {
        return aside;
    }

    Materialization materialization() {
        return materialization;
    }

    /** What the candidate replaces: the node's relation, or the one that it had before it was renamed. */
    Optional<RelationName> present() {
        return present;
    }

    Standing standing() {
        return standing;
    }

    Optional<String> signatureWhenCopied() {
        return signatureWhenCopied;
    }

    /**
     * Makes the checks of an ordinary build on the relation that is there, and copies what the node goes on from.
     *
     * @param vacated whether the node's name is still that of another node's table, which this run renames
     */
    void prepare(Job job, boolean vacated) {
        job.warehouse().ledger().keepUnpublished(aside.candidate());
        if (job.work().hasLeftovers()) {
            job.work().recover(false);
        }
        Job source = new RelationRenaming(job, materialization).due().orElse(job);
        if (vacated) {
            return;
        }
        NodeBuilder.checkPlace(source, materialization);
        source.replacementGuard().checkBeforeBuild();
        job.accessView().ifPresent(AccessView::refuseIfForeign);
        if (!source.target().exists()) {
            return;
        }
        present = Optional.of(source.target().name());
        if (source.target().isTable() && source.target().spec().holdsRows()) {
            standing = PresentTable.of(source).standing(isRenamed(), hooks);
        }
        if (standing != Standing.REPLACED || job.node().kind() == Kind.LOAD) {
            copy(source, job.of(job.node(), aside));
        }
    }

    boolean isRenamed() {
        return present.filter(name -> !name.equals(aside.published().relation()))
                .isPresent();
    }

    private void copy(Job source, Job copy) {
        RelationName original = source.target().name();
        if (source.target().isTable()) {
            // The model's query of its own table is planned as well as in any run.
            boolean hasStatistics =
                    !source.dictionary().statistics(source.session(), original).isEmpty();
            copy.work()
                    .create(
                            aside.candidate(),
                            ObjectKind.TABLE,
                            Ddl.copy(original, aside.candidate()) + (hasStatistics ? " AND STATISTICS" : ""));
            if (hasStatistics) {
                source.dictionary().forgetDetails();
            }
            signatureWhenCopied = Optional.of(TableSignature.of(aside.candidate(), copy.session(), copy.dictionary()));
        } else {
            // A load with no new file leaves the view over its rows as it is.
            copy.work()
                    .create(
                            aside.candidate(),
                            ObjectKind.VIEW,
                            "REPLACE VIEW " + aside.candidate().quoted() + " AS SELECT * FROM " + original.quoted());
        }
        source.ledger().entry().ifPresent(entry -> copy.warehouse().ledger().note(entry.at(aside.candidate())));
        List<RelationName> sideTables = materialization.sideTables(source);
        for (int i = 0; i < sideTables.size(); i++) {
            if (source.work().exists(sideTables.get(i))) {
                copyTable(
                        copy,
                        sideTables.get(i),
                        materialization.sideTables(copy).get(i));
            }
        }
        source.starts()
                .inUse()
                .ifPresent(starts -> copyTable(copy, starts, copy.work().counterpart(starts, Role.STARTS)));
    }

    static void copyTable(Job job, RelationName original, RelationName copy) {
        job.work().create(copy, ObjectKind.TABLE, Ddl.copy(original, copy));
    }

    Job jobAside(Job job) {
        return job.of(hooks.aside(job.node(), staysInPlace()), aside);
    }

    Job jobOncePublished(Job job) {
        return job.of(hooks.published(job.node(), staysInPlace()));
    }

    private boolean staysInPlace() {
        return standing.staysInPlace() || Publication.of(aside.published()) == Publication.VIEW_POINTER;
    }
}
