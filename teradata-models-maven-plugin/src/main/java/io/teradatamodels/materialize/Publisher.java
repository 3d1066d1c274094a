package io.teradatamodels.materialize;

import io.teradatamodels.materialize.WorkObjects.Role;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Puts a whole new table, or a new view, in a relation's place. */
public record Publisher(Job job) {
    /** A table of that name exists; a view does; what has the name is not a view. */
    private static final Set<Integer> NAME_IS_TAKEN = Set.of(3803, 3804, 3854);
    /** Creates the empty table that will be filled and then published. */
    public RelationName createCandidate(List<Catalog.Column> columns) {
        return createCandidate(name -> new TableDesign(job)
                .create(
                        name,
                        columns.stream()
                                .map(column -> new TableColumn(
                                        column.name(),
                                        column.type(),
                                        column.format()
                                                .map(format -> " FORMAT " + SqlText.literal(format))
                                                .orElse("")))
                                .toList(),
                        ""));
    }

    /** A candidate with some columns of the table that is there, in that table's own types. */
    public RelationName createLikeness(List<Name> names) {
        List<TableColumn> present = job.dictionary().columns(job.session(), job.target());
        new Unmanaged(job)
                .refuse(
                        names.stream()
                                .filter(name -> !Increment.names(present).contains(name))
                                .map(name -> new TableColumn(
                                        name, SqlType.Text.varchar(255, SqlType.CharacterSet.UNICODE), ""))
                                .toList(),
                        List.of());
        return createCandidate(name -> new TableDesign(job)
                .create(
                        name,
                        present.stream()
                                .filter(column -> names.contains(column.name()))
                                .toList(),
                        ""));
    }

    RelationName createCandidate(Function<RelationName, String> definition) {
        RelationName candidate = job.work().name(Role.NEW);
        job.work().create(candidate, ObjectKind.TABLE, definition.apply(candidate));
        return candidate;
    }

    /** Tests a candidate, and publishes it in the way that the config asks for or that is safe. */
    public void publish(RelationName candidate) {
        if (job.node().isUnmanaged()) {
            refill(candidate);
            return;
        }
        job.gate().check(job.session(), candidate.quoted());
        againIfTheNameIsTaken(() -> place(candidate));
    }

    private void place(RelationName candidate) {
        String way = job.config().word("publish", "");
        boolean table = job.existing().equals(Optional.of(ObjectKind.TABLE));
        List<String> ties = table ? job.dictionary().dependents(job.session(), job.target()) : List.of();
        if (!ties.isEmpty() && !way.equals("reload")) {
            job.note("A foreign key, a trigger or a join index refers to " + job.target()
                    + ", so it was reloaded in place.");
        }
        if (table
                && (!ties.isEmpty()
                        || way.equals("reload")
                        || (way.isEmpty() && job.hooks().wantTransaction()))
                && reload(candidate, ties)) {
            job.work().drop(candidate);
        } else if (way.equals("view")) {
            RelationName data = job.work().name(Role.DATA);
            Upkeep.collect(job, candidate, Upkeep.configuredStatistics(job));
            job.work().rename(candidate, data);
            publishView("SELECT * FROM " + data.quoted());
        } else {
            job.hooks().flush();
            swap(candidate);
        }
    }

    /** A view replaces a view in one step. Only where it replaces a table does it need a swap. */
    void publishView(String query) {
        againIfTheNameIsTaken(() -> placeView(query));
    }

    /** A relation that was missing when the dictionary was read may have been made since, by another run or by a hook. */
    private void againIfTheNameIsTaken(Runnable placing) {
        boolean missing = job.existing().isEmpty();
        try {
            placing.run();
        } catch (RequestFailure failure) {
            if (!missing || !NAME_IS_TAKEN.contains(failure.code())) {
                throw failure;
            }
            job.work().refresh();
            placing.run();
        }
    }

    private void placeView(String query) {
        job.hooks().flush();
        boolean replacesTable = job.existing().equals(Optional.of(ObjectKind.TABLE));
        if (replacesTable
                && !job.dictionary().dependents(job.session(), job.target()).isEmpty()) {
            throw job.failure(
                    job.target() + " cannot become a view: a foreign key, a trigger or a join index refers to it.",
                    "Drop what refers to it first.");
        }
        RelationName view = replacesTable ? job.work().name(Role.NEW) : job.target();
        replaceView(view, query);
        if (replacesTable) {
            swap(view);
        }
    }

    void replaceView(RelationName view, String query) {
        boolean locks = job.config().flag("access_lock", false) && !query.regionMatches(true, 0, "LOCK", 0, 4);
        job.work()
                .create(
                        view,
                        ObjectKind.VIEW,
                        "REPLACE VIEW " + view.quoted() + " AS\n" + (locks ? "LOCKING ROW FOR ACCESS\n" : "") + query);
    }

    /** The name is missing between the two renames. If the second never comes, {@link WorkObjects#recover} undoes the first. */
    void swap(RelationName candidate) {
        if (job.existing().isEmpty()) {
            job.work().rename(candidate, job.target());
            return;
        }
        Upkeep.carryOver(job, candidate);
        RelationName backup = job.work().name(Role.OLD);
        job.work().rename(job.target(), backup);
        job.work().rename(candidate, job.target());
        job.work().drop(backup);
    }

    /** Changes the rows in one transaction. It declines if the shape differs and nothing forbids a swap. */
    private boolean reload(RelationName candidate, List<String> ties) {
        List<TableColumn> wanted = job.dictionary().columns(job.session(), candidate);
        SchemaChange change = SchemaChange.plan(job, job.target(), candidate, current -> wanted, "sync_all_columns");
        if (change.needsRebuild() && !ties.isEmpty()) {
            throw change.cannotRebuild();
        }
        if (ties.isEmpty() && !change.isEmpty()) {
            job.note("The columns of " + job.target() + " changed, so it was swapped rather than reloaded.");
            return false;
        }
        change.applyBefore();
        replaceRows(candidate, Increment.names(wanted), ties);
        change.applyAfter();
        return true;
    }

    /** Replaces the rows of a table that is not ours. The tests see them as that table will hold them. */
    private void refill(RelationName candidate) {
        List<TableColumn> given = job.dictionary().columns(job.session(), candidate);
        Increment rows = new Increment(
                job,
                job.target(),
                candidate,
                given,
                SchemaChange.plan(job, job.target(), candidate, current -> given, "fail"));
        job.gate().check(job.session(), "(" + rows.added(rows.unkeyed(), "") + ")");
        replaceRows(candidate, Increment.names(given), job.dictionary().dependents(job.session(), job.target()));
        job.work().drop(candidate);
    }

    private void replaceRows(RelationName candidate, List<Name> columns, List<String> ties) {
        List<Name> key = ties.stream()
                .filter(column -> !column.isEmpty())
                .map(Name::new)
                .distinct()
                .toList();
        RowStatements rows = new RowStatements(job.target(), candidate, columns, key, Set.of());
        // A parent's rows cannot all be deleted, even for a moment, while children refer to them.
        job.hooks()
                .commitWith(
                        key.isEmpty()
                                ? List.of("DELETE FROM " + job.target().quoted() + " ALL", rows.insert(""))
                                : Stream.of(
                                                Stream.of(rows.delete("NOT " + rows.sourceHas(""))),
                                                rows.update(columns, "").stream(),
                                                Stream.of(rows.insert("NOT " + rows.targetHas(""))))
                                        .flatMap(Function.identity())
                                        .toList());
    }
}
