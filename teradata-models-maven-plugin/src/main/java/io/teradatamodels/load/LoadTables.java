package io.teradatamodels.load;

import io.teradatamodels.compile.CompiledNode;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.WorkObjects;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** The tables that a load keeps beside its target. Unless it is named, the work table is the run's own. */
public record LoadTables(
        RelationName log, RelationName firstErrors, RelationName secondErrors, Optional<RelationName> work) {
    public static LoadTables of(CompiledNode node, Target target) {
        Config config = node.config();
        Name scratch = WorkObjects.scratchDatabase(target, node);
        Function<String, Name> database =
                key -> config.text(key).map(target::database).orElse(scratch);
        // Loads into several databases may share one work database.
        String stem = (scratch.equals(node.relation().database())
                        ? ""
                        : node.relation().database() + "_")
                + node.relation().name();
        BiFunction<String, String, Name> name =
                (key, suffix) -> new Name(config.text(key).orElse(stem + suffix));
        return new LoadTables(
                new RelationName(database.apply("log_database"), name.apply("log_table", "_load_log")),
                new RelationName(database.apply("error_database"), name.apply("error_table_1", "_error_1")),
                new RelationName(database.apply("error_database"), name.apply("error_table_2", "_error_2")),
                config.text("work_table").map(table -> new RelationName(scratch, new Name(table))));
    }

    /** Whether a table is there. One that lacks a column of ours is someone else's, and is never written or dropped. */
    static boolean exists(Job job, RelationName table, Name telltale) {
        job.dictionary().refresh(job.session(), table, table.name().text());
        if (job.dictionary().kind(job.session(), table).isEmpty()) {
            return false;
        }
        if (job.dictionary().columns(job.session(), table).stream()
                .noneMatch(column -> column.name().equals(telltale))) {
            throw job.failure(
                    table + " is not a log, error or work table that this release made, so it was left alone.",
                    "Drop it, or give the load's table another name.");
        }
        return true;
    }
}
