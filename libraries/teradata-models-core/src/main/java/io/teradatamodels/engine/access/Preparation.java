package io.teradatamodels.engine.access;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.bteq.TableUses;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.compile.text.StandIn;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.guard.OffLimits;
import io.teradatamodels.load.FileRows;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.Ownership;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TemporalStandIn;
import io.teradatamodels.warehouse.Warehouse;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * Readies a target for a command. A sandbox, which only a local target is, gets its databases, its stand-in functions and
 * its sample rows. A server gets databases only if its profile gives their size, and never a sample.
 */
public record Preparation(Compilation compilation, Warehouse warehouse, Session session) {

    private static final int ROOMY_TEXT = 255;

    /** Prepares for some nodes. Unless {@code reload}, a source that is there keeps its rows. */
    public Preparation prepare(Collection<CompiledNode> nodes, boolean reload) {
        return warehouse.asOwner(session, owner -> new Preparation(compilation, warehouse, owner).make(nodes, reload));
    }

    private Preparation make(Collection<CompiledNode> nodes, boolean reload) {
        Target target = warehouse.target();
        if (!target.local()) {
            creationsOnServer(nodes).forEach(sql -> session.attempt(sql, ErrorCode.DATABASE_EXISTS));
            return this;
        }
        List<StandIn> functions = compilation.project().functions().stream()
                .flatMap(file -> StandIn.read(file, target.schema()).stream())
                .toList();

        Map<RelationName, CompiledNode> built = compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .collect(toMap(CompiledNode::relation, node -> node, (first, second) -> first));
        Set<RelationName> migrated = compilation.renderer().migrations().created();
        List<CompiledNode> sources =
                compilation
                        .graph()
                        .withAncestors(nodes.stream().map(CompiledNode::index).toList(), Integer.MAX_VALUE)
                        .stream()
                        .map(compilation::node)
                        .filter(node -> getsASample(node, built) && !migrated.contains(node.relation()))
                        .toList();
        Set<RelationName> changed = nodes.stream()
                .flatMap(this::changedBy)
                .filter(table -> !built.containsKey(table) && !migrated.contains(table))
                .collect(toCollection(LinkedHashSet::new));
        create(Stream.of(
                        writtenDatabases(nodes),
                        changed.stream().map(RelationName::database),
                        functions.stream().map(function -> function.name().database()),
                        nodes.stream().flatMap(Preparation::databasesOfScript),
                        sources.stream().map(source -> source.relation().database()))
                .flatMap(Function.identity()));
        functions.forEach(function -> session.execute(function.sql()));
        sources.forEach(source ->
                load(source, reload && !built.containsKey(source.relation()), changed.contains(source.relation())));
        changed.forEach(this::createFromDdl);
        if (reload) {
            fillMigratedSources(migrated);
        }
        DbaScripts dba = new DbaScripts(compilation, warehouse.dictionary(), session);
        nodes.stream()
                .filter(node -> node.settings().ownership() instanceof Ownership.Unmanaged
                        || node.spec().sendsOwnStatements())
                .flatMap(Preparation::tablesOf)
                .filter(table -> !migrated.contains(table))
                .forEach(dba::createIfMissing);
        nodes.stream()
                .flatMap(node -> node.resource().script().stream())
                .flatMap(script -> script.uses().written().stream())
                .flatMap(table -> Stream.ofNullable(built.get(table)))
                .filter(Preparation::isOnlyFilledByScripts)
                .forEach(this::createFromColumns);
        if (target.settings().get("user").isPresent() && !nodes.isEmpty()) {
            dba.grant();
        }
        return this;
    }

    /** Gives a unit test's database what a node needs to be built there, other than its inputs. */
    public Preparation prepareWithoutSamples(CompiledNode node) {
        create(Stream.concat(writtenDatabases(List.of(node)), databasesOfScript(node)));
        if (node.settings().ownership() instanceof Ownership.Unmanaged
                || node.spec().sendsOwnStatements()) {
            createFromDdl(node.relation());
        }
        return this;
    }

    /** Makes a missing table from its DDL among the samples, if that is there. */
    public void createFromDdl(RelationName table) {
        new DbaScripts(compilation, warehouse.dictionary(), session).createIfMissing(table);
    }

    /** The tables whose rows a routine changes. */
    private Stream<RelationName> changedBy(CompiledNode node) {
        return compilation.renderer().foreseenRoutine(node).stream()
                .flatMap(routine -> routine.accesses(warehouse.target().schema()).stream())
                .filter(Access::changesRows)
                .map(Access::object);
    }

    /** A node's own table, and those that it names if it is a BTEQ script. */
    private static Stream<RelationName> tablesOf(CompiledNode node) {
        return Stream.concat(
                Stream.of(node.relation()),
                node.resource().script().stream().flatMap(script -> script.uses().relations().stream()));
    }

    private static Stream<Name> databasesOfScript(CompiledNode node) {
        return node.resource().script().stream()
                .flatMap(script -> Stream.concat(
                        script.requests().stream().map(ScriptRequest::database),
                        script.uses().relations().stream().map(RelationName::database)));
    }

    private static boolean isOnlyFilledByScripts(CompiledNode node) {
        return node.spec() instanceof BuildSpec.Bteq bteq
                && bteq.role().table().isPresent()
                && bteq.role().writers().stream()
                        .noneMatch(script -> script.uses().has(node.relation(), TableUses.Use.CREATES));
    }

    /** Makes a table that scripts fill and none creates, as its owner would, if the types of all its columns are known. */
    private void createFromColumns(CompiledNode node) {
        Map<Name, SqlType> types = new LinkedHashMap<>();
        for (Catalog.Column column : node.columns().columns()) {
            // Samples make text only as long as today's values.
            types.put(
                    column.name(),
                    column.type() instanceof SqlType.Text text && text.kind() == SqlType.Text.Kind.VARCHAR
                            ? text.varying(Math.max(text.length(), ROOMY_TEXT))
                            : column.type());
        }
        RelationName table = node.relation();
        if (!types.isEmpty()
                && !types.containsValue(Scalar.UNKNOWN)
                && !types.containsKey(new Name(""))
                && warehouse.dictionary().kind(session, table).isEmpty()) {
            session.execute(Ddl.unindexedTable(table, types));
            warehouse.dictionary().refresh(session, table, table.name().text());
        }
    }

    private boolean isOnlyRead(CompiledNode source) {
        return source.kind() == Kind.SOURCE
                && compilation.nodes().values().stream()
                        .noneMatch(node -> node.isBuilt() && node.relation().equals(source.relation()));
    }

    private static boolean getsASample(CompiledNode node, Map<RelationName, CompiledNode> built) {
        if (node.kind() != Kind.SOURCE || !node.columns().complete()) {
            return false;
        }
        CompiledNode maker = built.get(node.relation());
        // A script may only change its table, and then a sample gives the rows that it starts from.
        return maker == null
                || (maker.spec().sendsOwnStatements() && node.file().isPresent());
    }

    /** The statements that create the databases which a server lacks, if its profile gives their size. */
    public List<String> creationsOnServer(Collection<CompiledNode> nodes) {
        Target target = warehouse.target();
        return target.settings().get("create_database_size").filter(size -> !target.local()).stream()
                .flatMap(size ->
                        missing(writtenDatabases(nodes)).stream().map(database -> Ddl.database(database, size(size))))
                .toList();
    }

    private Stream<Name> writtenDatabases(Collection<CompiledNode> nodes) {
        Target target = warehouse.target();
        List<Name> databases = new ArrayList<>();
        for (CompiledNode node : nodes) {
            if (node.writesRelation()) {
                databases.addAll(List.of(WorkObjects.scratchDatabase(target, node), target.ownDatabase()));
                OffLimits.writtenBy(node, target).forEach(relation -> databases.add(relation.database()));
            }
        }
        return databases.stream();
    }

    /** Gives a sandbox what a migration expects to find: its databases, and the sources and the DBA's tables that it names. */
    public void prepareMigration(MigrationScript script) {
        if (!warehouse.target().local()) {
            return;
        }
        Set<RelationName> named = script.requests().stream()
                .flatMap(request -> request.relations().stream())
                .collect(toCollection(LinkedHashSet::new));
        prepare(
                compilation.nodes().values().stream()
                        .filter(node ->
                                node.kind() == Kind.SOURCE && !node.isBuilt() && named.contains(node.relation()))
                        .toList(),
                false);
        Set<Name> ownDatabases = compilation.renderer().migrations().foreseen().stream()
                .flatMap(other -> other.requests().stream())
                .flatMap(request -> request.statements().stream())
                .filter(Definition.CreateDatabase.class::isInstance)
                .map(create -> ((Definition.CreateDatabase) create).name().name())
                .collect(toSet());
        Set<RelationName> migrated = compilation.renderer().migrations().created();
        warehouse.asOwner(session, owner -> {
            Preparation own = new Preparation(compilation, warehouse, owner);
            own.create(Stream.concat(
                            script.written().map(RelationName::database),
                            script.requests().stream().map(MigrationRequest::database))
                    .filter(database -> !ownDatabases.contains(database)));
            named.stream().filter(table -> !migrated.contains(table)).forEach(own::createFromDdl);
            if (warehouse.target().settings().get("user").isPresent()) {
                new DbaScripts(compilation, warehouse.dictionary(), owner).grant();
            }
            return own;
        });
    }

    /** Gives the sources that migrations have just made on a local target the rows of their samples. */
    public void sampleMigratedSources() {
        if (compilation.project().target().local()) {
            warehouse.asOwner(session, owner -> {
                new Preparation(compilation, warehouse, owner)
                        .fillMigratedSources(compilation.renderer().migrations().created());
                return owner;
            });
        }
    }

    /** The table is the migrations' own, so only its rows are replaced. A sample that is ahead of the table waits for the pending migration. */
    private void fillMigratedSources(Set<RelationName> migrated) {
        for (CompiledNode source : compilation.nodes().values()) {
            RelationName table = source.relation();
            if (migrated.contains(table) && source.file().isPresent() && isOnlyRead(source)) {
                List<Name> present = TableColumn.names(warehouse.dictionary().columns(session, table));
                if (source.file().get().columns().stream().allMatch(column -> present.contains(column.name()))) {
                    session.execute("DELETE FROM " + table.quoted());
                    FileRows.insert(session, table, source.file().get());
                }
            }
        }
    }

    /** Gives a local target the database that holds the ledger. */
    public void prepareLedger() {
        if (warehouse.target().local()) {
            warehouse.asOwner(session, owner -> {
                new Preparation(compilation, warehouse, owner)
                        .create(Stream.of(warehouse.target().ownDatabase()));
                return owner;
            });
        }
    }

    /** Prepares for a query that belongs to no node. */
    public Preparation prepareSources() {
        List<CompiledNode> sources = compilation.nodes().values().stream()
                .filter(node -> node.kind() == Kind.SOURCE && !node.isBuilt())
                .toList();
        Preparation prepared = prepare(sources, false);
        List<CompiledNode> edited = sources.stream()
                .filter(source -> isThrowaway(warehouse.target()) && hasLaterSample(source))
                .toList();
        return edited.isEmpty() ? prepared : prepare(edited, true);
    }

    /** Only such a target has its sources replaced by their samples outside a build. One that is kept may hold rows that no sample has. */
    public static boolean isThrowaway(Target target) {
        return target.local()
                && !target.isProtected()
                && target.settings().get("path").isEmpty();
    }

    private boolean hasLaterSample(CompiledNode source) {
        long edited =
                compilation.project().sample(source.resource(), ".csv").toFile().lastModified();
        return edited > 0
                && warehouse.dictionary().wasCreatedBy(session, source.relation(), Instant.ofEpochMilli(edited));
    }

    private static String size(Value size) {
        if (!size.text().matches("\\d+(\\.\\d+)?([eE]\\+?\\d+)?")) {
            throw new DiagnosticException(
                    size.position(), "create_database_size is a number of bytes.", "Write it as 1000000000 or 1e9.");
        }
        return new BigDecimal(size.text()).toBigInteger().toString();
    }

    private void create(Stream<Name> databases) {
        missing(databases).forEach(database -> Ddl.createDatabaseIfMissing(session, database, Ddl.SANDBOX_SIZE));
    }

    private Set<Name> missing(Stream<Name> databases) {
        Set<Name> missing = databases.collect(toCollection(TreeSet::new));
        if (!missing.isEmpty()) {
            missing.removeAll(warehouse.dictionary().databases(session, missing));
        }
        return missing;
    }

    /** A source with declared types and no sample is an empty table, which keeps whatever is put into it. One that a routine has {@code changed} may have its own DDL. */
    private void load(CompiledNode source, boolean reload, boolean changed) {
        RelationName table = source.relation();
        Map<Name, ObjectKind> objects = warehouse.dictionary().objects(session, table.database());
        if (objects.containsKey(table.name())) {
            if (!reload || (source.file().isEmpty() && session.count("SELECT COUNT(*) FROM " + table.quoted()) > 0)) {
                return;
            }
            session.execute("DROP " + objects.get(table.name()) + " " + table.quoted());
            objects.remove(table.name());
        }
        if (changed) {
            createFromDdl(table);
            if (warehouse.dictionary().kind(session, table).isPresent()) {
                source.file().ifPresent(file -> FileRows.insert(session, table, file));
                return;
            }
        }
        Map<Name, SqlType> types = new LinkedHashMap<>();
        source.columns().columns().forEach(column -> types.put(column.name(), column.type()));
        session.execute(Ddl.unindexedTable(table, types));
        objects.put(table.name(), ObjectKind.TABLE);
        source.file().ifPresent(file -> FileRows.insert(session, table, file));
        TemporalStandIn.convert(session, table, source.columns().periods());
    }
}
