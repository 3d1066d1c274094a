package io.teradatamodels.template;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Value;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a template can ask of the project around it. A method refuses with a {@link DiagnosticException} that has no position. */
public interface TemplateHost {
    Set<String> variableNames();

    /** The value of a variable that the template has not set itself, or null if there is none. */
    @Nullable
    Object variable(String name);

    /** A value that prints as the relation's slot. */
    Object relation(Reference reference);

    Map<String, @Nullable Object> vars();

    /** The target's own name for a database that the project names. */
    String database(String written);

    void configure(Value config);

    /** Whether keys are hashed in upper case, as dbt-teradata hashes them. */
    boolean hashesAsDbt();

    /** Calls a Jinja macro of a package, or with an empty {@code owner} one of the project. */
    @Nullable
    Object callJinja(String owner, String macro, List<@Nullable Object> arguments, Position position);

    void log(String message);

    Map<String, String> environment();

    /** Warns when the project is compiled, and fails when the node runs. */
    void unfinished(Position position, String reason);
}
