package io.teradatamodels.jinja;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What a name or an attribute gives that does not exist. It prints as nothing, is false and is empty; any other use fails. */
public final class Undefined {

    private final Supplier<String> reason;

    private Undefined(Supplier<String> reason) {
        this.reason = reason;
    }

    public static Undefined named(String name) {
        return new Undefined(() -> "'" + name + "' is undefined.");
    }

    /** What {@code owner} gives for an attribute or an item that it lacks. */
    public static Undefined in(@Nullable Object owner, @Nullable Object key) {
        return new Undefined(() -> Python.describe(owner) + " has no "
                + (key instanceof String ? "attribute " : "item ") + Python.repr(key) + ".");
    }

    public static Undefined because(String reason) {
        return new Undefined(() -> reason);
    }

    /** Refuses an undefined value, and gives any other. */
    public static @Nullable Object refuse(@Nullable Object value) {
        if (value instanceof Undefined undefined) {
            throw undefined.failure();
        }
        return value;
    }

    public DiagnosticException failure() {
        return new DiagnosticException(reason.get(), "");
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Undefined;
    }

    @Override
    public int hashCode() {
        return 0;
    }

    @Override
    public String toString() {
        return "";
    }
}
