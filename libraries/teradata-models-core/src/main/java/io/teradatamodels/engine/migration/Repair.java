package io.teradatamodels.engine.migration;

import io.teradatamodels.diagnostic.DiagnosticException;
import java.util.Locale;
import java.util.stream.Stream;

/** What a user can tell the record of a migration. */
public enum Repair {
    /** The request that is in doubt took effect. */
    RAN,
    /** The request that is in doubt did not take effect. */
    NOT_RUN,
    /** The whole file, as it is now, needs nothing more done on the target. */
    APPLIED,
    /** The target is to know nothing of it. If its file is there, it runs from its start. */
    FORGOTTEN;

    public static Repair of(String word) {
        return Stream.of(values())
                .filter(repair -> repair.word().equalsIgnoreCase(word.strip()))
                .findFirst()
                .orElseThrow(() -> new DiagnosticException(
                        "teradata.as is '" + word + "'.", "Write ran, not-run, applied or forgotten."));
    }

    String word() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
