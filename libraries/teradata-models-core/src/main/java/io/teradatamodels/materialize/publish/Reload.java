package io.teradatamodels.materialize.publish;

import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.ReplacementGuard;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.schema.SchemaChange;
import io.teradatamodels.materialize.schema.TableCopy;
import io.teradatamodels.materialize.schema.TableSchemas;
import io.teradatamodels.materialize.stage.ResultCheck;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.materialize.stage.Staging;
import io.teradatamodels.materialize.stage.ValueFit;
import io.teradatamodels.spec.SchemaPolicy;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TableLayout;
import java.util.List;
import java.util.Map;

/** Publishes by changing the rows of the table that is there, in one transaction. */
public record Reload(
        TargetRelation target,
        ResultCheck tests,
        Staging staging,
        TableSchemas schemas,
        TableCopy tableCopy,
        ReplacementGuard guard,
        Replacer replacer,
        RowReplacement rowReplacement,
        WorkObjects work,
        Remarks remarks)
        implements Publisher {
    @Override
    public void publish(RelationName candidate) {
        tests.testRelation(candidate);
        replacer.againIfTheNameIsTaken(() -> {
            if (target.isTable()) {
                reloadOrSwap(candidate);
            } else {
                replacer.replace(candidate);
            }
        });
    }

    /** Whether the table cannot be dropped, whatever its config asks for. If so, the user is told. */
    boolean isForced() {
        boolean referredTo = target.isTable() && !target.dependents().isEmpty();
        if (referredTo) {
            remarks.note("A foreign key, a trigger or a join index refers to " + target.name()
                    + ", so it was reloaded in place.");
        }
        return referredTo;
    }

    /** A table of another shape or design is swapped instead, unless something refers to it or a DBA has given it rules. */
    void reloadOrSwap(RelationName candidate) {
        Stage rows = staging.of(candidate);
        TableLayout layout = target.layout();
        List<TableColumn> present = layout.columns();
        List<TableColumn> filled = present.stream()
                .filter(column -> rows.names().contains(column.name()) || !schemas.isLeftToTheDatabase(column))
                .toList();
        guard.checkReplacement(TableColumn.names(filled), rows.names());
        boolean changed = target.dependents().isEmpty() && (!takes(filled, rows) || tableCopy.isDesignChanged());
        if (changed && (target.refresh().isRequested() || !tableCopy.hasRulesBeyondConfig(present))) {
            remarks.note("The columns or the design of " + target.name()
                    + " changed, so it was swapped rather than reloaded.");
            replacer.replace(candidate);
        } else {
            reload(layout, rows);
        }
    }

    private void reload(TableLayout layout, Stage rows) {
        SchemaChange change = schemas.planner(target.name(), layout, rows)
                .plan(rows.columns(), Map.of(), SchemaPolicy.SYNC_ALL_COLUMNS);
        // A copy of the table needs the candidate's name.
        Stage staged = change.needsCopy() ? rows.movedTo(Role.STAGE) : rows;
        change.applyBefore();
        rowReplacement.apply(staged.convertedTo(change.columns()));
        change.applyAfter();
        work.dropOwn(Role.NEW, Role.STAGE, Role.TYPED);
    }

    /** Whether the table has just the stage's columns, in types that hold all of its values. */
    private static boolean takes(List<TableColumn> present, Stage rows) {
        return present.size() == rows.columns().size()
                && present.stream()
                        .allMatch(column -> rows.type(column.name())
                                .filter(given -> holds(column.type(), given))
                                .isPresent());
    }

    private static boolean holds(SqlType stored, SqlType given) {
        return Analyzer.commonType(given, stored).isPresent()
                && ValueFit.exactly(given, stored).isCertain();
    }
}
