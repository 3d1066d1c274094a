package io.teradatamodels.compile;

import io.teradatamodels.compile.memory.ResourceKeys;
import java.util.Map;
import java.util.Set;

/**
 * The keys that one compilation gave its nodes, by their indexes.
 *
 * @param finished for each node that a memory may hold, the key of all that it was compiled from
 * @param outlines for each enabled node, the key of all that other nodes can see of it
 * @param recalled the nodes that were taken from the memory, and so not compiled
 *
 * @param fingerprints of the nodes that have been asked about. The manifest and the ledger both ask, and a seed's take a reading of its file.
 */
public record NodeKeys(
        ResourceKeys resources,
        Map<Integer, Long> finished,
        Map<Integer, Long> outlines,
        Set<Integer> recalled,
        Map<Integer, Fingerprint> fingerprints) {
    /** The digest of each aspect of a node, and the resources that its text names in any branch. */
    public record Fingerprint(Map<String, String> aspects, Set<Integer> named) {}
}
