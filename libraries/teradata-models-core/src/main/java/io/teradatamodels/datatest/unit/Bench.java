package io.teradatamodels.datatest.unit;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import java.time.OffsetDateTime;
import java.util.Optional;
import java.util.function.Function;

/** A test's private database, with its clock set for one run. */
public interface Bench extends AutoCloseable {
    /** Opens the same database for each run of a test. */
    interface Opener {
        Bench open(Compilation compilation, Optional<OffsetDateTime> now);
    }

    DataDictionary dictionary();

    /** Lends a session in a node's mode, and within its timeout. */
    <T> T with(CompiledNode node, Function<Session, T> work);

    /** Builds a node as a run does, but without its hooks, tests and exports. */
    void build(CompiledNode node);

    /** Makes a table from its DDL in {@code src/test/sources}, if that is there. */
    void createFromDdl(Session session, RelationName table);

    @Override
    void close();
}
