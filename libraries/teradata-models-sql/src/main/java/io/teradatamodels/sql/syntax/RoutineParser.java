package io.teradatamodels.sql.syntax;

import io.teradatamodels.sql.syntax.Definition.CreateProcedure;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger;
import io.teradatamodels.sql.syntax.Definition.ProcedureParameter;
import io.teradatamodels.sql.syntax.Definition.Transition;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads triggers, and the heading of a procedure. */
final class RoutineParser {
    /** The ORDER of a trigger that states none. */
    private static final int LAST_IN_ORDER = 32_767;

    private final Grammar grammar;
    private final Cursor in;

    RoutineParser(Grammar grammar, Cursor in) {
        this.grammar = grammar;
        this.in = in;
    }

    /** What follows CREATE PROCEDURE. A procedure is alone in its request, so its body runs to the end of the text. */
    Statement procedure(int start, boolean replace) {
        ObjectName name = in.objectName();
        List<ProcedureParameter> parameters = in.arguments(this::parameter);
        int resultSets = 0;
        CreateProcedure.Security security = CreateProcedure.Security.DEFINER;
        while (true) {
            if (in.accept("DYNAMIC", "RESULT", "SETS")) {
                resultSets = in.integer();
            } else if (in.accept("SQL", "SECURITY")) {
                security = keyword(CreateProcedure.Security.class, "DEFINER, INVOKER, OWNER or CREATOR");
            } else if (!acceptCharacteristic()) {
                break;
            }
        }
        boolean external = in.atAny("LANGUAGE", "EXTERNAL", "PARAMETER") || in.at("NO", "SQL");
        int bodyStart = in.start();
        while (!in.at(Token.Kind.END)) {
            in.skip();
        }
        return external
                ? new Statement.Other(in.since(start), "CREATE EXTERNAL PROCEDURE", Optional.of(name))
                : new CreateProcedure(
                        in.since(start), replace, name, parameters, resultSets, security, in.since(bodyStart));
    }

    private boolean acceptCharacteristic() {
        return in.accept("LANGUAGE", "SQL")
                || in.accept("CONTAINS", "SQL")
                || in.accept("READS", "SQL", "DATA")
                || in.accept("MODIFIES", "SQL", "DATA");
    }

    private ProcedureParameter parameter() {
        int start = in.start();
        ProcedureParameter.Direction direction = in.atAny("IN", "OUT", "INOUT")
                ? ProcedureParameter.Direction.valueOf(in.next().keyword())
                : ProcedureParameter.Direction.IN;
        TableElement.Column column = grammar.attributes.column();
        SqlType type = column.type().orElseThrow(() -> in.required("a type"));
        return new ProcedureParameter(in.since(start), direction, column.name(), type);
    }

    /** What follows CREATE TRIGGER. */
    Statement trigger(int start, boolean replace) {
        ObjectName name = in.objectName();
        boolean enabled = !in.accept("DISABLED");
        in.accept("ENABLED");
        boolean before = in.accept("BEFORE");
        if (!before) {
            in.expect("AFTER");
        }
        CreateTrigger.Event event = keyword(CreateTrigger.Event.class, "INSERT, UPDATE or DELETE");
        List<Identifier> columns = in.after("OF", () -> in.at("(") ? in.names() : in.list(in::name))
                .orElse(List.of());
        in.expect("ON");
        ObjectName table = in.objectName();
        int order = in.after("ORDER", in::integer).orElse(LAST_IN_ORDER);
        List<Transition> transitions = in.accept("REFERENCING") ? transitions() : List.of();
        boolean forEachRow = in.accept("FOR", "EACH", "ROW");
        in.accept("FOR", "EACH", "STATEMENT");
        Optional<Expression> when = in.after("WHEN", () -> in.parenthesized(grammar.expressions::expression));
        List<Modification.Assignment> settings = new ArrayList<>();
        List<Statement> actions = new ArrayList<>();
        boolean atomic = in.accept("BEGIN", "ATOMIC");
        boolean parenthesized = in.accept("(");
        do {
            if (in.accept("SET")) {
                settings.add(setting());
            } else {
                actions.add(in.nested(grammar.statements::statement));
            }
        } while ((atomic || parenthesized) && in.accept(";") && !in.atAny(")", "END"));
        if (parenthesized) {
            in.expect(")");
        }
        if (atomic) {
            in.accept(";");
            in.expect("END");
        }
        return new CreateTrigger(
                in.since(start),
                replace,
                name,
                enabled,
                before,
                event,
                columns,
                table,
                order,
                transitions,
                forEachRow,
                when,
                settings,
                actions);
    }

    private List<Transition> transitions() {
        List<Transition> transitions = new ArrayList<>();
        do {
            int start = in.start();
            if (!in.atAny("OLD", "NEW", "OLD_TABLE", "NEW_TABLE")) {
                throw in.expected("OLD, NEW, OLD_TABLE or NEW_TABLE");
            }
            String word = in.next().keyword();
            boolean table = word.endsWith("TABLE") || in.accept("TABLE");
            in.accept("ROW");
            in.accept("AS");
            Identifier name = in.name();
            transitions.add(new Transition(in.since(start), word.startsWith("OLD"), table, name));
        } while (in.atAny("OLD", "NEW", "OLD_TABLE", "NEW_TABLE", "OLD_NEW_TABLE"));
        return transitions;
    }

    /** The column's name keeps its qualifier. */
    private Modification.Assignment setting() {
        Identifier column = in.variable();
        in.expect("=");
        Expression value = grammar.expressions.expression();
        return new Modification.Assignment(in.since(column.span().start()), column, value);
    }

    /** What follows ALTER TRIGGER. */
    Statement switchTrigger(int start) {
        ObjectName name = in.objectName();
        boolean enabled = in.accept("ENABLED");
        if (!enabled) {
            in.expect("DISABLED");
        }
        return new Definition.SwitchTrigger(in.since(start), name, enabled);
    }

    private <T extends Enum<T>> T keyword(Class<T> choices, String expected) {
        T chosen = Stream.of(choices.getEnumConstants())
                .filter(choice -> in.at(choice.name()))
                .findFirst()
                .orElseThrow(() -> in.expected(expected));
        in.next();
        return chosen;
    }
}
