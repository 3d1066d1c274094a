package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.TableReference.Alias;
import io.teradatamodels.sql.syntax.TableReference.Join;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads a FROM clause: tables, joins, pivots, table functions and table operators. */
final class FromParser {
    private final Grammar grammar;
    private final Cursor in;

    FromParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    List<TableReference> references() {
        return in.list(this::reference);
    }

    private TableReference reference() {
        int start = in.start();
        return joins(start, operand());
    }

    private TableReference joins(int start, TableReference first) {
        TableReference left = first;
        while (atJoin()) {
            Span word = in.peek().span();
            Join.Kind kind = in.at("JOIN")
                    ? Join.Kind.INNER
                    : Join.Kind.valueOf(in.next().keyword());
            in.accept("OUTER");
            in.expect("JOIN");
            int rightStart = in.start();
            TableReference right = operand();
            Optional<Expression> condition = Optional.empty();
            if (kind != Join.Kind.CROSS) {
                // In "a JOIN b JOIN c ON x ON y", the first ON belongs to the inner pair.
                TableReference inner = right;
                right = in.nested(() -> joins(rightStart, inner));
                if (in.atStatementEnd() || in.atAny("WHERE", "GROUP", ")")) {
                    throw in.refuse(word, "This join has no ON.", "Add ON, or write CROSS JOIN.");
                }
                in.expect("ON");
                condition = Optional.of(grammar.expressions.expression());
            }
            left = new Join(in.since(start), kind, left, right, condition);
        }
        return left;
    }

    private boolean atJoin() {
        return in.atAny("JOIN", "INNER", "LEFT", "RIGHT", "FULL", "CROSS");
    }

    TableReference operand() {
        int start = in.start();
        TableReference source = in.nested(() -> simple(start));
        while (atPivot()) {
            source = in.next().is("PIVOT") ? pivot(start, source) : unpivot(start, source);
        }
        return source;
    }

    private boolean atPivot() {
        return in.at("PIVOT", "(")
                || in.at("UNPIVOT", "(")
                || (in.at("UNPIVOT") && in.peek(2).is("NULLS"));
    }

    private TableReference simple(int start) {
        if (grammar.queries.atParenthesizedQuery(0)) {
            Query query = in.parenthesized(grammar.queries::query);
            if (in.at(Token.Kind.WORD) && !in.atName() && in.peek(1).is("ON")) {
                throw in.reserved();
            }
            Alias alias = alias().orElseThrow(() -> in.refuse(
                    in.peek(-1).span(),
                    "A derived table needs a name.",
                    "Add one after its ')', as in (SELECT ...) AS d."));
            return new TableReference.Derived(in.since(start), query, alias);
        }
        if (in.at("(", "EXECUTE", "FUNCTION")) {
            return unread(start, "EXECUTE FUNCTION");
        }
        if (in.at("FOREIGN", "TABLE", "(")) {
            in.expect("FOREIGN", "TABLE");
            return unread(start, "FOREIGN TABLE");
        }
        if (in.atAny("XMLTABLE", "UNNEST") && in.peek(1).is("(")) {
            return unread(start, in.next().keyword());
        }
        if (in.at("(", "VALUES")) {
            throw in.refuse(
                    in.peek(1).span(),
                    "Teradata has no VALUES table.",
                    "Use a seed, or SELECT ... FROM (SELECT 1 AS one) AS d joined by UNION ALL.");
        }
        if (in.at("(") && in.peek(2).is("=")) {
            Span span = in.peek().span();
            return operator(
                    start, new ObjectName(span, Optional.empty(), new Identifier(span, new Name("READ_NOS"), false)));
        }
        if (in.at("(")) {
            return in.parenthesized(this::reference);
        }
        if (in.accept("TABLE")) {
            return function(start);
        }
        if (in.at("LATERAL", "(")) {
            throw in.refuse(in.peek().span(), "Teradata has no LATERAL.", "Join a derived table on its key.");
        }
        ObjectName name = in.objectName();
        if (in.atAny("@", ".")) {
            throw new SqlSyntaxException(
                    start, ErrorCode.SYNTAX_ERROR, "This table is on a foreign server or in a data lake.", null, false);
        }
        if (in.at("(")) {
            return operator(start, name);
        }
        List<TimeQualifier> temporal = new ArrayList<>(grammar.times.ofTable());
        Optional<Alias> alias = alias();
        temporal.addAll(grammar.times.ofTable());
        return new TableReference.Table(in.since(start), name, alias, temporal);
    }

    /** A source of rows whose parentheses we step over. It stands as a table operator with no inputs. */
    private TableReference unread(int start, String construct) {
        in.skip();
        if (in.accept("@")) {
            in.objectName();
        }
        in.accept("WITH", "ORDINALITY");
        Span span = in.since(start);
        ObjectName name = new ObjectName(span, Optional.empty(), new Identifier(span, new Name(construct), false));
        Optional<Alias> alias = alias();
        return new TableReference.TableOperator(in.since(start), name, List.of(), List.of(), List.of(), alias);
    }

    Optional<Alias> alias() {
        int start = in.start();
        if (atPivot() || in.at("AS", "OF")) {
            return Optional.empty();
        }
        return grammar.queries.alias().map(name -> {
            List<Identifier> columns = in.optionalNames();
            return new Alias(in.since(start), name, columns);
        });
    }

    private TableReference function(int start) {
        in.expect("(");
        ObjectName name = in.objectName();
        List<Expression> arguments = in.arguments(grammar.calls::argument);
        List<TableElement.Column> returns = returns();
        List<Expression> hashBy = in.accept("HASH", "BY") ? grammar.expressions.expressions() : List.of();
        in.accept("LOCAL");
        List<SortItem> order = grammar.expressions.orderBy();
        in.expect(")");
        Optional<Alias> alias = alias();
        return new TableReference.TableFunction(in.since(start), name, arguments, returns, hashBy, order, alias);
    }

    private List<TableElement.Column> returns() {
        return in.accept("RETURNS") ? in.parenthesizedList(grammar.attributes::column) : List.of();
    }

    private TableReference operator(int start, ObjectName name) {
        in.expect("(");
        List<TableReference.OperatorInput> inputs = new ArrayList<>();
        while (in.accept("ON")) {
            inputs.add(input());
        }
        List<TableElement.Column> returns = returns();
        while (in.accept("OUT")) {
            in.acceptAny("PERMANENT", "VOLATILE");
            in.expect("TABLE");
            setting();
        }
        in.accept("USING");
        List<TableReference.Setting> settings = settings();
        Optional<Alias> alias = alias();
        return new TableReference.TableOperator(in.since(start), name, inputs, returns, settings, alias);
    }

    /** Settings up to and including a closing parenthesis. */
    List<TableReference.Setting> settings() {
        List<TableReference.Setting> settings = new ArrayList<>();
        while (!in.accept(")")) {
            settings.add(setting());
        }
        return settings;
    }

    private TableReference.Setting setting() {
        int start = in.start();
        Identifier name = in.anyName();
        List<Expression> values = new ArrayList<>();
        if (in.accept("=")) {
            values.add(grammar.primaries.primary());
        } else if (in.at("(")
                && (in.peek(1).kind() == Token.Kind.STRING
                        || (in.peek(1).kind() == Token.Kind.NUMBER && in.peek(2).is(")")))) {
            values.addAll(in.parenthesizedList(grammar.expressions::expression));
        } else if (in.at("(")) {
            in.skip();
        } else {
            throw in.expected("'('");
        }
        return new TableReference.Setting(in.since(start), name, values);
    }

    private TableReference.OperatorInput input() {
        int start = in.start();
        Node source;
        if (grammar.queries.atParenthesizedQuery(0)) {
            source = in.parenthesized(grammar.queries::query);
        } else if (in.peek(1).is("(")) {
            source = operand();
        } else {
            ObjectName table = in.objectName();
            source = new TableReference.Table(table.span(), table, Optional.empty(), List.of());
        }
        Optional<Identifier> alias = in.after("AS", in::anyName);
        List<Expression> partition = List.of();
        List<SortItem> order = List.of();
        boolean dimension = false;
        while (in.atAny("PARTITION", "HASH", "LOCAL", "ORDER", "DIMENSION")) {
            if (in.accept("DIMENSION")) {
                dimension = true;
            } else if (in.acceptAny("PARTITION", "HASH")) {
                in.expect("BY");
                partition = in.accept("ANY") ? List.of() : grammar.expressions.expressions();
            } else {
                in.accept("LOCAL");
                in.expect("ORDER", "BY");
                order = in.list(grammar.expressions::sortItem);
            }
        }
        return new TableReference.OperatorInput(in.since(start), source, alias, partition, order, dimension);
    }

    private TableReference pivot(int start, TableReference source) {
        in.expect("(");
        List<Select.Column> aggregates = in.list(grammar.queries::column);
        in.expect("FOR");
        List<Identifier> keys = oneOrSeveral();
        in.expect("IN");
        Optional<Query> query = grammar.queries.atParenthesizedQuery(0)
                ? Optional.of(in.parenthesized(grammar.queries::query))
                : Optional.empty();
        List<Select.Column> values = query.isPresent() ? List.of() : in.parenthesizedList(grammar.queries::column);
        List<Select.Column> totals = in.accept("WITH") ? in.list(grammar.queries::column) : List.of();
        in.expect(")");
        Optional<Alias> alias = alias();
        return new TableReference.Pivot(in.since(start), source, aggregates, keys, values, query, totals, alias);
    }

    private TableReference unpivot(int start, TableReference source) {
        boolean includeNulls = in.accept("INCLUDE", "NULLS");
        in.accept("EXCLUDE", "NULLS");
        in.expect("(");
        List<Identifier> values = oneOrSeveral();
        in.expect("FOR");
        Identifier label = oneOrSeveral().get(0);
        in.expect("IN");
        List<TableReference.UnpivotGroup> groups = in.parenthesizedList(() -> {
            int groupStart = in.start();
            List<Identifier> columns = oneOrSeveral();
            Optional<Expression> text = in.accept("AS") || in.at(Token.Kind.STRING)
                    ? Optional.of(grammar.primaries.primary())
                    : Optional.empty();
            return new TableReference.UnpivotGroup(in.since(groupStart), columns, text);
        });
        in.expect(")");
        Optional<Alias> alias = alias();
        return new TableReference.Unpivot(in.since(start), source, includeNulls, values, label, groups, alias);
    }

    private List<Identifier> oneOrSeveral() {
        return in.at("(") ? in.names() : List.of(in.name());
    }
}
