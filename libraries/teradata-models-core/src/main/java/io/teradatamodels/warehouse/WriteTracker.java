package io.teradatamodels.warehouse;

import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Follows the requests of one session, and tells what each writes that outlives the session. */
public final class WriteTracker {
    private final Name defaultDatabase;
    private final Set<Name> volatileTables = new HashSet<>();

    public WriteTracker(Name defaultDatabase) {
        this.defaultDatabase = defaultDatabase;
    }

    /**
     * The lasting writes of the next request.
     *
     * @throws SqlSyntaxException if it cannot be read
     */
    public List<Access> writes(String sql) {
        List<Access> writes = new ArrayList<>();
        for (Statement statement : SqlParser.parseRequest(sql)) {
            if (statement instanceof Definition.CreateTable create
                    && create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE) {
                volatileTables.add(create.name().name().name());
            }
            Access.of(statement, defaultDatabase).stream()
                    .filter(access -> access.writes() && !isVolatile(access))
                    .forEach(writes::add);
        }
        return writes;
    }

    /** Whether a request that can be read uses a volatile table of an earlier one. */
    public boolean usesVolatileTable(String sql) {
        return SqlParser.parseRequest(sql).stream()
                .flatMap(statement -> Access.of(statement, defaultDatabase).stream())
                .anyMatch(this::isVolatile);
    }

    private boolean isVolatile(Access access) {
        return access.object().database().equals(defaultDatabase)
                && volatileTables.contains(access.object().name());
    }
}
