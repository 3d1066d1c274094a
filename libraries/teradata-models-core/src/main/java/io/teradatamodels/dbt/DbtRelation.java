package io.teradatamodels.dbt;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * dbt's Relation. It prints as its real name, so that a template can take that text apart; {@link RelationSlots} finds the name again.
 *
 * @param slot what it prints instead, where its name is not settled yet or it is an ephemeral model
 */
public record DbtRelation(
        @Nullable String schema,
        @Nullable String identifier,
        @Nullable String type,
        Parts included,
        Parts quoted,
        Optional<String> slot)
        implements JinjaObject {
    static final String EPHEMERAL_PREFIX = "__dbt__cte__";

    /** A choice for each of a name's two parts. On Teradata, dbt's third part, the database, is never written. */
    record Parts(boolean schema, boolean identifier) {
        static final Parts BOTH = new Parts(true, true);

        Parts with(Map<?, ?> changes) {
            return new Parts(flag(changes.get("schema"), schema), flag(changes.get("identifier"), identifier));
        }

        private static boolean flag(@Nullable Object given, boolean otherwise) {
            return given == null ? otherwise : Python.isTrue(given);
        }

        Map<String, Boolean> shown() {
            return Map.of("database", false, "schema", schema, "identifier", identifier);
        }
    }

    /** {@code api.Relation}, which makes relations. */
    static JinjaObject factory(Parts quoted) {
        return name -> switch (name) {
            case "create" ->
                (JinjaFunction) arguments -> new DbtRelation(
                        text(arguments.get(1, "schema", null)),
                        text(arguments.get(2, "identifier", null)),
                        text(arguments.get(3, "type", null)),
                        Parts.BOTH,
                        quoted.with(map(arguments.named().get("quote_policy"))),
                        Optional.empty());
            case "add_ephemeral_prefix" -> (JinjaFunction) arguments -> EPHEMERAL_PREFIX + arguments.text(0, "name");
            case "Table", "View", "CTE", "External" -> name.toLowerCase(Locale.ROOT);
            default -> Undefined.named(name);
        };
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "database" -> null;
            case "schema" -> schema;
            case "identifier", "name", "table" -> identifier;
            case "type" -> type;
            case "is_table", "is_view", "is_cte", "is_materialized_view" -> name.equals("is_" + type);
            case "can_be_renamed", "can_be_replaced" -> false;
            case "path" -> path();
            case "quote_policy" -> quoted.shown();
            case "include_policy" -> included.shown();
            case "metadata" -> Map.of("type", "TeradataRelation");
            default -> method(name);
        };
    }

    private @Nullable Object method(String name) {
        JinjaFunction method = switch (name) {
            case "get" -> this::get;
            case "render", "render_limited" -> arguments -> toString();
            case "include" -> arguments -> including(included.with(parts(arguments)));
            case "quote" ->
                arguments -> new DbtRelation(schema, identifier, type, included, quoted.with(parts(arguments)), slot);
            case "quoted" -> arguments -> new Name(arguments.text(0, "identifier")).quoted();
            case "incorporate" -> arguments -> incorporate(arguments.named());
            case "replace_path" -> arguments -> incorporate(Map.of("path", arguments.named()));
            case "without_identifier" ->
                arguments -> new DbtRelation(schema, null, type, included, quoted, Optional.empty());
            case "information_schema", "information_schema_only" ->
                arguments -> new DbtRelation(
                        "DBC",
                        text(arguments.get(0, "view_name", null)),
                        "view",
                        Parts.BOTH,
                        new Parts(false, false),
                        Optional.empty());
            case "matches" -> this::matches;
            default -> null;
        };
        return method == null ? factory(quoted).attribute(name) : method;
    }

    /** Packages tell a relation from other values by this, and by its {@code metadata}. */
    @Override
    public boolean isMapping() {
        return true;
    }

    private @Nullable Object get(CallArguments arguments) {
        Object value = attribute(arguments.text(0, "key"));
        return value instanceof Undefined ? arguments.get(1, "default", null) : value;
    }

    private boolean matches(CallArguments arguments) {
        return isOrAny(arguments.get(1, "schema", null), schema)
                && isOrAny(arguments.get(2, "identifier", null), identifier);
    }

    private static boolean isOrAny(@Nullable Object wanted, @Nullable String own) {
        return wanted == null || Python.str(wanted).equalsIgnoreCase(own);
    }

    private Map<String, @Nullable Object> path() {
        Map<String, @Nullable Object> path = new LinkedHashMap<>();
        path.put("database", null);
        path.put("schema", schema);
        path.put("identifier", identifier);
        return path;
    }

    private static Map<String, @Nullable Object> parts(CallArguments arguments) {
        Map<String, @Nullable Object> parts = new HashMap<>();
        parts.put("schema", arguments.get(1, "schema", null));
        parts.put("identifier", arguments.get(2, "identifier", null));
        return parts;
    }

    private DbtRelation including(Parts parts) {
        return new DbtRelation(schema, identifier, type, parts, quoted, slot.filter(whole -> parts.equals(Parts.BOTH)));
    }

    private DbtRelation incorporate(Map<String, ?> changes) {
        Map<Object, @Nullable Object> path = new HashMap<>(path());
        path.putAll(map(changes.get("path")));
        return new DbtRelation(
                text(path.get("schema")),
                text(path.get("identifier")),
                changes.containsKey("type") ? text(changes.get("type")) : type,
                included.with(map(changes.get("include_policy"))),
                quoted.with(map(changes.get("quote_policy"))),
                slot.filter(unchanged -> !changes.containsKey("path")));
    }

    private static Map<?, ?> map(@Nullable Object value) {
        return value instanceof Map<?, ?> map ? map : Map.of();
    }

    private static @Nullable String text(@Nullable Object value) {
        return value == null || value instanceof Undefined ? null : Python.str(value);
    }

    /** Its name in quotes, whatever it includes and quotes when it prints. */
    String whole() {
        return new DbtRelation(schema, identifier, type, Parts.BOTH, Parts.BOTH, slot).toString();
    }

    @Override
    public String toString() {
        return slot.orElseGet(() -> Stream.concat(
                        part(schema, included.schema(), quoted.schema()),
                        part(identifier, included.identifier(), quoted.identifier()))
                .collect(joining(".")));
    }

    private static Stream<String> part(@Nullable String name, boolean included, boolean quoted) {
        return Stream.ofNullable(name).filter(text -> included).map(text -> quoted ? new Name(text).quoted() : text);
    }
}
