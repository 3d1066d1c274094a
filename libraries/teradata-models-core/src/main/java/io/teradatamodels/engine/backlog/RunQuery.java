package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import java.util.List;
import java.util.Locale;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * A node's parsed query, with the places in it that came from the run.
 *
 * @param varying the offsets of the tokens that another run would render otherwise
 */
record RunQuery(Sql sql, Query query, NavigableSet<Integer> varying) {
    /** It is absent if the node must ask the target for its query, or the parser cannot read that. */
    static Optional<RunQuery> of(CompiledNode node, Compilation compilation, RunFacts otherRun) {
        Renderer other = compilation.renderer().with(Variation.NONE, otherRun);
        try {
            return compilation
                    .renderer()
                    .foreseenIncrement(node)
                    .flatMap(sql -> other.foreseenIncrement(node)
                            .flatMap(otherSql -> SqlParser.parseRequest(sql.text()).stream()
                                    .flatMap(statement -> statement.findAll(Query.class).stream())
                                    .findFirst()
                                    .map(query -> new RunQuery(sql, query, differences(sql, otherSql)))));
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }

    /** To compare two renderings finds the date however a template or a macro spells it. */
    private static NavigableSet<Integer> differences(Sql own, Sql other) {
        List<Token> tokens = Lexer.tokenize(own.text());
        List<Token> others = Lexer.tokenize(other.text());
        Set<String> otherTexts = others.stream().map(Token::text).collect(toSet());
        NavigableSet<Integer> offsets = new TreeSet<>();
        for (int i = 0; i < tokens.size(); i++) {
            String text = tokens.get(i).text();
            boolean isSame =
                    tokens.size() == others.size() ? text.equals(others.get(i).text()) : otherTexts.contains(text);
            if (!isSame) {
                offsets.add(tokens.get(i).span().start());
            }
        }
        return offsets;
    }

    boolean varies(Node part) {
        return !varying.subSet(part.span().start(), part.span().end()).isEmpty();
    }

    /** The index of the node that a table's name stands for, if it was written as a ref, a source or {@code $this}. */
    Optional<Integer> nodeOf(TableReference.Table table) {
        return sql.slice(table.name().span().start(), table.name().span().end()).slots().stream()
                .findFirst();
    }

    /** Whether the FROM clause itself names a node. */
    boolean readsDirectly(Select select, CompiledNode node) {
        return select.from().stream()
                .flatMap(from -> ownParts(from, TableReference.Table.class))
                .anyMatch(table -> nodeOf(table).equals(Optional.of(node.index())));
    }

    /** The parts of a type that are in no query inside {@code root}. Such a query is itself among the parts. */
    static <T> Stream<T> ownParts(Node root, Class<T> type) {
        Stream<T> inner = root instanceof Query
                ? Stream.empty()
                : root.children().stream().flatMap(child -> ownParts(child, type));
        return type.isInstance(root) ? Stream.concat(Stream.of(type.cast(root)), inner) : inner;
    }

    static boolean calls(Expression.FunctionCall call, Set<String> functions) {
        return functions.contains(call.name().name().text().toUpperCase(Locale.ROOT));
    }

    static Name lastName(Expression.ColumnReference column) {
        return column.last().name();
    }

    static Optional<Name> nameOf(Select.Column item) {
        if (item.alias().isEmpty() && item.expression() instanceof Expression.ColumnReference column) {
            return Optional.of(lastName(column));
        }
        return item.alias().map(Identifier::name);
    }
}
