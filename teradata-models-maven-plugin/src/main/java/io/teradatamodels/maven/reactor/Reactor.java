package io.teradatamodels.maven.reactor;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Siblings;
import java.io.File;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import org.apache.maven.execution.MavenExecutionRequest;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.SessionData;

/** One project's place among the modules that a command works on. */
public record Reactor(MavenSession session, MavenProject project) {
    public static final String PACKAGING = "teradata-models";

    public List<MavenProject> others() {
        return session.getProjects().stream()
                .filter(other -> !other.equals(project) && other.getPackaging().equals(PACKAGING))
                .toList();
    }

    /** Whether another module has it as a package, and so builds its nodes too. */
    public boolean isPackageOfAnother() {
        return !others().isEmpty()
                && session.getProjectDependencyGraph().getDownstreamProjects(project, true).stream()
                        .anyMatch(others()::contains);
    }

    /** Whether only -am brought it in, and -pl does not name it. */
    public boolean isOnlyAlsoMade() {
        MavenExecutionRequest request = session.getRequest();
        return request.getMakeBehavior() != null
                && !request.getSelectedProjects().isEmpty()
                && request.getSelectedProjects().stream().noneMatch(this::isNamedBy)
                && isPackageOfAnother();
    }

    private boolean isNamedBy(String selector) {
        if (selector.contains(":")) {
            return selector.equals(":" + project.getArtifactId())
                    || selector.equals(project.getGroupId() + ":" + project.getArtifactId());
        }
        File named = new File(session.getRequest().getBaseDirectory(), selector)
                .toPath()
                .normalize()
                .toFile();
        return named.equals(project.getBasedir()) || named.equals(project.getFile());
    }

    Siblings<TeradataModels> siblings(Function<MavenProject, TeradataModels> projects) {
        return (subject, test) -> !others().isEmpty() && anyHas(subject, test, projects);
    }

    /** A find is kept for the whole command, or each module would compile all the others. */
    private boolean anyHas(
            String subject, Predicate<TeradataModels> test, Function<MavenProject, TeradataModels> projects) {
        SessionData found = session.getRepositorySession().getData();
        String key = "teradata-models has " + subject;
        if (found.get(key) != null) {
            return true;
        }
        Optional<DiagnosticException> unreadable = Optional.empty();
        for (MavenProject other : others()) {
            try {
                if (test.test(projects.apply(other))) {
                    found.set(key, true);
                    return true;
                }
            } catch (DiagnosticException failure) {
                unreadable = Optional.of(failure);
            }
        }
        // That module may be the one that has it, so its errors are the real ones.
        if (unreadable.isPresent()) {
            throw unreadable.get();
        }
        return false;
    }
}
