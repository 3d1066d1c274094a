package io.teradatamodels.editor.index;

import io.teradatamodels.bteq.ScriptRequest;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.script.ScriptReader;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The SQL that a node sends, as far as it is known with no target. */
public record NodeSql(ProjectIndex index, CompiledNode node) {
    /** Its template as a full build renders it, and then as a later run does. The relations have their names. */
    public List<Sql> renderings() {
        if (!node.kind().hasQuery() || node.spec() instanceof BuildSpec.Bteq) {
            return List.of();
        }
        Optional<Sql> later = node.spec() instanceof BuildSpec.Incremental
                ? index.compilation().renderer().foreseenIncrement(node)
                : Optional.empty();
        return Stream.concat(node.sql().stream(), later.stream())
                .map(sql -> sql.resolve(index.compilation().renderer()::relation))
                .toList();
    }

    /** A request that cannot be parsed is left out. */
    List<BoundSql> bind() {
        List<BoundSql> bound = new ArrayList<>();
        node.resource().script().ifPresent(script -> {
            for (ScriptRequest request : script.requests()) {
                bound.add(bind(request.statements(), request::position, request.database()));
            }
        });
        for (Sql sql : renderings()) {
            requests(sql)
                    .forEach(request -> parse(request.text())
                            .ifPresent(trees -> bound.add(bind(
                                    trees, request::position, index.target().schema()))));
        }
        return bound;
    }

    private Stream<Sql> requests(Sql sql) {
        if (node.spec() instanceof BuildSpec.Script) {
            return ScriptReader.read(sql.text()).stream()
                    .filter(Part.Request.class::isInstance)
                    .map(Part.Request.class::cast)
                    .map(part -> sql.slice(part.span().start(), part.span().end()));
        }
        return Stream.of(sql);
    }

    private static Optional<List<Node>> parse(String text) {
        try {
            List<Node> trees = new ArrayList<>();
            for (Statement statement : SqlParser.parseRequest(text)) {
                trees.add(statement);
                if (statement instanceof Definition.CreateProcedure procedure) {
                    trees.add(ProcedureParser.parse(text, procedure));
                }
            }
            return Optional.of(trees);
        } catch (SqlSyntaxException reportedByTheCompiler) {
            return Optional.empty();
        }
    }

    private BoundSql bind(List<? extends Node> trees, IntFunction<Position> positions, Name database) {
        return new NameBinder(
                        name -> new Mention(name.name(), place(name, positions)),
                        table -> index.nodeAt(table.qualified(database)))
                .bind(trees);
    }

    /** Text that a template computes has the position of its tag, and so is not found there. */
    private Optional<Place> place(Identifier name, IntFunction<Position> positions) {
        Position position = positions.apply(name.span().start() + (name.quoted() ? 1 : 0));
        Document document = index.document(position.file());
        int start = document.offset(position);
        return document.text().startsWith(name.text(), start)
                ? Optional.of(document.place(start, start + name.text().length()))
                : Optional.empty();
    }
}
