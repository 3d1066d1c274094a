package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.StandIn;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * The columns of the relations that have been checked so far, and the project's routines and stand-ins.
 *
 * <p>A sample may leave columns out, and its types are guesses. So each relation has two descriptions: the likely one, which trusts
 * samples, and the sure one, which does not.
 */
public final class KnownRelations {
    public record Description(Catalog.Table likely, Catalog.Table sure) {
        static Description of(Catalog.Table both) {
            return new Description(both, both);
        }

        Description incomplete() {
            return new Description(
                    new Catalog.Table(likely.name(), likely.columns(), false),
                    new Catalog.Table(sure.name(), sure.columns(), false));
        }
    }

    private final Map<RelationName, Description> relations = new HashMap<>();
    private final Map<RelationName, Catalog.UserFunction> functions = new HashMap<>();

    private final Map<RelationName, Definition> routines = new HashMap<>();

    public KnownRelations(List<StandIn> standIns) {
        standIns.forEach(standIn -> define(standIn.name(), standIn.definition(), false));
    }

    /** The project's {@code own} routine is just what a server has, and a stand-in may not be. */
    public void define(RelationName name, Definition.Routine routine, boolean own) {
        if (routine instanceof Definition.CreateFunction function) {
            functions.put(name, new Catalog.UserFunction(function, own));
        } else {
            routines.put(name, routine);
        }
    }

    /** For a table that no node has described yet. */
    void describe(RelationName table, Description columns) {
        relations.put(table, columns);
    }

    boolean hasRoutines() {
        return !routines.isEmpty() || !functions.isEmpty();
    }

    /** The routines, and whatever {@code described} says of each relation. */
    Catalog catalog(Function<RelationName, Catalog.Entry> described) {
        return new Catalog() {
            @Override
            public Entry relation(RelationName name) {
                return described.apply(name);
            }

            @Override
            public Optional<UserFunction> function(RelationName name) {
                return Optional.ofNullable(functions.get(name));
            }

            @Override
            public Optional<Definition> routine(RelationName name) {
                return Optional.ofNullable(routines.get(name));
            }
        };
    }

    public void add(CompiledNode node, Description own) {
        if (node.kind().isRelation() && node.kind() != Kind.ROUTINE) {
            relations.put(node.relation(), asSeen(node, own));
        }
    }

    /**
     * What other nodes see of a node's table. If a source names a table that is already described, that description
     * wins.
     */
    private Description asSeen(CompiledNode node, Description own) {
        return node.kind() == Kind.SOURCE ? relations.getOrDefault(node.relation(), own) : own;
    }

    /** What is known now of some relations, and of the routines. Nothing that is added later shows there. */
    public KnownRelations only(Collection<RelationName> names) {
        KnownRelations part = new KnownRelations(List.of());
        names.forEach(name -> relation(name).ifPresent(description -> part.relations.put(name, description)));
        part.functions.putAll(functions);
        part.routines.putAll(routines);
        return part;
    }

    public Optional<Description> relation(RelationName name) {
        return Optional.ofNullable(relations.get(name));
    }
}
