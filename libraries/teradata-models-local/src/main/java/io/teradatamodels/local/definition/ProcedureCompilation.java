package io.teradatamodels.local.definition;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.local.workspace.RequestText;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.procedure.Step;
import io.teradatamodels.sql.procedure.check.ProcedureCheck;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import java.util.ArrayList;
import java.util.List;

/** Reports what a server reports when it compiles a procedure, in the same form: a number, E or W, and the line. */
record ProcedureCompilation(Workspace workspace, String sql) {
    void compile(Definition.CreateProcedure procedure) {
        ProcedureCheck.Compiled compiled = ProcedureCheck.of(workspace.analyzer(), procedure, body(procedure));
        List<Problem> ofSql = compiled.sql().stream()
                .filter(problem ->
                        problem.kind() != Problem.Kind.UNSUPPORTED && problem.code() != ErrorCode.NOT_SUPPORTED)
                .toList();
        // Only a session with a user of its own can be told apart from the procedure's owner.
        boolean forAnotherOwner = workspace.limited()
                && procedure.security() == Definition.CreateProcedure.Security.DEFINER
                && !workspace.qualify(procedure.name()).database().equals(workspace.user());
        List<String> errors = new ArrayList<>();
        compiled.language().forEach(problem -> errors.add(message("SPL1030:E", problem.offset(), describe(problem))));
        for (Problem problem : ofSql) {
            String text = "E(" + problem.code().number() + "):" + describe(problem);
            // Of two procedures that call each other, one does not exist yet.
            if (forAnotherOwner && problem.code() != ErrorCode.NO_SUCH_PROCEDURE) {
                errors.add(message("SPL1027:E", problem.offset(), text));
            } else {
                workspace.warnOfRequest(
                        new Failure(ErrorCode.PROCEDURE_NOT_CREATED, message("SPL5000:W", problem.offset(), text)));
            }
        }
        if (!errors.isEmpty()) {
            throw refusal(errors);
        }
    }

    private Step body(Definition.CreateProcedure procedure) {
        try {
            return ProcedureParser.parse(sql, procedure);
        } catch (SqlSyntaxException error) {
            Failure failure = RequestText.failure(sql, error);
            throw failure.isTeradatas()
                    ? refusal(List.of(message("SPL1027:E", error.offset(), failure.reason())))
                    : failure;
        }
    }

    private static String describe(Problem problem) {
        return (problem.message() + " " + problem.hint()).strip();
    }

    private String message(String kind, int offset, String text) {
        return kind + "(L" + Position.startOf("").advance(sql, offset).line() + "), " + text;
    }

    private static Failure refusal(List<String> errors) {
        Failure refusal = new Failure(
                ErrorCode.PROCEDURE_NOT_CREATED, "Stored Procedure is not created/replaced due to error(s).");
        errors.forEach(error -> refusal.addSuppressed(new Failure(ErrorCode.PROCEDURE_NOT_CREATED, error)));
        return refusal;
    }
}
