package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.analysis.Catalog.Period.Role;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Command.Assignment;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.TimeQualifier;
import io.teradatamodels.sql.syntax.TimeQualifier.Dimension;
import io.teradatamodels.sql.syntax.TimeQualifier.Kind;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns a change to a temporal table into a plain one, and the rows that it leaves behind. */
final class TemporalChanges {
    private final Context context;
    private final Node where;
    private final Catalog.Table table;
    private final Optional<Catalog.Period> valid;
    private final Optional<Catalog.Period> kept;

    /** The qualifier in valid time. It is NONSEQUENCED for a table that has none. */
    private final TimeQualifier qualifier;

    TemporalChanges(Context context, Node where, Catalog.Table table) {
        this.context = context;
        this.where = where;
        this.table = table;
        boolean nontemporal = context.timeQualifiers.stream().anyMatch(stated -> stated.kind() == Kind.NONTEMPORAL);
        this.valid = table.periods().stream()
                .filter(period -> period.role() == Role.VALID_TIME)
                .findFirst();
        this.kept = table.periods().stream()
                .filter(period -> period.isKept() && !nontemporal)
                .findFirst();
        this.qualifier = valid.map(period -> TemporalReads.qualifier(context.timeQualifiers, period)
                        .orElseGet(() -> TemporalReads.implied(where, period)))
                .orElse(new TimeQualifier(where.span(), Dimension.BOTH, Kind.NONSEQUENCED, List.of()));
        if (qualifier.kind() == Kind.AS_OF) {
            context.unsupported(qualifier, "AS OF before a change");
        }
    }

    /** The columns that so many values go to where no names are given. Transaction time is never among them, and valid time need not be. */
    List<Catalog.Column> positional(int values) {
        List<Catalog.Column> columns =
                without(table.columns(), kept.filter(period -> period.role() == Role.TRANSACTION_TIME));
        return values < columns.size() && !TemporalReads.readsAll(qualifier) ? without(columns, valid) : columns;
    }

    /** The columns that the rows of a SEQUENCED query go to. Its last is their valid time. */
    List<Catalog.Column> withValidTime(List<Catalog.Column> others, SqlType type) {
        Catalog.Period period = valid.orElseThrow();
        return Stream.concat(others.stream(), Stream.of(new Catalog.Column(period.name(), type)))
                .toList();
    }

    boolean isSequenced() {
        return qualifier.kind() == Kind.SEQUENCED;
    }

    private static List<Catalog.Column> without(List<Catalog.Column> columns, Optional<Catalog.Period> period) {
        return columns.stream()
                .filter(column -> period.filter(own -> own.columns().contains(column.name()))
                        .isEmpty())
                .toList();
    }

    /** A new row, with the times that the database gives it. */
    List<Assignment> inserted(List<Assignment> given) {
        List<Assignment> values = new ArrayList<>(given);
        kept.ifPresent(period -> {
            refuseToSet(period.role() == Role.TRANSACTION_TIME, period, given);
            set(values, period, PeriodBounds.fromNowOn(element(period)));
        });
        valid.ifPresent(period -> {
            Optional<PeriodBounds> whole = given.stream()
                    .filter(value -> value.column().equals(period.name()))
                    .flatMap(value -> value.value().stream())
                    .findFirst()
                    .map(PeriodBounds::of);
            if (whole.isPresent() && isSequenced()) {
                values.removeIf(value -> value.column().equals(period.name()));
                set(values, period, whole.get().as(element(period), context, where));
            } else if (!sets(given, period)) {
                applicability(period).ifPresent(bounds -> set(values, period, bounds));
            }
        });
        return values;
    }

    /** The part of a row's time that the statement changes is cut out of it, and the row as it was is closed. */
    Command.Change changed(Command.Change change) {
        if (valid.isEmpty() && kept.isEmpty()) {
            return change;
        }
        if (isSequenced() && (!change.insert().isEmpty() || where instanceof Modification.Merge)) {
            context.unsupported(qualifier, "A SEQUENCED MERGE or upsert");
        }
        List<Variable> row = change.target().outputs();
        List<Assignment> old = row.stream()
                .map(column -> new Assignment(column.name(), Optional.of(column)))
                .toList();
        List<Assignment> update = new ArrayList<>(change.update());
        List<Assignment> unchanged = new ArrayList<>(old);
        List<Scalar> conditions = new ArrayList<>(change.condition().stream().toList());
        List<Command.Remainder> remainders = new ArrayList<>();
        kept.ifPresent(period -> {
            refuseToSet(true, period, change.update());
            PeriodBounds was = PeriodBounds.of(period, row);
            PeriodBounds fresh = PeriodBounds.fromNowOn(was.element());
            conditions.add(was.isOpen());
            remainders.add(remainder(old, period, new PeriodBounds(was.begin(), fresh.begin())));
            set(unchanged, period, fresh);
            set(update, period, fresh);
        });
        valid.filter(period -> !TemporalReads.readsAll(qualifier)).ifPresent(period -> {
            refuseToSet(true, period, change.update());
            PeriodBounds was = PeriodBounds.of(period, row);
            PeriodBounds part = applicability(period).orElse(was);
            conditions.add(isSequenced() ? was.overlaps(part) : was.contains(part.begin()));
            remainders.add(remainder(unchanged, period, new PeriodBounds(was.begin(), part.begin())));
            remainders.add(remainder(unchanged, period, new PeriodBounds(part.end(), was.end())));
            set(update, period, was.intersection(part));
        });
        boolean onlyInserts = change.update().isEmpty() && !change.delete();
        return new Command.Change(
                change.target(),
                change.source(),
                conditions.isEmpty() ? Optional.empty() : Optional.of(ConditionAnalyzer.and(conditions)),
                change.update().isEmpty() ? List.of() : update,
                change.delete(),
                change.insert().isEmpty() ? List.of() : inserted(change.insert()),
                onlyInserts ? List.of() : remainders);
    }

    private Optional<PeriodBounds> applicability(Catalog.Period period) {
        if (qualifier.kind() == Kind.CURRENT) {
            return Optional.of(PeriodBounds.fromNowOn(element(period)));
        }
        return isSequenced() ? TemporalReads.applicability(context, qualifier, element(period)) : Optional.empty();
    }

    private static Command.Remainder remainder(List<Assignment> row, Catalog.Period period, PeriodBounds bounds) {
        List<Assignment> values = new ArrayList<>(row);
        set(values, period, bounds);
        return new Command.Remainder(bounds.isNotEmpty(), values);
    }

    private static void set(List<Assignment> values, Catalog.Period period, PeriodBounds bounds) {
        values.removeIf(value -> period.columns().contains(value.column()));
        List<Scalar> parts = period.isDerived() ? List.of(bounds.begin(), bounds.end()) : List.of(bounds.period());
        for (int i = 0; i < parts.size(); i++) {
            values.add(new Assignment(period.columns().get(i), Optional.of(parts.get(i))));
        }
    }

    private static boolean sets(List<Assignment> values, Catalog.Period period) {
        return values.stream().anyMatch(value -> period.columns().contains(value.column()));
    }

    private void refuseToSet(boolean forbidden, Catalog.Period period, List<Assignment> values) {
        if (forbidden && sets(values, period)) {
            context.error(
                    where,
                    ErrorCode.SYNTAX_ERROR,
                    "This statement cannot set the temporal period " + period.name() + ".",
                    period.isKept() ? "The database sets it." : "Use NONSEQUENCED VALIDTIME.");
        }
    }

    private SqlType element(Catalog.Period period) {
        SqlType type = table.columns().stream()
                .filter(column -> column.name().equals(period.columns().get(0)))
                .findFirst()
                .orElseThrow()
                .type();
        return type instanceof SqlType.Period whole ? whole.element() : type;
    }
}
