package io.teradatamodels.sql.procedure;

import io.teradatamodels.sql.syntax.Cursor;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.EmbeddedSql;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the body of a procedure. */
public final class ProcedureParser {
    private static final RelationName SYS_EXEC_SQL = new RelationName(new Name("DBC"), new Name("SysExecSQL"));

    private final EmbeddedSql sql;
    private final Cursor in;
    private final DeclarationParser declarations;

    private ProcedureParser(EmbeddedSql sql) {
        this.sql = sql;
        this.in = sql.cursor();
        this.declarations = new DeclarationParser(sql, this::step);
    }

    /**
     * The body, with spans in the text that the definition was read from.
     *
     * @throws SqlSyntaxException for a body that it does not accept
     */
    public static Step parse(String text, Definition.CreateProcedure procedure) {
        ProcedureParser parser =
                new ProcedureParser(new EmbeddedSql(text, procedure.body().start()));
        Step body = parser.step();
        while (parser.in.at(";")) {
            parser.in.next();
        }
        if (!parser.in.at(Token.Kind.END)) {
            throw parser.in.required("the end of the procedure");
        }
        return body;
    }

    private Step step() {
        return in.nested(() -> {
            int start = in.start();
            if (!in.atName() || !in.peek(1).is(":")) {
                return labelled(start, Optional.empty()).orElseGet(() -> simple(start));
            }
            Identifier label = in.name();
            in.next();
            return labelled(start, Optional.of(label))
                    .orElseThrow(() -> in.required("BEGIN, FOR, LOOP, REPEAT or WHILE after a label"));
        });
    }

    /** The steps up to the word that ends their list. */
    private List<Step> steps() {
        List<Step> steps = new ArrayList<>();
        while (!in.atAny("END", "ELSE", "ELSEIF", "WHEN", "UNTIL") || in.at("END", "TRANSACTION")) {
            if (!in.accept(";")) {
                steps.add(step());
                in.expect(";");
            }
        }
        return steps;
    }

    /** A block or a loop, which are the statements that can have a label. */
    private Optional<Step> labelled(int start, Optional<Identifier> label) {
        if (in.at("BEGIN") && !in.peek(1).is("TRANSACTION") && !in.peek(1).is("REQUEST")) {
            in.next();
            List<BlockDeclaration> declared = declarations.all();
            List<Step> steps = steps();
            end(label, "END");
            return Optional.of(new Step.Block(in.since(start), label, declared, steps));
        }
        if (in.accept("FOR")) {
            return Optional.of(forEach(start, label));
        }
        if (!in.atAny("WHILE", "LOOP", "REPEAT")) {
            return Optional.empty();
        }
        String keyword = in.next().keyword();
        Optional<Expression> condition = Optional.empty();
        if (keyword.equals("WHILE")) {
            condition = Optional.of(sql.expression());
            in.expect("DO");
        }
        List<Step> steps = steps();
        Optional<Expression> until = Optional.empty();
        if (keyword.equals("REPEAT")) {
            in.expect("UNTIL");
            until = Optional.of(sql.expression());
        }
        end(label, "END", keyword);
        return Optional.of(new Step.Loop(in.since(start), label, condition, steps, until));
    }

    private Step forEach(int start, Optional<Identifier> label) {
        Identifier row = in.name();
        in.expect("AS");
        if (in.peek(1).is("CURSOR")) {
            in.name();
        }
        in.accept("CURSOR", "FOR");
        Statement query = declarations.query();
        in.expect("DO");
        List<Step> steps = steps();
        end(label, "END", "FOR");
        return new Step.ForEach(in.since(start), label, row, query, steps);
    }

    private void end(Optional<Identifier> label, String... words) {
        close(words);
        if (in.atName()) {
            Identifier repeated = in.name();
            if (!label.map(Identifier::name).equals(Optional.of(repeated.name()))) {
                throw in.refuse(
                        repeated.span(),
                        "The label " + repeated.text() + " is not the one that this statement starts with.",
                        "Give both ends the same label.");
            }
        }
    }

    private void close(String... words) {
        if (!in.accept(words)) {
            throw in.required(String.join(" ", words));
        }
    }

    private Step simple(int start) {
        if (in.atAny("SET", "SS")
                && (in.peek(1).is("QUERY_BAND")
                        || in.peek(1).is("SESSION")
                        || in.peek(2).is("ZONE"))) {
            return statement(start);
        }
        return switch (in.peek().keyword()) {
            case "SET",
                    "IF",
                    "CASE",
                    "LEAVE",
                    "ITERATE",
                    "OPEN",
                    "FETCH",
                    "CLOSE",
                    "PREPARE",
                    "DEALLOCATE",
                    "EXECUTE",
                    "SIGNAL",
                    "RESIGNAL",
                    "GET",
                    "ALLOCATE" -> afterVerb(start, in.next().keyword());
            case "DECLARE" ->
                throw in.refuse(
                        in.peek().span(),
                        "DECLARE can only stand at the start of a block.",
                        "Move it up, or put BEGIN before it.");
            default -> in.accept("BEGIN", "REQUEST") ? request(start) : statement(start);
        };
    }

    private Step afterVerb(int start, String verb) {
        return switch (verb) {
            case "SET" -> {
                Identifier target = target();
                in.expect("=");
                Expression value = sql.expression();
                yield new Step.Assign(in.since(start), target, value);
            }
            case "IF" -> conditional(start);
            case "CASE" -> choice(start);
            case "LEAVE", "ITERATE" -> {
                Identifier label = in.name();
                yield new Step.Jump(in.since(start), label, verb.equals("ITERATE"));
            }
            case "OPEN" -> {
                Identifier cursor = in.name();
                List<Expression> values = using();
                yield new Step.Open(in.since(start), cursor, values);
            }
            case "FETCH" -> fetch(start);
            case "CLOSE" -> {
                Identifier cursor = in.name();
                yield new Step.Close(in.since(start), cursor);
            }
            case "PREPARE" -> {
                Identifier name = in.name();
                in.expect("FROM");
                Expression text = sql.expression();
                yield new Step.Prepare(in.since(start), name, Optional.of(text));
            }
            case "DEALLOCATE" -> {
                in.expect("PREPARE");
                Identifier name = in.name();
                yield new Step.Prepare(in.since(start), name, Optional.empty());
            }
            case "EXECUTE" -> execute(start);
            case "SIGNAL", "RESIGNAL" -> signal(start, verb.equals("RESIGNAL"));
            case "GET" -> diagnostics(start);
            default -> {
                in.optionUntil(() -> false);
                yield new Step.Unread(in.since(start), "ALLOCATE CURSOR");
            }
        };
    }

    private Identifier target() {
        in.accept(":");
        return in.variable();
    }

    private List<Expression> using() {
        return in.accept("USING") ? in.list(sql::expression) : List.of();
    }

    private Step conditional(int start) {
        List<Step.Branch> branches = new ArrayList<>();
        do {
            branches.add(branch(sql.expression()));
        } while (in.accept("ELSEIF"));
        List<Step> otherwise = in.after("ELSE", this::steps).orElse(List.of());
        close("END", "IF");
        return new Step.Choice(in.since(start), branches, Optional.of(otherwise));
    }

    private Step choice(int start) {
        Optional<Expression> operand = in.at("WHEN") ? Optional.empty() : Optional.of(sql.expression());
        List<Step.Branch> branches = new ArrayList<>();
        do {
            in.expect("WHEN");
            Expression test = sql.expression();
            branches.add(branch(
                    operand.isEmpty()
                            ? test
                            : new Expression.Comparison(
                                    test.span(), Expression.Comparator.EQUAL, operand.get(), test)));
        } while (in.at("WHEN"));
        Optional<List<Step>> otherwise = in.after("ELSE", this::steps);
        close("END", "CASE");
        return new Step.Choice(in.since(start), branches, otherwise);
    }

    private Step.Branch branch(Expression condition) {
        in.expect("THEN");
        List<Step> steps = steps();
        return new Step.Branch(in.since(condition.span().start()), condition, steps);
    }

    private Step fetch(int start) {
        boolean first = in.accept("FIRST");
        in.accept("NEXT");
        in.accept("FROM");
        Identifier cursor = in.name();
        in.expect("INTO");
        List<Identifier> targets = in.list(this::target);
        return new Step.Fetch(in.since(start), cursor, first, targets);
    }

    private Step execute(int start) {
        if (in.accept("IMMEDIATE")) {
            Expression text = sql.expression();
            return new Step.Dynamic(in.since(start), text);
        }
        Identifier name = in.name();
        List<Expression> values = using();
        return new Step.ExecutePrepared(in.since(start), name, values);
    }

    private Step signal(int start, boolean again) {
        boolean bare = again && (in.atStatementEnd() || in.at("SET"));
        Optional<BlockDeclaration.Match> condition = bare ? Optional.empty() : Optional.of(declarations.stateOrName());
        List<Step.Information> information = in.accept("SET") ? in.list(this::information) : List.of();
        return new Step.Signal(in.since(start), again, condition, information);
    }

    private Step.Information information() {
        int start = in.start();
        DiagnosticItem item = item(true);
        in.expect("=");
        Expression value = sql.expression();
        return new Step.Information(in.since(start), item, value);
    }

    private Step diagnostics(int start) {
        in.expect("DIAGNOSTICS");
        Optional<Expression> condition = in.after("EXCEPTION", sql::expression);
        List<Step.Reading> readings = in.list(() -> {
            Identifier target = target();
            in.expect("=");
            DiagnosticItem item = item(condition.isPresent());
            return new Step.Reading(in.since(target.span().start()), target, item);
        });
        return new Step.Diagnostics(in.since(start), condition, readings);
    }

    private DiagnosticItem item(boolean ofCondition) {
        DiagnosticItem found = Stream.of(DiagnosticItem.values())
                .filter(item -> item.isOfCondition() == ofCondition && in.at(item.name()))
                .findFirst()
                .orElseThrow(
                        () -> in.required(ofCondition ? "an item such as MESSAGE_TEXT" : "an item such as ROW_COUNT"));
        in.next();
        return found;
    }

    private Step request(int start) {
        List<Statement> statements = new ArrayList<>();
        while (!in.accept("END", "REQUEST")) {
            statements.add(sql.statement());
            in.expect(";");
        }
        return new Step.Request(in.since(start), statements);
    }

    private Step statement(int start) {
        EmbeddedSql.WithTargets read = sql.statementWithTargets();
        Span span = in.since(start);
        if (!read.targets().isEmpty()) {
            return new Step.SelectInto(span, read.statement(), read.targets());
        }
        if (!(read.statement() instanceof Statement.Call call)) {
            return new Step.Request(span, List.of(read.statement()));
        }
        boolean dynamic = call.procedure().qualified(SYS_EXEC_SQL.database()).equals(SYS_EXEC_SQL)
                && call.arguments().size() == 1;
        return dynamic ? new Step.Dynamic(span, call.arguments().get(0)) : new Step.Invoke(span, call);
    }
}
