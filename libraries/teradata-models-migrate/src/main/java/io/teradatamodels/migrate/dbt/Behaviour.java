package io.teradatamodels.migrate.dbt;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.project.Hook;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a compiled node does, in terms that do not depend on its language or its place. */
record Behaviour(Compilation compilation, CompiledNode node) {
    private static final List<String> HOOKS = List.of("pre_hook", "post_hook", "on_error");

    private record Aspect(String name, Function<Behaviour, Object> value) {}

    private static final List<Aspect> ASPECTS = List.of(
            new Aspect("relation", own -> own.node.relation()),
            new Aspect("config", Behaviour::config),
            new Aspect("SQL", own -> own.query(false)),
            new Aspect("SQL for an incremental run", own -> own.query(true)),
            new Aspect("hooks", own -> List.of(own.hooks(false), own.hooks(true))),
            new Aspect(
                    "parents",
                    own -> own.compilation.parents(own.node).stream()
                            .map(CompiledNode::id)
                            .sorted()
                            .toList()));

    /** Why a node in Velocity is not known to do what it did in Jinja. */
    static Optional<String> difference(
            Compilation before, CompiledNode jinja, Compilation after, CompiledNode velocity) {
        if (jinja.dynamic() || velocity.dynamic()) {
            return Optional.of("Its SQL depends on the database or on the run's flags, so it cannot be compared.");
        }
        Behaviour old = new Behaviour(before, jinja);
        Behaviour fresh = new Behaviour(after, velocity);
        try {
            return ASPECTS.stream()
                    .filter(aspect ->
                            !aspect.value().apply(old).equals(aspect.value().apply(fresh)))
                    .findFirst()
                    .map(aspect -> "As Velocity its " + aspect.name() + " would differ.");
        } catch (DiagnosticException unknown) {
            return Optional.of("Its SQL cannot be compared. "
                    + unknown.diagnostics().get(0).message());
        }
    }

    private Object config() {
        Map<String, @Nullable Object> config = node.config().plain();
        config.keySet().removeAll(HOOKS);
        config.replaceAll((key, value) -> Python.literal(value));
        return List.of(config, node.materialization(), node.settings().hooks().continuesOnError());
    }

    private List<String> query(boolean incremental) {
        QueryText query = compilation.renderer().query(node, incremental, new NoTarget());
        return tokens(compilation.renderer().resolve(query.request()));
    }

    /** A hook from YAML is the same text in the same language on both sides, so only those of the node's own file are run. */
    private List<Object> hooks(boolean incremental) {
        List<Object> hooks = new ArrayList<>();
        for (Hook hook : node.settings().sideStatements()) {
            hooks.add(hook.transaction());
            hooks.add(
                    hook.template().start().file().equals(node.position().file())
                            ? tokens(compilation
                                    .renderer()
                                    .text(Optional.of(node), hook.template(), incremental, Map.of(), new NoTarget()))
                            : hook.template());
        }
        return hooks;
    }

    /** SQL without its blanks and comments. */
    private static List<String> tokens(String sql) {
        try {
            return Lexer.tokenize(sql).stream()
                    .map(token -> token.span().of(sql))
                    .toList();
        } catch (SqlSyntaxException unclosed) {
            return List.of(sql);
        }
    }

    private static final class NoTarget implements Introspection {
        @Override
        public List<Catalog.Column> columns(String query) {
            throw refuse();
        }

        @Override
        public List<Map<String, @Nullable Object>> query(String sql) {
            throw refuse();
        }

        @Override
        public DbtHost.Rows rows(String sql) {
            throw refuse();
        }

        @Override
        public Optional<ObjectKind> kind(RelationName relation) {
            throw refuse();
        }

        @Override
        public long execute(String sql) {
            throw refuse();
        }

        @Override
        public Map<Integer, String> standIns() {
            return Map.of();
        }

        private static DiagnosticException refuse() {
            return new DiagnosticException("It depends on the database.", "");
        }
    }
}
