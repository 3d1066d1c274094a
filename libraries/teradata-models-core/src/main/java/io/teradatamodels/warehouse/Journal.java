package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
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

    private static final String CREATE = """
            CREATE MULTISET TABLE ${table} (
                run_id VARCHAR(36) NOT NULL,
                row_kind VARCHAR(12) NOT NULL,
                part_number INTEGER NOT NULL,
                run_state VARCHAR(12) NOT NULL,
                noted_at TIMESTAMP(6) WITH TIME ZONE NOT NULL,
                json_text VARCHAR(30000) CHARACTER SET LATIN NOT NULL
            ) UNIQUE PRIMARY INDEX (run_id, row_kind, part_number)""";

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

    /** What a row tells. The names are stored, so none may change. */
    public enum Kind {
        /** Whose run it is, and its state. */
        RUN,
        /** A part of what the run changes. */
        CHANGES,
        /** An export or a hook that follows the run's publication. */
        STEP,
        /** That a run, atomic or not, has begun and has not finished. */
        UNFINISHED,
        /** That the run was rolled back. It stays when all else of the run has gone. */
        UNDONE
    }

    public record Row(String runId, Kind kind, int part, String state, String json) {}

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
        return rows(session, Kind.RUN).stream()
                .map(row -> new Run(row.runId(), State.valueOf(row.state().toUpperCase(Locale.ROOT)), row.json()))
                .toList();
    }

    /** The oldest first. There are none where no atomic run has made the table. */
    public List<Row> rows(Session session, Kind... kinds) {
        String query = sql("""
                        SELECT run_id, row_kind, part_number, run_state, json_text, noted_at FROM ${table}
                        WHERE row_kind IN (${kinds}) ORDER BY noted_at, part_number""")
                .with(
                        "kinds",
                        Stream.of(kinds)
                                .map(kind -> SqlText.literal(word(kind)))
                                .collect(joining(", ")))
                .sql();
        try {
            return session.list(
                    query,
                    row -> new Row(
                            row.getString(1),
                            Kind.valueOf(row.getString(2).toUpperCase(Locale.ROOT)),
                            row.getInt(3),
                            row.getString(4),
                            row.getString(5)));
        } catch (RequestFailure failure) {
            failure.throwUnless(ErrorCode.NO_SUCH_OBJECT, ErrorCode.NO_SUCH_DATABASE);
            return List.of();
        }
    }

    /** Whether one row can hold a text. */
    public static boolean fits(String json) {
        return ascii(json).length() <= PART_LENGTH;
    }

    public String insertion(Row row) {
        return sql("INSERT INTO ${table} VALUES (${run}, ${kind}, ${part}, ${state}, CURRENT_TIMESTAMP(6), ${text})")
                .withLiteral("run", row.runId())
                .withLiteral("kind", word(row.kind()))
                .with("part", row.part())
                .withLiteral("state", row.state())
                .withLiteral("text", ascii(row.json()))
                .sql();
    }

    /** The statement that gives a row another state. */
    public String update(Row row, String state) {
        return sql("UPDATE ${table} SET run_state = ${state} WHERE ${isRow}")
                .withLiteral("state", state)
                .with("isRow", is(row))
                .sql();
    }

    public String removal(Row row) {
        return sql("DELETE FROM ${table} WHERE ${isRow}").with("isRow", is(row)).sql();
    }

    private static String is(Row row) {
        return SqlTemplate.of("run_id = ${run} AND row_kind = ${kind} AND part_number = ${part}")
                .withLiteral("run", row.runId())
                .withLiteral("kind", word(row.kind()))
                .with("part", row.part())
                .sql();
    }

    public void begin(Session session, String runId, String heading) {
        String insert = insertion(new Row(runId, Kind.RUN, 0, word(State.BUILDING), heading));
        if (!session.attempt(insert, ErrorCode.NO_SUCH_OBJECT)) {
            session.attempt(sql(CREATE).sql(), ErrorCode.TABLE_EXISTS);
            session.execute(insert);
        }
    }

    /** Stores what a run will change. It counts only once the run is committed. */
    public void describe(Session session, String runId, String changes) {
        String text = ascii(changes);
        for (int start = 0; start < text.length(); start += PART_LENGTH) {
            String part = StringUtils.mid(text, start, PART_LENGTH);
            session.execute(insertion(new Row(runId, Kind.CHANGES, 1 + start / PART_LENGTH, "", part)));
        }
    }

    public String changes(Session session, String runId) {
        return String.join(
                "",
                session.list(
                        sql("SELECT json_text, part_number FROM ${table} WHERE run_id = ${run} AND row_kind = 'changes' ORDER BY part_number")
                                .withLiteral("run", runId)
                                .sql(),
                        row -> row.getString(1)));
    }

    /** Changes a run's state, and says whether it was still in the one that the caller knew. */
    public boolean move(Session session, String runId, State from, State to) {
        return session.execute(
                        sql("UPDATE ${table} SET run_state = ${to}${time} WHERE run_id = ${run} AND row_kind = 'run' AND run_state = ${from}")
                                .withLiteral("to", word(to))
                                .with("time", to == State.COMMITTED ? ", noted_at = CURRENT_TIMESTAMP(6)" : "")
                                .withLiteral("run", runId)
                                .withLiteral("from", word(from))
                                .sql())
                == 1;
    }

    /** Removes a run, but for the notes that it did not finish or was rolled back, and the steps in a state that is to be {@code kept}. */
    public void forget(Session session, String runId, Optional<String> kept) {
        session.execute(
                sql("DELETE FROM ${table} WHERE run_id = ${run} AND row_kind IN ('run', 'changes', 'step')${spared}")
                        .withLiteral("run", runId)
                        .with(
                                "spared",
                                kept.map(state -> " AND run_state <> " + SqlText.literal(state))
                                        .orElse(""))
                        .sql());
    }

    private static String word(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** With JSON's own escapes the text fits any character set, and can be cut anywhere. */
    private static String ascii(String json) {
        return JavaUnicodeEscaper.above('~').translate(json);
    }

    private SqlTemplate sql(String statement) {
        return SqlTemplate.of(statement).with("table", table());
    }
}
