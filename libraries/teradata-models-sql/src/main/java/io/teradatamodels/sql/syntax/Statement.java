package io.teradatamodels.sql.syntax;

import java.util.List;
import java.util.Optional;

/** One statement of a request. Its span excludes the semicolon. */
public sealed interface Statement extends Node
        permits Query,
                Modification,
                Definition,
                Control,
                Statement.Locking,
                Statement.Explain,
                Statement.Using,
                Statement.Execute,
                Statement.Call,
                Statement.Other {
    /** LOCKING modifiers, and the statement that they stand before, if any. */
    record Locking(Span span, List<Lock> locks, Optional<Statement> statement) implements Statement {}

    /** {@code target} is empty for LOCKING ROW. The severity is in upper case, as ACCESS. */
    record Lock(Span span, Optional<ObjectName> target, boolean database, String severity) implements Node {}

    record Explain(Span span, Statement statement) implements Statement {}

    /** {@code USING (fields) statement}. */
    record Using(Span span, List<TableElement.Column> fields, Statement statement) implements Statement {}

    /** EXEC of a macro. An argument given as {@code name = value} is an {@link Expression.NamedArgument}. */
    record Execute(Span span, ObjectName macro, List<Expression> arguments) implements Statement {}

    record Call(Span span, ObjectName procedure, List<Expression> arguments) implements Statement {}

    /**
     * A statement that we know by its opening words and do not take apart: HELP, SHOW, external routines, users,
     * roles and other administration.
     *
     * @param kind those words in upper case, as CREATE ROLE or HELP COLUMN
     * @param subject the name that follows them, if one does
     */
    record Other(Span span, String kind, Optional<ObjectName> subject) implements Statement {
        public boolean onlyDescribes() {
            return kind.startsWith("HELP") || kind.startsWith("SHOW");
        }
    }
}
