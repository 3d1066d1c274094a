package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.engine.guard.NamedRelations;
import io.teradatamodels.engine.migration.PendingMigrations;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.RequestFailure;
import io.teradatamodels.warehouse.Session;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * What a plan reads of the relations that a build needs and does not make.
 *
 * @param absent those that the run names and the target lacks
 * @param absentDatabases those that the run would write to, and that neither the target has nor the run would create
 * @param migratedColumns the columns of each existing relation that a pending migration changes
 */
record Neighbours(
        Set<RelationName> absent, Set<Name> absentDatabases, Map<RelationName, Map<Name, SqlType>> migratedColumns) {
    static final Neighbours NONE = new Neighbours(Set.of(), Set.of(), Map.of());

    /** It adds to {@code emptyCopies} and {@code filled} what plain names and migrations bring in. */
    static Neighbours read(
            Compilation compilation,
            List<CompiledNode> built,
            PendingMigrations migrations,
            EmptyCopies copies,
            Map<RelationName, List<String>> emptyCopies,
            Set<RelationName> filled) {
        Set<RelationName> named = new LinkedHashSet<>(emptyCopies.keySet());
        named.addAll(new NamedRelations(compilation).of(built));
        migrations.requests().forEach(request -> named.addAll(request.relations()));
        Set<RelationName> changed = migrations
                .requests()
                .flatMap(request -> request.changed().stream())
                .collect(toSet());
        Set<RelationName> absent = new HashSet<>();
        Map<RelationName, Map<Name, SqlType>> columns = new HashMap<>();
        for (RelationName relation : named) {
            Optional<ObjectKind> kind = copies.dictionary().kind(copies.target(), relation);
            if (kind.isEmpty()) {
                absent.add(relation);
                continue;
            }
            Function<RelationName, List<String>> copy =
                    changed.contains(relation) ? copies::withAttachments : copies::shape;
            emptyCopies.computeIfAbsent(
                    relation, any -> unlessHidden(() -> copy.apply(relation)).orElse(List.of()));
            if (changed.contains(relation)) {
                columns.put(relation, columns(copies.target(), relation).orElse(Map.of()));
                // A view's query may be long, and so is taken to have rows.
                if (kind.get() != ObjectKind.TABLE
                        || unlessHidden(() -> copies.target().hasRows(relation)).orElse(true)) {
                    filled.add(relation);
                }
            }
        }
        return new Neighbours(
                absent, absentDatabases(compilation.project().target(), built, migrations, copies), columns);
    }

    private static Set<Name> absentDatabases(
            Target target, List<CompiledNode> built, PendingMigrations migrations, EmptyCopies copies) {
        Set<Name> wanted = built.stream()
                .filter(node -> !node.spec().sendsOwnStatements())
                .map(node -> node.relation().database())
                .collect(toCollection(HashSet::new));
        if (target.local()
                || wanted.isEmpty()
                || target.settings().get("create_database_size").isPresent()) {
            return Set.of();
        }
        wanted.removeAll(copies.dictionary().databases(copies.target(), wanted));
        migrations
                .requests()
                .flatMap(request -> request.statements().stream())
                .filter(Definition.CreateDatabase.class::isInstance)
                .forEach(create -> wanted.remove(
                        ((Definition.CreateDatabase) create).name().name()));
        return wanted;
    }

    /** A relation's columns in their order, unless it is missing or cannot be read. */
    static Optional<Map<Name, SqlType>> columns(Session session, RelationName relation) {
        return unlessHidden(() -> {
            Map<Name, SqlType> types = new LinkedHashMap<>();
            session.describe(relation).forEach(column -> types.put(column.name(), column.type()));
            return types;
        });
    }

    /** The user may lack the right to read what a hook only writes, and a view may be broken. */
    static <T> Optional<T> unlessHidden(Supplier<T> read) {
        try {
            return Optional.of(read.get());
        } catch (RequestFailure failure) {
            if (failure.isInterruption()) {
                throw failure;
            }
            return Optional.empty();
        }
    }
}
