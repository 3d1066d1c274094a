package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.WarningRules;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What a Jinja template can ask of the project, the run and the target. A method refuses with a {@link DiagnosticException} that has no position. */
public interface DbtHost {
    /** What the first pass has settled about an enabled node. */
    record Settled(Config config, Set<Integer> parents) {}

    /** A query's result, with numbers, dates and times as such. */
    record Rows(List<String> labels, List<List<@Nullable Object>> rows) {}

    /** The target, or what is known of it offline. The SQL and the relations that it is given may hold slots. */
    interface Database {
        List<Catalog.Column> columnsOfQuery(String query);

        /** Empty if there is no such relation. */
        List<Catalog.Column> columnsOfRelation(String relation);

        /** Whether it is a {@code table} or a {@code view}, if it is either. */
        Optional<String> typeOf(String relation);

        Rows rows(String query);

        long execute(String sql);
    }

    /** The facts of the run that dbt shows as flags and as its invocation. */
    interface Run {
        String id();

        Instant startedAt();

        LocalDate date();

        boolean fullRefresh();

        boolean buildsEmpty();

        WarningRules warnings();
    }

    Project project();

    /** The node whose template this is, if it is a node's. */
    Optional<Integer> node();

    /** False in the first pass, which only learns configs and refs. It is dbt's {@code execute}. */
    boolean executes();

    /** The node's config as far as it is known. */
    Config config();

    void configure(Value config);

    /** Finds a node, and makes it a parent of this one. */
    int refer(Reference reference, Position position);

    /** The nodes that the template has referred to so far. */
    Set<Integer> references();

    RelationName relation(int node);

    /** By the nodes' indexes. It is empty in the first pass. */
    Map<Integer, Settled> settled();

    /** Whether this run adds to the node's table, where one of our own materializations builds it. */
    boolean incremental();

    Run run();

    /** The vars that a unit test has given other values. */
    Map<String, @Nullable Object> varOverrides();

    /** The macros that a unit test has given fixed values. */
    Map<String, @Nullable Object> macroOverrides();

    /** Those that only this template has, such as a hook's {@code results}. */
    Map<String, Object> variables();

    Map<String, String> environment();

    void log(String message);

    Database database();

    /** One of the Velocity macros, as a function. With {@code builtIn} false, only the project's own are looked for. */
    Optional<JinjaFunction> velocityMacro(String name, boolean builtIn);
}
