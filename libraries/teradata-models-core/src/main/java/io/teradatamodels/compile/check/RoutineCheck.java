package io.teradatamodels.compile.check;

import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.procedure.check.ProcedureCheck;
import io.teradatamodels.sql.procedure.check.StatementCheck;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.Statement;
import java.util.List;
import java.util.stream.Stream;

/** Finds the problems inside one routine. */
final class RoutineCheck {
    private RoutineCheck() {}

    /**
     * Leaves out what Teradata takes and analysis cannot follow, and MERGE's rules on indexes, which are not known offline.
     *
     * @throws SqlSyntaxException if it cannot be read
     */
    static List<Problem> problems(RoutineText routine, Analyzer analyzer) {
        List<Statement> request = SqlParser.parseRequest(routine.text());
        if (request.size() > 1) {
            return List.of(new Problem(
                    Problem.Kind.CERTAIN,
                    request.get(1).span().start(),
                    ErrorCode.SYNTAX_ERROR,
                    "A routine is one statement.",
                    "Give this one a file of its own."));
        }
        return inside(routine.text(), request.get(0), analyzer)
                .filter(problem -> problem.kind() != Problem.Kind.UNSUPPORTED
                        && problem.code() != ErrorCode.INVALID_MERGE_CONDITION)
                .toList();
    }

    private static Stream<Problem> inside(String sql, Statement definition, Analyzer analyzer) {
        if (definition instanceof Definition.CreateProcedure procedure) {
            ProcedureCheck.Compiled compiled =
                    ProcedureCheck.of(analyzer, procedure, ProcedureParser.parse(sql, procedure));
            return Stream.concat(compiled.language().stream(), compiled.sql().stream());
        }
        if (definition instanceof Definition.CreateMacro macro) {
            return StatementCheck.ofMacro(analyzer, macro).stream();
        }
        return definition instanceof Definition.CreateFunction function
                ? StatementCheck.ofFunction(analyzer, function).stream()
                : Stream.empty();
    }
}
