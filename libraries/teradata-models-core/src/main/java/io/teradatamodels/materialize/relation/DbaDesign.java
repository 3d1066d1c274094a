package io.teradatamodels.materialize.relation;

import io.teradatamodels.materialize.design.Marks;
import io.teradatamodels.materialize.design.OwnDesign;
import io.teradatamodels.materialize.design.RowRule;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.Renames;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.ShownTable;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;

/** The indexes and constraints of a table that its replacement must be given, since they did not come from the project. */
final class DbaDesign {
    private final SwapSurvey survey;
    private final TargetRelation target;
    private final Renames renames;
    private final Session session;
    private final Optional<LedgerEntry> entry;
    private final OwnDesign declared;
    private final OwnDesign own;
    private final Set<String> borrowed;
    private final boolean behindView;
    private final Map<RelationName, Optional<ShownTable>> shown = new HashMap<>();

    DbaDesign(SwapSurvey survey, TargetRelation target, NodeLedger ledger, Session session) {
        this.behindView = target.spec().holdsRows()
                && target.settings().ownership() instanceof Ownership.Managed managed
                && managed.publish().equals(Optional.of(Ownership.PublishMode.VIEW));
        this.survey = survey;
        this.target = target;
        this.renames = target.settings().renames();
        this.session = session;
        this.entry = ledger.entry();
        this.declared = ledger.declaredDesign();
        this.own = OwnDesign.recorded(entry)
                .orElseGet(() -> declared.presumed(entry, survey.old().indexes()));
        this.borrowed = isRecorded() ? findBorrowed() : Set.of();
    }

    /** Whether the ledger says what the project gave the table. */
    boolean isRecorded() {
        return OwnDesign.recorded(entry).isPresent();
    }

    /** What the ledger is to say of the replacement. */
    OwnDesign next() {
        return (target.isKept() ? declared.withHooksOf(own) : declared).borrowing(borrowed);
    }

    /** The columns that are NOT NULL, by the names that they have in the old table. */
    List<Name> required() {
        return survey.old().required().stream()
                .filter(column -> !isClone()
                        && isDue(Marks.notNull(column, renames), List.of(Marks.notNull(renames.present(column)))))
                .toList();
    }

    /** The primary index follows the config, but for a constraint that it was made for, or that it has taken the place of. */
    List<SwapSurvey.Index> indexes() {
        return survey.old().indexes().stream()
                .filter(index -> index.constraint().isPresent()
                        ? !isClone()
                        : !index.primary() || (index.unique() && own.borrowed().contains(mark(index))))
                .filter(index -> isDue(List.of(mark(index)), List.of(mark(renamed(index)))))
                .toList();
    }

    /** With the columns' present names. It asks the target nothing unless the survey shows a difference. */
    List<RowRule> rulesMissingFrom(RelationName candidate) {
        Set<String> old = survey.old().rules();
        if (old.isEmpty() || isClone() || (survey.replacement().rules().containsAll(old) && borrowed.isEmpty())) {
            return List.of();
        }
        List<RowRule> due = rules(target.name()).stream()
                .filter(rule -> isDue(rule.marks(), renamed(rule).marks()))
                .map(this::renamed)
                .toList();
        return RowRule.missing(due, survey.replacement().rules().isEmpty() ? List.of() : rules(candidate));
    }

    SwapSurvey.Index renamed(SwapSurvey.Index index) {
        return index.on(renames.present(index.columns()));
    }

    private RowRule renamed(RowRule rule) {
        return rule.renamed(renames.columns());
    }

    /** What a post-hook is about to add is left to it, whoever's it is, or the hook would fail. */
    private boolean isDue(List<String> marks, List<String> presentMarks) {
        boolean leftToHook = !target.isKept() && !Collections.disjoint(presentMarks, declared.hooked());
        // The table behind a view is made from the contract, and guards the rows as well.
        boolean takenOver = behindView && !Collections.disjoint(presentMarks, declared.configured());
        return !own.releases(marks, target.isKept()) && !leftToHook && !takenOver;
    }

    /** What the project asks for, and the table has from someone else. */
    private Set<String> findBorrowed() {
        Set<String> asked = new LinkedHashSet<>(declared.marks());
        asked.removeAll(own.marks());
        if (asked.isEmpty()) {
            return Set.of();
        }
        Set<String> found = new HashSet<>();
        BiConsumer<List<String>, List<String>> consider = (marks, presentMarks) -> {
            if (!own.releases(marks, false)) {
                found.addAll(presentMarks);
            }
        };
        survey.old()
                .required()
                .forEach(column -> consider.accept(
                        Marks.notNull(column, renames), List.of(Marks.notNull(renames.present(column)))));
        survey.old().indexes().stream()
                .filter(index -> index.unique() || !index.primary())
                .forEach(index -> consider.accept(List.of(mark(index)), List.of(mark(renamed(index)))));
        if (!survey.old().rules().isEmpty()) {
            show(target.name())
                    .map(RowRule::of)
                    .orElse(List.of())
                    .forEach(rule -> consider.accept(rule.marks(), renamed(rule).marks()));
        }
        asked.retainAll(found);
        return asked;
    }

    private static String mark(SwapSurvey.Index index) {
        return Marks.index(index.unique(), index.columns());
    }

    private List<RowRule> rules(RelationName table) {
        return RowRule.of(show(table)
                .orElseThrow(() -> target.failure(
                        target.name()
                                + " has a CHECK or a foreign key that a new table might lose, since what SHOW TABLE gives could not be read. It was left alone.",
                        "Set publish: reload, which keeps the table.")));
    }

    private Optional<ShownTable> show(RelationName table) {
        return shown.computeIfAbsent(table, absent -> ShownTable.read(session, table));
    }

    /** A clone has the constraints of another release's config, which its entry does not list. */
    private boolean isClone() {
        return entry.filter(found -> found.managed() && found.design().isEmpty())
                .filter(found -> found.kind() == RelationKind.TABLE || found.kind() == RelationKind.SEED)
                .isPresent();
    }
}
