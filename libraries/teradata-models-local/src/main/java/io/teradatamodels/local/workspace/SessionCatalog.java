package io.teradatamodels.local.workspace;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.SystemCalendar;
import io.teradatamodels.local.dictionary.SystemViews;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Definition.CreateTable.Lifetime;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The objects that the analyzer sees in a session: those of the dictionary, the system's views and the session's volatile tables. */
final class SessionCatalog implements Catalog {
    private final Workspace workspace;
    /** The definitions that analysis has read since {@link #forget}. */
    private final Map<RelationName, Optional<StoredObject>> seen = new HashMap<>();

    SessionCatalog(Workspace workspace) {
        this.workspace = workspace;
    }

    void forget() {
        seen.clear();
    }

    /** Whether no definition has changed since analysis read it. */
    boolean isCurrent() {
        return seen.entrySet().stream()
                .allMatch(entry -> workspace.find(entry.getKey()).equals(entry.getValue()));
    }

    @Override
    public Entry relation(RelationName name) {
        if (SystemViews.owns(name.database())) {
            return SystemViews.describe(name);
        }
        if (SystemCalendar.owns(name.database())) {
            return SystemCalendar.describe(name);
        }
        Optional<Table> own = name.database().equals(workspace.user()) ? volatileTable(name.name()) : Optional.empty();
        if (own.isPresent()) {
            return own.get();
        }
        StoredObject object = seen.computeIfAbsent(name, workspace::find).orElse(null);
        if (object != null && object.kind() == StoredObject.Kind.VIEW) {
            return new View(
                    name,
                    object.viewColumns(),
                    (Definition.CreateView) workspace.dictionary().definition(object),
                    object.defaultDatabase(),
                    object.mode());
        }
        if (object != null && object.shape() != null && object.table().lifetime() == Lifetime.FOREIGN) {
            return new Table(name, workspace.foreign(object).withPathVariables(object.table()), true);
        }
        if (object != null && object.shape() != null) {
            return object.table().described(name);
        }
        if (Workspace.isLibrary(name.database())) {
            return Absent.UNSUPPORTED;
        }
        return workspace.hasDatabase(name.database()) ? Absent.NO_SUCH_OBJECT : Absent.NO_SUCH_DATABASE;
    }

    @Override
    public Optional<Table> volatileTable(Name name) {
        return workspace
                .find(workspace.volatileName(name))
                .map(object -> object.table().described(object.name()));
    }

    @Override
    public Optional<UserFunction> function(RelationName name) {
        return workspace
                .find(name)
                .filter(object -> object.kind() == StoredObject.Kind.FUNCTION)
                .map(object -> new UserFunction(
                        (Definition.CreateFunction) workspace.dictionary().definition(object)));
    }

    @Override
    public Optional<Definition> routine(RelationName name) {
        return workspace
                .find(name)
                .filter(object ->
                        object.kind() == StoredObject.Kind.PROCEDURE || object.kind() == StoredObject.Kind.MACRO)
                .map(object -> (Definition) workspace.dictionary().definition(object));
    }
}
