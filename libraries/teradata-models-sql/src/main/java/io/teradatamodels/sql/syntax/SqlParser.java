package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The entry points of the parser. Each throws {@link SqlSyntaxException} for text that it does not accept. */
public final class SqlParser {
    /** How deep parentheses may nest. */
    public static final int MAXIMUM_NESTING = 64;

    /** How high a tree may be. Each arithmetic operator or join of a chain adds a level; AND, OR, || and UNION do not. */
    public static final int MAXIMUM_HEIGHT = 300;

    private SqlParser() {}

    /** The statements of a request, which semicolons separate. */
    public static List<Statement> parseRequest(String sql) {
        Cursor in = new Cursor(sql);
        List<Statement> statements = withinTheStack(in, new Grammar(in).statements::request);
        statements.forEach(statement -> limited(statement, in));
        return statements;
    }

    /** A query, which may end with a semicolon. For one that may start with LOCKING, use {@link #parseRequest}. */
    public static Query parseQuery(String sql) {
        return parse(sql, (grammar, in) -> limited(grammar.queries.query(), in));
    }

    public static Expression parseExpression(String sql) {
        return parse(sql, (grammar, in) -> limited(grammar.expressions.expression(), in));
    }

    /** A type, with its CHARACTER SET and CASESPECIFIC. Its other attributes are read and dropped. */
    public static SqlType parseDataType(String sql) {
        return parseDataType(sql, new ArrayList<>());
    }

    /** The attributes that {@link #parseDataType} drops, such as NOT NULL, DEFAULT and COMPRESS. */
    public static List<Attribute> parseTypeClauses(String sql) {
        List<Attribute> attributes = new ArrayList<>();
        parseDataType(sql, attributes);
        return attributes;
    }

    private static SqlType parseDataType(String sql, List<Attribute> attributes) {
        return parse(sql, (grammar, in) -> {
            SqlType type = grammar.types.type();
            Optional<Identifier> column = Optional.of(new Identifier(in.since(0), new Name("column"), false));
            Stream.generate(() -> grammar.attributes.attribute(column))
                    .takeWhile(Optional::isPresent)
                    .flatMap(Optional::stream)
                    .forEach(attributes::add);
            return TypeParser.fold(type, attributes);
        });
    }

    /** The index and partitioning clauses of a CREATE TABLE. */
    public static List<IndexClause> parseIndexClauses(String sql) {
        return parse(sql, (grammar, in) -> grammar.tables.indexClauses());
    }

    private static <T> T parse(String sql, BiFunction<Grammar, Cursor, T> rule) {
        Cursor in = new Cursor(sql);
        T result = withinTheStack(in, () -> rule.apply(new Grammar(in), in));
        in.accept(";");
        if (!in.at(Token.Kind.END)) {
            throw in.expected("the end of the text");
        }
        return result;
    }

    /** A program that uses the driver may call it on a thread whose stack is too small for the deepest SQL that we accept. */
    private static <T> T withinTheStack(Cursor in, Supplier<T> rule) {
        try {
            return rule.get();
        } catch (StackOverflowError overflow) {
            throw Cursor.tooDeep(in.peek().span());
        }
    }

    static <T extends Node> T limited(T node, Cursor in) {
        // Every level of a tree costs at least a token, so short texts need no walk.
        if (in.size() > MAXIMUM_HEIGHT) {
            Trees.below(node, MAXIMUM_HEIGHT).ifPresent(deep -> {
                throw Cursor.tooDeep(deep.span());
            });
        }
        return node;
    }
}
