package io.teradatamodels.engine.request;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.node.SampleWindow;
import io.teradatamodels.materialize.job.Backfill;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** dbt's flags for a run, and the moment after which it starts no more nodes. */
public record Flags(
        Set<Flag> enabled, Optional<Backfill> backfill, Optional<Instant> deadline, Optional<SampleWindow> sample) {
    public static final Flags NONE = new Flags(Set.of(), Optional.empty(), Optional.empty());

    public enum Flag {
        /** Builds incremental models anew. */
        FULL_REFRESH("fullRefresh"),
        /** Stops at the first failure. */
        FAIL_FAST("failFast"),
        /** Builds every node aside, and publishes them together once all tests have passed. */
        ATOMIC("atomic"),
        /** Skips each node whose SQL, config and inputs are as at its last good build. */
        SKIP_UNCHANGED("skipUnchanged"),
        /** Builds tables from no rows. */
        EMPTY("empty"),
        /** Reads from the state each parent that is neither selected nor on the target. */
        DEFER("defer"),
        /** With {@link #DEFER}, reads an unselected parent from the state even if the target has it. */
        FAVOR_STATE("favorState");

        private final String property;

        Flag(String property) {
            this.property = property;
        }
    }

    public Flags {
        enabled = Set.copyOf(enabled);
    }

    public Flags(Set<Flag> enabled, Optional<Backfill> backfill, Optional<Instant> deadline) {
        this(enabled, backfill, deadline, Optional.empty());
    }

    public static Flags of(Flag... enabled) {
        return new Flags(Set.copyOf(List.of(enabled)), Optional.empty(), Optional.empty());
    }

    /** From the names and values of the properties. */
    public static Flags of(Map<String, String> arguments) {
        Set<Flag> enabled = Stream.of(Flag.values())
                .filter(flag -> Boolean.parseBoolean(arguments.get(flag.property)))
                .collect(toSet());
        Optional<Backfill> backfill =
                Backfill.of(arguments.getOrDefault("eventTimeStart", ""), arguments.getOrDefault("eventTimeEnd", ""));
        Optional<SampleWindow> sample = Optional.ofNullable(arguments.get("sample"))
                .filter(window -> !window.isEmpty())
                .map(window -> SampleWindow.parse(window, Optional.empty()));
        return new Flags(enabled, backfill, Optional.empty(), sample);
    }

    public Flags until(Optional<Instant> moment) {
        return new Flags(enabled, backfill, moment, sample);
    }

    /** The same flags, for a build that reads only a window of each input that has an event_time. */
    public Flags sampling(SampleWindow window) {
        return new Flags(enabled, backfill, deadline, Optional.of(window));
    }

    /** The range that microbatch models are built for, if the run sets one. */
    public Optional<Backfill> batchRange() {
        return backfill.or(() -> sample.map(window -> new Backfill(window.start(), window.end())));
    }

    public boolean has(Flag flag) {
        return enabled.contains(flag);
    }

    /** What a retry takes over. The deadline is not among them. */
    public Map<String, String> arguments() {
        Map<String, String> arguments = new HashMap<>();
        for (Flag flag : Flag.values()) {
            arguments.put(flag.property, Boolean.toString(has(flag)));
        }
        arguments.put(
                "eventTimeStart",
                backfill.map(range -> range.start().toString()).orElse(""));
        arguments.put(
                "eventTimeEnd", backfill.map(range -> range.end().toString()).orElse(""));
        arguments.put("sample", sample.map(SampleWindow::toString).orElse(""));
        return arguments;
    }
}
