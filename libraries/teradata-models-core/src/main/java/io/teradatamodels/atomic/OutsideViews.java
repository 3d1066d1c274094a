package io.teradatamodels.atomic;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Redirection;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Looks into the views that an atomic run reads and does not build. They read the published tables, and never the candidates. */
final class OutsideViews {
    private final Warehouse warehouse;
    private final Map<RelationName, Set<RelationName>> read = new ConcurrentHashMap<>();

    OutsideViews(Warehouse warehouse) {
        this.warehouse = warehouse;
    }

    /** Fails if one of the relations that a node has named is a view over one of {@code unpublished}. */
    void requireNoneOver(
            Set<RelationName> unpublished, Collection<RelationName> named, CompiledNode node, Session session) {
        for (RelationName view : named) {
            Set<RelationName> reached = new LinkedHashSet<>();
            collect(view, reached, session);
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
        }
    }

    private void collect(RelationName view, Set<RelationName> reached, Session session) {
        Set<RelationName> direct = read.get(view);
        if (direct == null) {
            direct = readBy(view, session);
            read.put(view, direct);
        }
        direct.stream().filter(reached::add).toList().forEach(relation -> collect(relation, reached, session));
    }

    /** Nothing for a table, or for a view whose text the target does not show. */
    private Set<RelationName> readBy(RelationName view, Session session) {
        DataDictionary dictionary = warehouse.dictionary();
        if (!dictionary.kind(session, view).equals(Optional.of(ObjectKind.VIEW))) {
            return Set.of();
        }
        String text = dictionary.source(session, ObjectKind.VIEW, view).orElse("");
        Set<RelationName> names = new LinkedHashSet<>(Redirection.namesIn(text, view.database()));
        // We cannot know the default database of whoever made it.
        names.addAll(Redirection.namesIn(text, warehouse.target().schema()));
        return names;
    }
}
