package io.teradatamodels.materialize;

import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.spec.Renames;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.TableColumn;
import java.util.Collections;
import java.util.List;

/** Gives the columns of a table that keeps its rows the names that they have in the project now. */
record ColumnRenaming(Job job) {
    void apply() {
        TargetRelation target = job.target();
        Renames renames = target.settings().renames();
        boolean keepsColumns = target.isKept() || (!target.isManaged() && target.isTable());
        if (renames.columns().isEmpty() || !keepsColumns) {
            return;
        }
        List<Name> stored = TableColumn.names(target.columns());
        List<Name> due = stored.stream().filter(renames.columns()::containsKey).toList();
        if (!due.isEmpty()) {
            job.replacementGuard().checkBeforeBuild();
            due.forEach(column -> check(column, renames.present(column), stored));
            rename(due, renames);
        }
        // A run that died just after the renames has left the entry to this one.
        if (job.ledger()
                .entry()
                .filter(entry -> !entry.renaming(renames::present).equals(entry))
                .isPresent()) {
            job.ledger().revise(entry -> entry.renaming(renames::present));
        }
    }

    private void check(Name earlier, Name present, List<Name> stored) {
        TargetRelation target = job.target();
        if (Collections.frequency(target.settings().renames().present(stored), present) > 1) {
            throw target.failure(
                    target.name() + " has both " + earlier + " and another column for " + present
                            + ", so nothing was renamed or written.",
                    "Move the values into one of them and drop the other, as in a migration. Or take out renamed_from.");
        }
        if (job.node().columns().columns().stream()
                .anyMatch(column -> column.name().equals(earlier))) {
            throw target.failure(
                    job.node().name() + " still gives the column " + earlier + ", so it was not renamed to " + present
                            + ".",
                    "Rename it in the query too. If " + earlier
                            + " is now another column, build once without it, and then take out renamed_from and add it.");
        }
        if (!target.isManaged()) {
            throw target.failure(
                    target.name() + " still has the column " + earlier
                            + ", and with managed: false it is not ours to alter.",
                    "Its DBA, or a migration, can rename it with:\n" + statement(earlier, present) + ";");
        }
    }

    private void rename(List<Name> due, Renames renames) {
        for (Name column : due) {
            Name present = renames.present(column);
            if (!job.session().attempt(statement(column, present), ErrorCode.CANNOT_ALTER_COLUMN)) {
                job.tableCopy()
                        .renameColumns("Teradata does not rename " + column
                                + " in place, since an index or a constraint has it");
                break;
            }
        }
        job.dictionary().forgetDetails();
        due.forEach(
                column -> job.remarks().note("Renamed the column " + column + " to " + renames.present(column) + "."));
    }

    private String statement(Name earlier, Name present) {
        return SqlTemplate.of("ALTER TABLE ${table} RENAME ${earlier} TO ${present}")
                .with("table", job.target().name())
                .with("earlier", earlier)
                .with("present", present)
                .sql();
    }
}
