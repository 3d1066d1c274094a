package io.teradatamodels.sql.syntax;

import java.util.ArrayList;
import java.util.List;

/** Reads the SQL that stands inside a procedure's body, for the parser of the language around it. */
public final class EmbeddedSql {
    /** A statement, and the variables after its INTO, if it is a SELECT that has one. */
    public record WithTargets(Statement statement, List<Identifier> targets) {}

    private final Cursor in;
    private final Grammar grammar;

    /** Starts at an offset of the text. */
    public EmbeddedSql(String sql, int start) {
        this.in = new Cursor(sql);
        this.grammar = new Grammar(in);
        grammar.inProcedure = true;
        while (in.start() < start) {
            in.next();
        }
    }

    public Cursor cursor() {
        return in;
    }

    public Expression expression() {
        return SqlParser.limited(grammar.expressions.expression(), in);
    }

    public Statement statement() {
        return SqlParser.limited(grammar.statements.statement(), in);
    }

    public WithTargets statementWithTargets() {
        List<Identifier> targets = new ArrayList<>();
        grammar.queries.targets = targets;
        Statement statement = statement();
        grammar.queries.targets = null;
        return new WithTargets(statement, targets);
    }

    /** A name, then a type with its attributes and its default. */
    public TableElement.Column variable() {
        return grammar.attributes.column();
    }
}
