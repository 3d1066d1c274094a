package io.teradatamodels.maven.reactor;

import io.teradatamodels.artifact.FailureCause;
import org.apache.maven.execution.MavenSession;

/**
 * Why a command has failed, for the results of the runs that it then leaves out. Goals and modules have class loaders of their own, so it
 * is kept in Maven's session, as text.
 */
public record CommandFailure(MavenSession session) {
    private static final String KEY = "teradata-models failure cause";

    public void note(FailureCause cause) {
        session.getRepositorySession().getData().set(KEY, cause.name());
    }

    /** A goal that noted none was refused for what it was given. */
    public FailureCause cause() {
        Object noted = session.getRepositorySession().getData().get(KEY);
        return noted == null ? FailureCause.COMPILE : FailureCause.valueOf(noted.toString());
    }
}
