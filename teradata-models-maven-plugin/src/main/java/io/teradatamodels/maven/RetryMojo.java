package io.teradatamodels.maven;

import io.teradatamodels.engine.Flags;
import io.teradatamodels.engine.RetryCommand;
import io.teradatamodels.engine.State;
import io.teradatamodels.engine.Workbench;
import java.util.Optional;
import org.apache.maven.plugin.MojoFailureException;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Runs what failed or was skipped in the last run or apply, with its target, vars, date and flags. */
@Mojo(name = "retry", requiresProject = false, threadSafe = true)
public final class RetryMojo extends ProjectMojo {
    /** When to stop starting nodes, as for build. The last run's deadline does not carry over. */
    @Parameter(property = "teradata.deadline")
    @Nullable
    String deadline;

    /** Another name for resultsDir, as dbt's retry has it. */
    @Parameter(property = "teradata.state")
    @Nullable
    String state;

    @Override
    Optional<String> results() {
        return super.results()
                .or(() -> given(state).filter(folder -> !new State(folder, Optional.empty()).isRelease()));
    }

    @Override
    boolean standsAlone() {
        return project().getFile() == null;
    }

    @Override
    void run(Workbench workbench) throws MojoFailureException, InterruptedException {
        VerifyMojo.failIfTheRunDid(new RetryCommand(given(deadline).map(Flags::deadline)).run(workbench));
    }
}
