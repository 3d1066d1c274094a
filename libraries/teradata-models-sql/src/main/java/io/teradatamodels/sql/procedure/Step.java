package io.teradatamodels.sql.procedure;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Statement;
import java.util.List;
import java.util.Optional;

/** One statement of a procedure's body. The name of a variable that is assigned holds its qualifier, if it has one. */
public sealed interface Step extends Node {
    /** BEGIN ... END. */
    record Block(Span span, Optional<Identifier> label, List<BlockDeclaration> declarations, List<Step> steps)
            implements Step {}

    /** SET. */
    record Assign(Span span, Identifier target, Expression value) implements Step {}

    /** IF or CASE. Only a CASE can lack {@code otherwise}, and it then fails if no branch is taken. */
    record Choice(Span span, List<Branch> branches, Optional<List<Step>> otherwise) implements Step {}

    record Branch(Span span, Expression condition, List<Step> steps) implements Node {}

    /** WHILE, LOOP or REPEAT. */
    record Loop(
            Span span,
            Optional<Identifier> label,
            Optional<Expression> condition,
            List<Step> steps,
            Optional<Expression> until)
            implements Step {}

    /** FOR, which runs its steps for each row of a query. */
    record ForEach(Span span, Optional<Identifier> label, Identifier row, Statement query, List<Step> steps)
            implements Step {}

    /** LEAVE, or ITERATE when {@code again}. */
    record Jump(Span span, Identifier label, boolean again) implements Step {}

    /** One SQL statement, or those of BEGIN REQUEST ... END REQUEST. */
    record Request(Span span, List<Statement> statements) implements Step {}

    record SelectInto(Span span, Statement query, List<Identifier> targets) implements Step {}

    record Invoke(Span span, Statement.Call call) implements Step {}

    /** EXECUTE IMMEDIATE, or a call of DBC.SysExecSQL. */
    record Dynamic(Span span, Expression text) implements Step {}

    /** PREPARE, or with no text DEALLOCATE PREPARE. */
    record Prepare(Span span, Identifier name, Optional<Expression> text) implements Step {}

    record ExecutePrepared(Span span, Identifier name, List<Expression> values) implements Step {}

    record Open(Span span, Identifier cursor, List<Expression> values) implements Step {}

    record Fetch(Span span, Identifier cursor, boolean first, List<Identifier> targets) implements Step {}

    record Close(Span span, Identifier cursor) implements Step {}

    /** SIGNAL, or RESIGNAL when {@code again}. Only that may name no condition. */
    record Signal(Span span, boolean again, Optional<BlockDeclaration.Match> condition, List<Information> information)
            implements Step {}

    record Information(Span span, DiagnosticItem item, Expression value) implements Node {}

    /** GET DIAGNOSTICS: of a condition if it gives that one's number, and else of the statement. */
    record Diagnostics(Span span, Optional<Expression> condition, List<Reading> readings) implements Step {}

    record Reading(Span span, Identifier target, DiagnosticItem item) implements Node {}

    /** A valid statement that we know only by name. */
    record Unread(Span span, String construct) implements Step {}
}
