package io.teradatamodels.materialize;

import io.teradatamodels.materialize.job.Outcome;

/** A way to take a node through its materialization: straight to its relation, or aside. */
public interface Building {
    Outcome build(Job job, Materialization materialization);

    /** After a failure, with a session that works. It runs on_error. */
    void cleanUp(Job job, int code, String message);
}
