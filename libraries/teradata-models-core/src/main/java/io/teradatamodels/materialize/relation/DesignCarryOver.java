package io.teradatamodels.materialize.relation;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.design.RowRule;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.SwapSurvey;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Gives a filled candidate the constraints and the indexes that a DBA added to the table that it replaces, or fails. */
final class DesignCarryOver {
    private final RelationName candidate;
    private final SwapSurvey.Shape old;
    private final SwapSurvey.Shape replacement;
    private final RelationSwap swap;
    private final TargetRelation target;
    private final Session session;
    private final DbaDesign design;
    private final List<Part> added = new ArrayList<>();

    /** An index or a constraint as messages tell of it. {@code columns} have their present names, and {@code removal} drops it from the old table. */
    private record Part(String description, List<Name> columns, Optional<String> removal) {}

    DesignCarryOver(RelationName candidate, SwapSurvey survey, RelationSwap swap) {
        this.candidate = candidate;
        this.old = survey.old();
        this.replacement = survey.replacement();
        this.swap = swap;
        this.target = swap.target();
        this.session = swap.session();
        this.design = new DbaDesign(survey, target, swap.ledger(), session);
    }

    /** A unique constraint needs NOT NULL columns, and a foreign key to the table itself needs a unique index. */
    void toTable() {
        List<Part> required = design.required().stream().map(this::notNull).toList();
        for (Part part : required) {
            if (fits(part) && !replacement.required().containsAll(part.columns())) {
                add(part, Ddl.add(candidate, part.columns().get(0).quoted() + " NOT NULL"));
            }
        }
        addIndexes();
        design.rulesMissingFrom(candidate).forEach(this::add);
        required.stream().filter(part -> !fits(part)).forEach(this::noteGone);
        if (!design.isRecorded() && !added.isEmpty()) {
            swap.remarks()
                    .note(target.name() + " keeps its " + describe(added) + ", which is not in the config. " + doubt());
        }
        swap.ledger().publishing(design.next());
    }

    /** For a view, whose rows no constraint of the old table would guard. */
    void refuseView() {
        List<Part> lost = Stream.of(
                        design.rulesMissingFrom(candidate).stream().map(this::part),
                        design.indexes().stream()
                                .filter(SwapSurvey.Index::unique)
                                .map(this::part),
                        design.required().stream().map(this::notNull).filter(this::fits))
                .flatMap(parts -> parts)
                .toList();
        if (!lost.isEmpty()) {
            String otherWay = target.spec().holdsRows()
                    ? "To use publish: view, move the constraint to the model's contract. "
                    : "To keep the constraint, keep the model a table. ";
            throw target.failure(
                    target.name() + " has " + describe(lost)
                            + ", which is not in the config, and would lose it as a view. It was left alone.",
                    otherWay + howToDrop(lost));
        }
    }

    /** Those that say the most about themselves come first, so that an equal one with no name is not added beside them. */
    private void addIndexes() {
        List<SwapSurvey.Index> present = new ArrayList<>(replacement.indexes());
        List<SwapSurvey.Index> due = design.indexes().stream()
                .sorted(Comparator.comparing(SwapSurvey.Index::unique).thenComparing(index -> !isDistinct(index)))
                .toList();
        for (SwapSurvey.Index original : due) {
            SwapSurvey.Index index = design.renamed(original);
            Part part = part(original);
            if (!index.unique() && !fits(part)) {
                noteGone(part);
            } else if (present.stream().noneMatch(other -> other.covers(index))) {
                makeRoomFor(index);
                add(part, index.definition(candidate));
            } else if (isDistinct(index)
                    && present.stream().noneMatch(other -> other.description().equals(index.description()))) {
                // A server may take no second index on the columns. The config's then guards them, and the ledger says
                // for whom.
                objection(index.definition(candidate));
            }
            present.add(index);
        }
    }

    /** Whether a constraint is more than a unique index on its columns. */
    private static boolean isDistinct(SwapSurvey.Index index) {
        return index.constraint()
                .filter(kind -> !kind.equals("UNIQUE") || !index.name().text().isEmpty())
                .isPresent();
    }

    /** Where a DBA has put a unique index in the place of the config's plain one, the new table does without that too. */
    private void makeRoomFor(SwapSurvey.Index unique) {
        Predicate<SwapSurvey.Index> isPlainTwin = other -> !other.primary() && !other.unique() && unique.covers(other);
        if (old.indexes().stream().map(design::renamed).noneMatch(isPlainTwin)) {
            replacement.indexes().stream()
                    .filter(isPlainTwin)
                    .flatMap(twin -> twin.removal(candidate).stream())
                    .forEach(session::execute);
        }
    }

    /** A server adds a foreign key whatever the rows are, and lists those that break it in a table of its own making. */
    private void add(RowRule rule) {
        add(part(rule), Ddl.add(candidate, rule.sql(target.name(), candidate)));
        rule.orphanQuery(target.name(), candidate).ifPresent(query -> {
            dropListsOfOrphans();
            session.list(query, ResultText::row).stream().findFirst().ifPresent(key -> {
                throw refusal(part(rule), "A new row has no parent: " + StringUtils.join(key, ", ") + ".");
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

    private void add(Part part, String statement) {
        objection(statement).ifPresent(cause -> {
            throw refusal(part, cause);
        });
        added.add(part);
    }

    /** Sends a statement, or gives the database's reason for refusing it. */
    private Optional<String> objection(String statement) {
        try {
            session.execute(statement);
            return Optional.empty();
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            return Optional.of(String.valueOf(failure.getMessage()));
        }
    }

    private boolean fits(Part part) {
        return replacement.columns().containsAll(part.columns());
    }

    private void noteGone(Part part) {
        swap.remarks().note(target.name() + " had " + part.description() + ", which went with its column.");
    }

    private Part notNull(Name column) {
        return new Part(
                column + " NOT NULL",
                List.of(target.settings().renames().present(column)),
                Optional.of(Ddl.add(target.name(), column.quoted() + " NULL")));
    }

    private Part part(SwapSurvey.Index index) {
        return new Part(index.description(), design.renamed(index).columns(), index.removal(target.name()));
    }

    private Part part(RowRule rule) {
        return new Part(
                StringUtils.normalizeSpace(rule.renamed(Map.of()).sql(target.name(), target.name())),
                rule.columns(),
                rule.name().map(name -> Ddl.dropConstraint(target.name(), name)));
    }

    private DiagnosticException refusal(Part part, String cause) {
        String finding = target.name() + " has " + part.description()
                + ", which is not in the config, and its new table cannot be given that. It was left alone. ";
        Optional<Name> gone = part.columns().stream()
                .filter(column -> !replacement.columns().contains(column))
                .findFirst();
        if (gone.isPresent()) {
            return target.failure(
                    finding + "The new table has no column " + gone.get() + ".",
                    "If the column has a new name, list it under the node's columns with renamed_from: " + gone.get()
                            + ". " + howToDrop(List.of(part)));
        }
        return target.failure(
                finding + cause,
                "If new rows break it, mend them. If this user or this server cannot add it, set publish: reload, which keeps the table. "
                        + howToDrop(List.of(part)));
    }

    private String howToDrop(List<Part> parts) {
        String statements = parts.stream()
                .flatMap(part -> part.removal().stream())
                .map(statement -> "\n" + statement + ";")
                .collect(joining());
        String end = statements.isEmpty() ? "." : ":" + statements;
        return design.isRecorded()
                ? "If it no longer applies, have the table's owner drop it" + end
                : doubt() + " If it no longer applies, drop it" + end;
    }

    private String doubt() {
        String gap = swap.ledger().entry().isEmpty() ? "has no entry for the table" : "does not say where it came from";
        return "The ledger " + gap + ", so it may be the project's own, from an earlier config or hook.";
    }

    private static String describe(List<Part> parts) {
        return parts.stream().map(Part::description).collect(joining(" and "));
    }
}
