package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.repr;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Tuple;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The methods of dicts. */
public final class DictMethods {
    private DictMethods() {}

    static @Nullable JinjaFunction find(Map<@Nullable Object, @Nullable Object> map, String name) {
        return switch (name) {
            case "get" -> given -> Keys.get(map, given.require(0, "key"), given.get(1, "default", null));
            case "keys" -> given -> new ArrayList<>(map.keySet());
            case "values" -> given -> new ArrayList<>(map.values());
            case "items" -> given -> items(map);
            case "copy" -> given -> new LinkedHashMap<>(map);
            case "update" ->
                ListMethods.procedure(given -> dict(given).forEach((key, value) -> Keys.put(map, key, value)));
            case "clear" -> ListMethods.procedure(given -> map.clear());
            case "pop" -> given -> pop(map, given);
            case "popitem" -> given -> popLast(map);
            case "setdefault" -> given -> setDefault(map, given.require(0, "key"), given.get(1, "default", null));
            case "fromkeys" -> DictMethods::fromKeys;
            default -> null;
        };
    }

    public static List<@Nullable Object> items(Map<?, ?> map) {
        List<@Nullable Object> items = new ArrayList<>();
        map.forEach((key, value) -> items.add(Tuple.of(key, value)));
        return items;
    }

    /** Python's {@code dict(...)}: the entries of a dict or a list of pairs, and then the named arguments. */
    public static Map<@Nullable Object, @Nullable Object> dict(CallArguments given) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (Object source : given.positional()) {
            for (Object entry : pairs(source, given)) {
                List<@Nullable Object> pair = Python.list(entry);
                if (pair.size() != 2) {
                    throw error("A dict is made of pairs, and this has " + Words.count(pair.size(), "item") + ".");
                }
                Keys.put(map, pair.get(0), pair.get(1));
            }
        }
        map.putAll(given.named());
        return map;
    }

    private static List<@Nullable Object> pairs(@Nullable Object source, CallArguments given) {
        if (source instanceof Map<?, ?> map) {
            return items(map);
        } else if (source instanceof JinjaObject object && object.attribute("items") instanceof JinjaFunction items) {
            return Python.list(items.call(given.of()));
        }
        return Python.list(source);
    }

    public static Map<@Nullable Object, @Nullable Object> fromKeys(CallArguments given) {
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        Python.list(given.require(0, "iterable")).forEach(key -> Keys.put(map, key, given.get(1, "value", null)));
        return map;
    }

    private static @Nullable Object pop(Map<@Nullable Object, @Nullable Object> map, CallArguments given) {
        Object key = given.require(0, "key");
        if (Keys.has(map, key)) {
            return map.remove(Keys.in(map, key));
        } else if (!given.has(1, "default")) {
            throw error("The dict has no key " + repr(key) + " to pop.");
        }
        return given.get(1, "default", null);
    }

    private static Tuple popLast(Map<@Nullable Object, @Nullable Object> map) {
        if (map.isEmpty()) {
            throw error("The dict is empty.");
        }
        Object key = Python.list(map).get(map.size() - 1);
        return Tuple.of(key, map.remove(key));
    }

    private static @Nullable Object setDefault(
            Map<@Nullable Object, @Nullable Object> map, @Nullable Object key, @Nullable Object value) {
        if (!Keys.has(map, key)) {
            Keys.put(map, key, value);
        }
        return Keys.get(map, key, null);
    }
}
