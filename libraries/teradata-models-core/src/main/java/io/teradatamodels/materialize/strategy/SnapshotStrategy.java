package io.teradatamodels.materialize.strategy;

import static io.teradatamodels.materialize.stage.RowStatements.SOURCE;
import static io.teradatamodels.materialize.stage.RowStatements.TARGET;

import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.SnapshotSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A snapshot, with dbt's columns. Rows match by their real key; dbt_scd_id is only a label, so its collisions do no harm.
 * The work table gets one row for each key that changes: the version to insert, whose start also ends the current one.
 *
 * @param runDate the business date, if it takes the place of the clock
 */
public record SnapshotStrategy(
        SnapshotSpec spec,
        Optional<LocalDate> runDate,
        TargetRelation target,
        NodeLedger ledger,
        WorkObjects work,
        Session session)
        implements Strategy {
    @Override
    public boolean startsAsTable() {
        return false;
    }

    @Override
    public Shape shape(List<TableColumn> staged, List<TableColumn> current) {
        SnapshotSpec.Columns names = spec.columns();
        List<Name> required = List.of(names.id(), names.updatedAt(), names.validFrom(), names.validTo());
        if (!current.isEmpty() && !TableColumn.names(current).containsAll(required)) {
            throw target.failure(
                    target.name() + " is not a snapshot table: it lacks some of " + required + ".",
                    "Name its columns in snapshot_meta_column_names, or give the snapshot another alias.");
        }
        if (!Collections.disjoint(TableColumn.names(staged), spec.ownColumns())) {
            throw target.failure(
                    "The query has a column that the snapshot keeps for itself: one of " + spec.ownColumns() + ".",
                    "Rename it, or use snapshot_meta_column_names.");
        }
        Optional<TableColumn> stamp = staged.stream()
                .filter(column -> spec.updatedAt().equals(Optional.of(column.name())))
                .filter(column -> column.type().isTemporal())
                .findFirst();
        List<TableColumn> columns = new ArrayList<>(staged);
        Map<Name, Name> sources = new HashMap<>();
        for (Name name : spec.ownColumns()) {
            Optional<TableColumn> present = TableColumn.find(current, name);
            boolean isTime = !name.equals(names.id()) && !name.equals(names.isDeleted());
            if (isTime && stamp.isPresent() && present.isPresent()) {
                // A table made with coarser times must widen them when the source's become finer.
                sources.put(name, stamp.get().name());
                columns.add(new TableColumn(name, stamp.get().type(), ""));
            } else {
                columns.add(present.orElse(new TableColumn(name, typeOf(name, stamp), "")));
            }
        }
        return new Shape(columns, sources, List.of(), true);
    }

    private SqlType typeOf(Name own, Optional<TableColumn> stamp) {
        if (own.equals(spec.columns().isDeleted())) {
            return SqlType.Text.varchar(5, SqlType.CharacterSet.LATIN);
        }
        if (own.equals(spec.columns().id())) {
            return spec.hashFunction().isPresent()
                    ? SqlType.Text.varchar(128, SqlType.CharacterSet.LATIN)
                    : new SqlType.Bytes(SqlType.Bytes.Kind.BYTE, 4);
        }
        if (target.node().resource().home().isDbt()) {
            return stamp.map(TableColumn::type).orElse(new SqlType.Timestamp(6, true));
        }
        return new SqlType.Timestamp(
                6, stamp.filter(column -> column.type().isZoned()).isPresent());
    }

    @Override
    public Change change(Increment increment) {
        runDate.ifPresent(this::refuseToGoBack);
        RowStatements rows = increment.uniquelyKeyed(spec.key());
        KeyPart.columnsOf(spec.updatedAt().stream().toList())
                .forEach(column -> increment.stage().require(column, "updated_at"));

        CurrentEnd currentEnd = new CurrentEnd(spec, increment, ledger.batches(), target);
        ledger.hold(currentEnd.sql());
        SnapshotVersions versions = new SnapshotVersions(spec, runDate, increment, rows, currentEnd, target, session);
        List<TableColumn> deltaColumns = new ArrayList<>(increment.schema().columns());
        deltaColumns.add(new TableColumn(SnapshotVersions.INSERTED, SqlType.Integral.BYTEINT, ""));
        RelationName delta = work.createUnindexed(WorkObjects.Role.DELTA, deltaColumns);
        boolean severalCurrent =
                target.node().resource().home().isDbt() && session.count(versions.keyWithSeveralCurrent()) > 0;
        List<String> request =
                new ArrayList<>(List.of("INSERT INTO " + delta.quoted() + "\n" + versions.changed(severalCurrent)));
        Set<Name> nullKeys = new HashSet<>(rows.nullKeys());
        if (spec.hardDeletes() != SnapshotSpec.HardDeletes.IGNORE) {
            refuseToCloseEveryKey(increment, versions);
            // A key with a null may have vanished from the query, so the table's own nulls matter too.
            nullKeys.addAll(RowStatements.columnsWithNulls(session, increment.table(), spec.key()));
            request.add("INSERT INTO " + delta.quoted() + "\n" + versions.deleted(severalCurrent));
        }
        RowStatements changes = new RowStatements(increment.table(), delta, increment.columns(), spec.key(), nullKeys);
        boolean repeatsItsDay = replacesItsDay()
                && ledger.entry()
                        .filter(entry -> entry.runDate().isBefore(runDate.orElseThrow()))
                        .isEmpty();
        if (repeatsItsDay) {
            request.addAll(versions.markReopened(changes));
        }
        session.execute(request);
        return apply(increment, changes, versions, repeatsItsDay);
    }

    /** A day that is run again replaces its own versions, which would otherwise end at the moment when they begin. */
    private boolean replacesItsDay() {
        return runDate.isPresent() && spec.updatedAt().isEmpty();
    }

    /** The rows of an earlier day would become the current versions. */
    private void refuseToGoBack(LocalDate date) {
        Optional<LocalDate> reached = ledger.entry()
                .filter(entry -> entry.kind() == RelationKind.SNAPSHOT)
                .map(LedgerEntry::runDate)
                .filter(date::isBefore);
        if (reached.isPresent() && target.hasRows()) {
            throw target.failure(
                    target.name() + " has been taken for " + reached.get() + ", and this run is for " + date
                            + ", so nothing was written.",
                    "A snapshot only moves forward. Exclude it from this run, or replay the days in order into a new table.");
        }
    }

    private void refuseToCloseEveryKey(Increment increment, SnapshotVersions versions) {

        if (spec.allowEmpty() || increment.stage().rows() > 0) {
            return;
        }
        long live = session.count(versions.countOfLiveKeys());
        if (live > 0) {
            throw target.failure(
                    "The query gives no rows, which would close every key of " + target.name() + " (" + live
                            + "), so nothing was written.",
                    "Find out why the source is empty. If it may be, set allow_empty: true.");
        }
    }

    private Change apply(Increment increment, RowStatements changes, SnapshotVersions versions, boolean mayReopen) {
        Name from = spec.columns().validFrom();
        Name to = spec.columns().validTo();
        Name isDeleted = spec.columns().isDeleted();
        boolean flagsDeletions = spec.hardDeletes() == SnapshotSpec.HardDeletes.NEW_RECORD;
        String onlyCurrent = " AND " + versions.currentEnd().isCurrent();
        String inserted = SOURCE + "." + SnapshotVersions.INSERTED + " = 1";
        List<String> statements = new ArrayList<>();
        versions.currentEnd().renewal().ifPresent(statements::add);
        if (flagsDeletions) {
            // Versions from before the table had this column are no deletions.
            statements.add(SqlTemplate.of("UPDATE ${table} SET ${isDeleted} = 'False' WHERE ${isDeleted} IS NULL")
                    .with("table", increment.table())
                    .with("isDeleted", isDeleted)
                    .sql());
        }
        statements.add(changes.updateWith(to.quoted() + " = " + SOURCE + "." + from.quoted(), onlyCurrent));
        statements.add(changes.insert(inserted));
        if (mayReopen) {
            statements.add(changes.updateWith(
                    to.quoted() + " = " + SOURCE + "." + to.quoted(), " AND " + versions.isReopened()));
        }
        if (replacesItsDay()) {
            statements.add(SqlTemplate.of("DELETE FROM ${table} WHERE ${from} = ${now} AND ${to} = ${now}")
                    .with("table", increment.table())
                    .with("from", from)
                    .with("to", to)
                    .with("now", versions.now())
                    .sql());
        }
        String notReplaced = SqlTemplate.of(" WHERE ${newStart} IS NULL OR ${oldStart} <> ${now}")
                .with("newStart", SOURCE + "." + from.quoted())
                .with("oldStart", increment.old(TARGET, from))
                .with("now", versions.now())
                .sql();
        Map<Name, String> changed = new HashMap<>();
        String end = "COALESCE(" + SOURCE + "." + from.quoted() + ", "
                + versions.currentEnd().kept() + ")";
        String touched = onlyCurrent;
        if (mayReopen) {
            end = "CASE WHEN " + versions.isReopened() + " THEN " + SOURCE + "." + to.quoted() + " ELSE " + end
                    + " END";
            touched = " AND (" + versions.currentEnd().isCurrent() + " OR (" + versions.isReopened() + "))";
        }
        changed.put(to, end);
        if (flagsDeletions) {
            changed.put(isDeleted, "COALESCE(" + increment.old(TARGET, isDeleted) + ", 'False')");
        }
        String values = increment.select(column -> changed.containsKey(column)
                ? increment.typed(changed.get(column), column)
                : increment.old(TARGET, column));
        String kept = SqlTemplate.of("${select} FROM ${target} LEFT JOIN ${changes} ON ${closes}")
                .with("select", values)
                .with("target", changes.from(TARGET))
                .with("changes", changes.from(SOURCE))
                .with("closes", changes.matches(touched))
                .sql();
        return new Change(
                statements, List.of(increment.added(changes, inserted), replacesItsDay() ? kept + notReplaced : kept));
    }
}
