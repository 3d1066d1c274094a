package io.teradatamodels.warehouse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.procedure.BodyAccess;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Reads;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Holds writes to the databases that a target lists, if it lists any, and keeps them from a session that only reads. */
public record WriteGuard(Target target) {
    /** Why a database may not be written to, if it may not. */
    public Optional<String> objection(Name database) {
        return target.writable()
                .filter(allowed -> !allowed.contains(database))
                .map(allowed -> "would write to " + database + ", and the write_databases of '" + target.name()
                        + "' are " + allowed + ".");
    }

    /** The same for a user's SQL. A change of the default database counts as a write there, since later names may rest on it. */
    public Optional<String> objection(String sql) {
        if (target.writable().isEmpty()) {
            return Optional.empty();
        }
        try {
            return SqlParser.parseRequest(sql).stream()
                    .flatMap(statement -> databasesWrittenBy(sql, statement))
                    .flatMap(database -> objection(database).stream())
                    .findFirst();
        } catch (SqlSyntaxException unread) {
            return Optional.of("cannot be parsed, so it cannot be held to write_databases. " + unread.getMessage());
        }
    }

    private Stream<Name> databasesWrittenBy(String sql, Statement statement) {
        if (statement instanceof Control.Database use) {
            return Stream.of(use.name().name());
        }
        return BodyAccess.withBody(sql, statement, target.schema()).stream()
                .filter(Access::writes)
                .map(access -> access.object().database());
    }

    void check(String sql) {
        refuse(objection(sql), sql);
    }

    static void refuse(Optional<String> objection, String sql) {
        if (objection.isPresent()) {
            throw new DiagnosticException("This SQL was not sent: it " + objection.get(), excerpt(sql));
        }
    }

    static void checkOnlyReads(String sql) {
        try {
            if (!Reads.only(sql)) {
                throw new DiagnosticException(
                        "This SQL was not sent: it may write, and this command only reads. " + excerpt(sql),
                        "To change the target, use a model, a hook or teradata:run-operation.");
            }
        } catch (SqlSyntaxException unclosed) {
            throw new DiagnosticException("This SQL was not sent. " + unclosed.getMessage(), excerpt(sql));
        }
    }

    private static String excerpt(String sql) {
        return StringUtils.abbreviate(StringUtils.normalizeSpace(sql), 200);
    }
}
