package io.teradatamodels.sql.procedure;

import io.teradatamodels.sql.procedure.BlockDeclaration.Match;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Cursor;
import io.teradatamodels.sql.syntax.EmbeddedSql;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Reads the DECLARE statements of a block. */
final class DeclarationParser {
    private final EmbeddedSql sql;
    private final Cursor in;
    private final Supplier<Step> action;

    DeclarationParser(EmbeddedSql sql, Supplier<Step> action) {
        this.sql = sql;
        this.in = sql.cursor();
        this.action = action;
    }

    List<BlockDeclaration> all() {
        List<BlockDeclaration> declarations = new ArrayList<>();
        while (in.at("DECLARE")) {
            int start = in.start();
            in.next();
            declarations.add(declaration(start));
            in.expect(";");
        }
        return declarations;
    }

    private BlockDeclaration declaration(int start) {
        if (in.peek(1).is("HANDLER")) {
            return handler(start);
        }
        if (in.peek(1).is("CONDITION")) {
            Identifier name = in.name();
            in.next();
            Optional<String> state = in.after("FOR", this::state);
            return new BlockDeclaration.Condition(in.since(start), name, state);
        }
        return Stream.of("CURSOR", "SCROLL", "NO").anyMatch(in.peek(1)::is) ? cursor(start) : variables(start);
    }

    private BlockDeclaration variables(int start) {
        List<Identifier> names = new ArrayList<>();
        while (in.peek(1).is(",")) {
            names.add(in.name());
            in.next();
        }
        TableElement.Column last = sql.variable();
        names.add(last.name());
        return new BlockDeclaration.Variables(
                in.since(start),
                names,
                last.type().orElseThrow(() -> in.required("a type")),
                last.findAll(Attribute.Format.class).stream()
                        .map(Attribute.Format::format)
                        .findFirst(),
                last.findAll(Attribute.Default.class).stream()
                        .flatMap(given -> given.value().stream())
                        .findFirst());
    }

    private BlockDeclaration cursor(int start) {
        Identifier name = in.name();
        in.accept("NO");
        in.accept("SCROLL");
        in.expect("CURSOR");
        in.accept("WITHOUT", "RETURN");
        BlockDeclaration.Return returned = BlockDeclaration.Return.NOBODY;
        if (in.accept("WITH", "RETURN")) {
            in.accept("ONLY");
            in.accept("TO", "CALLER");
            returned = in.accept("TO", "CLIENT") ? BlockDeclaration.Return.CLIENT : BlockDeclaration.Return.CALLER;
        }
        in.expect("FOR");
        Optional<Identifier> prepared = in.atName() ? Optional.of(in.name()) : Optional.empty();
        Optional<Statement> query = prepared.isPresent() ? Optional.empty() : Optional.of(query());
        return new BlockDeclaration.Cursor(in.since(start), name, returned, query, prepared);
    }

    /** The query of a cursor or of a FOR loop. */
    Statement query() {
        Statement query = sql.statement();
        in.accept("FOR", "READ", "ONLY");
        in.accept("FOR", "UPDATE");
        return query;
    }

    private BlockDeclaration handler(int start) {
        boolean exits = in.accept("EXIT");
        if (!exits && !in.accept("CONTINUE")) {
            throw in.required("CONTINUE or EXIT");
        }
        in.expect("HANDLER", "FOR");
        List<Match> conditions = in.list(this::match);
        Step step = action.get();
        return new BlockDeclaration.Handler(in.since(start), exits, conditions, step);
    }

    private Match match() {
        int start = in.start();
        if (in.accept("SQLEXCEPTION")) {
            return new Match(in.since(start), Match.Kind.EXCEPTION, "");
        }
        if (in.accept("SQLWARNING")) {
            return new Match(in.since(start), Match.Kind.WARNING, "");
        }
        return in.accept("NOT", "FOUND") ? new Match(in.since(start), Match.Kind.NOT_FOUND, "") : stateOrName();
    }

    Match stateOrName() {
        int start = in.start();
        boolean isState = in.at("SQLSTATE");
        String text = isState ? state() : in.name().text();
        return new Match(in.since(start), isState ? Match.Kind.STATE : Match.Kind.NAME, text);
    }

    private String state() {
        in.expect("SQLSTATE");
        in.accept("VALUE");
        int start = in.start();
        String state = in.string();
        if (state.length() != 5 || state.startsWith("00")) {
            throw in.refuse(
                    in.since(start),
                    "A SQLSTATE has five characters, and cannot be that of success.",
                    "Write one such as 'U0001'.");
        }
        return state.toUpperCase(Locale.ROOT);
    }
}
