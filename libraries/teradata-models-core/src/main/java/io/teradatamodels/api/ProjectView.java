package io.teradatamodels.api;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.Engine;
import io.teradatamodels.engine.backlog.Backlog;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.engine.select.ListedNode;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.report.Console;
import java.util.List;
import java.util.Optional;

/** Questions about a project, by which a program that works on several can tell which of them a command is for. None touches a target. */
public final class ProjectView {
    private final Engine engine;

    ProjectView(Engine engine) {
        this.engine = engine;
    }

    public Folders folders() {
        return engine.source().invocation().folders();
    }

    /** The configured console, less every secret that has been read. Report a {@code DiagnosticException} through it. */
    public Console console() {
        return engine.console();
    }

    /** The checkout or the jar, with the packages that it depends on. */
    public Release release() {
        return engine.source().invocation().project();
    }

    /** Those of the profile and the environment, as far as the profile can be read. */
    public Secrets secrets() {
        return engine.source().readableSecrets();
    }

    /** A line of JSON that holds no secret. */
    public String json(ListedNode node) {
        return node.json(engine.source().secrets());
    }

    public Target target() {
        return engine.source().target();
    }

    /** The target, unless the profile lacks it or cannot be read. */
    public Optional<Target> readableTarget() {
        return engine.source().readableTarget();
    }

    /** Whether it has no node and no hook, its packages included, as with a library of macros. */
    public boolean hasNothingToRun() {
        Project project = engine.source().project();
        return project.resources().isEmpty()
                && project.onRunStart().isEmpty()
                && project.onRunEnd().isEmpty();
    }

    /** Its enabled nodes with their configs and relations, as far as they can be told of a project that may not compile. */
    public List<CompiledNode> sketch() {
        return engine.compiler().sketchOn(target());
    }

    public boolean hasNode(String name) {
        return engine.compiler().compile().named(name).isPresent();
    }

    public boolean hasAnyOf(Selection selection) {
        return engine.selector().takesAny(selection);
    }

    public boolean hasMacro(String name) {
        return engine.compiler().compile().macros().all().stream()
                .anyMatch(macro -> macro.name().equals(name));
    }

    /** Whether any run has left results, or is unfinished. */
    public boolean hasRun() {
        return new Backlog(engine.source().invocation()).hasHistory();
    }
}
