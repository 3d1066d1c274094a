package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.Python;
import java.util.Collection;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** The methods of sets. Python gives a set's members in no fixed order; here they keep the order in which they came. */
public final class SetMethods {
    private SetMethods() {}

    public static Set<@Nullable Object> of(@Nullable Object iterable) {
        Set<@Nullable Object> set = new LinkedHashSet<>();
        Python.list(iterable).forEach(member -> set.add(Keys.of(member)));
        return set;
    }

    static @Nullable JinjaFunction find(Set<@Nullable Object> set, String name) {
        return switch (name) {
            case "copy" -> given -> of(set);
            case "union" -> given -> changed(of(set), given, Set::addAll);
            case "intersection" -> given -> changed(of(set), given, Set::retainAll);
            case "difference" -> given -> changed(of(set), given, Set::removeAll);
            case "symmetric_difference" -> given -> changed(of(set), given, SetMethods::toggle);
            case "update" -> ListMethods.procedure(given -> changed(set, given, Set::addAll));
            case "intersection_update" -> ListMethods.procedure(given -> changed(set, given, Set::retainAll));
            case "difference_update" -> ListMethods.procedure(given -> changed(set, given, Set::removeAll));
            case "issubset" -> given -> of(given.require(0, "other")).containsAll(set);
            case "issuperset" -> given -> set.containsAll(of(given.require(0, "other")));
            case "isdisjoint" -> given -> Collections.disjoint(set, of(given.require(0, "other")));
            case "add" -> ListMethods.procedure(given -> set.add(Keys.of(given.require(0, "element"))));
            case "discard" -> ListMethods.procedure(given -> set.remove(Keys.of(given.require(0, "element"))));
            case "remove" -> ListMethods.procedure(given -> remove(set, given.require(0, "element")));
            case "pop" ->
                given -> remove(set, set.isEmpty() ? null : set.iterator().next());
            case "clear" -> ListMethods.procedure(given -> set.clear());
            default -> null;
        };
    }

    static Set<@Nullable Object> difference(Collection<?> all, Collection<?> some) {
        Set<@Nullable Object> rest = of(all);
        rest.removeAll(of(some));
        return rest;
    }

    private static Set<@Nullable Object> changed(
            Set<@Nullable Object> set,
            CallArguments others,
            BiConsumer<Set<@Nullable Object>, Set<@Nullable Object>> change) {
        others.positional().forEach(other -> change.accept(set, of(other)));
        return set;
    }

    private static void toggle(Set<@Nullable Object> set, Set<@Nullable Object> other) {
        for (Object member : other) {
            if (!set.remove(member)) {
                set.add(member);
            }
        }
    }

    private static @Nullable Object remove(Set<@Nullable Object> set, @Nullable Object member) {
        if (!set.remove(Keys.of(member))) {
            throw error("The value is not in the set.");
        }
        return member;
    }
}
