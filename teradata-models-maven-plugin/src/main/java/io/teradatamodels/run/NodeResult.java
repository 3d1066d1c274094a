package io.teradatamodels.run;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.Diagnostic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one node, or one hook of the run, ended.
 *
 * @param label what it is, as "table" or "test"
 * @param problems why it failed or warns
 * @param notes what was done in another way than the config suggests
 * @param shown a test's first failing rows, after the names of their columns
 */
public record NodeResult(
        RunResults.Entry entry,
        String label,
        String name,
        List<Diagnostic> problems,
        List<String> notes,
        List<List<@Nullable String>> shown) {
    public Status status() {
        return entry.status();
    }
}
