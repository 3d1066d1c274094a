package io.teradatamodels.maven.reactor;

import java.util.List;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.plugin.BuildPluginManager;
import org.apache.maven.plugin.MavenPluginManager;
import org.apache.maven.plugin.Mojo;
import org.apache.maven.plugin.MojoExecution;
import org.apache.maven.plugin.PluginConfigurationException;
import org.apache.maven.plugin.PluginManagerException;
import org.apache.maven.plugin.PluginResolutionException;
import org.apache.maven.plugin.logging.Log;
import org.apache.maven.project.MavenProject;

/** When a goal fails, Maven leaves out the later ones, in this module and in the next. A retry must know of the runs among them. */
public record UnreachedRuns(ExecutionPlans plans, BuildPluginManager realms, MavenPluginManager plugins, Log log) {
    /** Takes an execution off the list of those that a failure would leave out. */
    public static void reached(MavenProject project, MojoExecution execution) {
        project.setContextValue(key(execution), true);
    }

    private static String key(MojoExecution execution) {
        return "teradata.reached." + execution.getGoal() + "@" + execution.getExecutionId();
    }

    static boolean runsNodes(MojoExecution execution) {
        return execution.getMojoDescriptor().getParameterMap().containsKey("failFast");
    }

    static boolean isToCome(MavenProject project, MojoExecution execution) {
        return !execution.getMojoDescriptor().isAggregator() && project.getContextValue(key(execution)) == null;
    }

    public void record() {
        for (MavenProject project : plans.session().getProjects()) {
            for (MojoExecution execution : plans.of(project).orElse(List.of())) {
                if (runsNodes(execution) && isToCome(project, execution)) {
                    reached(project, execution);
                    record(plans.sessionAt(project), execution);
                }
            }
        }
    }

    private void record(MavenSession session, MojoExecution execution) {
        try {
            realms.getPluginRealm(session, execution.getMojoDescriptor().getPluginDescriptor());
            Mojo mojo = plugins.getConfiguredMojo(Mojo.class, session, execution);
            try {
                // A phase and a named goal load the plugin in two class loaders, which share only the JDK's types.
                ((Runnable) mojo).run();
            } finally {
                plugins.releaseMojo(mojo, execution);
            }
        } catch (PluginConfigurationException
                | PluginManagerException
                | PluginResolutionException
                | RuntimeException failure) {
            log.warn("teradata:retry will not know that " + execution.getGoal() + " was left out of "
                    + session.getCurrentProject().getArtifactId() + ": " + failure.getMessage());
        }
    }
}
