package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.graph.Selector;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import io.teradatamodels.template.Sql;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A node that is ready to run.
 *
 * @param index its number in the graph, and in slots
 * @param sql its own query for a full build, without its ephemeral models; absent if it has none, or must ask the target first
 * @param dynamic whether its template reads the target, and so is rendered again when it runs
 * @param file a seed's rows, or a source's sample
 * @param columns as far as offline analysis knows them
 */
public record CompiledNode(
        int index,
        Resource resource,
        Config config,
        RelationName relation,
        Optional<Sql> sql,
        boolean dynamic,
        Optional<TypedFile> file,
        Catalog.Table columns,
        Lineage lineage)
        implements Selector.Candidate {
    private static final Pattern NOT_IN_FILE_NAMES = Pattern.compile("[^\\p{L}\\p{N}_. -]");

    public String project() {
        return resource.project();
    }

    /** This node under another config. */
    public CompiledNode with(Config other) {
        return new CompiledNode(index, resource, other, relation, sql, dynamic, file, columns, lineage);
    }

    CompiledNode with(OfflineCheck.Findings found) {
        return new CompiledNode(
                index,
                resource,
                config,
                relation,
                sql,
                dynamic,
                file,
                found.description().likely(),
                found.lineage());
    }

    /** What keeps a test's failing rows, if anything does: a table or a view. */
    public Optional<String> failureStore() {
        return failureStore(config);
    }

    static Optional<String> failureStore(Config config) {
        return Optional.of(
                        config.word("store_failures_as", config.flag("store_failures", false) ? "table" : "ephemeral"))
                .filter(kind -> !kind.equals("ephemeral"));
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
        return kind() == Kind.SOURCE && sql.isPresent() ? "external" : materialization(kind(), config);
    }

    static String materialization(Kind kind, Config config) {
        return kind == Kind.MODEL ? config.word("materialized", "view") : kind.word();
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

    public boolean isView() {
        return materialization().equals("view");
    }

    public boolean isTable() {
        return materialization().equals("table");
    }

    public boolean isIncremental() {
        return materialization().equals("incremental");
    }

    public boolean isScript() {
        return materialization().equals("script");
    }

    public boolean isEphemeral() {
        return materialization().equals("ephemeral");
    }

    /** Whether its table is someone else's, so that only its rows may be changed. */
    public boolean isUnmanaged() {
        return holdsRows() && !config.flag("managed", true);
    }

    /** Whether it is built as a table by one of our own materializations. */
    public boolean holdsRows() {
        return List.of("table", "incremental", "snapshot", "seed", "load").contains(materialization());
    }

    /** The view through which its table is read, if it has one. */
    public Optional<RelationName> accessView(Target target) {
        return config.text("view_schema")
                .filter(database -> holdsRows())
                .map(database -> new RelationName(target.database(database), relation.name()));
    }

    public TransactionMode mode(Target target) {
        return TransactionMode.valueOf(
                config.word("tmode", target.mode().name()).toUpperCase(Locale.ROOT));
    }

    public boolean isExternal() {
        return materialization().equals("external");
    }

    /** The settings of its files, which a source has under one key. */
    public Config external() {
        return config.get("external")
                .map(settings -> new Config(settings.map()))
                .orElse(config);
    }

    /** Whether a run makes a table or a view of it. */
    public boolean isBuilt() {
        return (kind() != Kind.SOURCE || isExternal()) && kind().isRelation() && !isEphemeral();
    }

    public boolean isTest() {
        return kind() == Kind.TEST;
    }

    /** Where its SQL goes, below {@code compiled} and {@code run}. */
    public String outputPath() {
        return String.join(
                "/",
                Stream.of(
                                position().file().startsWith("src/") ? List.<String>of() : List.of(project()),
                                List.of(kind().word() + "s"),
                                resource.folders(),
                                List.of(NOT_IN_FILE_NAMES.matcher(name()).replaceAll("_") + ".sql"))
                        .flatMap(List::stream)
                        .toList());
    }

    @Override
    public List<String> values(String method) {
        return new SelectorValues(this).of(method);
    }
}
