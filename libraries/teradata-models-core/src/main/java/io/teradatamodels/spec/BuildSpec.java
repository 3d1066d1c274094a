package io.teradatamodels.spec;

import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.Name;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;

/** What a node is. {@link SpecReader} makes one from a config, with every default filled in. */
public sealed interface BuildSpec {
    enum Trait {
        /** A run makes or changes a relation for it. */
        BUILT,
        /** Its template gives one SELECT. */
        ONE_QUERY,
        /** Its table carries rows from one run to the next. */
        KEEPS_ROWS,
        /** Its new rows can be tested before anyone sees them. */
        WAITS_FOR_TESTS,
        /** It keeps its rows, and yet a full refresh builds it anew. */
        REFRESHABLE,
        /** Its template gives a user's own statements, which may change any table and need not make its relation. */
        OWN_STATEMENTS,
        /** Its query reads files in an object store. */
        READS_FILES
    }

    /** The word for it in messages, selectors and the manifest. */
    String label();

    Set<Trait> traits();

    /** What the target's ledger says of a relation that it has built. */
    RelationKind relationKind();

    default boolean isBuilt() {
        return traits().contains(Trait.BUILT);
    }

    default boolean isOneQuery() {
        return traits().contains(Trait.ONE_QUERY);
    }

    default boolean keepsRows() {
        return traits().contains(Trait.KEEPS_ROWS);
    }

    default boolean waitsForTests() {
        return traits().contains(Trait.WAITS_FOR_TESTS);
    }

    default boolean isRefreshable() {
        return traits().contains(Trait.REFRESHABLE);
    }

    default boolean sendsOwnStatements() {
        return traits().contains(Trait.OWN_STATEMENTS);
    }

    /** Whether its template gives whole statements, which are sent as they are. */
    default boolean isSentAsWritten() {
        return sendsOwnStatements() || this instanceof Routine;
    }

    default boolean readsFiles() {
        return traits().contains(Trait.READS_FILES);
    }

    default boolean holdsRows() {
        return this instanceof Stored;
    }

    /** Whether a view that stands under its name reads with an access lock. */
    default boolean accessLock() {
        return false;
    }

    /** The setting that makes it what it is, as a clause of a message. */
    default String describedAs() {
        return "it is materialized as " + label();
    }

    /** The columns of its table that it fills only under some settings, and so may stop filling. */
    default List<Name> optionalColumns() {
        return List.of();
    }

    /** The columns that tell its rows apart, if it has any. */
    default List<Name> key() {
        return List.of();
    }

    /** The key by which a run finds the stored rows to change, if it does so. */
    default List<Name> matchingKey() {
        return List.of();
    }

    /** A node whose rows one of our own materializations stores in a table. */
    sealed interface Stored extends BuildSpec {
        TableSpec table();

        @Override
        default boolean accessLock() {
            return table().accessLock();
        }
    }

    record View(boolean accessLock) implements BuildSpec {
        @Override
        public String label() {
            return "view";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.ONE_QUERY, Trait.WAITS_FOR_TESTS);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.VIEW;
        }
    }

    record Table(TableSpec table, List<Name> key) implements Stored {
        @Override
        public String label() {
            return "table";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.ONE_QUERY, Trait.WAITS_FOR_TESTS);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.TABLE;
        }
    }

    record Incremental(TableSpec table, List<Name> key, StrategySpec strategy, SchemaPolicy onSchemaChange)
            implements Stored {
        @Override
        public String label() {
            return "incremental";
        }

        @Override
        public String describedAs() {
            return "its strategy is " + strategy.label();
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.ONE_QUERY, Trait.KEEPS_ROWS, Trait.WAITS_FOR_TESTS, Trait.REFRESHABLE);
        }

        @Override
        public RelationKind relationKind() {
            return strategy.relationKind();
        }

        @Override
        public List<Name> matchingKey() {
            return strategy.key();
        }
    }

    record Snapshot(TableSpec table, SnapshotSpec versions) implements Stored {
        @Override
        public String label() {
            return "snapshot";
        }

        @Override
        public List<Name> optionalColumns() {
            return List.of(versions.columns().isDeleted());
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.ONE_QUERY, Trait.KEEPS_ROWS, Trait.WAITS_FOR_TESTS);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.SNAPSHOT;
        }

        @Override
        public List<Name> key() {
            return versions.key();
        }

        @Override
        public List<Name> matchingKey() {
            return key();
        }
    }

    record Seed(TableSpec table, boolean fastLoad) implements Stored {
        @Override
        public String label() {
            return "seed";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.WAITS_FOR_TESTS);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.SEED;
        }
    }

    /** Rows from files. */
    record Load(TableSpec table, LoadSpec settings) implements Stored {
        @Override
        public List<Name> key() {
            return settings.key();
        }

        @Override
        public List<Name> matchingKey() {
            return settings.action().matchesRows() ? key() : List.of();
        }

        @Override
        public String label() {
            return "load";
        }

        @Override
        public String describedAs() {
            return settings.rebuilds() ? "its action is replace" : Stored.super.describedAs();
        }

        @Override
        public Set<Trait> traits() {
            Set<Trait> traits = EnumSet.of(Trait.BUILT);
            if (!settings.rebuilds()) {
                traits.add(Trait.KEEPS_ROWS);
            }
            // A stream commits batch by batch, so tests can only follow it.
            if (!settings.streams()) {
                traits.add(Trait.WAITS_FOR_TESTS);
            }
            return traits;
        }

        @Override
        public RelationKind relationKind() {
            return settings.rebuilds() ? RelationKind.REPLACING_LOAD : RelationKind.LOAD;
        }
    }

    /** A view over files in an object store. */
    record External(ObjectStoreSpec files) implements BuildSpec {
        @Override
        public String label() {
            return "external";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.ONE_QUERY, Trait.WAITS_FOR_TESTS, Trait.READS_FILES);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.VIEW;
        }
    }

    record Script() implements BuildSpec {
        @Override
        public String label() {
            return "script";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.OWN_STATEMENTS);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.SCRIPTED;
        }
    }

    /** A BTEQ script as it was written, or a table that such scripts write. */
    record Bteq(ScriptRole role) implements BuildSpec {
        @Override
        public String label() {
            return "script";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT, Trait.OWN_STATEMENTS);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.SCRIPTED;
        }
    }

    /** A procedure, a function or a macro of Teradata's. */
    record Routine() implements BuildSpec {
        @Override
        public String label() {
            return "routine";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.ROUTINE;
        }
    }

    /** A model that a macro of the project builds. */
    record Custom(String label) implements BuildSpec {
        public String macro() {
            return "materialization_" + label;
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.BUILT);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.SCRIPTED;
        }
    }

    record Ephemeral() implements BuildSpec {
        @Override
        public String label() {
            return "ephemeral";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.ONE_QUERY);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.NONE;
        }
    }

    record Test() implements BuildSpec {
        @Override
        public String label() {
            return "test";
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.of(Trait.ONE_QUERY);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.TEST_FAILURES;
        }
    }

    /** A source, an exposure or a unit test, for which a run sends nothing. */
    record Declared(Kind kind) implements BuildSpec {
        @Override
        public String label() {
            return kind.word();
        }

        @Override
        public Set<Trait> traits() {
            return EnumSet.noneOf(Trait.class);
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.NONE;
        }
    }
}
