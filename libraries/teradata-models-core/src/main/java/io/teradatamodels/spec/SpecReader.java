package io.teradatamodels.spec;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.KeyPart;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Threshold;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.TransactionMode;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;

/** Reads a node's build keys, fills in their defaults, and fails on a combination that cannot be built. */
public record SpecReader(Resource resource, Config config) {
    /** How the spec is read for each value of {@code materialized} that needs no macro. */
    private static final Map<String, Function<SpecReader, BuildSpec>> MODELS = new TreeMap<>(Map.ofEntries(
            Map.entry("view", SpecReader::view),
            Map.entry("table", SpecReader::wholeTable),
            Map.entry("incremental", SpecReader::incremental),
            Map.entry("ephemeral", reader -> new BuildSpec.Ephemeral()),
            Map.entry("external", SpecReader::external),
            Map.entry("script", reader -> new BuildSpec.Script())));

    /** The materializations that need no macro. */
    public static final List<String> BUILT_IN = List.copyOf(MODELS.keySet());

    /** What the node is built as. It is known before the rest of the config has been checked. */
    public String materialization() {
        return resource.kind() == Kind.MODEL
                ? config.word("materialized", "view")
                : resource.kind().word();
    }

    public BuildSpec spec() {
        if (config.flag("by_position", false)
                && (isManaged() || !config.names("key").isEmpty())) {
            throw new DiagnosticException(
                    config.get("by_position").orElseThrow().keyPosition(),
                    "by_position is for a table with managed: false, and for a load that has no key.",
                    "Name the columns as the table does.");
        }
        return switch (resource.kind()) {
            case MODEL -> model();
            case SNAPSHOT -> snapshot();
            case ROUTINE -> new BuildSpec.Routine();
            case SEED -> seed();
            case LOAD -> load();
            case TEST -> new BuildSpec.Test();
            case SOURCE, UNIT_TEST, EXPOSURE -> new BuildSpec.Declared(resource.kind());
        };
    }

    /** A source that is read from its files, and not from a table that is there. */
    public BuildSpec externalSource(Value files) {
        return new BuildSpec.External(ObjectStoreSpec.read(resource, new Config(files.map())));
    }

    public NodeSettings settings(BuildSpec spec) {
        return new NodeSettings(
                config.text("tmode").map(mode -> TransactionMode.valueOf(mode.toUpperCase(Locale.ROOT))),
                config.get("query_band"),
                config.get("timeout")
                        .map(Value::count)
                        .filter(seconds -> seconds > 0)
                        .map(Duration::ofSeconds),
                config.names("event_time").stream().findFirst(),
                spec.holdsRows() && !isManaged()
                        ? new Ownership.Unmanaged(config.flag("by_position", false))
                        : managed(),
                contract(),
                new NodeSettings.Hooks(
                        config.hooks("pre_hook"),
                        config.hooks("post_hook"),
                        config.hooks("on_error"),
                        config.continuesOnError()),
                values("export").stream().map(ExportFile::of).toList(),
                values("collect_statistics").stream().map(Config::names).toList(),
                config.text("work_database"),
                config.flag("test_before_publish", true),
                config.get("full_refresh").map(Value::flag),
                Renames.read(resource, config, spec, isManaged()));
    }

    private BuildSpec model() {
        if (resource.scriptRole().isPresent()) {
            config.get("materialized").ifPresent(written -> written.choice(List.of("script")));
            return new BuildSpec.Bteq(resource.scriptRole().get());
        }
        return MODELS.getOrDefault(materialization(), SpecReader::custom).apply(this);
    }

    private BuildSpec view() {
        return new BuildSpec.View(config.flag("access_lock", false));
    }

    private BuildSpec wholeTable() {
        return new BuildSpec.Table(table(""), config.key());
    }

    private BuildSpec external() {
        return new BuildSpec.External(ObjectStoreSpec.read(resource, config));
    }

    private BuildSpec custom() {
        return new BuildSpec.Custom(materialization());
    }

    private BuildSpec incremental() {
        refuseViewPointer();
        List<Name> key = config.key();
        SchemaPolicy policy = config.text("on_schema_change")
                .map(word -> SchemaPolicy.valueOf(word.toUpperCase(Locale.ROOT)))
                .orElse(SchemaPolicy.ADD_OR_FAIL);
        return new BuildSpec.Incremental(
                table(indexBy("PRIMARY INDEX", key)), key, new StrategyReader(resource, config).strategy(), policy);
    }

    private BuildSpec snapshot() {
        refuseViewPointer();
        SnapshotSpec versions = new StrategyReader(resource, config).snapshot();
        return new BuildSpec.Snapshot(table(indexBy("PRIMARY INDEX", versions.key())), versions);
    }

    private BuildSpec seed() {
        return new BuildSpec.Seed(table(""), config.flag("use_fastload", false));
    }

    private BuildSpec load() {
        LoadSpec settings = new LoadReader(resource, config).spec();
        return new BuildSpec.Load(table(indexBy("UNIQUE PRIMARY INDEX", settings.key())), settings);
    }

    private void refuseViewPointer() {
        if (config.word("publish", "").equals("view")) {
            throw new DiagnosticException(
                    resource.position(),
                    "'publish: view' replaces a whole table, and this node adds to one.",
                    "Use swap or reload.");
        }
    }

    private TableSpec table(String indexByKey) {
        // Readers of a table that is not ours can only be given the view.
        String grantsOfView = config.get("view_grants").isPresent() || isManaged() ? "view_grants" : "grants";
        return new TableSpec(
                config.text("table_kind").map(kind -> kind.toUpperCase(Locale.ROOT)),
                config.text("table_option").orElse(""),
                String.join("\n", config.texts("index")).strip(),
                indexByKey,
                clauses(),
                config.flag("with_statistics", false),
                config.get("abort_if").map(Threshold::of),
                config.flag("access_lock", false),
                config.text("view_schema").map(database -> new TableSpec.AccessView(database, grants(grantsOfView))));
    }

    /** A table that is matched by a key is placed by it, which is what lets MERGE work on it. */
    private static String indexBy(String kind, List<Name> key) {
        return key.isEmpty() ? "" : kind + " (" + SqlText.names(KeyPart.columnsOf(key)) + ")";
    }

    /** Without a contract, a query's data_type is only documentation. */
    private Map<Name, String> clauses() {
        Map<Name, Value> types = new LinkedHashMap<>();
        if (!(resource.kind().hasQuery() || resource.isOfDbt()) || contract() != NodeSettings.Contract.NONE) {
            resource.details()
                    .columns()
                    .forEach(column -> column.dataType().ifPresent(type -> types.put(column.name(), type)));
        }
        config.get("column_types").ifPresent(all -> all.map().forEach((name, type) -> types.put(new Name(name), type)));
        Map<Name, String> clauses = new TreeMap<>();
        types.forEach((name, type) -> clauses.put(name, clausesOf(type)));
        clauses.values().removeIf(String::isEmpty);
        return clauses;
    }

    private static String clausesOf(Value dataType) {
        try {
            return SqlParser.parseTypeClauses(dataType.text()).stream()
                    .map(clause -> clause.span().of(dataType.text()))
                    .collect(joining(" "));
        } catch (SqlSyntaxException reportedWithTheType) {
            return "";
        }
    }

    private boolean isManaged() {
        return config.flag("managed", true);
    }

    private Ownership managed() {
        return new Ownership.Managed(
                config.text("publish").map(mode -> Ownership.PublishMode.valueOf(mode.toUpperCase(Locale.ROOT))),
                grants("grants"),
                config.flag("persist_docs", "relation"),
                config.flag("persist_docs", "columns"));
    }

    private Map<String, List<Name>> grants(String key) {
        Map<String, List<Name>> grants = new LinkedHashMap<>();
        config.get(key)
                .ifPresent(all -> all.map()
                        .forEach((privilege, grantees) ->
                                grants.put(privilege.toUpperCase(Locale.ROOT), Config.names(grantees))));
        return grants;
    }

    private NodeSettings.Contract contract() {
        if (!config.flag("contract", "enforced")) {
            return NodeSettings.Contract.NONE;
        }
        return config.flag("contract", "convert") ? NodeSettings.Contract.CONVERTING : NodeSettings.Contract.EXACT;
    }

    private List<Value> values(String key) {
        return config.get(key).map(Value::list).orElse(List.of());
    }
}
