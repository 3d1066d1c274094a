package io.teradatamodels.project;

import io.teradatamodels.diagnostic.SourceText;
import java.util.List;

/** A template to run around a node or a run. With {@code transaction}, its DML commits together with the node's rows. */
public record Hook(SourceText template, boolean transaction) {
    public static List<Hook> of(Value value) {
        return value.list().stream()
                .map(hook -> {
                    if (!hook.isMap()) {
                        return new Hook(hook.source(), false);
                    }
                    if (Language.isJinja(hook.position())) {
                        // dbt runs a hook at once, whatever its transaction says, and the node's query may count on
                        // that.
                        return new Hook(hook.require("sql").source(), false);
                    }
                    hook.map()
                            .forEach((key, entry) ->
                                    Value.of(entry.keyPosition(), key).choice(List.of("sql", "transaction")));
                    return new Hook(
                            hook.require("sql").source(),
                            hook.get("transaction").map(Value::flag).orElse(false));
                })
                .toList();
    }
}
