package io.teradatamodels.engine.guard;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.load.table.LoadTables;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.publish.Publication;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The rights that some nodes need on a target, each with the place that asks for it. */
public final class RequiredRights {
    private static final List<String> MAKE_VIEWS = List.of("CREATE VIEW", "DROP VIEW");
    private static final List<String> MAKE_TABLES = List.of("CREATE TABLE", "DROP TABLE");
    private static final List<String> KEEP_TABLES =
            List.of("CREATE TABLE", "DROP TABLE", "SELECT", "INSERT", "UPDATE", "DELETE");

    /** With a {@code viewDatabase}, the right is that database's, with the grant option; otherwise it is the user's. */
    record Need(Access access, Optional<Name> viewDatabase, Position position, String user) {}

    /** A request of a script or a hook, as far as it is known before the run. */
    record Request(String sql, Position position, Optional<Integer> node) {}

    final List<Need> rights = new ArrayList<>();
    final List<Request> hooks = new ArrayList<>();

    private final Compilation compilation;
    private final Target target;

    public RequiredRights(Compilation compilation, Collection<CompiledNode> nodes) {
        this.compilation = compilation;
        this.target = compilation.project().target();
        nodes.forEach(this::addNode);
        if (nodes.stream().anyMatch(CompiledNode::writesRelation)) {
            for (String privilege : KEEP_TABLES) {
                rights.add(new Need(
                        Access.on(privilege, target.ownDatabase()),
                        Optional.empty(),
                        target.settings().keyPosition(),
                        "The ledger"));
            }
        }
        Stream.concat(compilation.project().onRunStart().stream(), compilation.project().onRunEnd().stream())
                .forEach(hook -> addHook(Optional.empty(), hook));
    }

    /** Adds what some migrations and their record need. */
    public RequiredRights with(List<MigrationScript> migrations) {
        for (MigrationScript script : migrations) {
            Position position = script.file().position();
            Stream.concat(
                            script.requests().stream().flatMap(request -> request.accesses().stream()),
                            KEEP_TABLES.stream().map(privilege -> Access.on(privilege, target.ownDatabase())))
                    .filter(access ->
                            !isOfTheSystem(access) && !script.volatileTables().contains(access.object()))
                    .forEach(access -> rights.add(new Need(
                            access, Optional.empty(), position, script.file().name())));
        }
        return this;
    }

    /** The requests of a node's script and hooks. */
    public List<String> of(CompiledNode node) {
        return hooks.stream()
                .filter(request -> request.node().equals(Optional.of(node.index())))
                .map(Request::sql)
                .toList();
    }

    /** The requests of some hooks of the run. */
    public List<String> ofHooks(List<Hook> some) {
        List<Position> positions =
                some.stream().map(hook -> hook.template().start()).toList();
        return hooks.stream()
                .filter(request -> request.node().isEmpty() && positions.contains(request.position()))
                .map(Request::sql)
                .toList();
    }

    private void addNode(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.Routine) {
            compilation.renderer().foreseenRoutine(node).ifPresent(routine -> addRoutine(node, routine));
            return;
        }
        Name database = node.relation().database();
        List<CompiledNode> read = read(node);
        // A script's parents include those that it only waits for.
        if ((node.isBuilt() || node.isTest()) && !(node.spec() instanceof BuildSpec.Bteq)) {
            read.forEach(parent -> addRead(node, parent));
        }
        node.failureStore()
                .ifPresent(kind -> addInDatabase(node, kind.equals("view") ? MAKE_VIEWS : MAKE_TABLES, database));
        if (!node.isBuilt()) {
            return;
        }
        BuildSpec spec = node.spec();
        if (spec instanceof BuildSpec.Bteq) {
            node.resource().script().ifPresent(script -> addScript(node, script));
        } else if (spec.sendsOwnStatements()) {
            compilation
                    .renderer()
                    .compiled(node)
                    .ifPresent(sql -> addRequests(sql, true, node.position(), Optional.of(node), node.name()));
        } else if (!(spec instanceof BuildSpec.View)) {
            Publication.of(node).rights(node).forEach(access -> add(node, access));
        }
        if (spec.relationKind() == RelationKind.VIEW) {
            addInDatabase(node, MAKE_VIEWS, database);
            add(node, Access.on("SELECT", database));
        }
        if (spec instanceof BuildSpec.View) {
            read.forEach(parent -> passedOn(node, database, parent.relation().database()));
            compilation.parents(node).stream()
                    .filter(parent -> parent.spec() instanceof BuildSpec.Routine
                            && !parent.relation().database().equals(database))
                    .forEach(function -> rights.add(new Need(
                            new Access("EXECUTE FUNCTION", function.relation()),
                            Optional.of(database),
                            node.position(),
                            node.name())));
        }
        addWorkTables(node);
        node.accessView(target).ifPresent(view -> {
            addInDatabase(node, MAKE_VIEWS, view.database());
            passedOn(node, view.database(), database);
        });
        node.settings().sideStatements().forEach(hook -> addHook(Optional.of(node), hook));
    }

    private void addScript(CompiledNode node, BteqScript script) {
        script.requests()
                .forEach(request ->
                        hooks.add(new Request(request.sql(), request.position(0), Optional.of(node.index()))));
        script.uses()
                .rights()
                .forEach(
                        right -> rights.add(new Need(right.getValue(), Optional.empty(), right.getKey(), node.name())));
    }

    /** Unless it runs as its caller, a routine's database needs the rights that its statements do. */
    private void addRoutine(CompiledNode node, RoutineText routine) {
        Name database = node.relation().database();
        addInDatabase(node, List.of("CREATE " + routine.kind(), "DROP " + routine.kind()), database);
        boolean runsAsOwner = !(routine.definition().orElse(null) instanceof Definition.CreateProcedure procedure)
                || procedure.security() == Definition.CreateProcedure.Security.DEFINER
                || procedure.security() == Definition.CreateProcedure.Security.OWNER;
        Set<RelationName> rebuilt = compilation.parents(node).stream()
                .filter(parent -> parent.isBuilt() && WorkObjects.ownsDatabase(parent))
                .map(CompiledNode::relation)
                .collect(toSet());
        for (Access access : routine.accesses(target.schema())) {
            Name other = access.object().database();
            Access needed = rebuilt.contains(access.object()) ? Access.on(access.privilege(), other) : access;
            if (!isOfTheSystem(access)) {
                add(node, needed);
            }
            if (!isOfTheSystem(access) && runsAsOwner && !other.equals(database)) {
                rights.add(new Need(needed, Optional.of(database), node.position(), node.name()));
            }
        }
    }

    static boolean isOfTheSystem(Access access) {
        return access.object().database().key().matches("dbc|sys_calendar");
    }

    /** A table that we rebuild is a new object each time, so the right must be on its database. */
    private void addRead(CompiledNode node, CompiledNode parent) {
        boolean rebuilt = parent.isBuilt() && WorkObjects.ownsDatabase(parent);
        add(
                node,
                rebuilt ? Access.on("SELECT", parent.relation().database()) : new Access("SELECT", parent.relation()));
    }

    private void addWorkTables(CompiledNode node) {
        boolean stages = !(node.spec() instanceof BuildSpec.Table)
                || node.settings().hasContract()
                || !WorkObjects.ownsDatabase(node);
        if (node.spec().holdsRows() && stages) {
            addInDatabase(node, MAKE_TABLES, WorkObjects.scratchDatabase(target, node));
        }
        if (node.kind() == Kind.LOAD) {
            LoadTables tables = LoadTables.of(node, target);
            addInDatabase(node, KEEP_TABLES, tables.log().database());
            addInDatabase(node, KEEP_TABLES, tables.firstErrors().database());
        }
    }

    private void addInDatabase(CompiledNode node, List<String> privileges, Name database) {
        privileges.forEach(privilege -> add(node, Access.on(privilege, database)));
    }

    private void add(CompiledNode node, Access access) {
        rights.add(new Need(access, Optional.empty(), node.position(), node.name()));
    }

    private List<CompiledNode> read(CompiledNode node) {
        Map<Integer, CompiledNode> found = new TreeMap<>();
        for (Deque<CompiledNode> pending = new ArrayDeque<>(compilation.parents(node)); !pending.isEmpty(); ) {
            CompiledNode parent = pending.remove();
            if (found.put(parent.index(), parent) == null && parent.spec() instanceof BuildSpec.Ephemeral) {
                pending.addAll(compilation.parents(parent));
            }
        }
        return found.values().stream()
                .filter(parent ->
                        !(parent.spec() instanceof BuildSpec.Ephemeral || parent.spec() instanceof BuildSpec.Routine))
                .toList();
    }

    /** Views that read another database need the right to read it, with the grant option. */
    private void passedOn(CompiledNode node, Name views, Name tables) {
        if (!views.equals(tables)) {
            rights.add(new Need(Access.on("SELECT", tables), Optional.of(views), node.position(), node.name()));
        }
    }

    private void addHook(Optional<CompiledNode> node, Hook hook) {
        boolean incremental = node.filter(found -> found.spec() instanceof BuildSpec.Incremental)
                .isPresent();
        // The hook of an incremental model may write other SQL once the table is there.
        for (boolean tableExists : incremental ? List.of(false, true) : List.of(false)) {
            compilation
                    .renderer()
                    .foreseen(node, hook, tableExists)
                    .ifPresent(sql -> addRequests(
                            sql, Script.hasCommands(sql), hook.template().start(), node, "This hook"));
        }
    }

    private void addRequests(
            String sql, boolean isScript, Position position, Optional<CompiledNode> node, String user) {
        for (String request : isScript ? requestsOf(sql, position) : List.of(sql)) {
            hooks.add(new Request(request, position, node.map(CompiledNode::index)));
            accesses(request).forEach(access -> rights.add(new Need(access, Optional.empty(), position, user)));
        }
    }

    private static List<String> requestsOf(String script, Position position) {
        return Script.of(Sql.of(new SourceText(position, ""), script)).requests().stream()
                .map(part -> part.span().of(script))
                .toList();
    }

    private List<Access> accesses(String request) {
        try {
            return SqlParser.parseRequest(request).stream()
                    .flatMap(statement -> Access.of(statement, target.schema()).stream())
                    .filter(access -> !isOfTheSystem(access))
                    .toList();
        } catch (SqlSyntaxException unread) {
            // Its rights cannot be told. The guard, where there is one, refuses it.
            return List.of();
        }
    }
}
