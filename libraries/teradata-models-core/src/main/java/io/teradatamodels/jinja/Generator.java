package io.teradatamodels.jinja;

import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What filters such as {@code map} and {@code select} give. As in Python, it is true even when it is empty, and gives
 * each of its items once.
 */
public final class Generator implements Iterator<@Nullable Object> {
    private final List<? extends @Nullable Object> values;
    private int taken;

    public Generator(List<? extends @Nullable Object> values) {
        this.values = values;
    }

    /** The items that are left, without taking them. */
    public List<@Nullable Object> remaining() {
        return Collections.unmodifiableList(values.subList(taken, values.size()));
    }

    @Override
    public boolean hasNext() {
        return taken < values.size();
    }

    @Override
    public @Nullable Object next() {
        return values.get(taken++);
    }

    @Override
    public String toString() {
        return "<generator object>";
    }
}
