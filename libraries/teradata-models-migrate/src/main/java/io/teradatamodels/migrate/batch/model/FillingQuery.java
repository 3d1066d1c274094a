package io.teradatamodels.migrate.batch.model;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.migrate.batch.node.SqlWriter;
import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.syntax.Window;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The query of an INSERT, a view or a CREATE TABLE AS, which is written so that it gives its columns under the names
 * that its table has.
 *
 * @param names the table's names for the columns; empty if they are not known
 */
public record FillingQuery(ScriptStep step, Query query, List<Name> names) {
    /** The SELECT that names the columns: the first, if there is a set operation. */
    private Select firstSelect() {
        Query.Body body = query.body();
        while (!(body instanceof Select)) {
            body = body instanceof Query.SetOperation operation
                    ? operation.first()
                    : ((Query.Parenthesized) body).query().body();
        }
        return (Select) body;
    }

    static Optional<Name> name(Select.Item item) {
        if (item instanceof Select.Column column) {
            return column.alias().map(Identifier::name).or(() -> ownName(column.expression()));
        }
        return Optional.empty();
    }

    /** The name that an expression has with no alias: a column's, or the one that NAMED gives it. */
    static Optional<Name> ownName(Expression expression) {
        if (expression instanceof Expression.ColumnReference column) {
            return Optional.of(ParsedSql.columnName(column));
        }
        if (expression instanceof Expression.Cast cast) {
            for (Attribute attribute : cast.attributes()) {
                if (attribute instanceof Attribute.Named named) {
                    return Optional.of(named.name().name());
                }
            }
        }
        return Optional.empty();
    }

    /** Whether each column has a name: the table's, or else one of its own that no other has. */
    public boolean isNamed() {
        List<Select.Item> items = firstSelect().items();
        List<Select.Item> listed =
                items.stream().filter(Select.Column.class::isInstance).toList();
        if (names.isEmpty()) {
            return listed.stream()
                            .flatMap(item -> name(item).stream())
                            .distinct()
                            .count()
                    == listed.size();
        }
        boolean hasStar = listed.size() < items.size();
        return hasStar || listed.size() == names.size();
    }

    /** Whether running it twice on the same tables may give different rows. */
    boolean isRandom() {
        boolean picksRows = query.findAll(Select.class).stream()
                .anyMatch(select -> select.sample().isPresent() || select.top().isPresent());
        return picksRows
                || query.findAll(Expression.FunctionCall.class).stream()
                        .anyMatch(call -> call.name().text().equalsIgnoreCase("RANDOM"));
    }

    /** With {@code distinct}, the query drops repeated rows, as a SET table did. */
    void write(SqlWriter out, boolean distinct) {
        Span body = body();
        boolean addsDistinct = distinct && !(query.body() instanceof Select only && only.distinct());
        Optional<List<SqlWriter.Edit>> aliases = aliases();
        out.part(step, new Span(query.span().start(), body.start()), List.of());
        if (aliases.isEmpty() || (addsDistinct && !takesDistinct())) {
            writeAsDerivedTable(out, addsDistinct, aliases);
            return;
        }
        List<SqlWriter.Edit> edits = new ArrayList<>(aliases.get());
        if (addsDistinct) {
            edits.add(distinctEdit());
        }
        out.part(step, body, edits);
    }

    /** The query without its WITH. Its ORDER BY is left out too, unless a TOP needs it. */
    private Span body() {
        Span body = query.body().span();
        boolean ordersTop = firstSelect().top().isPresent() && !query.orderBy().isEmpty();
        return ordersTop ? new Span(body.start(), query.span().end()) : body;
    }

    private boolean takesDistinct() {
        return query.body() instanceof Select select
                && select.top().isEmpty()
                && select.sample().isEmpty()
                && select.qualify().isEmpty()
                && select.findAll(Window.class).isEmpty()
                && select.extras().isEmpty();
    }

    private void writeAsDerivedTable(SqlWriter out, boolean distinct, Optional<List<SqlWriter.Edit>> aliases) {
        String columnList = aliases.isPresent()
                ? ""
                : names.stream().map(FillingQuery::spelt).collect(joining(", ", " (", ")"));
        out.text(distinct ? "SELECT DISTINCT *" : "SELECT *");
        out.text("\nFROM (\n").part(step, body(), aliases.orElse(List.of())).text("\n) AS new_rows" + columnList);
    }

    /** Puts DISTINCT after SELECT, in place of any ALL. */
    private SqlWriter.Edit distinctEdit() {
        Select select = firstSelect();
        List<Token> tokens = Lexer.tokenize(step.text(select));
        Token lastReplaced = tokens.get(tokens.get(1).is("ALL") ? 1 : 0);
        int offset = select.span().start();
        return new SqlWriter.Edit(
                new Span(
                        offset + tokens.get(0).span().end(),
                        offset + lastReplaced.span().end()),
                " DISTINCT");
    }

    /**
     * The edits that give each column its table's name. They are absent if a new alias could change what the query
     * means.
     */
    private Optional<List<SqlWriter.Edit>> aliases() {
        List<SqlWriter.Edit> edits = new ArrayList<>();
        List<Select.Item> items = firstSelect().items();
        for (int i = 0; i < names.size(); i++) {
            if (items.size() != names.size() || !(items.get(i) instanceof Select.Column column)) {
                return Optional.empty();
            }
            if (name(column).equals(Optional.of(names.get(i)))) {
                continue;
            }
            if (needsItsName(column) || wouldCapture(names.get(i))) {
                return Optional.empty();
            }
            edits.add(alias(column, names.get(i)));
        }
        return Optional.of(edits);
    }

    /** Whether a column has a name from NAMED, or an alias that the rest of the query may use. */
    private boolean needsItsName(Select.Column column) {
        if (column.alias().isEmpty()) {
            return column.expression() instanceof Expression.Cast
                    && name(column).isPresent();
        }
        Name alias = column.alias().get().name();
        return query.findAll(Expression.ColumnReference.class).stream()
                .anyMatch(reference -> reference.parts().size() == 1
                        && ParsedSql.columnName(reference).equals(alias));
    }

    /** Whether a new alias would take over a name that now means something else, in a clause where an alias comes before a column. */
    private boolean wouldCapture(Name alias) {
        Select select = firstSelect();
        List<Node> clauses = new ArrayList<>(query.orderBy());
        clauses.addAll(select.groupBy());
        clauses.addAll(select.findAll(Window.class));
        select.having().ifPresent(clauses::add);
        select.qualify().ifPresent(clauses::add);
        return clauses.stream()
                .flatMap(clause -> clause.findAll(Expression.ColumnReference.class).stream())
                .anyMatch(reference -> reference.parts().size() == 1
                        && ParsedSql.columnName(reference).equals(alias));
    }

    /** The edit that gives a column an alias, in place of any that it has. */
    static SqlWriter.Edit alias(Select.Column column, Name name) {
        if (column.alias().isPresent()) {
            return new SqlWriter.Edit(column.alias().get().span(), spelt(name));
        }
        int end = column.span().end();
        return new SqlWriter.Edit(new Span(end, end), " AS " + spelt(name));
    }

    /** A name as a person would write it: in quotes only if it needs them. */
    static String spelt(Name name) {
        boolean plain = name.text().matches("[\\p{L}_][\\p{L}\\p{N}_]*") && !ReservedWords.contains(name.text());
        return plain ? name.text() : name.quoted();
    }

    static List<Name> names(List<Identifier> identifiers) {
        return identifiers.stream().map(Identifier::name).toList();
    }
}
