package io.teradatamodels.project;

import java.util.List;
import java.util.Optional;
import org.yaml.snakeyaml.DumperOptions;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.ScalarNode;

/** Finds a type such as DECIMAL(15,2) between braces, which YAML cuts at its comma into a value and a key. */
record CutValues(MappingNode map) {
    /** The value that has been cut, and how it was meant. */
    record Cut(ScalarNode start, String whole) {}

    Optional<Cut> find() {
        List<NodeTuple> entries = map.getValue();
        for (int i = 1; map.getFlowStyle() == DumperOptions.FlowStyle.FLOW && i < entries.size(); i++) {
            if (entries.get(i - 1).getValueNode() instanceof ScalarNode start
                    && start.isPlain()
                    && start.getValue().matches("(?i)(decimal|dec|numeric|number)\\s*\\(\\s*(\\d+|\\*)")
                    && entries.get(i).getKeyNode() instanceof ScalarNode rest
                    && rest.getValue().matches("\\d+\\s*\\).*")) {
                return Optional.of(new Cut(start, start.getValue() + "," + rest.getValue()));
            }
        }
        return Optional.empty();
    }
}
