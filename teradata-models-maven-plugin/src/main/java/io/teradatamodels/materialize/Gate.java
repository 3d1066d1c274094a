package io.teradatamodels.materialize;

import io.teradatamodels.warehouse.Session;

/** A node's own tests, which its new rows must pass before they are published. */
public interface Gate {
    /** The tests failed, so nothing was published. */
    final class Rejected extends RuntimeException {
        public Rejected(String message) {
            super(message, null, false, false);
        }
    }

    boolean hasTests();

    /** Runs the tests with a table, or a query in parentheses, in the node's place. Throws {@link Rejected} if one fails. */
    void check(Session session, String standIn);
}
