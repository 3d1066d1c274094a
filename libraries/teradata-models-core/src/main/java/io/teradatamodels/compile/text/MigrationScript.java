package io.teradatamodels.compile.text;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.MigrationFile;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * A rendered migration, cut into its requests.
 *
 * @param syntax what the parser said of the requests that it could not read
 * @param lostReferences an error for each ref or source that names nothing. A migration outlives the nodes that it names.
 */
public record MigrationScript(
        MigrationFile file, List<MigrationRequest> requests, List<Diagnostic> syntax, List<Diagnostic> lostReferences) {
    /** How the name ends that such a ref gives. No table has it. */
    public static final String OF_NO_NODE = "__tdm_removed";

    /** Without {@code checked}, nothing is said of a request that the parser cannot read. */
    public static MigrationScript of(
            MigrationFile file, Sql sql, Name schema, boolean checked, List<Diagnostic> lostReferences) {
        List<MigrationRequest> requests = new ArrayList<>();
        List<Diagnostic> syntax = new ArrayList<>();
        Name database = schema;
        for (Span span : spans(sql)) {
            Sql part = sql.slice(span.start(), span.end());
            try {
                for (MigrationRequest request : split(part, database)) {
                    requests.add(request);
                    if (request.statements().get(0) instanceof Control.Database use) {
                        database = use.name().name();
                    }
                }
            } catch (SqlSyntaxException unread) {
                requests.add(new MigrationRequest(part.text(), sql.position(span.start()), database, List.of()));
                syntax.add(explain(unread, sql.position(span.start() + unread.offset())));
            }
        }
        return new MigrationScript(
                file, List.copyOf(requests), checked ? List.copyOf(syntax) : List.of(), lostReferences);
    }

    private static List<Span> spans(Sql sql) {
        List<Part> parts;
        try {
            parts = ScriptReader.read(sql.text());
        } catch (SqlSyntaxException unclosed) {
            throw new DiagnosticException(
                    sql.position(unclosed.offset()),
                    unclosed.getMessage(),
                    unclosed.hint().orElse(""));
        }
        for (Part part : parts) {
            if (part instanceof Part.Command || part instanceof Part.If) {
                throw new DiagnosticException(
                        sql.position(part.span().start()),
                        "A migration holds SQL, and no command of BTEQ.",
                        "It stops at its first error by itself. For a condition, use #if with $db.exists.");
            }
        }
        return parts.stream()
                .filter(Part.Request.class::isInstance)
                .map(Part::span)
                .toList();
    }

    /** As in a hook, changes to rows stay in one request. Teradata wants any other statement alone. */
    private static List<MigrationRequest> split(Sql part, Name firstDatabase) {
        List<Statement> statements = SqlParser.parseRequest(part.text());
        MigrationRequest whole = new MigrationRequest(
                part.text(),
                part.position(startOf(statements)),
                firstDatabase,
                statements.stream().map(MigrationScript::withoutLocks).toList());
        if (whole.onlyChangesRows()) {
            return List.of(whole);
        }
        List<MigrationRequest> requests = new ArrayList<>();
        Name database = firstDatabase;
        for (Statement statement : statements) {
            Position position = part.position(statement.span().start());
            if (statement instanceof Control.BeginTransaction || statement instanceof Control.EndTransaction) {
                throw new DiagnosticException(
                        position,
                        "Each request of a migration commits by itself, so it takes no BT or ET.",
                        "To commit several changes to rows together, make them one request: start each later statement's line with the semicolon.");
            }
            requests.add(new MigrationRequest(
                    statement.span().of(part.text()), position, database, List.of(withoutLocks(statement))));
            database = statement instanceof Control.Database use ? use.name().name() : database;
        }
        return requests;
    }

    private static int startOf(List<Statement> statements) {
        return statements.isEmpty() ? 0 : statements.get(0).span().start();
    }

    private static Statement withoutLocks(Statement statement) {
        return statement instanceof Statement.Locking locking
                ? locking.statement().orElse(statement)
                : statement;
    }

    private static Diagnostic explain(SqlSyntaxException unread, Position position) {
        if (unread.certain()) {
            return Diagnostic.error(
                    position,
                    unread.getMessage(),
                    (unread.hint().orElse("")
                                    + " If Teradata takes this, turn the check off with #config({'offline_check': false}).")
                            .strip());
        }
        return Diagnostic.warning(
                position,
                "This SQL cannot be checked offline. " + unread.getMessage(),
                "It goes to Teradata as it is written; the local target will refuse it.");
    }

    /** Without its first so many requests. */
    public MigrationScript after(int done) {
        return new MigrationScript(file, requests.stream().skip(done).toList(), syntax, lostReferences);
    }

    /** The tables that last only as long as its session. */
    public Set<RelationName> volatileTables() {
        return requests.stream()
                .filter(MigrationRequest::createsVolatileTable)
                .flatMap(request -> request.created().stream())
                .collect(toSet());
    }

    /** The lasting objects that it creates, or renames others to. */
    public Stream<RelationName> created() {
        return requests.stream()
                .filter(request -> !request.createsVolatileTable())
                .flatMap(request -> request.created().stream());
    }

    /** The lasting objects that it creates or changes. */
    public Stream<RelationName> written() {
        Set<RelationName> fleeting = volatileTables();
        return Stream.concat(created(), requests.stream().flatMap(request -> request.changed().stream()))
                .filter(relation ->
                        !fleeting.contains(relation) && !relation.name().text().isEmpty());
    }
}
