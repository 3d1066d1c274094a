package io.teradatamodels.run;

import io.teradatamodels.sql.types.RelationName;
import java.util.Map;

/** How a run treats its nodes. A node that is in {@code clones} is copied from that relation instead of being built. */
public record RunOptions(boolean fullRefresh, boolean failFast, boolean exports, Map<Integer, RelationName> clones) {}
