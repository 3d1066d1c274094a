package io.teradatamodels.engine.request;

import io.teradatamodels.project.Kind;
import java.time.Instant;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;

/** {@code build}; with fewer kinds of node {@code seed}, {@code load}, {@code run}, {@code snapshot} and {@code test}; and with {@code cloning}, {@code clone}. */
public record BuildRequest(Selection selection, Set<Kind> kinds, Flags flags, boolean cloning) {
    public BuildRequest(Selection selection, Flags flags) {
        this(selection, EnumSet.allOf(Kind.class), flags, false);
    }

    public static BuildRequest seed(Selection selection, Flags flags) {
        return new BuildRequest(selection, EnumSet.of(Kind.SEED), flags, false);
    }

    public static BuildRequest load(Selection selection, Flags flags) {
        return new BuildRequest(selection, EnumSet.of(Kind.LOAD), flags, false);
    }

    /** The models, the routines, and the sources that are external. */
    public static BuildRequest run(Selection selection, Flags flags) {
        return new BuildRequest(selection, EnumSet.of(Kind.MODEL, Kind.ROUTINE, Kind.SOURCE), flags, false);
    }

    public static BuildRequest snapshot(Selection selection, Flags flags) {
        return new BuildRequest(selection, EnumSet.of(Kind.SNAPSHOT), flags, false);
    }

    public static BuildRequest test(Selection selection, Flags flags) {
        return new BuildRequest(selection, EnumSet.of(Kind.TEST), flags, false);
    }

    public static BuildRequest cloneState(Selection selection, Flags flags) {
        return new BuildRequest(selection, EnumSet.allOf(Kind.class), flags, true);
    }

    public BuildRequest until(Optional<Instant> deadline) {
        return new BuildRequest(selection, kinds, flags.until(deadline), cloning);
    }

    /** Whether pending migrations run first. They do not for {@code test}, a clone or an empty build. */
    public boolean migrates() {
        return !cloning && !flags.has(Flags.Flag.EMPTY) && !kinds.equals(EnumSet.of(Kind.TEST));
    }

    /** An empty build, a sampled one or a clone does not give the tables the rows of its date. */
    public boolean computesRows() {
        return !cloning && !flags.has(Flags.Flag.EMPTY) && flags.sample().isEmpty();
    }
}
