package io.teradatamodels.compile.text;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;

/** A function, a procedure or a macro that stands in, offline and on a local target, for one that the site has installed. */
public record StandIn(RelationName name, Definition.Routine definition, String sql) {
    public static List<StandIn> read(SourceText file, Name defaultDatabase) {
        try {
            return SqlParser.parseRequest(file.content()).stream()
                    .map(statement -> of(statement, file, defaultDatabase))
                    .toList();
        } catch (SqlSyntaxException broken) {
            throw new DiagnosticException(
                    file.position(broken.offset()),
                    broken.getMessage(),
                    broken.hint().orElse(""));
        }
    }

    private static StandIn of(Statement statement, SourceText file, Name defaultDatabase) {
        if (!(statement instanceof Definition.Routine routine)) {
            throw new DiagnosticException(
                    file.position(statement.span().start()),
                    "A stand-in is a function, a procedure or a macro that is written in SQL.",
                    "Write REPLACE FUNCTION db.name (x INTEGER) RETURNS INTEGER LANGUAGE SQL ... RETURN expression;");
        }
        Name database = routine.name().database().map(Identifier::name).orElse(defaultDatabase);
        RelationName name = new RelationName(database, routine.name().name().name());
        String afterName = file.content()
                .substring(routine.name().span().end(), routine.span().end());
        String kind = Lexer.tokenize(routine.span().of(file.content())).get(1).keyword();
        return new StandIn(name, routine, "REPLACE " + kind + " " + name.quoted() + afterName);
    }
}
