package io.teradatamodels.compile.node;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A value that is worked out when it is first needed. */
public final class Once<T> implements Supplier<T> {
    private @Nullable Supplier<T> work;
    private @Nullable T value;

    public Once(Supplier<T> work) {
        this.work = work;
    }

    @Override
    public synchronized T get() {
        if (value == null) {
            value = requireNonNull(work).get();
            work = null;
        }
        return value;
    }

    public synchronized boolean isWorkedOut() {
        return value != null;
    }
}
