package io.teradatamodels.compile.node;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.graph.Selector;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.spec.TableSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;

/**
 * A node that is ready to run.
 *
 * @param index its number in the graph, and in slots
 * @param dynamic whether its template reads the target, and so is rendered again when it runs
 * @param columns as far as offline analysis knows them
 * @param descriptions of each column that has one: its own, or that of the column which it copies
 * @param body for a node that an earlier compilation has vouched for, it is compiled only when it is first asked for
 */
public record CompiledNode(
        int index,
        Resource resource,
        Config config,
        BuildSpec spec,
        NodeSettings settings,
        RelationName relation,
        boolean dynamic,
        Catalog.Table columns,
        Map<Name, String> descriptions,
        Supplier<Body> body)
        implements Selector.Candidate {
    private static final Pattern NOT_IN_FILE_NAMES = Pattern.compile("[^\\p{L}\\p{N}_. -]");

    /** The parts of a node that only a command which works on it needs. */
    public record Body(Optional<Sql> sql, Optional<TypedFile> file, Supplier<Lineage> lineage) {}

    /** Its own query for a full build, without its ephemeral models. It is absent if it has none, or must ask the target first. */
    public Optional<Sql> sql() {
        return body.get().sql();
    }

    /** A seed's rows, or a source's sample. */
    public Optional<TypedFile> file() {
        return body.get().file();
    }

    public Lineage lineage() {
        return body.get().lineage().get();
    }

    public String project() {
        return resource.project();
    }

    /** This node with another raw config. Its spec and settings stay as they were read. */
    public CompiledNode with(Config other) {
        return new CompiledNode(index, resource, other, spec, settings, relation, dynamic, columns, descriptions, body);
    }

    public CompiledNode withoutHooks() {
        return withHooks(List.of(), List.of(), List.of());
    }

    public CompiledNode withHooks(List<Hook> before, List<Hook> after, List<Hook> onError) {
        return new CompiledNode(
                index,
                resource,
                config,
                spec,
                settings.withHooks(before, after, onError),
                relation,
                dynamic,
                columns,
                descriptions,
                body);
    }

    /** This node, built under another name. Templates still see the name that it was compiled with. */
    public CompiledNode at(RelationName other) {
        return new CompiledNode(index, resource, config, spec, settings, other, dynamic, columns, descriptions, body);
    }

    /** This node with what analysis has found out about its columns. */
    public CompiledNode withColumns(Catalog.Table analysed, Map<Name, String> described, Supplier<Body> traced) {
        return new CompiledNode(
                index, resource, config, spec, settings, relation, dynamic, analysed, described, traced);
    }

    /** What keeps a test's failing rows, if anything does: a table or a view. */
    public Optional<String> failureStore() {
        return failureStore(config);
    }

    public static Optional<String> failureStore(Config config) {
        String byDefault = config.flag("store_failures", false) ? "table" : "ephemeral";
        String kind = config.word("store_failures_as", byDefault);
        return kind.equals("ephemeral") ? Optional.empty() : Optional.of(kind);
    }

    @Override
    public boolean followsItsParents() {
        return isTest() || kind() == Kind.UNIT_TEST;
    }

    public Kind kind() {
        return resource.kind();
    }

    public String name() {
        return resource.name();
    }

    public String id() {
        return resource.id();
    }

    public Position position() {
        return resource.position();
    }

    public String materialization() {
        return spec.label();
    }

    /** The table of a node that {@link BuildSpec#holdsRows}. */
    public TableSpec table() {
        return ((BuildSpec.Stored) spec).table();
    }

    /** The type of each column for which analysis or a declaration gives one. */
    public Map<Name, String> columnTypes() {
        Map<Name, String> types = new HashMap<>();
        resource.details()
                .columns()
                .forEach(column -> column.dataType().ifPresent(type -> types.put(column.name(), type.text())));
        columns.columns().stream()
                .filter(column -> !column.type().equals(Scalar.UNKNOWN))
                .forEach(column -> types.put(column.name(), column.type().brief()));
        return types;
    }

    /** The view through which its table is read, if it has one. */
    public Optional<RelationName> accessView(Target target) {
        return spec instanceof BuildSpec.Stored stored
                ? stored.table()
                        .accessView()
                        .map(view -> new RelationName(target.database(view.database()), relation.name()))
                : Optional.empty();
    }

    public TransactionMode mode(Target target) {
        return settings.mode().orElse(target.mode());
    }

    /** Whether a run makes a table or a view of it. */
    public boolean isBuilt() {
        return spec.isBuilt();
    }

    /** Whether it is built, or is a test that stores its failures. */
    public boolean writesRelation() {
        return isBuilt() || failureStore().isPresent();
    }

    public boolean isTest() {
        return kind() == Kind.TEST;
    }

    /** Where its SQL goes, below {@code compiled} and {@code run}. */
    public String outputPath() {
        List<String> parts = new ArrayList<>();
        boolean isOfPackage = !resource.home().prefix().isEmpty();
        if (isOfPackage) {
            parts.add(project());
        }
        parts.add(kind().word() + "s");
        parts.addAll(resource.folders());
        parts.add(NOT_IN_FILE_NAMES.matcher(name()).replaceAll("_") + ".sql");
        return String.join("/", parts);
    }

    @Override
    public List<String> values(String method) {
        return new SelectorValues(this).of(method);
    }
}
