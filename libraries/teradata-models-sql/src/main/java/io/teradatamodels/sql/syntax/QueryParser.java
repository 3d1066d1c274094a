package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.error.ErrorCode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Reads queries and the clauses of a SELECT. */
final class QueryParser {
    private final Grammar grammar;
    private final Cursor in;

    /** While a procedure's SELECT is read, takes the variables after its INTO. */
    @Nullable
    List<Identifier> targets;

    QueryParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    boolean atQuery() {
        return startsSelect(in.peek()) || atParenthesizedQuery(0);
    }

    /** Whether the parenthesis that is a given number of tokens ahead holds a query, rather than a value or a join that begins with one. */
    boolean atParenthesizedQuery(int ahead) {
        if (!in.peek(ahead).is("(")) {
            return false;
        }
        if (!in.peek(ahead + 1).is("(")) {
            return startsSelect(in.peek(ahead + 1));
        }
        return switch (in.peek(in.afterGroup(ahead + 1)).keyword()) {
            case ")", "UNION", "INTERSECT", "EXCEPT", "MINUS", "ORDER" -> atParenthesizedQuery(ahead + 1);
            default -> false;
        };
    }

    private static boolean startsSelect(Token token) {
        return switch (token.keyword()) {
            case "SELECT",
                    "SEL",
                    "WITH",
                    "NONSEQUENCED",
                    "SEQUENCED",
                    "VALIDTIME",
                    "TRANSACTIONTIME",
                    "CURRENT",
                    "NONTEMPORAL",
                    "AS" -> true;
            default -> false;
        };
    }

    Query query() {
        return in.nested(() -> {
            int start = in.start();
            Optional<Query.With> with = with();
            List<SortItem> order = new ArrayList<>();
            Query.Body body = operation(() -> operation(() -> term(order), "INTERSECT"), "UNION", "EXCEPT", "MINUS");
            order.addAll(grammar.expressions.orderBy());
            return new Query(in.since(start), with, body, order);
        });
    }

    private Optional<Query.With> with() {
        int start = in.start();
        if (!in.accept("WITH")) {
            return Optional.empty();
        }
        List<Query.CommonTable> tables = in.list(() -> {
            boolean recursive = in.accept("RECURSIVE");
            int tableStart = in.start();
            if (in.atAny("SELECT", "SEL") && in.peek(-1).is(",")) {
                throw in.refuse(in.peek(-1).span(), "There is a comma after the last query of WITH.", "Remove it.");
            }
            Identifier name = in.name();
            List<Identifier> columns = in.optionalNames();
            in.expect("AS");
            Query query = in.parenthesized(this::query);
            return new Query.CommonTable(in.since(tableStart), recursive, name, columns, query);
        });
        if (in.atAny("INSERT", "UPDATE", "DELETE", "MERGE")) {
            throw in.refuse(
                    in.peek().span(),
                    "WITH cannot stand before " + in.peek().keyword() + ".",
                    "Write INSERT INTO t WITH ... SELECT, or use a derived table.");
        }
        return Optional.of(new Query.With(in.since(start), tables));
    }

    private Query.Body operation(Supplier<Query.Body> operand, String... operators) {
        int start = in.start();
        Query.Body first = operand.get();
        List<Query.Branch> rest = new ArrayList<>();
        while (in.atAny(operators)) {
            int branchStart = in.start();
            String word = in.next().keyword();
            boolean all = in.accept("ALL");
            in.accept("DISTINCT");
            if (in.at("WITH")) {
                throw new SqlSyntaxException(
                        in.start(),
                        ErrorCode.ILLEGAL_WITH,
                        "WITH cannot start a later branch.",
                        "Move its queries to the WITH at the top.",
                        true);
            }
            Query.Body body = operand.get();
            rest.add(new Query.Branch(
                    in.since(branchStart),
                    Query.Branch.Operator.valueOf(word.equals("MINUS") ? "EXCEPT" : word),
                    all,
                    body));
        }
        return rest.isEmpty() ? first : new Query.SetOperation(in.since(start), first, rest);
    }

    private Query.Body term(List<SortItem> order) {
        int start = in.start();
        if (!order.isEmpty()) {
            throw in.refuse(
                    order.get(0).span(),
                    "ORDER BY can only follow the last branch.",
                    "Move it to the end, and sort by column numbers.");
        }
        if (in.at("(")) {
            Query query = in.parenthesized(this::query);
            return new Query.Parenthesized(in.since(start), query);
        }
        return select(order);
    }

    /** Teradata takes the clauses after the list in any order, ORDER BY among them. */
    private Select select(List<SortItem> order) {
        int start = in.start();
        List<Extra> extras = new ArrayList<>(grammar.times.ofStatement());
        if (!in.acceptAny("SELECT", "SEL")) {
            throw in.expected("SELECT");
        }
        if (in.at("AND", "CONSUME")) {
            extras.add(in.optionUntil(() -> !in.at("CONSUME")));
        }
        boolean distinct = false;
        Optional<Select.Top> top = Optional.empty();
        Optional<Select.Normalize> normalize = Optional.empty();
        while (in.atAny("DISTINCT", "UNIQUE", "ALL", "TOP", "NORMALIZE")) {
            int modifierStart = in.start();
            Token modifier = in.next();
            if (modifier.is("TOP")) {
                top = Optional.of(top(modifierStart));
            } else if (modifier.is("NORMALIZE")) {
                boolean meets = in.accept("ON", "MEETS", "OR", "OVERLAPS")
                        || in.accept("ON", "OVERLAPS", "OR", "MEETS")
                        || !in.accept("ON", "OVERLAPS");
                normalize = Optional.of(new Select.Normalize(in.since(modifierStart), meets));
            } else if (in.at("ON", "(")) {
                throw in.refuse(
                        modifier.span(),
                        "Teradata has no DISTINCT ON.",
                        "Write QUALIFY ROW_NUMBER() OVER (PARTITION BY ... ORDER BY ...) = 1.");
            } else {
                distinct = !modifier.is("ALL");
            }
        }
        List<Select.Item> items = in.list(this::item);
        List<TableReference> from = List.of();
        List<Select.Grouping> groupBy = List.of();
        Map<String, Expression> conditions = new HashMap<>();
        Optional<Select.Sample> sample = Optional.empty();
        Optional<Select.Expand> expand = Optional.empty();
        while (true) {
            if (from.isEmpty() && in.accept("FROM")) {
                from = grammar.from.references();
            } else if (in.atAny("WHERE", "HAVING", "QUALIFY")
                    && !conditions.containsKey(in.peek().keyword())) {
                conditions.put(in.next().keyword(), grammar.expressions.expression());
            } else if (targets != null && in.accept("INTO")) {
                targets.addAll(in.list(() -> {
                    in.accept(":");
                    return in.variable();
                }));
            } else if (in.at("GROUP", "BY", "TIME", "(")
                    || in.at("FILL", "(")
                    || in.at("INTO")
                    || (in.at("WITH") && in.peek(2).is("(") && !in.peek(1).is("DATA"))) {
                extras.add(in.optionUntil(() -> in.atAny("FROM", "WHERE", "HAVING", "QUALIFY", "ORDER", "WITH")));
            } else if (groupBy.isEmpty() && in.accept("GROUP", "BY")) {
                if (in.at("ALL")) {
                    throw in.refuse(
                            in.peek().span(), "Teradata has no GROUP BY ALL.", "List the columns, or their numbers.");
                }
                groupBy = in.list(this::grouping);
            } else if (sample.isEmpty() && in.at("SAMPLE")) {
                sample = Optional.of(sample());
            } else if (expand.isEmpty() && in.at("EXPAND", "ON")) {
                expand = Optional.of(expand());
            } else if (order.isEmpty() && in.at("ORDER", "BY")) {
                order.addAll(grammar.expressions.orderBy());
            } else {
                return new Select(
                        in.since(start),
                        distinct,
                        top,
                        normalize,
                        items,
                        from,
                        Optional.ofNullable(conditions.get("WHERE")),
                        groupBy,
                        Optional.ofNullable(conditions.get("HAVING")),
                        Optional.ofNullable(conditions.get("QUALIFY")),
                        sample,
                        expand,
                        extras);
            }
        }
    }

    private Select.Top top(int start) {
        if (!in.at(Token.Kind.NUMBER) && !in.atAny(":", "?")) {
            throw in.refuse(in.peek().span(), "TOP takes a plain number.", "Write SELECT TOP 10 ...");
        }
        Expression count = grammar.primaries.primary();
        boolean percent = in.accept("PERCENT");
        boolean ties = in.accept("WITH", "TIES");
        return new Select.Top(in.since(start), count, percent, ties);
    }

    /** The qualifier of {@code *}, {@code t.*} or {@code db.t.*}, if one of them comes next. */
    Optional<List<Identifier>> star() {
        int length = 0;
        while (length < 4
                && Cursor.isName(in.peek(length))
                && in.peek(length + 1).is(".")) {
            length += 2;
        }
        if (!in.peek(length).is("*")) {
            return Optional.empty();
        }
        List<Identifier> qualifier = new ArrayList<>();
        while (!in.accept("*")) {
            qualifier.add(in.name());
            in.next();
        }
        return Optional.of(qualifier);
    }

    private Select.Item item() {
        int start = in.start();
        if (in.at("FROM") && in.peek(-1).is(",")) {
            throw in.refuse(in.peek(-1).span(), "There is a comma before FROM.", "Remove it.");
        }
        Optional<List<Identifier>> star = star();
        if (star.isEmpty()) {
            return column();
        }
        if (in.at("EXCLUDE") || (in.at("EXCEPT", "(") && !atParenthesizedQuery(1))) {
            throw in.refuse(
                    in.peek().span(),
                    "Teradata cannot leave columns out of *.",
                    "List the columns, or use the star macro.");
        }
        return new Select.AllColumns(in.since(start), star.get());
    }

    Select.Column column() {
        int start = in.start();
        Expression expression = grammar.expressions.expression();
        if (expression instanceof Expression.Binary && grammar.types.atIntervalField()) {
            expression = grammar.primaries.qualified(start, expression);
        }
        Optional<Identifier> alias = alias();
        if (alias.isEmpty()
                && in.at(Token.Kind.WORD)
                && (in.peek(1).is(",") || in.peek(1).is("FROM"))) {
            throw in.reserved();
        }
        if (alias.isPresent() && in.at("(") && grammar.attributes.atValueAttribute(1)) {
            AttributeParser.Description description = in.parenthesized(() -> grammar.attributes.conversion(true));
            expression = new Expression.Cast(
                    in.since(start),
                    Expression.Cast.Style.TERADATA,
                    expression,
                    description.type(),
                    description.attributes());
        }
        return new Select.Column(in.since(start), expression, alias);
    }

    Optional<Identifier> alias() {
        if (in.accept("AS")) {
            if (in.at(Token.Kind.STRING)) {
                throw in.refuse(in.peek().span(), "A name cannot stand in single quotes.", "Use double quotes.");
            }
            return Optional.of(in.name());
        }
        return in.atName() && !(in.at("OFFSET") && in.peek(1).kind() == Token.Kind.NUMBER)
                ? Optional.of(in.name())
                : Optional.empty();
    }

    private Select.Grouping grouping() {
        int start = in.start();
        if (in.accept("GROUPING", "SETS")) {
            List<Select.Grouping> sets = in.parenthesizedList(this::grouping);
            return new Select.GroupingSets(in.since(start), sets);
        }
        if (in.atAny("ROLLUP", "CUBE")) {
            boolean cube = in.next().is("CUBE");
            List<Select.Keys> elements = in.parenthesizedList(this::keys);
            return cube ? new Select.Cube(in.since(start), elements) : new Select.Rollup(in.since(start), elements);
        }
        return keys();
    }

    private Select.Keys keys() {
        int start = in.start();
        if (in.accept("(", ")")) {
            return new Select.Keys(in.since(start), List.of());
        }
        Expression key = grammar.expressions.expression();
        return new Select.Keys(in.since(start), key instanceof Expression.Row row ? row.values() : List.of(key));
    }

    private Select.Sample sample() {
        int start = in.start();
        in.expect("SAMPLE");
        boolean replacement = in.accept("WITH", "REPLACEMENT");
        in.accept("RANDOMIZED", "ALLOCATION");
        List<Select.Stratum> strata = new ArrayList<>();
        boolean stratified = in.at("WHEN");
        do {
            int stratumStart = in.start();
            Optional<Expression> condition = in.after("WHEN", grammar.expressions::expression);
            in.acceptAny("THEN", "ELSE");
            List<Expression> sizes = in.list(grammar.primaries::primary);
            strata.add(new Select.Stratum(in.since(stratumStart), condition, sizes));
        } while (stratified && !in.accept("END"));
        return new Select.Sample(in.since(start), replacement, strata);
    }

    private Select.Expand expand() {
        int start = in.start();
        in.expect("EXPAND", "ON");
        Expression period = grammar.expressions.value();
        in.accept("AS");
        Identifier alias = in.name();
        Optional<Expression> interval = Optional.empty();
        Optional<Select.Anchor> anchor = Optional.empty();
        int anchorStart = in.start();
        if (in.accept("BY", "ANCHOR")) {
            boolean whole = in.accept("PERIOD");
            String name = in.anyName().text().toUpperCase(Locale.ROOT);
            Optional<Expression> time = in.after("AT", grammar.primaries::primary);
            anchor = Optional.of(new Select.Anchor(in.since(anchorStart), whole, name, time));
        } else {
            interval = in.after("BY", grammar.expressions::value);
        }
        Optional<Expression> within = in.after("FOR", grammar.expressions::value);
        return new Select.Expand(in.since(start), period, alias, interval, anchor, within);
    }
}
