package io.teradatamodels.bteq;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Finds where a request names a database, so that a target's own name for it can stand there. */
final class DatabaseNames {
    private DatabaseNames() {}

    /** With no statements, as for SQL that the parser cannot read, it goes by the tokens. */
    static List<EditedText.Replaced> edits(String sql, List<Statement> statements, Function<String, Name> databases) {
        List<Token> tokens = Lexer.tokenize(sql);
        Set<Integer> parsed = statements.stream()
                .flatMap(DatabaseNames::in)
                .map(name -> name.span().start())
                .collect(toSet());
        boolean wholeTree = !statements.isEmpty()
                && statements.stream()
                        .allMatch(statement ->
                                statement.findAll(Statement.Other.class).isEmpty());
        List<EditedText.Replaced> edits = new ArrayList<>();
        for (int i = 0; i < tokens.size(); i++) {
            Token token = tokens.get(i);
            boolean isName = parsed.contains(token.span().start()) || (!wholeTree && looksLikeDatabase(tokens, i));
            if (isName || isSoughtInDictionary(tokens, i)) {
                Name mapped = databases.apply(token.text());
                if (!mapped.equals(new Name(token.text()))) {
                    edits.add(new EditedText.Replaced(
                            token.span(), isName ? mapped.quoted() : SqlText.literal(mapped.text())));
                }
            }
        }
        return edits;
    }

    private static boolean looksLikeDatabase(List<Token> tokens, int index) {
        Token.Kind kind = tokens.get(index).kind();
        if (kind != Token.Kind.WORD && kind != Token.Kind.QUOTED_NAME) {
            return false;
        }
        String before = index == 0 ? "" : tokens.get(index - 1).keyword();
        return before.equals("DATABASE") || (tokens.get(index + 1).is(".") && !before.equals("."));
    }

    /** Scripts ask whether a table exists with {@code DatabaseName = 'sales'}. */
    private static boolean isSoughtInDictionary(List<Token> tokens, int index) {
        if (index < 3
                || tokens.get(index).kind() != Token.Kind.STRING
                || !tokens.get(index - 1).is("=")) {
            return false;
        }
        return tokens.get(tokens.get(index - 2).is(")") ? index - 3 : index - 2).is("DATABASENAME");
    }

    private static Stream<Identifier> in(Statement statement) {
        return statement.findAll(Node.class).stream().flatMap(node -> of(node).stream());
    }

    private static Optional<Identifier> of(Node node) {
        if (node instanceof ObjectName name) {
            return name.database();
        } else if (node instanceof Expression.ColumnReference column) {
            return firstOf(column.parts(), 3);
        } else if (node instanceof Select.AllColumns star) {
            return firstOf(star.qualifier(), 2);
        } else if (node instanceof Control.Database use) {
            return Optional.of(use.name());
        } else if (node instanceof Definition.CreateDatabase create) {
            return Optional.of(create.name());
        } else if (node instanceof Definition.DeleteDatabase delete) {
            return Optional.of(delete.name());
        } else if (node instanceof Definition.Drop drop && drop.kind() == Definition.ObjectKind.DATABASE) {
            return Optional.of(drop.name().name());
        } else if (node instanceof Statement.Lock lock && lock.database()) {
            return lock.target().map(ObjectName::name);
        } else if (node instanceof Definition.Comment comment) {
            return firstOf(comment.objectName(), comment.isOnDatabase() ? 1 : 2);
        } else if (node instanceof Definition.Grant grant && grant.kind().isEmpty()) {
            return grant.object().filter(name -> name.database().isEmpty()).map(ObjectName::name);
        }
        return Optional.empty();
    }

    private static Optional<Identifier> firstOf(List<Identifier> parts, int whenSoMany) {
        return parts.size() == whenSoMany ? Optional.of(parts.get(0)) : Optional.empty();
    }
}
