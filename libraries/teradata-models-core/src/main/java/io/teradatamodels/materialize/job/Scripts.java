package io.teradatamodels.materialize.job;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Sends a user's own statements, as from a hook. */
public final class Scripts {
    /** The comment with which dbt-teradata marks a DROP whose object may be missing. */
    private static final String IF_EXISTS = "/*+ IF EXISTS */";

    private Scripts() {}

    /** Changes to rows go as one request, and so commit together. Teradata wants any other statement alone. */
    public static long run(Session session, String sql) {
        Optional<List<Statement>> statements = parse(session.admit(sql));
        return statements.isEmpty() || isRowChange(sql)
                ? send(session, sql)
                : statements.get().stream()
                        .mapToLong(statement -> send(session, statement.span().of(sql)))
                        .sum();
    }

    /**
     * Runs a hook, and the statements that record that it has run. A change to rows commits together with them, so that no kill comes between.
     * {@code alone} runs any other hook.
     */
    public static void runAndRecord(Session session, String sql, List<String> records, Consumer<String> alone) {
        if (records.isEmpty()) {
            alone.accept(sql);
        } else if (isRowChange(sql)) {
            session.execute(Stream.concat(statements(session.admit(sql)).stream(), records.stream())
                    .toList());
        } else {
            alone.accept(sql);
            session.execute(records);
        }
    }

    static List<String> statements(String sql) {
        return SqlParser.parseRequest(sql).stream()
                .map(statement -> statement.span().of(sql))
                .toList();
    }

    /** Sends one request as it is. */
    public static long send(Session session, String request) {
        session.admit(request);
        if (parse(request)
                .map(all -> all.stream().anyMatch(Scripts::changesSession))
                .orElse(true)) {
            session.retire();
        }
        if (SqlScanner.segments(request).stream()
                .anyMatch(part -> !part.kind().isQuoted() && part.of(request).equals(IF_EXISTS))) {
            session.attempt(
                    request,
                    ErrorCode.NO_SUCH_OBJECT,
                    ErrorCode.NOT_A_TABLE,
                    ErrorCode.NOT_A_VIEW,
                    ErrorCode.NO_SUCH_DATABASE);
            return 0;
        }
        return session.execute(request);
    }

    static boolean isRowChange(String sql) {
        return parse(sql)
                .filter(all -> !all.isEmpty()
                        && all.stream()
                                .allMatch(statement ->
                                        statement instanceof Modification || statement instanceof Control.Rollback))
                .isPresent();
    }

    /** Whether it may create, drop or rename something. */
    static boolean mayDefine(String sql) {
        return parse(sql)
                .map(all -> all.stream()
                        .anyMatch(statement -> !(statement instanceof Modification
                                || statement instanceof Query
                                || statement instanceof Definition.Statistics
                                || statement instanceof Definition.Grant
                                || statement instanceof Definition.Comment)))
                .orElse(true);
    }

    private static boolean changesSession(Statement statement) {
        return (statement instanceof Control && !(statement instanceof Control.Rollback))
                || (statement instanceof Definition.CreateTable create
                        && create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE);
    }

    public static Optional<List<Statement>> parse(String sql) {
        try {
            return Optional.of(SqlParser.parseRequest(sql));
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }
}
