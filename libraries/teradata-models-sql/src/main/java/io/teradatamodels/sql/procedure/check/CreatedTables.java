package io.teradatamodels.sql.procedure.check;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** A catalog, with the tables that the statements checked so far have made or changed. */
final class CreatedTables implements Catalog {
    private final Catalog before;
    private final Map<RelationName, Entry> created = new HashMap<>();

    private final Map<RelationName, Definition> routines = new HashMap<>();

    CreatedTables(Catalog before) {
        this.before = before;
    }

    void add(Table table) {
        created.put(table.name(), table);
    }

    void add(RelationName name, Definition routine) {
        routines.put(name, routine);
    }

    /** From here on, the relation may have any columns. */
    void forget(RelationName name) {
        created.put(name, Absent.UNKNOWN);
    }

    @Override
    public Entry relation(RelationName name) {
        return created.containsKey(name) ? created.get(name) : before.relation(name);
    }

    @Override
    public Optional<Table> volatileTable(Name name) {
        return before.volatileTable(name);
    }

    @Override
    public Optional<UserFunction> function(RelationName name) {
        return before.function(name);
    }

    @Override
    public Optional<Definition> routine(RelationName name) {
        return Optional.ofNullable(routines.get(name)).or(() -> before.routine(name));
    }
}
