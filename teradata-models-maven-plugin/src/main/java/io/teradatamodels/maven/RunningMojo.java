package io.teradatamodels.maven;

import io.teradatamodels.engine.BuildCommand;
import io.teradatamodels.engine.Flags;
import io.teradatamodels.engine.Workbench;
import io.teradatamodels.project.Kind;
import java.util.EnumSet;
import java.util.Set;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Parameter;

/** A goal that runs nodes on the target. */
abstract class RunningMojo extends SelectingMojo {
    /** Builds incremental models anew, unless their config says full_refresh: false. Snapshots are never rebuilt. */
    @Parameter(property = "teradata.fullRefresh", defaultValue = "false")
    boolean fullRefresh;

    /** Stops at the first failure, and aborts what is running. */
    @Parameter(property = "teradata.failFast", defaultValue = "false")
    boolean failFast;

    /** Builds tables from no rows, to check the SQL. Snapshots, loads and incremental models that exist are left alone. */
    @Parameter(property = "teradata.empty", defaultValue = "false")
    boolean empty;

    /** Reads from the state each parent that is neither selected nor on the target. */
    @Parameter(property = "teradata.defer", defaultValue = "false")
    boolean defer;

    /** With defer, reads an unselected parent from the state even if the target has it. */
    @Parameter(property = "teradata.favorState", defaultValue = "false")
    boolean favorState;

    Flags flags() {
        return new Flags(fullRefresh, failFast, empty, defer, favorState);
    }

    void build(Workbench workbench, Set<Kind> kinds) throws InterruptedException {
        new BuildCommand(selection(), kinds, flags(), false).run(workbench);
    }

    void buildOrFail(Workbench workbench, Kind kind, Kind... others) throws MojoFailureException, InterruptedException {
        build(workbench, EnumSet.of(kind, others));
        VerifyMojo.failIfTheRunDid(workbench);
    }
}
