package io.teradatamodels.docs;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.SourceResults;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a project from outside its files.
 *
 * @param notice why there is no catalog; or empty
 * @param drift how a relation differs from what its node would now build, by the node's id
 * @param run the last run in the build folder, which may have been on another target
 * @param failingRows some rows of each test that failed, by its id, after their header. It is absent unless the user asked for rows.
 */
public record Findings(
        TargetCatalog catalog,
        String notice,
        Map<String, Drift> drift,
        Optional<RunResults> run,
        Optional<RunResults> unitTests,
        Optional<SourceResults> freshness,
        Optional<Map<String, List<List<@Nullable String>>>> failingRows) {}
