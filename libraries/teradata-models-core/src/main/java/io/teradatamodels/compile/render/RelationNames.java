package io.teradatamodels.compile.render;

import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.dbt.DbtContext;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Language;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Chooses the database and the name that a node is built under. */
public record RelationNames(NodeTemplates templates, int index) {
    public RelationName of(Config config) {
        Resource resource = templates.project().resources().get(index);
        Optional<RelationName> scripted = resource.scriptRole().flatMap(ScriptRole::table);
        if (scripted.isPresent()) {
            return scripted.get();
        }
        Optional<RelationName> source = resource.details().relation();
        if (source.isPresent()) {
            return onTarget(source.get().database().text(), source.get().name().text());
        }
        RelationName relation = onTarget(database(resource, config), alias(resource, config));
        if (hasRelation(resource, config) && !(isAllowed(relation.database()) && isAllowed(relation.name()))) {
            throw new DiagnosticException(
                    resource.position(),
                    "'" + relation + "' is not a name that Teradata takes.",
                    "A database and a table each have 1 to 128 characters.");
        }
        return relation;
    }

    private RelationName onTarget(String database, String name) {
        return new RelationName(templates.project().target().database(database), new Name(name));
    }

    private String database(Resource resource, Config config) {
        for (String key : List.of("target_schema", "target_database", "database")) {
            Optional<Value> exact = config.get(key);
            if (exact.isPresent()
                    && isRead(key, exact.get())
                    && !exact.get().text().isEmpty()) {
                return exact.get().text();
            }
        }
        Optional<String> schema = customSchema(resource, config);
        // As in dbt, a custom schema is a suffix of the target's, so that developers do not share it.
        String suffix = schema.map(custom -> "_" + custom).orElse("");
        return callNamingMacro("generate_schema_name", schema, resource, config)
                .orElse(resource.home().schema(templates.project().target()) + suffix);
    }

    /** dbt-teradata takes no notice of a database, and a table that it built must be found where it is. */
    private static boolean isRead(String key, Value value) {
        return key.equals("target_schema") || !Language.isJinja(value.position());
    }

    private static Optional<String> customSchema(Resource resource, Config config) {
        Optional<String> schema = config.text("schema");
        return schema.isEmpty() && resource.kind() == Kind.TEST ? Optional.of("dbt_test__audit") : schema;
    }

    private String alias(Resource resource, Config config) {
        Optional<String> alias = config.text("alias");
        return callNamingMacro("generate_alias_name", alias, resource, config)
                .or(() -> alias)
                .orElse(resource.name());
    }

    /** A test has a relation only if it stores its failures. */
    private static boolean hasRelation(Resource resource, Config config) {
        return resource.kind().isRelation() || CompiledNode.failureStore(config).isPresent();
    }

    private static boolean isAllowed(Name name) {
        return !name.text().isEmpty() && name.text().length() <= Name.MAXIMUM_LENGTH;
    }

    /** What the project's naming macro gives, if the project has that macro and the node has a relation. */
    private Optional<String> callNamingMacro(String macro, Optional<String> custom, Resource resource, Config config) {
        boolean exists = templates.engine().macros().contains(macro)
                || templates.jinja().override(macro, resource.project()).isPresent();
        if (!exists || !hasRelation(resource, config)) {
            return Optional.empty();
        }
        NodeHost host = new NodeHost(
                templates, Occasion.ofQuery(Occasion.NO_NODE, Config.EMPTY, false), OfflineAnswers.GUESSING);
        if (!templates.engine().macros().contains(macro)
                || resource.home().upstream().isPresent()) {
            return templates.jinja().override(macro, resource.project()).map(jinja -> {
                DbtContext context = host.jinja().context().askedBy(resource.project());
                List<@Nullable Object> arguments = Arrays.asList(custom.orElse(null), context.describe(index, config));
                return Python.str(context.call(jinja, new CallArguments(arguments, Map.of(), resource.position())))
                        .strip();
            });
        }
        Map<String, Object> node = new HashMap<>(NodeVariable.of(resource));
        node.put("config", config.plain());
        node.put("tags", config.texts("tags"));
        Object name =
                templates.engine().call(macro, Arrays.asList(custom.orElse(null), node), resource.position(), host);
        return Optional.of(Objects.toString(name, "").strip());
    }
}
