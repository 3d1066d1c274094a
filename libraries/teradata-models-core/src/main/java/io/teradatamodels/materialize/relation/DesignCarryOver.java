package io.teradatamodels.materialize.relation;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.design.DesignDigest;
import io.teradatamodels.materialize.design.OwnDesign;
import io.teradatamodels.materialize.design.RowRule;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.ShownTable;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Gives a filled candidate the constraints and the indexes that a DBA added to the table that it replaces, or fails. */
final class DesignCarryOver {
    private final RelationName candidate;
    private final SwapSurvey.Shape old;
    private final SwapSurvey.Shape replacement;
    private final RelationSwap swap;
    private final TargetRelation target;
    private final Session session;
    private @Nullable OwnDesign own;

    DesignCarryOver(RelationName candidate, SwapSurvey survey, RelationSwap swap) {
        this.candidate = candidate;
        this.old = survey.old();
        this.replacement = survey.replacement();
        this.swap = swap;
        this.target = swap.target();
        this.session = swap.session();
    }

    /** A unique constraint needs NOT NULL columns, and a foreign key to the table itself needs a unique index. */
    void toTable() {
        for (Name column : required()) {
            add(column + " NOT NULL", Ddl.add(candidate, column.quoted() + " NOT NULL"));
        }
        indexes().forEach(this::add);
        rules().forEach(this::add);
    }

    /** For rows that are to stand behind a view, where no constraint of the old table would guard them. */
    void refuseView() {
        List<List<Name>> configured = new DesignDigest(target.node()).secondaryIndexes();
        Stream.of(
                        rules().stream().map(this::description),
                        indexes().stream()
                                .filter(index -> index.unique() && !configured.contains(index.columns()))
                                .map(SwapSurvey.Index::description),
                        required().stream().map(column -> column + " NOT NULL"))
                .flatMap(descriptions -> descriptions)
                .findFirst()
                .ifPresent(description -> {
                    throw target.failure(
                            target.name() + " has " + description
                                    + ", which is not in the config, and would lose it as a view. It was left alone.",
                            "To use publish: view, move the constraint to the model's contract, or have the table's owner drop it.");
                });
    }

    /** By the names that they have now. */
    private List<Name> required() {
        return old.required().stream()
                .filter(column -> !replacement.required().contains(column) && !isClone() && !own().requires(column))
                .map(target.settings().renames()::present)
                .filter(column -> replacement.columns().contains(column)
                        && !replacement.required().contains(column))
                .toList();
    }

    /** The primary index follows the config, but for a constraint that it was made for. */
    private List<SwapSurvey.Index> indexes() {
        return old.indexes().stream()
                .filter(index -> index.constraint().isPresent() ? !isClone() : !index.primary())
                .filter(index -> !isMatched(index) && !own().hasIndex(index.columns()))
                .map(index -> index.on(target.settings().renames().present(index.columns())))
                .filter(index -> !isMatched(index))
                .toList();
    }

    private boolean isMatched(SwapSurvey.Index index) {
        return replacement.indexes().stream()
                .anyMatch(other -> Set.copyOf(other.columns()).equals(Set.copyOf(index.columns()))
                        && (other.unique() || !index.unique()));
    }

    /** It asks the target nothing unless the survey shows a difference. */
    private List<RowRule> rules() {
        if (replacement.rules().containsAll(old.rules()) || isClone()) {
            return List.of();
        }
        Set<String> present = replacement.rules().isEmpty()
                ? Set.of()
                : rulesOf(candidate).map(RowRule::digest).collect(toSet());
        return rulesOf(target.name())
                .filter(rule -> !present.contains(rule.digest()) && !own().has(rule))
                .toList();
    }

    private Stream<RowRule> rulesOf(RelationName table) {
        ShownTable shown = ShownTable.read(session, table)
                .orElseThrow(() -> target.failure(
                        target.name()
                                + " has a CHECK or a foreign key that a new table might lose, since what SHOW TABLE gives could not be read. It was left alone.",
                        "Set publish: reload, which keeps the table."));
        return RowRule.of(shown).stream();
    }

    /** A clone has the constraints of another release's config, which its entry does not list. */
    private boolean isClone() {
        return swap.ledger()
                .entry()
                .filter(entry -> entry.managed() && entry.design().isEmpty())
                .filter(entry -> entry.kind() == RelationKind.TABLE || entry.kind() == RelationKind.SEED)
                .isPresent();
    }

    /** Working it out renders the post-hooks, which most swaps can do without. */
    private OwnDesign own() {
        if (own == null) {
            own = new OwnDesign(
                    target.node(), swap.ledger().entry(), swap.hooks().laterAlterations());
        }
        return own;
    }

    private void add(SwapSurvey.Index index) {
        if (index.constraint().isPresent() || replacement.columns().containsAll(index.columns())) {
            add(index.description(), index.definition(candidate));
        } else {
            swap.remarks().note("The index of " + target.name() + " on " + index.columns() + " went with its column.");
        }
    }

    /** A server adds a foreign key whatever the rows are, and lists those that break it in a table of its own making. */
    private void add(RowRule rule) {
        add(description(rule), Ddl.add(candidate, rule.sql(target.name(), candidate)));
        rule.orphanQuery(target.name(), candidate).ifPresent(query -> {
            dropListsOfOrphans();
            session.list(query, ResultText::row).stream().findFirst().ifPresent(key -> {
                throw refusal(description(rule), "A new row has no parent: " + StringUtils.join(key, ", ") + ".");
            });
        });
    }

    /** Each has the candidate's name, and the number of its key. */
    private void dropListsOfOrphans() {
        String prefix = candidate.name().text() + "_";
        swap.dictionary().refresh(session, candidate, prefix);
        List.copyOf(swap.dictionary()
                        .objects(session, candidate.database(), prefix)
                        .keySet())
                .stream()
                .filter(name -> StringUtils.isNumeric(name.text().substring(prefix.length())))
                .forEach(name -> swap.work().drop(new RelationName(candidate.database(), name)));
    }

    private void add(String description, String statement) {
        try {
            session.execute(statement);
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            throw refusal(description, String.valueOf(failure.getMessage()));
        }
    }

    private String description(RowRule rule) {
        return StringUtils.normalizeSpace(rule.sql(target.name(), target.name()));
    }

    private DiagnosticException refusal(String description, String cause) {
        return target.failure(
                target.name() + " has " + description
                        + ", which is not in the config, and its new table cannot be given that. It was left alone. "
                        + cause,
                "If new rows break it, mend them. If it no longer applies, have the table's owner drop it."
                        + " If this user or this server cannot add it, set publish: reload, which keeps the table.");
    }
}
