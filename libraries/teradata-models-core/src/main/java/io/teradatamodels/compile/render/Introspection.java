package io.teradatamodels.compile.render;

import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.diagnostic.PassesThrough;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** What {@code $db} asks of a target. */
public interface Introspection {
    /** Thrown offline when a template asks what only the target knows. The node is then rendered when it runs. */
    final class Deferred extends PassesThrough {
        public Deferred() {
            super("This needs the target", null);
        }
    }

    /** The columns of a query. */
    List<Catalog.Column> columns(String query);

    List<Map<String, @Nullable Object>> query(String sql);

    DbtHost.Rows rows(String sql);

    Optional<ObjectKind> kind(RelationName relation);

    long execute(String sql);

    /** The tables, or queries in parentheses, that are read in the place of some nodes. */
    Map<Integer, String> standIns();
}
