package io.teradatamodels.engine.plan;

import java.util.List;

/**
 * One thing that a build would do.
 *
 * @param subject the name of its node, migration or hook, by which it is acknowledged
 * @param exposures the names of those that it reaches
 */
public record PlannedChange(
        String subject, Risk risk, String description, List<String> exposures, boolean acknowledged) {
    /** From the worst down. */
    public enum Risk {
        BOUND_TO_FAIL("Bound to fail"),
        DESTRUCTIVE("Destructive"),
        BREAKING("Breaking for readers"),
        /** The rehearsal could not tell. */
        UNCHECKED("Not checked"),
        SAFE("Safe");

        private final String heading;

        Risk(String heading) {
            this.heading = heading;
        }

        public String heading() {
            return heading;
        }
    }

    PlannedChange(String subject, Risk risk, String description, List<String> exposures) {
        this(subject, risk, description, exposures, false);
    }

    boolean needsAcknowledging() {
        return risk == Risk.BOUND_TO_FAIL || risk == Risk.DESTRUCTIVE;
    }

    /** Whether it fails the plan. */
    public boolean blocks() {
        return needsAcknowledging() && !acknowledged;
    }

    PlannedChange acknowledge() {
        return new PlannedChange(subject, risk, description, exposures, true);
    }
}
