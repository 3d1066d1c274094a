package io.teradatamodels.warehouse;

import io.teradatamodels.project.Target;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import java.util.LinkedHashSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** What one session may write. It refuses SQL before it is sent. */
final class SessionAccess {
    private final WriteGuard guard;
    /** Each database that a user's SQL has made the default, any of which a later name may be in. */
    private final Set<Name> defaultDatabases = new LinkedHashSet<>();

    private ReadOnlyRelations readOnlyRelations = ReadOnlyRelations.NONE;
    private boolean readOnly;
    private Redirection redirection = Redirection.NONE;
    private Optional<WriteTracker> confinement = Optional.empty();

    SessionAccess(Target target) {
        this.guard = new WriteGuard(target);
        defaultDatabases.add(target.schema());
    }

    void protect(ReadOnlyRelations relations) {
        readOnlyRelations = relations;
    }

    boolean isReadOnly() {
        return readOnly;
    }

    <T> T readingOnly(Supplier<T> work) {
        boolean outer = readOnly;
        readOnly = true;
        try {
            return work.get();
        } finally {
            readOnly = outer;
        }
    }

    Redirection redirection() {
        return redirection;
    }

    <T> T aside(Redirection other, boolean confined, Supplier<T> work) {
        Redirection outer = redirection;
        Optional<WriteTracker> outerConfinement = confinement;
        redirection = other;
        confinement = confined ? Optional.of(new WriteTracker(other.defaultDatabase())) : Optional.empty();
        try {
            return work.get();
        } finally {
            redirection = outer;
            confinement = outerConfinement;
        }
    }

    /** Checks SQL that a user wrote. */
    void admit(String sql) {
        if (readOnly) {
            WriteGuard.checkOnlyReads(sql);
            return;
        }
        guard.check(sql);
        WriteGuard.refuse(readOnlyRelations.objection(sql, defaultDatabases), sql);
        WriteGuard.refuse(confinement.flatMap(tracker -> objectionAside(tracker, sql)), sql);
        defaultDatabases.addAll(readOnlyRelations.databasesChosenBy(sql));
    }

    private Optional<String> objectionAside(WriteTracker tracker, String sql) {
        String reason = "readers would see even if this atomic run failed. Move it to on-run-start or on-run-end.";
        try {
            return tracker.writes(sql).stream()
                    .filter(access -> access.runsRoutine()
                            || redirection.of(access.object()).equals(access.object()))
                    .findFirst()
                    .map(access -> "needs " + access.describe() + ", a change that " + reason);
        } catch (SqlSyntaxException unread) {
            return Reads.only(sql)
                    ? Optional.empty()
                    : Optional.of("cannot be parsed, so it may change what " + reason);
        }
    }

    /** Checks any request, our own too. */
    void checkRequest(String sql) {
        if (readOnly) {
            WriteGuard.checkOnlyReads(sql);
        }
    }
}
