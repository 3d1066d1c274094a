package io.teradatamodels.atomic;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Redirection;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** Looks into the views that an atomic run reads and does not build. They read the published tables, and never the candidates. */
final class OutsideViews {
    /** Stands for the default database of whoever made a view, which we cannot know. */
    private static final Name UNSTATED = new Name("");

    private final Warehouse warehouse;

    /** What each relation reads, or nothing for a view whose text the target does not show. */
    private final Map<RelationName, Optional<Set<RelationName>>> read = new ConcurrentHashMap<>();

    OutsideViews(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Fails if one of the relations that a node has named is, or may be, a view over one of {@code unpublished}. */
    void requireNoneOver(
            Set<RelationName> unpublished, Collection<RelationName> named, CompiledNode node, Session session) {
        for (RelationName view : named) {
            List<RelationName> reached = BreadthFirst.reach(
                            List.of(view),
                            Integer.MAX_VALUE,
                            relation -> readBy(relation, session).orElse(Set.of()).stream())
                    .stream()
                    .sorted(Comparator.comparing(RelationName::toString))
                    .toList();
            Optional<RelationName> stale =
                    reached.stream().filter(unpublished::contains).findFirst();
            if (stale.isPresent()) {
                throw new DiagnosticException(
                        node.position(),
                        node.name() + " reads " + stale.get() + " through the view " + view
                                + ", which does not see this run's rows until they are published.",
                        "Read that table with a ref, make the view a model of the project, or build " + node.name()
                                + " in a later run.");
            }
            Optional<RelationName> hidden = reached.stream()
                    .filter(relation -> readBy(relation, session).isEmpty())
                    .findFirst();
            if (hidden.isPresent()) {
                throw new DiagnosticException(
                        node.position(),
                        node.name() + " reads the view " + hidden.get()
                                + ", whose text the target does not show. If that reads a table of this run, it would give the old rows.",
                        "Have the DBA grant SHOW on the view to this user, or build " + node.name()
                                + " in a later run.");
            }
        }
    }

    private Optional<Set<RelationName>> readBy(RelationName relation, Session session) {
        // computeIfAbsent would hold other threads up for as long as the request takes.
        if (!read.containsKey(relation)) {
            read.put(relation, lookInto(relation, session));
        }
        return requireNonNull(read.get(relation));
    }

    private Optional<Set<RelationName>> lookInto(RelationName view, Session session) {
        DataDictionary dictionary = warehouse.dictionary();
        if (!dictionary.kind(session, view).equals(Optional.of(ObjectKind.VIEW))) {
            return Optional.of(Set.of());
        }
        return dictionary
                .source(session, ObjectKind.VIEW, view)
                .map(text -> Redirection.namesIn(text, UNSTATED).stream()
                        .flatMap(name -> name.database().equals(UNSTATED)
                                ? Stream.of(
                                        view.sibling(name.name().text()),
                                        new RelationName(warehouse.target().schema(), name.name()))
                                : Stream.of(name))
                        .collect(toSet()));
    }
}
