package io.teradatamodels.warehouse;

import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import java.util.List;
import java.util.Locale;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/**
 * The target's record of atomic runs, in a table beside the ledger. A run is in it from before its first candidate until nothing of it is
 * kept any more, so whatever a dead run left can be finished or cleared away by another.
 */
public record Journal(Target target) {
    /** The number is the version of the table's format, and of the JSON in it. */
    public static final String TABLE = "tdm_journal_1";

    private static final int PART_LENGTH = 30_000;

    /** Part 0 says whose run it is. The others, joined, say what it changes. */
    private static final String CREATE = """
            CREATE MULTISET TABLE ${table} (
                run_id VARCHAR(36) NOT NULL,
                part_number INTEGER NOT NULL,
                run_state VARCHAR(12) NOT NULL,
                noted_at TIMESTAMP(6) WITH TIME ZONE NOT NULL,
                json_text VARCHAR(30000) CHARACTER SET LATIN NOT NULL
            ) UNIQUE PRIMARY INDEX (run_id, part_number)""";

    /** The names are stored, so none may change. */
    public enum State {
        /** Its candidates are being built. No reader sees anything of it. */
        BUILDING,
        /** It will be published whole. The ledger says so already, and renames may still be due. */
        COMMITTED,
        /** What it replaced is kept. */
        PUBLISHED,
        /** It will be rolled back whole. The ledger says so already, and renames may still be due. */
        UNDOING,
        /** It was given up or rolled back, and all that it made is to be dropped. */
        DISCARDED,
        /** What it replaced is to be dropped. */
        EXPIRED;

        /** Whether readers may see some relations from before the run and some from after it. */
        public boolean isHalfway() {
            return this == COMMITTED || this == UNDOING;
        }
    }

    public record Run(String id, State state, String heading) {}

    public RelationName table() {
        return new RelationName(target.ownDatabase(), new Name(TABLE));
    }

    /** The name of the lease that is held by whoever works on a run's record. */
    public RelationName lease(String runId) {
        return table().sibling(TABLE + "_" + runId);
    }

    /** In the order in which they were published. */
    public List<Run> runs(Session session) {
        try {
            return session.list(
                    sql("SELECT run_id, run_state, json_text, noted_at FROM ${table} WHERE part_number = 0 ORDER BY noted_at")
                            .sql(),
                    row -> new Run(
                            row.getString(1),
                            State.valueOf(row.getString(2).toUpperCase(Locale.ROOT)),
                            row.getString(3)));
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT);
            return List.of();
        }
    }

    public void begin(Session session, String runId, String heading) {
        String insert = insert(runId, 0, ascii(heading));
        if (!session.attempt(insert, ErrorCode.NO_SUCH_OBJECT)) {
            session.attempt(sql(CREATE).sql(), ErrorCode.TABLE_EXISTS);
            session.execute(insert);
        }
    }

    /** Stores what a run will change. It counts only once the run is committed. */
    public void describe(Session session, String runId, String changes) {
        String text = ascii(changes);
        for (int start = 0; start < text.length(); start += PART_LENGTH) {
            session.execute(insert(runId, 1 + start / PART_LENGTH, StringUtils.mid(text, start, PART_LENGTH)));
        }
    }

    public String changes(Session session, String runId) {
        return String.join(
                "",
                session.list(
                        sql("SELECT json_text, part_number FROM ${table} WHERE run_id = ${run} AND part_number > 0 ORDER BY part_number")
                                .withLiteral("run", runId)
                                .sql(),
                        row -> row.getString(1)));
    }

    /** Changes a run's state, and says whether it was still in the one that the caller knew. */
    public boolean move(Session session, String runId, State from, State to) {
        return session.execute(
                        sql("UPDATE ${table} SET run_state = ${to}${time} WHERE run_id = ${run} AND part_number = 0 AND run_state = ${from}")
                                .withLiteral("to", word(to))
                                .with("time", to == State.COMMITTED ? ", noted_at = CURRENT_TIMESTAMP(6)" : "")
                                .withLiteral("run", runId)
                                .withLiteral("from", word(from))
                                .sql())
                == 1;
    }

    public void forget(Session session, String runId) {
        session.execute(sql("DELETE FROM ${table} WHERE run_id = ${run}")
                .withLiteral("run", runId)
                .sql());
    }

    private String insert(String runId, int part, String text) {
        return sql("INSERT INTO ${table} VALUES (${run}, ${part}, ${state}, CURRENT_TIMESTAMP(6), ${text})")
                .withLiteral("run", runId)
                .with("part", part)
                .withLiteral("state", part == 0 ? word(State.BUILDING) : "")
                .withLiteral("text", text)
                .sql();
    }

    private static String word(State state) {
        return state.name().toLowerCase(Locale.ROOT);
    }

    /** With JSON's own escapes the text fits any character set, and can be cut anywhere. */
    private static String ascii(String json) {
        return JavaUnicodeEscaper.above('~').translate(json);
    }

    private SqlTemplate sql(String statement) {
        return SqlTemplate.of(statement).with("table", table());
    }
}
