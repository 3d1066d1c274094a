package io.teradatamodels.engine.request;

import java.time.Instant;

/**
 * What a command makes of its warnings, and where it tells of its runs.
 *
 * @param lineageUrl where its OpenLineage events are posted, or empty
 * @param lineageNamespace the namespace of their jobs
 * @param since when the command began. Results that are older are an earlier command's.
 */
public record Reporting(WarningOptions warnings, String lineageUrl, String lineageNamespace, Instant since) {
    public Reporting with(WarningOptions other) {
        return new Reporting(other, lineageUrl, lineageNamespace, since);
    }

    /** The URL may hold a key. */
    @Override
    public String toString() {
        return "Reporting";
    }
}
