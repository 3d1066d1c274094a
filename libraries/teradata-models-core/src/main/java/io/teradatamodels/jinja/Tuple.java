package io.teradatamodels.jinja;

import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.RandomAccess;
import org.jspecify.annotations.Nullable;

/** Python's tuple: a list that cannot change, and prints in parentheses. */
public class Tuple extends AbstractList<@Nullable Object> implements RandomAccess {
    private final List<@Nullable Object> values;

    public Tuple(Collection<? extends @Nullable Object> values) {
        this.values = new ArrayList<>(values);
    }

    public static Tuple of(@Nullable Object... values) {
        return new Tuple(Arrays.asList(values));
    }

    @Override
    public @Nullable Object get(int index) {
        return values.get(index);
    }

    @Override
    public int size() {
        return values.size();
    }

    @Override
    public String toString() {
        return Printer.repr(this);
    }
}
