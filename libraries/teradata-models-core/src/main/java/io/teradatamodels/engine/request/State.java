package io.teradatamodels.engine.request;

import java.util.Optional;

/**
 * An earlier version of the project to compare with and to defer to.
 *
 * @param location a folder of artifacts, or the coordinates of a release; or empty
 * @param target the target that a release is taken to be built on. A folder's manifest names its own relations.
 * @param deferLocation another folder or release, which defer and clone read in place of the first; or empty
 */
public record State(String location, Optional<String> target, String deferLocation) {
    public static final State NONE = new State("", Optional.empty());

    public State(String location, Optional<String> target) {
        this(location, target, "");
    }

    public State deferringTo(String other) {
        return new State(location, target, other);
    }

    /** The state whose relations a run reads or copies. */
    public State toDeferTo() {
        return deferLocation.isEmpty() ? this : new State(deferLocation, target);
    }

    public boolean isGiven() {
        return !location.isEmpty();
    }

    public boolean isRelease() {
        return location.matches("[\\w.-]{2,}:[\\w.-]+:[\\w.+-]+");
    }
}
