package io.teradatamodels.materialize;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What a table needs before it can take a work table's rows. DDL shares no transaction, so all that adds comes before the
 * rows change, and all that takes away comes after.
 */
final class SchemaChange {
    private final Job job;
    private final RelationName table;
    private final List<TableColumn> current;
    private final Map<Name, TableColumn> after = new LinkedHashMap<>();
    private final List<TableColumn> altered = new ArrayList<>();
    private final List<Name> retyped = new ArrayList<>();
    private final List<Name> dropped = new ArrayList<>();
    private DataDictionary.@Nullable Placement placement;

    private SchemaChange(Job job, RelationName table) {
        this.job = job;
        this.table = table;
        this.current = job.dictionary().columns(job.session(), table);
        current.forEach(column -> after.put(column.name(), column));
    }

    /** {@code mode} is one of on_schema_change's. In every mode, a column is widened rather than a value cut. */
    static SchemaChange plan(
            Job job,
            RelationName table,
            RelationName source,
            UnaryOperator<List<TableColumn>> wantedGivenCurrent,
            String mode) {
        SchemaChange change = new SchemaChange(job, table);
        List<TableColumn> wanted = wantedGivenCurrent.apply(change.current);
        if (job.node().isUnmanaged() && table.equals(job.target())) {
            return change.unchanged(source, wanted);
        }
        boolean sync = mode.equals("sync_all_columns");
        List<String> differences = new ArrayList<>();
        for (TableColumn column : wanted) {
            TableColumn old = change.after.get(column.name());
            if (old == null) {
                differences.add(column.name() + " is new");
                if (!mode.equals("ignore")) {
                    change.alter(new TableColumn(column.name(), column.type(), ""));
                }
            } else if (old.type() instanceof SqlType.Text narrow && column.type() instanceof SqlType.Text wide) {
                change.widen(source, old, narrow, wide);
            } else if (!Analyzer.commonType(old.type(), column.type()).equals(Optional.of(old.type()))) {
                differences.add(column.name() + " is now " + column.type().sql() + ", not "
                        + old.type().sql());
                if (sync
                        || misfit(old, column.type())
                                .filter(condition -> change.anyRow(source, condition))
                                .isPresent()) {
                    change.retype(
                            old, Analyzer.commonType(old.type(), column.type()).orElse(column.type()));
                }
            }
        }
        change.current.stream()
                .map(TableColumn::name)
                .filter(name ->
                        wanted.stream().noneMatch(column -> column.name().equals(name)))
                .forEach(name -> {
                    differences.add(name + " is gone");
                    if (sync) {
                        change.dropped.add(name);
                    }
                });
        if (mode.equals("fail") && !differences.isEmpty()) {
            throw job.failure(
                    "The columns no longer match " + table + ": " + String.join("; ", differences) + ".",
                    "Run with -Dteradata.fullRefresh, or choose another on_schema_change.");
        }
        return change;
    }

    /** For a table that is not ours. A narrower column is no fault as long as every value fits it. */
    private SchemaChange unchanged(RelationName source, List<TableColumn> wanted) {
        List<TableColumn> needed = new ArrayList<>();
        for (TableColumn column : wanted) {
            TableColumn old = after.get(column.name());
            Optional<SqlType> common =
                    Optional.ofNullable(old).flatMap(present -> Analyzer.commonType(present.type(), column.type()));
            if (old == null
                    || (common.isEmpty()
                            && !old.type().equals(column.type())
                            && anyRow(source, column.name().quoted() + " IS NOT NULL"))) {
                needed.add(column);
            } else if (old.type() instanceof SqlType.Text narrow && column.type() instanceof SqlType.Text wide) {
                if (wide.length() > narrow.length() && anyRow(source, TableDesign.tooLong(old.name(), narrow))) {
                    needed.add(new TableColumn(old.name(), narrow.varying(wide.length()), ""));
                }
            } else if (old.type() == SqlType.Simple.DATE
                    && common.isPresent()
                    && !common.get().equals(old.type())
                    && misfit(old, column.type())
                            .filter(condition -> anyRow(source, condition))
                            .isPresent()) {
                needed.add(new TableColumn(old.name(), common.get(), ""));
            } else if (old.type().isExact()
                    && column.type().isExact()
                    && !common.equals(Optional.of(old.type()))
                    && anyRow(source, overflow(old))) {
                needed.add(new TableColumn(old.name(), common.orElse(column.type()), ""));
            }
        }
        new Unmanaged(job).refuse(needed, Increment.names(current));
        // These two write every column that they know of, and one that the model leaves out must take its default.
        if (job.node().kind() == Kind.SNAPSHOT
                || job.config().word("incremental_strategy", "").equals("valid_history")) {
            after.keySet().retainAll(Increment.names(wanted));
        }
        return this;
    }

    private static String overflow(TableColumn exact) {
        SqlType.Decimal digits = SqlType.Decimal.holding(exact.type());
        BigInteger bound = exact.type() instanceof SqlType.Integral integral
                ? BigInteger.TWO.pow(8 * integral.bytes() - 1)
                : BigInteger.TEN.pow(Math.min(37, digits.precision() - digits.scale()));
        return exact.name().quoted() + " >= " + bound + " OR " + exact.name().quoted() + " <= -" + bound;
    }

    /** The condition for a number or a moment that the old column would round, cut or refuse. */
    private static Optional<String> misfit(TableColumn old, SqlType given) {
        String value = old.name().quoted();
        if (old.type().isExact() && given.isExact()) {
            return Optional.of(overflow(old) + " OR " + value + " <> CAST(" + value + " AS DECIMAL(38,"
                    + SqlType.Decimal.holding(old.type()).scale() + "))");
        }
        if (given instanceof SqlType.Timestamp && old.type() == SqlType.Simple.DATE) {
            return Optional.of(value + " <> CAST(CAST(" + value + " AS DATE) AS " + given.sql() + ")");
        }
        return Optional.of(value + " IS NOT NULL")
                .filter(any -> given instanceof SqlType.Timestamp && old.type() instanceof SqlType.Timestamp);
    }

    private boolean anyRow(RelationName source, String condition) {
        return job.session().count("SELECT COUNT(*) FROM " + source.quoted() + " WHERE " + condition) > 0;
    }

    List<TableColumn> current() {
        return current;
    }

    /** The columns that the table has once all is done. */
    List<TableColumn> columns() {
        return after.values().stream()
                .filter(column -> !dropped.contains(column.name()))
                .toList();
    }

    /** What a column gets when an insert leaves it out. */
    String defaultOf(Name column) {
        return requireNonNull(after.get(column)).defaultValue();
    }

    DataDictionary.Placement placement() {
        if (placement == null) {
            placement = job.dictionary().placement(job.session(), table);
        }
        return placement;
    }

    boolean isEmpty() {
        return altered.isEmpty() && retyped.isEmpty() && dropped.isEmpty();
    }

    boolean needsRebuild() {
        return !retyped.isEmpty();
    }

    DiagnosticException cannotRebuild() {
        return job.failure(
                "Teradata cannot change the type of " + SqlText.names(retyped) + " in place, and " + table
                        + " cannot be replaced while something refers to it.",
                "Drop the foreign key, trigger or join index, or keep the old type.");
    }

    void applyBefore() {
        Optional<Name> pinned = dropped.stream()
                .filter(name -> placement().indexed().contains(name))
                .findFirst();
        if (pinned.isPresent()) {
            throw job.failure(
                    "The model no longer has " + pinned.get() + ", which an index or the partitioning of " + table
                            + " needs.",
                    "Run with -Dteradata.fullRefresh.");
        }
        if (needsRebuild()) {
            rebuild();
        } else if (!altered.isEmpty()) {
            job.session()
                    .execute("ALTER TABLE " + table.quoted()
                            + altered.stream()
                                    .map(column -> "ADD " + column.name().quoted() + " "
                                            + column.type().sql())
                                    .collect(joining(", ", " ", "")));
        }
    }

    void applyAfter() {
        if (dropped.isEmpty()) {
            return;
        }
        job.dictionary().statistics(job.session(), table).stream()
                .filter(group -> !Collections.disjoint(group, dropped))
                .forEach(group -> job.session()
                        .execute("DROP STATISTICS COLUMN (" + SqlText.names(group) + ") ON " + table.quoted()));
        job.session()
                .execute("ALTER TABLE " + table.quoted()
                        + dropped.stream().map(name -> "DROP " + name.quoted()).collect(joining(", ", " ", "")));
    }

    private void alter(TableColumn column) {
        altered.add(column);
        after.put(column.name(), column);
    }

    private void retype(TableColumn old, SqlType type) {
        retyped.add(old.name());
        after.put(
                old.name(),
                new TableColumn(
                        old.name(),
                        type,
                        old.type().getClass() == type.getClass() || (old.type().isNumeric() && type.isNumeric())
                                ? old.attributes()
                                : ""));
    }

    /** A VARCHAR that no index holds grows in place. Any other text needs a new table, and so only gets one if a value needs it. */
    private void widen(RelationName source, TableColumn old, SqlType.Text narrow, SqlType.Text wide) {
        boolean longer = wide.length() > narrow.length();
        boolean richer = narrow.characterSet() == SqlType.CharacterSet.LATIN
                && wide.characterSet() == SqlType.CharacterSet.UNICODE;
        boolean inPlace = longer
                && narrow.kind() == SqlType.Text.Kind.VARCHAR
                && narrow.varying(wide.length()).length() == wide.length()
                && !placement().indexed().contains(old.name());
        List<String> misfits = new ArrayList<>();
        if (longer && !inPlace) {
            misfits.add(TableDesign.tooLong(old.name(), narrow));
        }
        if (richer) {
            misfits.add("TRANSLATE_CHK(" + old.name().quoted() + " USING UNICODE_TO_LATIN) > 0");
        }
        if (!misfits.isEmpty() && anyRow(source, String.join(" OR ", misfits))) {
            retype(
                    old,
                    new SqlType.Text(
                            wide.kind() == SqlType.Text.Kind.CHAR ? narrow.kind() : wide.kind(),
                            Math.max(narrow.length(), wide.length()),
                            richer ? wide.characterSet() : narrow.characterSet(),
                            narrow.caseRule()));
        } else if (inPlace) {
            alter(new TableColumn(old.name(), narrow.varying(wide.length()), old.attributes()));
        }
    }

    /** Copies the old rows into a table of the new types, and swaps it in. The rows are the same before and after. */
    private void rebuild() {
        if (!job.dictionary().dependents(job.session(), table).isEmpty()) {
            throw cannotRebuild();
        }
        String index = placement().primaryIndexClause();
        Publisher publisher = new Publisher(job);
        RelationName copy = publisher.createCandidate(
                name -> new TableDesign(job).create(name, List.copyOf(after.values()), index));
        List<Name> names = current.stream().map(TableColumn::name).toList();
        job.session()
                .execute("INSERT INTO " + copy.quoted() + " (" + SqlText.names(names) + ")\nSELECT "
                        + names.stream()
                                .map(name -> retyped.contains(name)
                                        ? "CAST(" + name.quoted() + " AS "
                                                + requireNonNull(after.get(name))
                                                        .type()
                                                        .sql() + ")"
                                        : name.quoted())
                                .collect(joining(", "))
                        + " FROM " + table.quoted());
        publisher.swap(copy);
        job.note("Teradata cannot change the type of " + SqlText.names(retyped) + " in place, so " + table
                + " was copied into a new table.");
    }
}
