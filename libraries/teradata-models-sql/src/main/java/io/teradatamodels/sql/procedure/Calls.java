package io.teradatamodels.sql.procedure;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The rules for what a CALL passes, and for the statements that a procedure may hold. */
public final class Calls {
    private Calls() {}

    /** The variable that an argument names, if it is nothing more. */
    public static Optional<Name> variable(Expression argument) {
        if (argument instanceof Expression.ColumnReference reference) {
            return Optional.of(
                    new Name(reference.parts().stream().map(Identifier::text).collect(joining("."))));
        }
        return argument instanceof Expression.NamedParameter named
                ? Optional.of(named.name().name())
                : Optional.empty();
    }

    /** What is wrong with the number or the form of a call's arguments. A {@code nested} call is one that a procedure makes. */
    public static Optional<Problem> mismatch(
            Statement.Call call, Definition.CreateProcedure procedure, boolean nested) {
        List<Definition.ProcedureParameter> parameters = procedure.parameters();
        int given = call.arguments().size();
        if (given != parameters.size()) {
            String heading = parameters.stream()
                    .map(parameter ->
                            parameter.direction() + " " + parameter.name().text())
                    .collect(joining(", ", "(", ")"));
            return Optional.of(new Problem(
                    Problem.Kind.CERTAIN,
                    call.span().start(),
                    given < parameters.size() ? ErrorCode.TOO_FEW_PARAMETERS : ErrorCode.TOO_MANY_PARAMETERS,
                    "The procedure " + call.procedure().name().text() + " takes "
                            + Words.count(parameters.size(), "argument") + ", and is given " + given + ".",
                    "Its parameters are " + heading + "."));
        }
        for (int i = 0; i < given; i++) {
            Definition.ProcedureParameter parameter = parameters.get(i);
            Expression argument = call.arguments().get(i);
            boolean fits = nested
                    ? !parameter.isOutput() || variable(argument).isPresent()
                    : parameter.isInput() || isPlaceholder(argument);
            if (!fits) {
                return Optional.of(new Problem(
                        Problem.Kind.CERTAIN,
                        argument.span().start(),
                        ErrorCode.INVALID_CALL_ARGUMENT,
                        "The " + parameter.direction() + " parameter "
                                + parameter.name().text() + " cannot be given a value.",
                        nested ? "Pass a variable." : "Write a name in its place."));
            }
        }
        return Optional.empty();
    }

    private static boolean isPlaceholder(Expression argument) {
        return argument instanceof Expression.Cast cast
                ? isPlaceholder(cast.operand())
                : argument instanceof Expression.Parameter || variable(argument).isPresent();
    }

    /** The query that a statement is, once its LOCKING is set aside. */
    public static Optional<Query> query(Statement statement) {
        if (statement instanceof Statement.Locking locking) {
            return locking.statement().flatMap(Calls::query);
        }
        return statement instanceof Query query ? Optional.of(query) : Optional.empty();
    }

    /** What a statement is called, if a procedure cannot run it, whether it is written out or made as text. */
    public static Optional<String> forbidden(Statement statement) {
        if (query(statement).isPresent()) {
            return Optional.of("A SELECT with no INTO and no cursor");
        }
        if (statement instanceof Statement.Other other && other.onlyDescribes()) {
            return Optional.of(other.kind());
        }
        if (statement instanceof Statement.Execute) {
            return Optional.of("EXEC of a macro");
        }
        if (statement instanceof Control.Database || statement instanceof Control.SetSession) {
            return Optional.of("A change to the session's settings");
        }
        boolean other = statement instanceof Statement.Explain
                || statement instanceof Statement.Using
                || statement instanceof Statement.Call
                || statement instanceof Definition.CreateProcedure;
        return other ? Optional.of("This statement") : Optional.empty();
    }

    /** A list without names has a place for each parameter, and a list with names holds only the macro's. */
    public static Optional<Problem> mismatch(Statement.Execute execute, Definition.CreateMacro macro) {
        List<Name> parameters = macro.parameters().stream()
                .map(parameter -> parameter.name().name())
                .toList();
        List<Name> named = execute.arguments().stream()
                .filter(Expression.NamedArgument.class::isInstance)
                .map(argument -> ((Expression.NamedArgument) argument).name().name())
                .toList();
        int given = execute.arguments().size();
        BiFunction<ErrorCode, String, Problem> problem = (code, message) -> new Problem(
                Problem.Kind.CERTAIN, execute.span().start(), code, message, "Its parameters are " + parameters + ".");
        if (given > parameters.size()) {
            return Optional.of(problem.apply(ErrorCode.TOO_MANY_PARAMETERS, "The macro is given too many values."));
        }
        if (named.isEmpty() && given > 0 && given < parameters.size()) {
            return Optional.of(
                    problem.apply(ErrorCode.TOO_FEW_PARAMETERS, "The positional parameter list has too few values."));
        }
        return named.stream()
                .filter(name -> !parameters.contains(name))
                .findFirst()
                .map(name -> problem.apply(ErrorCode.NO_SUCH_PARAMETER, "The macro has no parameter " + name + "."));
    }
}
