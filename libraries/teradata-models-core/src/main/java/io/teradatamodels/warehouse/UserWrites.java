package io.teradatamodels.warehouse;

import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Finds what a user's own SQL is about to write, be it a hook, a script, a migration or an operation, and has its build records forgotten. */
final class UserWrites {
    private static final Set<String> LEAVE_ROWS_ALONE = Set.of("SELECT", "GRANT", "STATISTICS", "INDEX");

    private final Warehouse warehouse;

    /** Each database that a user's SQL has made the default, any of which a later name may be in. */
    private final Set<Name> defaultDatabases = ConcurrentHashMap.newKeySet();

    /** The views that it has made, and the tables that it has given triggers, of which our copy of the dictionary may not know. */
    private final Set<RelationName> passingOn = ConcurrentHashMap.newKeySet();

    UserWrites(Warehouse warehouse) {
        this.warehouse = warehouse;
        defaultDatabases.add(warehouse.target().schema());
    }

    void before(Session session, String sql) {
        if (onlyReads(sql) || !warehouse.buildRecords().areKept(session)) {
            return;
        }
        if (session.mayBeInTransaction()) {
            // That transaction may take no more statements, and may be rolled back while a later one is not.
            warehouse.with(session.log(), other -> {
                other.despiteCancel(() -> forget(other, sql));
                return other;
            });
        } else {
            forget(session, sql);
        }
    }

    private static boolean onlyReads(String sql) {
        try {
            return Reads.only(sql);
        } catch (SqlSyntaxException neverRuns) {
            return true;
        }
    }

    private void forget(Session session, String sql) {
        written(session, sql)
                .ifPresentOrElse(
                        relations -> warehouse.buildRecords().forget(session, relations),
                        () -> warehouse.buildRecords().forgetAll(session));
    }

    /** Nothing, if it cannot be told. */
    private Optional<Set<RelationName>> written(Session session, String sql) {
        List<Statement> statements;
        try {
            statements = SqlParser.parseRequest(sql);
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
        Set<RelationName> written = new HashSet<>();
        for (Statement statement : statements) {
            if (statement instanceof Control.Database use) {
                defaultDatabases.add(use.name().name());
            }
            for (Name database : defaultDatabases) {
                if (!add(session, statement, database, written)) {
                    return Optional.empty();
                }
            }
        }
        return Optional.of(written);
    }

    /** Adds what a statement writes, and says whether that is all. */
    private boolean add(Session session, Statement statement, Name database, Set<RelationName> written) {
        if (statement instanceof Definition.Comment) {
            return true;
        }
        if (statement instanceof Definition.CreateTable create) {
            written.add(create.name().qualified(database));
        } else if (statement instanceof Definition.Rename rename) {
            written.add(rename.to().qualified(database));
        } else if (statement instanceof Definition.CreateView create) {
            written.add(create.name().qualified(database));
            passingOn.add(create.name().qualified(database));
        } else if (statement instanceof Definition.CreateTrigger create) {
            passingOn.add(create.table().qualified(database));
        }
        for (Access access : Access.of(statement, database)) {
            if (mayReachOthers(session, access)) {
                return false;
            }
            if (!access.isOnDatabase() && !LEAVE_ROWS_ALONE.contains(access.privilege())) {
                written.add(access.object());
            }
        }
        return !(statement instanceof Statement.Other other) || other.onlyDescribes();
    }

    private boolean mayReachOthers(Session session, Access access) {
        if (!access.changesRows()) {
            return access.privilege().startsWith("EXECUTE")
                    || access.privilege().equals("DROP DATABASE");
        }
        DataDictionary dictionary = warehouse.dictionary();
        return passingOn.contains(access.object())
                || dictionary.kind(session, access.object()).equals(Optional.of(ObjectKind.VIEW))
                || dictionary.hasTriggers(session, access.object());
    }
}
