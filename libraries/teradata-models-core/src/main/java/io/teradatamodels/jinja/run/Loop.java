package io.teradatamodels.jinja.run;

import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.python.Comparisons;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The variable {@code loop}. In a recursive loop, calling it runs the loop again on other items. */
final class Loop implements JinjaObject, JinjaFunction {
    private final Iterator<@Nullable Object> source;
    private final List<@Nullable Object> fetched = new ArrayList<>();
    private final Predicate<@Nullable Object> filter;
    private final int depth;
    private final JinjaFunction recursion;
    private int index = -1;
    private @Nullable List<@Nullable Object> lastSeen;

    Loop(Iterator<@Nullable Object> source, Predicate<@Nullable Object> filter, int depth, JinjaFunction recursion) {
        this.source = source;
        this.filter = filter;
        this.depth = depth;
        this.recursion = recursion;
    }

    boolean advance() {
        return has(++index);
    }

    @Nullable
    Object current() {
        return fetched.get(index);
    }

    /** The filter sees an item only when it is needed, since it may depend on what earlier passes did. */
    private boolean has(int wanted) {
        while (fetched.size() <= wanted && source.hasNext()) {
            Object item = source.next();
            if (filter.test(item)) {
                fetched.add(item);
            }
        }
        return wanted < fetched.size();
    }

    private long length() {
        has(Integer.MAX_VALUE);
        return fetched.size();
    }

    @Override
    public @Nullable Object attribute(String name) {
        return switch (name) {
            case "index" -> index + 1L;
            case "index0" -> (long) index;
            case "revindex" -> length() - index;
            case "revindex0" -> length() - index - 1;
            case "first" -> index == 0;
            case "last" -> !has(index + 1);
            case "length" -> length();
            case "depth" -> depth + 1L;
            case "depth0" -> (long) depth;
            case "previtem" -> index > 0 ? fetched.get(index - 1) : Undefined.because("There is no previous item.");
            case "nextitem" -> has(index + 1) ? fetched.get(index + 1) : Undefined.because("There is no next item.");
            case "cycle" ->
                (JinjaFunction) given ->
                        given.require(index % Math.max(1, given.positional().size()), "items");
            case "changed" -> (JinjaFunction) this::changed;
            default -> Undefined.named("loop." + name);
        };
    }

    private boolean changed(CallArguments given) {
        boolean changed = !Comparisons.equal(lastSeen, given.positional());
        lastSeen = given.positional();
        return changed;
    }

    @Override
    public @Nullable Object call(CallArguments given) {
        return recursion.call(given);
    }

    @Override
    public String toString() {
        return "<LoopContext " + (index + 1) + "/" + length() + ">";
    }
}
