package io.teradatamodels.dbt;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** {@code config}: called, it sets a node's config, and its methods read that. */
record ConfigFunction(DbtHost host) implements JinjaObject, JinjaFunction {
    @Override
    public Object call(CallArguments arguments) {
        if (arguments.positional().isEmpty()) {
            return set(arguments.named(), arguments.position());
        }
        if (arguments.positional().size() > 1
                || !(arguments.positional().get(0) instanceof Map<?, ?> map)
                || !arguments.named().isEmpty()) {
            throw new DiagnosticException(
                    "config takes named arguments, or one dictionary.", "Write {{ config(materialized='table') }}.");
        }
        return set(map, arguments.position());
    }

    /** A config is settled by the first pass, so a later call changes nothing. */
    private String set(Map<?, ?> values, Position position) {
        if (!host.executes()) {
            // A hook's language follows from its position, and a bundled macro's is in no file.
            boolean bundled = position.file().equals(JinjaMacros.BUNDLED);
            host.configure(Value.of(
                    resource().filter(own -> bundled).map(Resource::position).orElse(position), values));
        }
        return "";
    }

    @Override
    public @Nullable Object attribute(String name) {
        JinjaFunction method = switch (name) {
            case "get" ->
                arguments -> find(arguments.text(0, "name")).orElseGet(() -> arguments.get(1, "default", null));
            case "meta_get" ->
                arguments -> meta(arguments.text(0, "name")).orElseGet(() -> arguments.get(1, "default", null));
            case "require" -> arguments -> require(arguments.text(0, "name"), this::find);
            case "meta_require" -> arguments -> require(arguments.text(0, "name"), this::meta);
            case "set" ->
                arguments -> set(
                        Collections.singletonMap(arguments.text(0, "name"), arguments.require(1, "value")),
                        arguments.position());
            case "persist_relation_docs" -> arguments -> host.config().flag("persist_docs", "relation");
            case "persist_column_docs" -> arguments -> host.config().flag("persist_docs", "columns");
            default -> null;
        };
        if (method != null) {
            return method;
        }
        return name.equals("model")
                ? host.node()
                        .<Object>map(node -> new NodeDictionaries(host).node(node, host.config()))
                        .orElse(Undefined.named(name))
                : Undefined.named(name);
    }

    private Object require(String key, Function<String, Optional<Object>> finder) {
        return finder.apply(key)
                .or(() -> Optional.<Object>of("").filter(notYetSet -> !host.executes()))
                .orElseThrow(() -> new DiagnosticException(
                        "This needs the config '" + key + "'.", "Add it to the node's config."));
    }

    private Optional<Object> find(String key) {
        String own = key.equals("predicates") ? ConfigKeys.canonical(key) : key;
        return resource()
                .map(resource ->
                        NodeDictionaries.config(resource, host.config()).get(own))
                .or(() -> meta(key));
    }

    private Optional<Object> meta(String key) {
        return host.config().get("meta").flatMap(meta -> meta.get(key)).map(Value::asPython);
    }

    private Optional<Resource> resource() {
        return host.node().map(host.project().resources()::get);
    }
}
