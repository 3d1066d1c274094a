package io.teradatamodels.warehouse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.stream.Stream;

/**
 * Keeps two runs from building one relation at once. A lease is a row of a small table, which the first run creates.
 * A lease ends when its run gives it up, when its time runs out, or when its session is gone, so the run that follows a
 * crash need not wait.
 */
public final class Leases {
    /** The number is the version of the table's format. */
    public static final String TABLE = "tdm_leases_1";

    private static final int ATTEMPTS = 8;
    private static final int USUAL_MINUTES = 720;
    /** The most that an interval literal of minutes can hold. */
    private static final int LONGEST_MINUTES = 9999;

    private static final SqlTemplate CREATE = SqlTemplate.of("""
                CREATE MULTISET TABLE ${table} (
                    relation_name VARCHAR(257) CHARACTER SET UNICODE NOT NULL,
                    run_id VARCHAR(36) NOT NULL,
                    session_number INTEGER NOT NULL,
                    expires_at TIMESTAMP(0) WITH TIME ZONE NOT NULL
                ) UNIQUE PRIMARY INDEX (relation_name)""");

    public enum Result {
        TAKEN,
        /** Another run held it and died, perhaps after we read the dictionary. */
        TAKEN_OVER,
        HELD_BY_ANOTHER
    }

    private record Holder(String run, int session, boolean expired) {}

    private final String table;
    private final String run;
    private final int minutes;
    private final Queue<List<String>> waiting = new ConcurrentLinkedQueue<>();
    private volatile boolean used;

    Leases(Target target, String run) {
        this.table = new RelationName(target.ownDatabase(), new Name(TABLE)).quoted();
        this.run = SqlText.literal(run);
        this.minutes = Math.min(
                LONGEST_MINUTES,
                target.settings().get("lease_minutes").map(Value::count).orElse(USUAL_MINUTES));
    }

    /** Takes a lease, and in the same request sends what is waiting. */
    public Result take(Session session, RelationName relation) {
        used = true;
        List<String> carried = takeWaiting();
        Result result = Result.HELD_BY_ANOTHER;
        try {
            result = take(session, key(relation), new ArrayList<>(carried));
            return result;
        } finally {
            // What waited was undone with the request, and is harmless to repeat.
            if (result == Result.HELD_BY_ANOTHER) {
                waiting.add(carried);
            }
        }
    }

    /** Takes the leases of several relations, and fails if another run holds one. */
    public void requireAll(Session session, Collection<RelationName> relations) {
        for (RelationName relation : relations) {
            if (take(session, relation) == Result.HELD_BY_ANOTHER) {
                throw new DiagnosticException(
                        "Another run is building " + relation + ", so this one changed nothing.",
                        "Run again when that one has ended.");
            }
        }
    }

    private List<String> takeWaiting() {
        return Stream.generate(waiting::poll)
                .takeWhile(Objects::nonNull)
                .flatMap(List::stream)
                .toList();
    }

    private Result take(Session session, String key, List<String> request) {
        request.add(SqlTemplate.of("""
                INSERT INTO ${table} (relation_name, run_id, session_number, expires_at)
                VALUES (${key}, ${run}, SESSION, CURRENT_TIMESTAMP(0) + INTERVAL '${minutes}' MINUTE)""")
                .with("table", table)
                .with("key", key)
                .with("run", run)
                .with("minutes", minutes)
                .sql());
        Result result = Result.TAKEN;
        for (int attempt = 0; attempt < ATTEMPTS; attempt++) {
            try {
                session.execute(request);
                return result;
            } catch (RequestFailure failure) {
                if (failure.is(ErrorCode.NO_SUCH_OBJECT)) {
                    session.attempt(CREATE.with("table", table).sql(), ErrorCode.TABLE_EXISTS);
                } else if (!failure.is(ErrorCode.DUPLICATE_PRIMARY_INDEX)) {
                    throw failure;
                } else if (evict(session, key)) {
                    result = Result.TAKEN_OVER;
                } else {
                    break;
                }
            }
        }
        return Result.HELD_BY_ANOTHER;
    }

    /** Marks a lease as no longer needed. The next request for a lease gives it up, or else {@link #close}. */
    public void finish(RelationName relation) {
        sendLater(List.of(delete(key(relation), run)));
    }

    /** Sends statements with the next request for a lease, which saves them a request of their own. They must be harmless to repeat. */
    public void sendLater(List<String> statements) {
        waiting.add(statements);
    }

    /** Sends what is waiting, gives up this run's leases, and clears those that have expired. */
    public void close(Session session) {
        if (!used) {
            return;
        }
        List<String> request = new ArrayList<>(takeWaiting());
        request.add(SqlTemplate.of("DELETE FROM ${table} WHERE run_id = ${run} OR expires_at <= CURRENT_TIMESTAMP(0)")
                .with("table", table)
                .with("run", run)
                .sql());
        session.attempt(String.join("\n;\n", request), ErrorCode.NO_SUCH_OBJECT);
    }

    /** Removes a lease unless a living run holds it, and says whether it is now free. */
    private boolean evict(Session session, String key) {
        String query = SqlTemplate.of("""
                SELECT run_id, session_number, CASE WHEN expires_at <= CURRENT_TIMESTAMP(0) THEN 1 ELSE 0 END
                FROM ${table}
                WHERE relation_name = ${key}""").with("table", table).with("key", key).sql();
        List<Holder> holders;
        try {
            holders = session.list(
                    query, row -> new Holder(SqlText.literal(row.getString(1)), row.getInt(2), row.getInt(3) == 1));
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT);
            // The holder has just ended. It was of the first release, whose runs drop the table once it is empty.
            return true;
        }
        for (Holder holder : holders) {
            if (!holder.expired() && !holder.run().equals(run) && isLoggedOn(session, holder.session())) {
                return false;
            }
            session.attempt(delete(key, holder.run()), ErrorCode.NO_SUCH_OBJECT);
        }
        return true;
    }

    /** A user who may not see the sessions must wait for the lease to expire. */
    private static boolean isLoggedOn(Session session, int number) {
        try {
            return session.count("SELECT COUNT(*) FROM DBC.SessionInfoV WHERE SessionNo = " + number) > 0;
        } catch (RequestFailure failure) {
            // A denied view gives the first, and a denied column of one the second.
            failure.throwUnless(ErrorCode.NO_RIGHT_ON_OBJECT, ErrorCode.NO_RIGHT_ON_COLUMN);
            return true;
        }
    }

    private String delete(String key, String holder) {
        return SqlTemplate.of("DELETE FROM ${table} WHERE relation_name = ${key} AND run_id = ${run}")
                .with("table", table)
                .with("key", key)
                .with("run", holder)
                .sql();
    }

    private static String key(RelationName relation) {
        return SqlText.literal(relation.database().key() + "." + relation.name().key());
    }
}
