package io.teradatamodels.materialize.schema;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.design.Marks;
import io.teradatamodels.materialize.design.OwnDesign;
import io.teradatamodels.materialize.design.RowRule;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.ShownTable;
import io.teradatamodels.warehouse.TableColumn;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * What a table's copy takes from it that the config does not give: an identity, checks, foreign keys, titles, formats and
 * compression. Where an identity, a default or a constraint would be lost, the copy is refused while it is still empty.
 */
final class InheritedDesign {
    private static final String BY_HAND =
            "Have the table's owner make the change, or undo it. -Dteradata.fullRefresh builds a new table, without the old rows.";

    private final TargetRelation target;
    private final OwnDesign own;
    private final Remarks remarks;
    private final Session session;
    private final String reason;
    private final List<TableColumn> from;
    private final Optional<ShownTable> old;

    /** {@code from} are the table's columns, and {@code reason} says why it is copied. */
    InheritedDesign(
            TargetRelation target,
            NodeLedger ledger,
            Remarks remarks,
            Session session,
            DataDictionary dictionary,
            List<TableColumn> from,
            String reason) {
        this.target = target;
        this.own = ledger.presentDesign();
        this.remarks = remarks;
        this.session = session;
        this.reason = reason;
        this.from = from;
        this.old = ShownTable.read(session, target.name());
        boolean readable = old.isPresent() || !dictionary.hasRules(session, target.name());
        if (!readable || from.stream().anyMatch(column -> column.filling() == TableColumn.Filling.UNKNOWN_DEFAULT)) {
            throw refusal(
                    "might lose an identity, a default or a constraint, since what SHOW TABLE gives could not be read",
                    BY_HAND);
        }
        if (old.isEmpty()) {
            remarks.note("What SHOW TABLE gives for " + target.name()
                    + " could not be read, so its copy has none of its titles, formats or compression.");
        }
    }

    /** The columns to create the copy with. An identity is the one thing that ALTER TABLE cannot add. */
    List<TableColumn> columns(List<TableColumn> wanted) {
        return wanted.stream()
                .map(this::withoutOwnNotNull)
                .map(column -> old.flatMap(table -> table.attribute(column.name(), Attribute.Identity.class))
                        .map(identity -> new TableColumn(
                                column.name(),
                                column.type(),
                                column.attributes() + " " + continued(column.name(), identity)))
                        .orElse(column))
                .toList();
    }

    /** The config gives its NOT NULL again if it still has it.  */
    private TableColumn withoutOwnNotNull(TableColumn column) {
        if (!own.releases(Marks.notNull(column.name(), target.settings().renames()), target.isKept())) {
            return column;
        }
        // The text of a default comes last, and may hold the same words.
        String phrases = StringUtils.substringBefore(column.attributes(), " DEFAULT ");
        String rest = column.attributes().substring(phrases.length());
        return new TableColumn(column.name(), column.type(), phrases.replace(" NOT NULL", "") + rest, column.filling());
    }

    /** Adds the rest to a copy that has no rows yet. A foreign key that is added later would not refuse any. */
    void passTo(RelationName copy, List<TableColumn> to) {
        if (old.isEmpty()) {
            return;
        }
        ShownTable made = ShownTable.read(session, copy)
                .orElseThrow(() ->
                        refusal("cannot be compared with it, since what SHOW TABLE gives could not be read", BY_HAND));
        from.forEach(column -> checkIdentity(column.name(), old.get(), made));
        List<RowRule> kept = RowRule.of(old.get()).stream()
                .filter(rule -> !own.releases(rule.marks(), target.isKept()))
                .map(rule -> rule.renamed(target.settings().renames().columns()))
                .toList();
        RowRule.missing(kept, RowRule.of(made)).forEach(rule -> add(copy, rule));
        to.forEach(column -> passPhrases(copy, column, old.get(), made));
    }

    /** The identity, starting after the last number that the rows hold. */
    private String continued(Name column, Attribute.Identity identity) {
        BigDecimal step = step(identity);
        BigDecimal start = last(column, identity)
                .map(step::add)
                .filter(next -> isPast(next, start(identity), step))
                .orElse(start(identity));
        boolean pastMinimum = step.signum() < 0
                && identity.minimum()
                        .filter(limit -> start.compareTo(limit) < 0)
                        .isPresent();
        boolean pastMaximum =
                identity.maximum().filter(limit -> start.compareTo(limit) > 0).isPresent();
        if (pastMinimum || pastMaximum) {
            throw refusal(
                    "could not go on numbering its identity column " + column + ", which has reached its limit",
                    BY_HAND);
        }
        String when = identity.always() ? "ALWAYS" : "BY DEFAULT";
        return SqlTemplate.of(
                        "GENERATED ${when} AS IDENTITY (START WITH ${start} INCREMENT BY ${step}${minimum}${maximum} ${cycle})")
                .with("when", when)
                .with("start", start.toPlainString())
                .with("step", step.toPlainString())
                .with(
                        "minimum",
                        identity.minimum()
                                .map(limit -> " MINVALUE " + limit.toPlainString())
                                .orElse(""))
                .with(
                        "maximum",
                        identity.maximum()
                                .map(limit -> " MAXVALUE " + limit.toPlainString())
                                .orElse(""))
                .with("cycle", identity.cycle() ? "CYCLE" : "NO CYCLE")
                .sql();
    }

    /** Checks the identity that the copy really has, since the config may have put clauses of its own on the column. */
    private void checkIdentity(Name column, ShownTable before, ShownTable made) {
        Optional<Attribute.Identity> identity = made.attribute(column, Attribute.Identity.class);
        if (identity.isEmpty()) {
            if (before.attribute(column, Attribute.Identity.class).isPresent()) {
                throw refusal(
                        "would have no identity on " + column + ", since the config gives that column other clauses",
                        "Remove them, or end the identity with ALTER TABLE " + target.name() + " DROP " + column
                                + " IDENTITY.");
            }
            return;
        }
        Optional<BigDecimal> last = last(column, identity.get());
        if (last.isPresent() && identity.get().always()) {
            throw refusal(
                    "would give every row a new " + column + ", since that identity column is GENERATED ALWAYS",
                    BY_HAND);
        }
        if (last.isPresent() && !isPast(start(identity.get()), last.get(), step(identity.get()))) {
            throw refusal(
                    "would give out the numbers in its identity column " + column + " again",
                    "In the config, have it START WITH a number past " + last.get() + ".");
        }
    }

    private Optional<BigDecimal> last(Name column, Attribute.Identity identity) {
        String query = SqlTemplate.of("SELECT ${extreme}(${column}) FROM ${table}")
                .with("extreme", step(identity).signum() > 0 ? "MAX" : "MIN")
                .with("column", column)
                .with("table", target.name())
                .sql();
        return session.list(query, row -> Optional.ofNullable(row.getBigDecimal(1)))
                .get(0);
    }

    private static boolean isPast(BigDecimal number, BigDecimal other, BigDecimal step) {
        return number.compareTo(other) == step.signum();
    }

    private static BigDecimal start(Attribute.Identity identity) {
        return identity.start().orElse(BigDecimal.ONE);
    }

    private static BigDecimal step(Attribute.Identity identity) {
        return identity.increment().orElse(BigDecimal.ONE);
    }

    private void add(RelationName copy, RowRule rule) {
        String shown = StringUtils.normalizeSpace(rule.sql(target.name(), target.name()));
        objection(copy, rule.sql(target.name(), copy)).ifPresent(error -> {
            throw refusal(
                    "could not be given its " + shown + " (" + error + ")",
                    "Drop that constraint, or undo the change. A foreign key needs the right REFERENCES on its parent.");
        });
        remarks.note("The copy of " + target.name() + " keeps its " + shown + ", which is not in the config.");
    }

    /** Passes on a column's title, format and compression. No row depends on them, so one that the copy cannot have is only noted. */
    private void passPhrases(RelationName copy, TableColumn column, ShownTable before, ShownTable made) {
        boolean retyped = from.stream()
                .noneMatch(
                        same -> same.name().equals(column.name()) && same.type().equals(column.type()));
        for (Class<? extends Attribute> kind :
                List.of(Attribute.Title.class, Attribute.Format.class, Attribute.Compress.class)) {
            Optional<String> phrase = before.attribute(column.name(), kind).map(before::sql);
            if (phrase.isEmpty() || made.attribute(column.name(), kind).isPresent()) {
                continue;
            }
            // The old format would show a wider value as asterisks.
            boolean outgrown = retyped && kind == Attribute.Format.class;
            if (outgrown
                    || objection(copy, column.name().quoted() + " " + phrase.get())
                            .isPresent()) {
                remarks.note("In the copy of " + target.name() + ", " + column.name() + " no longer has "
                        + StringUtils.abbreviate(phrase.get(), 60) + ".");
            }
        }
    }

    /** Adds something to the copy, or gives the database's reason for refusing it. */
    private Optional<String> objection(RelationName copy, String addition) {
        try {
            session.execute(Ddl.add(copy, addition));
            return Optional.empty();
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            return Optional.of(String.valueOf(failure.getMessage()));
        }
    }

    private DiagnosticException refusal(String problem, String remedy) {
        return target.failure(
                reason + ", so " + target.name() + " needs a new table, which " + problem + ". It was left alone.",
                remedy);
    }
}
