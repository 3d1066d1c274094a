package io.teradatamodels.sql.procedure;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;

/** What a DECLARE at the start of a block makes. */
public sealed interface BlockDeclaration extends Node {
    record Variables(
            Span span, List<Identifier> names, SqlType type, Optional<String> format, Optional<Expression> initial)
            implements BlockDeclaration {}

    /** With no state, a condition that only SIGNAL raises. */
    record Condition(Span span, Identifier name, Optional<String> state) implements BlockDeclaration {}

    /** A cursor has either a query or the name of a prepared one. */
    record Cursor(Span span, Identifier name, Return returned, Optional<Statement> query, Optional<Identifier> prepared)
            implements BlockDeclaration {}

    /** Who gets a cursor's rows if it is still open when the procedure ends. */
    enum Return {
        NOBODY,
        CALLER,
        CLIENT
    }

    record Handler(Span span, boolean exits, List<Match> conditions, Step action) implements BlockDeclaration {}

    /** A condition as a handler or SIGNAL names it. {@code text} is the state or the name. */
    record Match(Span span, Kind kind, String text) implements Node {
        public enum Kind {
            STATE,
            NAME,
            EXCEPTION,
            WARNING,
            NOT_FOUND
        }
    }
}
