package io.teradatamodels.sql.syntax;

/** The parts of the grammar for one text. They call each other, so they meet here. */
final class Grammar {
    final TypeParser types;
    final AttributeParser attributes;
    final ExpressionParser expressions;
    final PrimaryParser primaries;
    final CallParser calls;
    final QueryParser queries;
    final FromParser from;
    final TimeQualifierParser times;
    final ModificationParser modifications;
    final TableParser tables;
    final DefinitionParser definitions;
    final RoutineParser routines;
    final StatementParser statements;

    /** Whether the text is a procedure's body, where a colon may stand before a qualified name. */
    boolean inProcedure;

    Grammar(Cursor in) {
        types = new TypeParser(in);
        attributes = new AttributeParser(this, in);
        expressions = new ExpressionParser(this, in);
        primaries = new PrimaryParser(this, in);
        calls = new CallParser(this, in);
        queries = new QueryParser(this, in);
        from = new FromParser(this, in);
        times = new TimeQualifierParser(this, in);
        modifications = new ModificationParser(this, in);
        tables = new TableParser(this, in);
        definitions = new DefinitionParser(this, in);
        routines = new RoutineParser(this, in);
        statements = new StatementParser(this, in);
    }
}
