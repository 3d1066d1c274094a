package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The keys of dicts and the members of sets. To Python, equal numbers are one key, whatever their class in Java. */
public final class Keys {
    private Keys() {}

    /** A value as a new key. */
    public static @Nullable Object of(@Nullable Object value) {
        if (value instanceof Integer number) {
            return number.longValue();
        } else if (value instanceof Tuple tuple) {
            Sizes.weigh(tuple);
            return new Tuple(tuple.stream().<@Nullable Object>map(Keys::of).toList());
        } else if (value instanceof Collection || (value instanceof Map && !(value instanceof JinjaObject))) {
            throw error(Python.describe(value) + " cannot be a key of a dict or a member of a set.");
        }
        return value;
    }

    /** The Java values that are this key. */
    static List<@Nullable Object> spellings(@Nullable Object key) {
        if (key instanceof Number number && number.doubleValue() == number.intValue()) {
            return Arrays.asList(
                    key,
                    number.longValue(),
                    number.intValue(),
                    BigDecimal.valueOf(number.intValue()),
                    number.doubleValue());
        }
        return Collections.singletonList(key instanceof Tuple ? of(key) : key);
    }

    /** The key as the map holds it, or else as a new key. */
    static @Nullable Object in(Map<?, ?> map, @Nullable Object key) {
        if (key instanceof Number) {
            for (Object spelling : spellings(key)) {
                if (holds(map, spelling)) {
                    return spelling;
                }
            }
        }
        return of(key);
    }

    public static boolean has(Map<?, ?> map, @Nullable Object key) {
        return key instanceof String
                ? map.containsKey(key)
                : spellings(key).stream().anyMatch(spelling -> holds(map, spelling));
    }

    public static @Nullable Object get(Map<?, ?> map, @Nullable Object key, @Nullable Object otherwise) {
        return has(map, key) ? map.get(in(map, key)) : otherwise;
    }

    public static void put(Map<@Nullable Object, @Nullable Object> map, @Nullable Object key, @Nullable Object value) {
        map.put(in(map, key), value);
    }

    /** A sorted or an immutable map of the host throws for a key of the wrong kind, so its keys are read one by one. */
    private static boolean holds(Map<?, ?> map, @Nullable Object key) {
        return map instanceof HashMap
                ? map.containsKey(key)
                : map.keySet().stream().anyMatch(held -> Objects.equals(held, key));
    }
}
