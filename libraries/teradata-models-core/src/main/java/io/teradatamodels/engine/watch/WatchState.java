package io.teradatamodels.engine.watch;

import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What a watch knows of its local target from one save to the next. */
public final class WatchState {
    /** The signature of each node as the target has it, by its id. One that is still to be built or tested has none. */
    final Map<String, Long> current = new HashMap<>();

    /** The ids of the nodes whose relations are there. */
    final Set<String> present = new HashSet<>();

    boolean hasReadTheTarget;
}
