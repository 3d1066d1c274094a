package io.teradatamodels.materialize.job;

import io.teradatamodels.diagnostic.Diagnostic;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** What a node's build has to say besides its outcome. */
public final class Remarks {
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<Diagnostic> warnings = new LinkedHashSet<>();
    private final Map<String, Long> counts = new LinkedHashMap<>();

    /** Something that was done in another way than the config suggests, or that the user will want to know. */
    public void note(String text) {
        notes.add(text);
    }

    /** Something that may be a fault, though the build succeeds. */
    public void warn(Diagnostic warning) {
        warnings.add(warning);
    }

    public List<Diagnostic> warnings() {
        return List.copyOf(warnings);
    }

    /** A figure for the run's results, such as a load's rejected rows. */
    public void count(String name, long value) {
        counts.put(name, value);
    }

    public List<String> notes() {
        return List.copyOf(notes);
    }

    public Map<String, Long> counts() {
        return Collections.unmodifiableMap(counts);
    }
}
