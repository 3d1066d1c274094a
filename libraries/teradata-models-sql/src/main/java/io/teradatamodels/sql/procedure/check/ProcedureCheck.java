package io.teradatamodels.sql.procedure.check;

import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.procedure.BlockDeclaration;
import io.teradatamodels.sql.procedure.Calls;
import io.teradatamodels.sql.procedure.StatusVariable;
import io.teradatamodels.sql.procedure.Step;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Finds what compiling a procedure finds: wrong variables, labels, cursors and conditions, and the problems of its SQL. */
public final class ProcedureCheck {
    /**
     * What was found.
     *
     * @param language problems that keep any server from creating the procedure
     * @param sql problems of its SQL statements, which depend on the objects that exist
     */
    public record Compiled(List<Problem> language, List<Problem> sql) {}

    private final StatementCheck statements;
    private final List<Problem> language = new ArrayList<>();
    private final List<Problem> sql = new ArrayList<>();
    private final Step body;

    private ProcedureCheck(Analyzer analyzer, Step body) {
        this.statements = new StatementCheck(analyzer);
        this.body = body;
    }

    public static Compiled of(Analyzer analyzer, Definition.CreateProcedure procedure, Step body) {
        ProcedureCheck check = new ProcedureCheck(analyzer, body);
        check.statements.define(procedure);
        Visible visible = new Visible();
        for (StatusVariable status : StatusVariable.values()) {
            visible.declare(status.variable(), check.anyValue(status.type()), false);
        }
        Set<Name> own = new HashSet<>(visible.variables.keySet());
        for (Definition.ProcedureParameter parameter : procedure.parameters()) {
            check.requireNew(parameter.name(), own);
            visible.declare(parameter.name().name(), check.anyValue(parameter.type()), parameter.isOutput());
        }
        check.step(body, visible);
        List<Problem> ofSql = Stream.concat(check.statements.problems().stream(), check.sql.stream())
                .sorted(Comparator.comparingInt(Problem::offset))
                .toList();
        return new Compiled(check.language.stream().distinct().toList(), ofSql);
    }

    private Scalar anyValue(SqlType type) {
        return StatementCheck.anyValue(type, statements.analyzer(Map.of()));
    }

    private void steps(List<Step> steps, Visible visible) {
        steps.forEach(step -> step(step, visible));
    }

    private void step(Step step, Visible visible) {
        if (step instanceof Step.Block block) {
            block(block, visible.copy());
        } else if (step instanceof Step.Assign assign) {
            target(assign.target(), visible).ifPresent(column -> value(assign.value(), column, visible));
        } else if (step instanceof Step.Choice choice) {
            for (Step.Branch branch : choice.branches()) {
                condition(branch.condition(), visible);
                steps(branch.steps(), visible);
            }
            choice.otherwise().ifPresent(otherwise -> steps(otherwise, visible));
        } else if (step instanceof Step.Loop loop) {
            loop.condition().or(loop::until).ifPresent(condition -> condition(condition, visible));
            steps(loop.steps(), visible.insideLoop(loop.label()));
        } else if (step instanceof Step.ForEach loop) {
            forEach(loop, visible.insideLoop(loop.label()));
        } else if (step instanceof Step.Jump jump) {
            require(
                    jump.label(),
                    jump.again() ? visible.loops : visible.labels,
                    jump.again() ? "enclosing loop" : "enclosing label");
        } else if (step instanceof Step.Signal signal) {
            signal.condition().ifPresent(condition -> match(condition, visible));
            signal.information().forEach(information -> value(information.value(), visible));
        } else if (step instanceof Step.Diagnostics diagnostics) {
            diagnostics.condition().ifPresent(number -> value(number, visible));
            diagnostics.readings().forEach(reading -> target(reading.target(), visible));
        } else {
            sqlStep(step, visible);
        }
    }

    private void sqlStep(Step step, Visible visible) {
        if (step instanceof Step.Request request) {
            for (Statement statement : request.statements()) {
                Calls.forbidden(statement)
                        .ifPresent(what -> error(statement, what + " is not allowed in a procedure.", ""));
                statements.check(statement, visible.variables);
            }
        } else if (step instanceof Step.SelectInto select) {
            targets(select, select.targets(), width(query(select.query(), visible)), visible);
        } else if (step instanceof Step.Invoke invoke) {
            call(invoke.call(), visible);
        } else if (step instanceof Step.Dynamic dynamic) {
            value(dynamic.text(), visible);
        } else if (step instanceof Step.Prepare prepare) {
            prepare.text().ifPresent(text -> value(text, visible));
        } else if (step instanceof Step.ExecutePrepared execute) {
            execute.values().forEach(value -> value(value, visible));
        } else if (step instanceof Step.Open open) {
            require(open.cursor(), visible.cursors.keySet(), "cursor");
            open.values().forEach(value -> value(value, visible));
        } else if (step instanceof Step.Fetch fetch) {
            require(fetch.cursor(), visible.cursors.keySet(), "cursor");
            targets(
                    fetch,
                    fetch.targets(),
                    visible.cursors.getOrDefault(fetch.cursor().name(), OptionalInt.empty()),
                    visible);
        } else if (step instanceof Step.Close close) {
            require(close.cursor(), visible.cursors.keySet(), "cursor");
        }
    }

    private void block(Step.Block block, Visible visible) {
        block.label().ifPresent(label -> visible.labels.add(label.name()));
        Set<Name> own = new HashSet<>();
        for (BlockDeclaration declared : block.declarations()) {
            if (declared instanceof BlockDeclaration.Variables variables) {
                variables
                        .initial()
                        .ifPresent(initial -> value(
                                initial,
                                new Catalog.Column(variables.names().get(0).name(), variables.type()),
                                visible));
                for (Identifier name : variables.names()) {
                    requireNew(name, own);
                    visible.declare(name.name(), anyValue(variables.type()), true);
                    block.label()
                            .ifPresent(label -> visible.declare(
                                    new Name(label.text() + "." + name.text()), anyValue(variables.type()), true));
                }
            } else if (declared instanceof BlockDeclaration.Condition condition) {
                visible.conditions.add(condition.name().name());
            } else if (declared instanceof BlockDeclaration.Cursor cursor) {
                visible.cursors.put(
                        cursor.name().name(),
                        cursor.query().map(query -> cursorWidth(query, visible)).orElse(OptionalInt.empty()));
            }
        }
        steps(block.steps(), visible);
        // A handler runs after some of the steps, so it may use the tables that they create.
        for (BlockDeclaration declared : block.declarations()) {
            if (declared instanceof BlockDeclaration.Handler handler) {
                handler.conditions().forEach(condition -> match(condition, visible));
                step(handler.action(), visible);
            }
        }
    }

    private OptionalInt cursorWidth(Statement query, Visible visible) {
        // A cursor is declared before the steps that create its tables.
        body.findAll(Definition.CreateTable.class).forEach(create -> statements.expect(create.name()));
        return width(query(query, visible));
    }

    private void forEach(Step.ForEach loop, Visible inside) {
        Optional<Command.Rows> rows = query(loop.query(), inside);
        String row = loop.row().text() + ".";
        if (rows.filter(Command.Rows::complete).isEmpty()) {
            // The row may have any column that the loop names.
            Stream.concat(
                            loop.findAll(Expression.ColumnReference.class).stream(),
                            loop.findAll(Expression.NamedParameter.class).stream())
                    .flatMap(name -> Calls.variable(name).stream())
                    .filter(name -> Strings.CI.startsWith(name.text(), row))
                    .forEach(name -> inside.declare(name, anyValue(Scalar.UNKNOWN), false));
        }
        rows.ifPresent(found -> found.variables()
                .forEach(column -> inside.declare(new Name(row + column.name()), anyValue(column.type()), false)));
        steps(loop.steps(), inside);
    }

    private Optional<Command.Rows> query(Statement query, Visible visible) {
        if (Calls.query(query).isEmpty()) {
            error(query, "Only a SELECT can stand here.", "");
        }
        return statements.check(query, visible.variables);
    }

    private static OptionalInt width(Optional<Command.Rows> rows) {
        return rows.filter(Command.Rows::complete)
                .map(found -> OptionalInt.of(found.fields().size()))
                .orElse(OptionalInt.empty());
    }

    private void call(Statement.Call call, Visible visible) {
        statements.check(call, visible.variables);
        List<Definition.ProcedureParameter> parameters = statements
                .procedure(call)
                .map(Definition.CreateProcedure::parameters)
                .orElse(List.of());
        for (int i = 0; i < call.arguments().size(); i++) {
            Expression argument = call.arguments().get(i);
            if (parameters.size() != call.arguments().size()) {
                value(argument, visible);
            } else if (parameters.get(i).isOutput()) {
                Calls.variable(argument)
                        .ifPresent(name -> target(new Identifier(argument.span(), name, false), visible));
            }
        }
    }

    private void targets(Node where, List<Identifier> targets, OptionalInt columns, Visible visible) {
        targets.forEach(target -> target(target, visible));
        if (columns.isPresent() && columns.getAsInt() != targets.size()) {
            error(
                    where,
                    "The query has " + Words.count(columns.getAsInt(), "column") + ", and INTO names " + targets.size()
                            + ".",
                    "Give one variable for each column.");
        }
    }

    private Optional<Catalog.Column> target(Identifier name, Visible visible) {
        Scalar variable = visible.variables.get(name.name());
        if (variable == null) {
            require(name, visible.assignable, "variable or OUT parameter");
        } else if (!visible.assignable.contains(name.name())) {
            error(
                    name,
                    name.text() + " cannot be assigned.",
                    "Only a declared variable, or an OUT or INOUT parameter, can.");
        }
        return Optional.ofNullable(variable).map(found -> new Catalog.Column(name.name(), found.type()));
    }

    private void match(BlockDeclaration.Match match, Visible visible) {
        if (match.kind() == BlockDeclaration.Match.Kind.NAME) {
            require(new Identifier(match.span(), new Name(match.text()), false), visible.conditions, "condition");
        }
    }

    private void condition(Expression condition, Visible visible) {
        if (!(condition instanceof Expression.Condition)) {
            error(condition, "A condition must stand here.", "Compare the value with another.");
        }
        value(condition, visible);
    }

    private void value(Expression value, Visible visible) {
        note(value, statements.analyzer(visible.variables).lone(value));
    }

    private void value(Expression value, Catalog.Column target, Visible visible) {
        note(value, statements.analyzer(visible.variables).assignments(List.of(value), List.of(target)));
    }

    /** A name that nothing declares is the language's error. Any other depends on types or on tables. */
    private void note(Expression value, Analysis<?> analysis) {
        boolean readsTables = !value.findAll(TableReference.class).isEmpty();
        analysis.problems()
                .forEach(problem ->
                        (problem.code() == ErrorCode.UNRESOLVED_COLUMN && !readsTables ? language : sql).add(problem));
    }

    private void require(Identifier name, Set<Name> known, String what) {
        if (!known.contains(name.name())) {
            error(
                    name,
                    "There is no " + what + " " + name.text() + ".",
                    Suggestions.hint(
                            name.text(), known.stream().map(Name::text).sorted().toList(), ""));
        }
    }

    private void requireNew(Identifier name, Set<Name> own) {
        if (!own.add(name.name())) {
            error(name, name.text() + " is declared twice.", "Rename one of them.");
        }
    }

    private void error(Node where, String message, String hint) {
        language.add(new Problem(Problem.Kind.CERTAIN, where.span().start(), ErrorCode.SYNTAX_ERROR, message, hint));
    }
}
