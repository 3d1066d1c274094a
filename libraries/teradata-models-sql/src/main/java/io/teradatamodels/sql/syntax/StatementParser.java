package io.teradatamodels.sql.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Reads a request, and tells its statements apart by their first words. */
final class StatementParser {
    private static final Set<String> ROW_VERBS =
            ReservedWords.words("SEL SELECT INS INSERT UPD UPDATE DEL DELETE MERGE");
    private static final Set<String> SECOND_WORDS = ReservedWords.words("TABLE INDEX SERVER SCHEMA SET MAPPING ROLE");

    /** After one of these, a word such as MAPPING is a name. */
    private static final Set<String> WHOLE_NOUNS =
            ReservedWords.words("TABLE VIEW MACRO DATABASE USER COLUMN INDEX FUNCTION");

    private final Grammar grammar;
    private final Cursor in;

    StatementParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    List<Statement> request() {
        List<Statement> statements = new ArrayList<>();
        while (!in.at(Token.Kind.END)) {
            if (!in.accept(";")) {
                statements.add(statement());
                if (!in.atStatementEnd()) {
                    throw in.expected("the end of the statement");
                }
            }
        }
        return statements;
    }

    Statement statement() {
        int start = in.start();
        if (in.at("{", "CALL")) {
            return escapedCall(start);
        }
        String keyword = in.peek().keyword();
        return switch (keyword) {
            case "SELECT", "SEL", "WITH", "(" -> grammar.queries.query();
            case "INSERT", "INS", "UPDATE", "UPD", "MERGE" -> grammar.modifications.modification(start, List.of());
            case "DELETE", "DEL" ->
                in.peek(1).is("DATABASE") || in.peek(1).is("USER")
                        ? deleteDatabase(start)
                        : grammar.modifications.modification(start, List.of());
            case "NONSEQUENCED", "SEQUENCED", "VALIDTIME", "TRANSACTIONTIME", "NONTEMPORAL", "CURRENT", "AS" ->
                temporal(start);
            case "LOCKING", "LOCK" -> {
                List<Statement.Lock> locks = locks();
                Optional<Statement> locked =
                        in.atStatementEnd() ? Optional.empty() : Optional.of(in.nested(this::statement));
                yield new Statement.Locking(in.since(start), locks, locked);
            }
            case "CREATE", "REPLACE" -> grammar.definitions.create(start);
            case "DROP" -> grammar.definitions.drop(start);
            case "RENAME" -> grammar.definitions.rename(start);
            case "COMMENT" -> grammar.definitions.comment(start);
            case "GRANT", "REVOKE" -> grammar.definitions.grant(start);
            case "CT",
                    "CV",
                    "CM",
                    "CD",
                    "ALTER",
                    "COLLECT",
                    "EXPLAIN",
                    "USING",
                    "EXEC",
                    "EXECUTE",
                    "CALL",
                    "DATABASE",
                    "SET",
                    "SS",
                    "BT",
                    "ET",
                    "BEGIN",
                    "END",
                    "COMMIT",
                    "ROLLBACK",
                    "ABORT",
                    "HELP",
                    "SHOW",
                    "MODIFY",
                    "GIVE",
                    "DIAGNOSTIC",
                    "CHECKPOINT",
                    "ECHO",
                    "FLUSH",
                    "RELEASE",
                    "DUMP",
                    "INITIATE",
                    "RESTART",
                    "LOGGING",
                    "INCREMENTAL",
                    "RESTORE",
                    "ROLLFORWARD",
                    "REVALIDATE",
                    "RETRIEVE",
                    "RET",
                    "LOGON",
                    "LOGOFF",
                    "TEST",
                    "WAIT",
                    "ASYNC",
                    "SAVEPOINT" -> {
                in.next();
                yield afterVerb(start, keyword);
            }
            case "DYNAMIC", "STATIC" -> {
                in.next();
                yield in.nested(this::statement);
            }
            // Teradata is said to take the clauses of a SELECT in another order.
            default ->
                throw in.at(Token.Kind.WORD) && !in.at("FROM")
                        ? in.required("a statement")
                        : in.expected("a statement");
        };
    }

    private Statement afterVerb(int start, String verb) {
        return switch (verb) {
            case "CT" -> grammar.tables.createTable(start, true);
            case "CV" -> grammar.definitions.view(start, false, false);
            case "CM" -> grammar.definitions.macro(start, false);
            case "CD" -> grammar.definitions.database(start);
            case "ALTER" -> alter(start);
            case "COLLECT" -> in.at("DEMOGRAPHICS") ? other(start, verb) : grammar.definitions.statistics(start, false);
            case "EXPLAIN" -> {
                in.accept("IN", "XML");
                Statement explained = in.nested(this::statement);
                yield new Statement.Explain(in.since(start), explained);
            }
            case "USING" -> {
                List<TableElement.Column> fields =
                        in.at("(") ? in.parenthesizedList(grammar.attributes::column) : in.list(this::field);
                Statement inner = in.nested(this::statement);
                yield new Statement.Using(in.since(start), fields, inner);
            }
            case "EXEC", "EXECUTE" -> in.at("FUNCTION") ? other(start, verb) : execute(start);
            case "CALL" -> {
                ObjectName procedure = in.objectName();
                List<Expression> arguments = in.arguments(grammar.expressions::expression);
                yield new Statement.Call(in.since(start), procedure, arguments);
            }
            case "DATABASE" -> database(start);
            case "SET", "SS" -> set(start);
            case "BT" -> new Control.BeginTransaction(in.since(start));
            case "ET" -> new Control.EndTransaction(in.since(start));
            case "BEGIN" ->
                in.accept("TRANSACTION") ? new Control.BeginTransaction(in.since(start)) : other(start, verb);
            case "END" -> in.accept("TRANSACTION") ? new Control.EndTransaction(in.since(start)) : other(start, verb);
            case "COMMIT" -> {
                in.accept("WORK");
                in.accept("RELEASE");
                yield new Control.Commit(in.since(start));
            }
            case "ROLLBACK", "ABORT" -> {
                in.accept("WORK");
                Optional<String> message = in.at(Token.Kind.STRING) ? Optional.of(in.string()) : Optional.empty();
                List<TableReference> from = in.accept("FROM") ? grammar.from.references() : List.of();
                Optional<Expression> where = in.after("WHERE", grammar.expressions::expression);
                yield new Control.Rollback(in.since(start), message, from, where);
            }
            default -> other(start, verb);
        };
    }

    private Statement alter(int start) {
        if (in.accept("TRIGGER")) {
            return grammar.routines.switchTrigger(start);
        }
        return in.accept("TABLE") ? grammar.tables.alterTable(start) : other(start, "ALTER");
    }

    /** JDBC's escape, in which a call with no arguments needs no parentheses. */
    private Statement escapedCall(int start) {
        in.expect("{", "CALL");
        ObjectName procedure = in.objectName();
        List<Expression> arguments = in.at("(") ? in.arguments(grammar.expressions::expression) : List.of();
        in.expect("}");
        return new Statement.Call(in.since(start), procedure, arguments);
    }

    /** A field of USING without the outer parentheses: {@code name (type)}. */
    private TableElement.Column field() {
        Identifier name = in.name();
        AttributeParser.Description description = in.parenthesized(() -> grammar.attributes.conversion(true));
        return new TableElement.Column(
                in.since(name.span().start()), name, description.type(), description.attributes());
    }

    private Statement temporal(int start) {
        int ahead = 0;
        while (!ROW_VERBS.contains(in.peek(ahead).keyword())) {
            if (in.peek(ahead).kind() == Token.Kind.END) {
                throw in.expected("a statement");
            }
            ahead++;
        }
        return in.peek(ahead).keyword().startsWith("SEL")
                ? grammar.queries.query()
                : grammar.modifications.modification(start, grammar.times.ofStatement());
    }

    List<Statement.Lock> locks() {
        List<Statement.Lock> locks = new ArrayList<>();
        while (in.atAny("LOCKING", "LOCK")) {
            int start = in.start();
            in.next();
            boolean database = in.at("DATABASE");
            in.acceptAny("DATABASE", "TABLE", "VIEW");
            Optional<ObjectName> target = in.accept("ROW") ? Optional.empty() : Optional.of(in.objectName());
            in.acceptAny("FOR", "IN");
            String severity = in.peek().keyword();
            if (!in.acceptAny("ACCESS", "READ", "SHARE", "WRITE", "EXCLUSIVE", "EXCL", "CHECKSUM")
                    && !in.accept("LOAD", "COMMITTED")) {
                throw in.expected("ACCESS, READ, WRITE or EXCLUSIVE");
            }
            in.accept("OVERRIDE");
            in.accept("MODE");
            in.accept("NOWAIT");
            locks.add(new Statement.Lock(in.since(start), target, database, severity));
        }
        return locks;
    }

    private Statement deleteDatabase(int start) {
        in.next();
        in.next();
        Identifier name = in.name();
        in.accept("ALL");
        return new Definition.DeleteDatabase(in.since(start), name);
    }

    private Statement database(int start) {
        Identifier name = in.name();
        return new Control.Database(in.since(start), name);
    }

    private Statement execute(int start) {
        ObjectName macro = in.objectName();
        List<Expression> arguments = !in.at("(")
                ? List.of()
                : in.arguments(() -> {
                    int argumentStart = in.start();
                    if (in.atAny(",", ")")) {
                        return new Expression.Default(in.peek().span(), Optional.empty());
                    }
                    if (!in.atName() || !in.peek(1).is("=")) {
                        return grammar.expressions.expression();
                    }
                    Identifier name = in.name();
                    in.next();
                    Expression value = grammar.expressions.expression();
                    return new Expression.NamedArgument(in.since(argumentStart), value, name);
                });
        return new Statement.Execute(in.since(start), macro, arguments);
    }

    private Statement set(int start) {
        if (in.accept("QUERY_BAND", "=")) {
            Optional<Expression> band = in.accept("NONE") ? Optional.empty() : Optional.of(grammar.primaries.primary());
            boolean update = in.accept("UPDATE");
            in.expect("FOR");
            boolean session = in.accept("SESSION");
            if (!session) {
                in.expect("TRANSACTION");
            }
            in.accept("VOLATILE");
            return new Control.SetQueryBand(in.since(start), band, update, session);
        }
        in.accept("SESSION");
        if (in.accept("DATABASE")) {
            return database(start);
        }
        Option setting = in.optionUntil(() -> false);
        return new Control.SetSession(in.since(start), setting);
    }

    /** A statement that we know by its first words and do not take apart. */
    Statement other(int start, String verb) {
        StringBuilder kind = new StringBuilder(verb);
        if (in.at(Token.Kind.WORD)) {
            String noun = in.next().keyword();
            kind.append(' ').append(noun);
            if (!WHOLE_NOUNS.contains(noun) && SECOND_WORDS.contains(in.peek().keyword())) {
                kind.append(' ').append(in.next().keyword());
            }
        }
        Optional<ObjectName> subject = Optional.empty();
        if (in.atName()) {
            subject = Optional.of(
                    in.peek(1).is(".") && !Cursor.isName(in.peek(2)) ? unqualified(in.name()) : in.objectName());
        }
        while (!in.atStatementEnd()) {
            in.skip();
        }
        return new Statement.Other(in.since(start), kind.toString(), subject);
    }

    private static ObjectName unqualified(Identifier name) {
        return new ObjectName(name.span(), Optional.empty(), name);
    }
}
