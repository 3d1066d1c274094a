package io.teradatamodels.compile.render;

import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Answers {@code $db} from the target, while a node runs. */
record TargetAnswers(Renderer renderer, Introspection target) implements DatabaseVariable.Answers {
    @Override
    public List<Catalog.Column> columns(String relation) {
        return target.columns(sendable("SELECT * FROM " + relation));
    }

    @Override
    public List<Map<String, @Nullable Object>> query(String sql) {
        return target.query(sendable(sql));
    }

    @Override
    public boolean exists(String relation) {
        return target.kind(name(relation)).isPresent();
    }

    @Override
    public List<Catalog.Column> columnsOfQuery(String query) {
        return target.columns(sendable(query));
    }

    @Override
    public List<Catalog.Column> columnsOfRelation(String relation) {
        // An ephemeral model has columns and no relation.
        boolean isEphemeral = written(relation).slots().stream()
                .map(renderer.nodes()::get)
                .anyMatch(node -> node != null && node.spec() instanceof BuildSpec.Ephemeral);
        return isEphemeral || typeOf(relation).isPresent() ? columns(relation) : List.of();
    }

    @Override
    public Optional<String> typeOf(String relation) {
        if (written(relation).slots().stream().anyMatch(target.standIns()::containsKey)) {
            return Optional.of("table");
        }
        return target.kind(name(relation))
                .filter(kind -> kind != ObjectKind.OTHER)
                .map(kind -> kind == ObjectKind.VIEW ? "view" : "table");
    }

    @Override
    public DbtHost.Rows rows(String query) {
        return target.rows(sendable(query));
    }

    private RelationName name(String relation) {
        List<Token> tokens = Lexer.tokenize(renderer.resolve(written(relation)));
        String first = tokens.get(0).text();
        // A qualified name has four tokens: the database, the dot, the name and the end.
        if (tokens.size() == 4) {
            return RelationName.of(first, tokens.get(2).text());
        }
        return new RelationName(renderer.project().target().schema(), new Name(first));
    }

    @Override
    public List<String> labels(String query) {
        return target.columns(sendable(query)).stream()
                .map(column -> column.name().text())
                .toList();
    }

    @Override
    public boolean ready() {
        return true;
    }

    @Override
    public void unfinished(String reason) {
        throw new DiagnosticException("This is not finished: " + reason, "Finish it, and take out its #todo.");
    }

    @Override
    public long execute(String sql) {
        return target.execute(renderer.resolve(written(sql)));
    }

    private String sendable(String query) {
        QueryText whole = renderer.inlineEphemerals(written(query), target);
        return renderer.resolve(
                whole.reading(target.standIns(), renderer::relation).request());
    }

    private static Sql written(String text) {
        return Sql.of(new SourceText(Position.startOf("$db"), ""), text);
    }
}
