package io.teradatamodels.load.table;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.Aside;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.LoadSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Optional;

/** The tables that a load keeps beside its target. Unless it is named, the work table is the run's own. */
public record LoadTables(
        RelationName log, RelationName firstErrors, RelationName secondErrors, Optional<RelationName> work) {
    public static LoadTables of(CompiledNode node, Target target) {
        LoadSpec.Tables named = ((BuildSpec.Load) node.spec()).settings().tables();
        Name scratch = WorkObjects.scratchDatabase(target, node);
        Name logDatabase = named.logDatabase().map(target::database).orElse(scratch);
        Name errorDatabase = named.errorDatabase().map(target::database).orElse(scratch);
        RelationName table = node.relation();
        // Loads into several databases may share one work database.
        String stem = scratch.equals(table.database()) ? table.name().text() : table.database() + "_" + table.name();
        return new LoadTables(
                new RelationName(logDatabase, new Name(named.log().orElse(stem + "_load_log"))),
                new RelationName(errorDatabase, new Name(named.firstErrors().orElse(stem + "_error_1"))),
                new RelationName(errorDatabase, new Name(named.secondErrors().orElse(stem + "_error_2"))),
                named.work().map(work -> new RelationName(scratch, new Name(work))));
    }

    /** The copies that an atomic run changes. */
    public LoadTables aside(Aside aside) {
        return new LoadTables(
                aside.candidateOf(log), aside.candidateOf(firstErrors), aside.candidateOf(secondErrors), work);
    }

    /** Those that last from run to run. */
    public List<RelationName> lasting() {
        return List.of(log, firstErrors, secondErrors);
    }
}
