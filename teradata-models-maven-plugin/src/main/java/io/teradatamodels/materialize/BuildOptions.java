package io.teradatamodels.materialize;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a run tells each of its nodes.
 *
 * @param results what hooks see as {@code $results}: the nodes that have ended so far
 */
public record BuildOptions(
        boolean fullRefresh,
        boolean exports,
        Optional<Backfill> backfill,
        Supplier<List<Map<String, @Nullable Object>>> results) {}
