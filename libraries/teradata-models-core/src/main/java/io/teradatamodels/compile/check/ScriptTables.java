package io.teradatamodels.compile.check;

import io.teradatamodels.compile.check.KnownRelations.Description;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;

/** The tables that a script has made so far, over those that the rest of the project describes. */
final class ScriptTables {
    private final KnownRelations known;
    private final Map<RelationName, Description> own = new HashMap<>();
    private final Map<Name, Description> volatiles = new HashMap<>();
    private final Set<RelationName> dropped = new HashSet<>();

    ScriptTables(KnownRelations known) {
        this.known = known;
    }

    static Description unknown(RelationName table) {
        return Description.of(new Catalog.Table(table, List.of(), false));
    }

    Optional<Description> describe(RelationName table) {
        return own.containsKey(table)
                ? Optional.of(own.get(table))
                : known.relation(table).filter(any -> !dropped.contains(table));
    }

    /** Of two definitions with no DROP between, either may be the one that runs. */
    void create(RelationName table, Description columns) {
        own.merge(
                table,
                columns,
                (first, second) -> new Description(
                        first.incomplete().likely(), unknown(table).sure()));
    }

    void createVolatile(Name table, Description columns) {
        volatiles.put(table, columns);
    }

    void replace(RelationName table, Description columns) {
        own.put(table, columns);
    }

    void drop(RelationName table) {
        own.remove(table);
        dropped.add(table);
    }

    Catalog catalog(Function<Description, Catalog.Table> which) {
        Catalog routines = known.catalog(name -> Catalog.Absent.UNKNOWN);
        return new Catalog() {
            @Override
            public Entry relation(RelationName name) {
                return describe(name).<Entry>map(which).orElse(Absent.UNKNOWN);
            }

            @Override
            public Optional<Table> volatileTable(Name name) {
                return Optional.ofNullable(volatiles.get(name)).map(which);
            }

            @Override
            public Optional<UserFunction> function(RelationName name) {
                return routines.function(name);
            }

            @Override
            public Optional<Definition> routine(RelationName name) {
                return routines.routine(name);
            }
        };
    }
}
