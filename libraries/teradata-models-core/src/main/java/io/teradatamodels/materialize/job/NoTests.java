package io.teradatamodels.materialize.job;

import io.teradatamodels.warehouse.Session;

/** The gate of work that publishes nothing, and so has nothing to hold back. */
public record NoTests() implements Gate {
    @Override
    public boolean hasTests() {
        return false;
    }

    @Override
    public void check(Session session, String standIn) {}

    @Override
    public void checkPublished(Session session) {}
}
