package io.teradatamodels.dbt;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * dbt's {@code adapter}. What is only SQL, such as {@code drop_relation}, is a bundled macro.
 *
 * @param callable gives a macro as a function of the template that is running
 * @param asker the project whose macros a name without a package means
 */
record Adapter(
        DbtHost host,
        JinjaMacros macros,
        RelationSlots slots,
        TemplateStatements statements,
        Function<JinjaMacros.Macro, JinjaFunction> callable,
        String asker)
        implements JinjaObject {
    private static final Set<String> MACROS = Set.of(
            "drop_relation",
            "truncate_relation",
            "rename_relation",
            "create_schema",
            "drop_schema",
            "check_schema_exists",
            "list_schemas",
            "list_relations",
            "get_missing_columns",
            "expand_target_column_types",
            "load_relation");

    /** We keep no cache that a template could spoil, and every request commits by itself. */
    private static final Set<String> NEEDLESS =
            Set.of("commit", "cache_added", "cache_dropped", "cache_renamed", "cache_new", "verify_database");

    @Override
    public Object attribute(String name) {
        JinjaFunction method = switch (name) {
            case "type" -> arguments -> "teradata";
            case "dispatch" -> this::dispatch;
            case "quote", "quote_as_configured", "quote_seed_column" ->
                arguments -> new Name(arguments.text(0, "identifier")).quoted();
            case "get_columns_in_relation" -> this::columnsOfRelation;
            case "get_column_schema_from_query" -> this::columnsOfQuery;
            case "get_relation" -> this::relation;
            case "execute", "add_query" -> statements::execute;
            default -> null;
        };
        return method == null ? other(name) : method;
    }

    private Object other(String name) {
        if (NEEDLESS.contains(name)) {
            return (JinjaFunction) arguments -> "";
        }
        if (MACROS.contains(name)) {
            return macros.in(JinjaMacros.DBT, name).map(callable).orElseThrow();
        }
        return switch (name) {
            case "Relation" -> DbtRelation.factory(slots.quoted());
            case "config" -> new RunVariables(host).settings();
            case "Column" -> new DbtColumn.Factory();
            default -> Undefined.named("adapter." + name);
        };
    }

    private JinjaFunction dispatch(CallArguments arguments) {
        String name = arguments.text(0, "macro_name");
        Optional<String> namespace =
                Optional.ofNullable(arguments.get(1, "macro_namespace", null)).map(Python::str);
        return macros.dispatch(name, namespace, asker)
                .map(callable)
                .orElseThrow(() -> new DiagnosticException(
                        "There is no macro teradata__" + name + " or default__" + name + " in "
                                + String.join(" or ", new LinkedHashSet<>(macros.searchOrder(namespace, asker))) + ".",
                        "Define one, or list a package that has one under 'dispatch' in dbt_project.yml."));
    }

    private List<DbtColumn> columnsOfRelation(CallArguments arguments) {
        if (!host.executes()) {
            return new ArrayList<>();
        }
        Object relation = arguments.require(0, "relation");
        String name = relation instanceof DbtRelation given ? given.whole() : Python.str(relation);
        return columns(host.database().columnsOfRelation(slots.restore(name)));
    }

    private List<DbtColumn> columnsOfQuery(CallArguments arguments) {
        return columns(
                host.executes() ? host.database().columnsOfQuery(slots.restore(arguments.text(0, "sql"))) : List.of());
    }

    private static List<DbtColumn> columns(List<Catalog.Column> columns) {
        return columns.stream().map(DbtColumn::of).collect(toCollection(ArrayList::new));
    }

    private @Nullable DbtRelation relation(CallArguments arguments) {
        Object schema = arguments.get(1, "schema", null);
        if (!host.executes() || schema == null) {
            return null;
        }
        RelationName name = RelationName.of(Python.str(schema), arguments.text(2, "identifier"));
        return host.database()
                .typeOf(slots.restore(name.quoted()))
                .map(type -> new DbtRelation(
                        name.database().text(),
                        name.name().text(),
                        type,
                        DbtRelation.Parts.BOTH,
                        slots.quoted(),
                        Optional.empty()))
                .orElse(null);
    }
}
