package io.teradatamodels.materialize;

import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.materialize.job.OpenAppends;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;

/**
 * Keeps a second build of an append for one date from doubling the rows of the first. The table does not say which build a row came from, so
 * the rows are compared. Where that cannot tell a rerun from new rows, the build stops rather than double or lose any.
 *
 * @param earlier how many rows the query gave the last time
 */
record RepeatedRows(Job job, long earlier) {
    /** Those of some rows that are to be appended to the node's table. */
    Stage unrepeated(Stage given, Stage.Holder stored) {

        List<Name> comparable = given.columns().stream()
                .filter(column -> stored.keeps(column.name())
                        && !column.type().isLarge()
                        && !(column.type() instanceof SqlType.Other))
                .map(TableColumn::name)
                .toList();
        boolean isExact = comparable.equals(given.names());
        long repeated = isExact ? repeated(given, stored, comparable) : 0;
        if (repeated > 0) {
            return withoutRepeats(given, stored, repeated);
        }
        List<Name> steady = new ArrayList<>(comparable);
        steady.removeAll(stamps(given, comparable));
        if (!steady.isEmpty() && !steady.equals(given.names())) {
            long alike = repeated(given, stored, steady);
            if (alike == given.rows() || alike >= earlier) {
                List<Name> others = given.names().stream()
                        .filter(name -> !steady.contains(name))
                        .toList();
                throw unsure(has(alike, given) + ", apart from " + others + ", so this may be a rerun.");
            }
        }
        return given;
    }

    private Stage withoutRepeats(Stage given, Stage.Holder stored, long repeated) {
        if (!isRerun(given, repeated)) {
            String last = earlier == OpenAppends.FORGOTTEN_SIZE ? "" : ", where the last build gave " + earlier;
            throw unsure(has(repeated, given) + last + ". So they are neither the same rows again nor all new.");
        }
        if (job.hooks().mayRelyOnTheRows()) {
            throw unsure(has(repeated, given)
                    + ". They cannot be left out, since a hook deletes rows or commits with them.");
        }
        job.remarks()
                .note(
                        has(repeated, given)
                                + ", so those were not appended again. If they are meant to come twice, set repeat_rows: true.");
        return given.without(stored);
    }

    /** Whether the rows that the table has are just those of the last build. With fewer, some were withdrawn; with more, some only equal another day's. */
    private boolean isRerun(Stage given, long repeated) {
        return repeated == (earlier == OpenAppends.FORGOTTEN_SIZE ? given.rows() : earlier);
    }

    private static long repeated(Stage given, Stage.Holder stored, List<Name> compared) {
        return given.rows() - given.countLackedBy(stored, compared);
    }

    /** The columns that may hold the time or the id of this run, and so differ in a rerun. */
    private List<Name> stamps(Stage stage, List<Name> columns) {
        if (!new QueryInputs(job.compilation()).readsTheClock(job.node())) {
            return List.of();
        }
        return columns.stream().filter(column -> isStamp(stage, column)).toList();
    }

    private boolean isStamp(Stage stage, Name column) {
        SqlType type = stage.type(column).orElseThrow();
        if (type instanceof SqlType.Text) {
            String hasId =
                    "POSITION(" + SqlText.literal(job.compilation().run().id()) + " IN " + column.quoted() + ") > 0";
            return stage.firstRow(List.of(column), hasId).isPresent();
        }
        return (type instanceof SqlType.Timestamp || type instanceof SqlType.Time) && stage.isConstant(column);
    }

    private String has(long repeated, Stage given) {
        return job.node().name() + " has been built for "
                + job.compilation().run().date() + " before, and "
                + job.target().name() + " already has " + repeated + " of the query's "
                + Words.count(given.rows(), "row");
    }

    private DiagnosticException unsure(String finding) {
        return job.target()
                .failure(
                        finding + " Nothing was appended.",
                        "If each build gives new rows, even where they equal stored ones, set repeat_rows: true. To replace a date's rows, give the model a unique_key or use replace_where. If the date is done, leave the model out with -Dteradata.exclude="
                                + job.node().name());
    }
}
