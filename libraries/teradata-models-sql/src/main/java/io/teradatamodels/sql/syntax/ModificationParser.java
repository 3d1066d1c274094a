package io.teradatamodels.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads INSERT, UPDATE, DELETE and MERGE. */
final class ModificationParser {
    private final Grammar grammar;
    private final Cursor in;

    ModificationParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    Modification modification(int start, List<Extra> qualifier) {
        List<Extra> extras = new ArrayList<>(qualifier);
        Token verb = in.next();
        if (in.at("WITH")
                && (in.peek(1).is("NO")
                        || in.peek(1).is("CONCURRENT")
                        || in.peek(1).is("ISOLATED"))) {
            extras.add(in.optionUntil(() -> in.peek(-1).is("LOADING")));
        }
        return switch (verb.keyword()) {
            case "INSERT", "INS" -> insert(start, extras);
            case "UPDATE", "UPD" -> update(start, extras);
            case "DELETE", "DEL" -> delete(start, extras);
            default -> merge(start, extras);
        };
    }

    private Modification insert(int start, List<Extra> extras) {
        in.accept("INTO");
        ObjectName target = in.objectName();
        if (in.accept("DEFAULT", "VALUES")) {
            return new Modification.InsertValues(in.since(start), target, List.of(), List.of(), extras);
        }
        List<Identifier> columns = atColumnList() ? in.names() : List.of();
        if (grammar.queries.atQuery()) {
            Query query = grammar.queries.query();
            trailing(extras);
            return new Modification.InsertSelect(in.since(start), target, columns, query, extras);
        }
        in.accept("VALUES");
        List<Expression> values = values();
        if (in.at(",", "(")) {
            throw in.refuse(in.peek().span(), "VALUES takes one row.", "Write an INSERT for each row.");
        }
        return new Modification.InsertValues(in.since(start), target, columns, values, extras);
    }

    /** VALUES may be left out, so a list holds names only if something follows it. */
    private boolean atColumnList() {
        if (!in.at("(") || grammar.queries.atParenthesizedQuery(0)) {
            return false;
        }
        Token following = in.peek(in.afterGroup(0));
        return following.is("(")
                || (following.kind() == Token.Kind.WORD && !following.is("WHEN") && !following.is("LOGGING"));
    }

    private List<Expression> values() {
        return in.parenthesizedList(() ->
                in.atAny(",", ")") ? new Expression.NullLiteral(in.peek().span()) : grammar.expressions.expression());
    }

    private void trailing(List<Extra> extras) {
        if (in.atAny("LOGGING", "HASH", "LOCAL")) {
            extras.add(in.optionUntil(() -> false));
        }
    }

    private Modification update(int start, List<Extra> extras) {
        ObjectName target = in.objectName();
        grammar.times.portion().ifPresent(extras::add);
        Optional<Identifier> alias = grammar.queries.alias();
        List<TableReference> from = in.accept("FROM") ? grammar.from.references() : List.of();
        in.expect("SET");
        List<Modification.Assignment> assignments = in.list(this::assignment);
        if (in.at("FROM")) {
            throw in.refuse(
                    in.peek().span(),
                    "In an UPDATE, FROM comes before SET.",
                    "Write UPDATE t FROM t, other SET ... WHERE ...");
        }
        Optional<Expression> where = where();
        Optional<Modification.InsertValues> otherwise = Optional.empty();
        if (in.accept("ELSE")) {
            int insertStart = in.start();
            if (!in.acceptAny("INSERT", "INS")
                    || !(insert(insertStart, new ArrayList<>()) instanceof Modification.InsertValues row)) {
                throw in.refuse(in.since(insertStart), "ELSE takes an INSERT of one row.", "Use MERGE for more.");
            }
            otherwise = Optional.of(row);
        }
        return new Modification.Update(in.since(start), target, alias, from, assignments, where, otherwise, extras);
    }

    private Optional<Expression> where() {
        int start = in.start();
        if (grammar.inProcedure && in.accept("WHERE", "CURRENT", "OF")) {
            in.name();
            return Optional.of(new Expression.Unread(in.since(start), "WHERE CURRENT OF"));
        }
        return in.accept("ALL") ? Optional.empty() : in.after("WHERE", grammar.expressions::expression);
    }

    private Modification.Assignment assignment() {
        int start = in.start();
        Identifier column = in.name();
        if (in.at(".")) {
            throw in.refuse(column.span(), "A column that is set cannot be qualified.", "Write SET column = value.");
        }
        in.expect("=");
        Expression value = grammar.expressions.expression();
        return new Modification.Assignment(in.since(start), column, value);
    }

    private Modification delete(int start, List<Extra> extras) {
        boolean targetFirst = !in.accept("FROM");
        ObjectName target = in.objectName();
        grammar.times.portion().ifPresent(extras::add);
        Optional<Identifier> alias = grammar.queries.alias();
        List<TableReference> from =
                (targetFirst && in.accept("FROM")) || in.accept(",") ? grammar.from.references() : List.of();
        Optional<Expression> where = where();
        return new Modification.Delete(in.since(start), target, alias, from, where, extras);
    }

    private Modification merge(int start, List<Extra> extras) {
        in.accept("INTO");
        ObjectName target = in.objectName();
        Optional<Identifier> alias = grammar.queries.alias();
        in.expect("USING");
        TableReference source = in.accept("VALUES") ? row() : grammar.from.operand();
        in.expect("ON");
        Expression condition = grammar.expressions.expression();
        List<Modification.Assignment> update = List.of();
        boolean delete = false;
        Optional<Modification.MergeInsert> insert = Optional.empty();
        do {
            int clauseStart = in.start();
            in.expect("WHEN");
            boolean matched = !in.accept("NOT");
            in.expect("MATCHED");
            if (in.atAny("AND", "BY") || (matched ? delete || !update.isEmpty() : insert.isPresent())) {
                throw in.refuse(
                        in.peek().span(),
                        "MERGE takes one plain WHEN MATCHED and one plain WHEN NOT MATCHED.",
                        "Put further conditions in the source query, or in a CASE.");
            }
            in.expect("THEN");
            if (matched && in.acceptAny("DELETE", "DEL")) {
                delete = true;
            } else if (matched && in.acceptAny("UPDATE", "UPD")) {
                in.expect("SET");
                update = in.list(this::assignment);
            } else if (!matched && in.acceptAny("INSERT", "INS")) {
                // Here a column may stand after the target's name.
                List<Identifier> columns = atColumnList()
                        ? in.parenthesizedList(() -> in.objectName().name())
                        : List.of();
                in.accept("VALUES");
                List<Expression> values = values();
                insert = Optional.of(new Modification.MergeInsert(in.since(clauseStart), columns, values));
            } else {
                throw in.expected(matched ? "UPDATE or DELETE" : "INSERT");
            }
        } while (in.at("WHEN"));
        if (delete && insert.isPresent()) {
            throw in.refuse(insert.get().span(), "A MERGE that deletes cannot also insert.", "Write two statements.");
        }
        trailing(extras);
        return new Modification.Merge(
                in.since(start), target, alias, source, condition, update, delete, insert, extras);
    }

    private TableReference row() {
        int start = in.start();
        List<Select.Item> items = values().stream()
                .<Select.Item>map(value -> new Select.Column(value.span(), value, Optional.empty()))
                .toList();
        Span span = in.since(start);
        Select select = new Select(
                span,
                false,
                Optional.empty(),
                Optional.empty(),
                items,
                List.of(),
                Optional.empty(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of());
        TableReference.Alias alias = grammar.from.alias().orElseThrow(() -> in.expected("a name for the row"));
        return new TableReference.Derived(in.since(start), new Query(span, Optional.empty(), select, List.of()), alias);
    }
}
