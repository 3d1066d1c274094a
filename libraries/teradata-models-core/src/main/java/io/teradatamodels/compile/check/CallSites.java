package io.teradatamodels.compile.check;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.procedure.check.StatementCheck;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.template.Sql;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks the arguments of each CALL and EXEC in scripts and hooks. Those in a routine are checked with it. */
public record CallSites(Renderer renderer, KnownRelations known, Problems problems) {
    public void check() {
        if (!known.hasRoutines()) {
            return;
        }
        for (CompiledNode node : renderer.nodes().values()) {
            if (!node.config().flag("offline_check", true)) {
                continue;
            }
            node.sql()
                    .filter(sql -> node.spec().sendsOwnStatements())
                    .ifPresent(sql -> check(sql.resolve(renderer::relation)));
            node.settings().sideStatements().forEach(hook -> check(Optional.of(node), hook));
        }
        Stream.concat(renderer.project().onRunStart().stream(), renderer.project().onRunEnd().stream())
                .forEach(hook -> check(Optional.empty(), hook));
    }

    private void check(Optional<CompiledNode> node, Hook hook) {
        renderer.foreseen(node, hook, false).ifPresent(sql -> check(Sql.of(hook.template(), sql)));
    }

    private void check(Sql script) {
        try {
            for (Part part : ScriptReader.read(script.text())) {
                if (Script.action(part) instanceof Part.Request request) {
                    check(script, request.span());
                }
            }
        } catch (SqlSyntaxException unread) {
            // The check of the script reports its syntax, and a hook's is left to the target.
        }
    }

    private void check(Sql script, Span request) {
        Target target = renderer.project().target();
        StatementCheck calls = new StatementCheck(
                new Analyzer(known.catalog(name -> Catalog.Absent.UNKNOWN), target.schema(), target.mode()));
        SqlParser.parseRequest(request.of(script.text())).stream()
                .filter(statement -> statement instanceof Statement.Call || statement instanceof Statement.Execute)
                .forEach(call -> calls.check(call, Map.of()));
        for (Problem problem : calls.problems()) {
            if (problem.kind() == Problem.Kind.CERTAIN || problem.kind() == Problem.Kind.TYPE) {
                problems.error(script.position(request.start() + problem.offset()), problem.message(), problem.hint());
            }
        }
    }
}
