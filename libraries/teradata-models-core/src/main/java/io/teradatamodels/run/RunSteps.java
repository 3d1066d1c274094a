package io.teradatamodels.run;

import io.teradatamodels.warehouse.Session;
import java.util.List;
import java.util.function.Consumer;

/** What a run lends to the parts that do some of its work. */
interface RunSteps {
    /** Does work that belongs to no node, and says whether it succeeded. Only its failure is a result. */
    boolean step(String name, Consumer<Session> work);

    void record(List<NodeResult> results);

    void cancel();
}
