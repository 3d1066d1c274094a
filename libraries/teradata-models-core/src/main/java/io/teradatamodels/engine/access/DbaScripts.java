package io.teradatamodels.engine.access;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Project;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;

/** Runs, on a local target, what the DBA runs on a server: the DDL of tables that are not ours, and the grants. */
record DbaScripts(Compilation compilation, DataDictionary dictionary, Session session) {
    private static final String GRANTS = "src/test/grants.sql";

    /** The file is under the database's name in the project, or under its name on this target. */
    void createIfMissing(RelationName table) {
        Project project = compilation.project();
        Stream<String> written = project.target().settings().get("databases").stream()
                .flatMap(names -> names.map().keySet().stream())
                .filter(name -> project.target().database(name).equals(table.database()));
        Stream.concat(Stream.of(table.database().text()), written)
                .map(database -> project.standIn(database, table.name() + ".sql"))
                .filter(Files::isRegularFile)
                .findFirst()
                .filter(file -> dictionary.kind(session, table).isEmpty())
                .ifPresent(file -> {
                    run(file, name -> name.name().name().equals(table.name()) ? Optional.of(table) : Optional.empty());
                    dictionary.refresh(session, table, table.name().text());
                });
    }

    void grant() {
        Path file = compilation.project().root().resolve(GRANTS);
        if (Files.isRegularFile(file)) {
            run(file, name -> Optional.empty());
        }
    }

    /** Each statement is a request of its own, with its databases mapped to this target's. */
    private void run(Path file, Function<ObjectName, Optional<RelationName>> renamed) {
        SourceText text = SourceText.read(compilation.project().root(), file);
        Sql whole = Sql.of(text, text.content());
        try {
            for (Statement statement : SqlParser.parseRequest(text.content())) {
                Span span = statement.span();
                String sql = whole.slice(span.start(), span.end())
                        .edit(edits(statement, text.content(), renamed))
                        .text();
                if (statement instanceof Definition.Grant) {
                    // A grant may name what only a wider selection would make.
                    session.attempt(sql, ErrorCode.NO_SUCH_DATABASE, ErrorCode.NO_SUCH_OBJECT);
                } else {
                    session.attempt(sql);
                }
            }
        } catch (SqlSyntaxException unread) {
            throw new DiagnosticException(
                    text.position(unread.offset()),
                    unread.getMessage(),
                    unread.hint().orElse(""));
        }
    }

    /** What gives a statement this target's names, counted from the statement's start. */
    private List<Sql.Edit> edits(
            Statement statement, String file, Function<ObjectName, Optional<RelationName>> renamed) {
        int start = statement.span().start();
        List<Sql.Edit> edits = new ArrayList<>();
        for (ObjectName name : statement.findAll(ObjectName.class)) {
            renamed.apply(name)
                    .ifPresent(relation -> edits.add(new Sql.Edit(
                            name.span().start() - start, name.span().end() - start, relation.quoted())));
        }
        for (Token token : Lexer.tokenize(statement.span().of(file))) {
            Name mapped = compilation.project().target().database(token.text());
            boolean isName = token.kind() == Token.Kind.WORD || token.kind() == Token.Kind.QUOTED_NAME;
            int at = token.span().start();
            boolean isEdited = edits.stream().anyMatch(edit -> edit.start() <= at && at < edit.end());
            if (isName && !isEdited && !mapped.equals(new Name(token.text()))) {
                edits.add(new Sql.Edit(at, token.span().end(), mapped.quoted()));
            }
        }
        return edits;
    }
}
