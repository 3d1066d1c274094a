package io.teradatamodels.migrate.batch.plan;

import io.teradatamodels.migrate.batch.node.PlannedNode;
import io.teradatamodels.migrate.batch.node.ScriptFindings;
import java.util.List;

/** The nodes that one script becomes, and what the report is to say of it. */
public record ScriptPlan(List<PlannedNode> nodes, ScriptFindings findings) {}
