package io.teradatamodels.jinja;

import io.teradatamodels.diagnostic.DiagnosticException;
import org.jspecify.annotations.Nullable;

/**
 * The work and the memory that one run of a template may take. It counts steps instead of measuring time, so the limit
 * is the same on every machine.
 */
public final class WorkBudget {
    private static final int MOST_STEPS = 20_000_000;

    /** Copying so many characters, or visiting a sixteenth as many items, takes about as long as a step. */
    private static final int WEIGHT_PER_STEP = 256;

    private long work;
    private long held;

    public void ran(int steps, int collected) {
        steps(steps);
        Sizes.checkText(collected);
    }

    public void steps(int steps) {
        spend((long) steps * WEIGHT_PER_STEP);
    }

    /** Charges for making or reading a value, and refuses one that is too large. */
    public long weigh(@Nullable Object value) {
        long weight = Sizes.weigh(value);
        spend(weight);
        return weight;
    }

    public void spend(long weight) {
        work += weight;
        if (work > (long) MOST_STEPS * WEIGHT_PER_STEP) {
            throw new DiagnosticException(
                    "This template takes more than " + MOST_STEPS + " steps.",
                    "Look for a loop, a range or a macro that does not end.");
        }
    }

    public void hold(long weight) {
        held += weight;
        Sizes.checkWeight(held);
    }

    public void release(long weight) {
        held -= weight;
    }
}
