package io.teradatamodels.jinja.python;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The methods of lists and tuples. */
final class ListMethods {
    private ListMethods() {}

    static @Nullable JinjaFunction find(List<@Nullable Object> list, String name) {
        return switch (name) {
            case "index" -> given -> (long) indexOf(list, given.require(0, "value"), given.integer(1, "start", 0));
            case "count" ->
                given -> list.stream()
                        .filter(item -> Comparisons.equal(item, given.require(0, "value")))
                        .count();
            default -> list instanceof Tuple ? null : ofList(list, name);
        };
    }

    private static @Nullable JinjaFunction ofList(List<@Nullable Object> list, String name) {
        return switch (name) {
            case "copy" -> given -> new ArrayList<>(list);
            case "pop" -> given -> pop(list, given.integer(0, "index", -1));
            case "append" -> procedure(given -> list.add(given.require(0, "object")));
            case "extend" ->
                procedure(given -> {
                    list.addAll(Python.list(given.require(0, "iterable")));
                    Sizes.checkItems(list.size());
                });
            case "insert" ->
                procedure(given ->
                        list.add(within(list, Python.index(given.require(0, "index"))), given.require(1, "object")));
            case "remove" -> procedure(given -> list.remove(indexOf(list, given.require(0, "value"), 0)));
            case "clear" -> procedure(given -> list.clear());
            case "reverse" -> procedure(given -> Collections.reverse(list));
            case "sort" -> procedure(given -> sort(list, given));
            default -> null;
        };
    }

    /** A method that gives None. */
    static JinjaFunction procedure(Consumer<CallArguments> body) {
        return given -> {
            body.accept(given);
            return null;
        };
    }

    private static int within(List<?> list, int index) {
        return Math.max(0, Math.min(list.size(), index < 0 ? index + list.size() : index));
    }

    private static int indexOf(List<?> list, @Nullable Object wanted, int from) {
        return IntStream.range(within(list, from), list.size())
                .filter(i -> Comparisons.equal(list.get(i), wanted))
                .findFirst()
                .orElseThrow(() -> error("The value is not in the list."));
    }

    private static @Nullable Object pop(List<@Nullable Object> list, int index) {
        int place = index < 0 ? index + list.size() : index;
        if (place < 0 || place >= list.size()) {
            throw error("A list of " + Words.count(list.size(), "item") + " has no item " + index + " to pop.");
        }
        return list.remove(place);
    }

    private static void sort(List<@Nullable Object> list, CallArguments given) {
        JinjaFunction key =
                given.named().get("key") instanceof JinjaFunction function ? function : item -> item.require(0, "item");
        int direction = isTrue(given.named().get("reverse")) ? -1 : 1;
        list.sort(
                (left, right) -> direction * Comparisons.compare(key.call(given.of(left)), key.call(given.of(right))));
    }
}
