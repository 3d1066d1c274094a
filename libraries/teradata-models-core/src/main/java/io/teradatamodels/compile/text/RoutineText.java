package io.teradatamodels.compile.text;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.procedure.BodyAccess;
import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.procedure.Step;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** A rendered routine: one REPLACE of its own name, with nothing before it, so that its lines are those that a server counts. */
public record RoutineText(ObjectKind kind, Sql sql) {
    /** {@code written} still has its slots, and {@code own} is the index of its node. */
    public static RoutineText of(Sql written, int own, IntFunction<RelationName> relations) {
        List<Token> tokens = tokens(written);
        Token verb = tokens.get(0);
        Optional<ObjectKind> kind = Stream.of(ObjectKind.values())
                .filter(candidate -> candidate.isRoutine()
                        && verb.is("REPLACE")
                        && tokens.get(1).is(candidate.name()))
                .findFirst();
        if (kind.isEmpty()) {
            throw new DiagnosticException(
                    written.position(verb.span().start()),
                    "A routine is one REPLACE PROCEDURE, REPLACE FUNCTION or REPLACE MACRO.",
                    "Start it as in REPLACE PROCEDURE $this (IN day DATE).");
        }
        Span name = tokens.get(2).span();
        if (!name.of(written.text()).equals(Sql.slot(own))) {
            throw new DiagnosticException(
                    written.position(name.start()),
                    "A routine takes its name from its file.",
                    "Write $this here. The configs alias and schema give it another name.");
        }
        return new RoutineText(
                kind.get(),
                written.slice(
                                verb.span().start(),
                                written.text().stripTrailing().length())
                        .resolve(relations));
    }

    private static List<Token> tokens(Sql written) {
        try {
            return Lexer.tokenize(written.text());
        } catch (SqlSyntaxException unclosed) {
            throw new DiagnosticException(
                    written.position(unclosed.offset()),
                    unclosed.getMessage(),
                    unclosed.hint().orElse(""));
        }
    }

    public String text() {
        return sql.text();
    }

    /** The place in a template of a line of the text, counted from 1. */
    public Position line(int number) {
        int start = number <= 1 ? 0 : 1 + StringUtils.ordinalIndexOf(text(), "\n", number - 1);
        int indent = Math.max(0, StringUtils.indexOfAnyBut(text().substring(start), " \t"));
        return sql.position(start + indent);
    }

    /** Absent if the parser cannot read it, or if its body is in another language. */
    public Optional<Definition.Routine> definition() {
        try {
            return SqlParser.parseRequest(text()).stream()
                    .filter(Definition.Routine.class::isInstance)
                    .map(Definition.Routine.class::cast)
                    .findFirst();
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }

    /** What it will read and write, as far as its text shows. */
    public List<Access> accesses(Name defaultDatabase) {
        try {
            return definition()
                    .map(routine -> BodyAccess.of(text(), routine, defaultDatabase))
                    .orElse(List.of());
        } catch (SqlSyntaxException unread) {
            return List.of();
        }
    }

    /** A procedure's body, if that can be read. */
    public Optional<Step> body() {
        try {
            return definition()
                    .filter(Definition.CreateProcedure.class::isInstance)
                    .map(procedure -> ProcedureParser.parse(text(), (Definition.CreateProcedure) procedure));
        } catch (SqlSyntaxException unread) {
            return Optional.empty();
        }
    }

    /** The lasting tables and views that a procedure makes or alters when it runs, without their databases. */
    public Set<Name> definedTables() {
        return body().isEmpty()
                ? Set.of()
                : BodyAccess.definedTables(text(), definition().orElseThrow());
    }
}
