package io.teradatamodels.warehouse;

import io.teradatamodels.project.MigrationVersion;
import io.teradatamodels.sql.types.RelationName;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;

/**
 * A row of the record of migrations: one request of a migration, or a fact about the whole of one.
 *
 * @param request its number from 1, or for the whole migration the number that its status has
 * @param checksum of the request as it was sent, or of the whole file
 */
public record MigrationStep(
        Owner owner,
        MigrationVersion version,
        String name,
        int request,
        Status status,
        String checksum,
        Effect effect,
        Run run) {
    /** The names are stored, so none may change. */
    public enum Status {
        /** The whole migration has run. */
        APPLIED,
        /** The request is about to be sent, or was sent and gave no answer. */
        SENT,
        DONE,
        /** The request had nothing to change on this target. */
        PASSED_OVER,
        /** An empty build made some tables in the shape that they have after the migration. */
        EMPTIED,
        /** A clone brought some tables from a state that has the migration. */
        CLONED
    }

    public static final int OF_APPLIED = 0;
    public static final int OF_EMPTIED = -1;
    public static final int OF_CLONED = -2;

    /** Whose it is: a project on an output. {@code databases} is a digest of that output's names for databases. */
    public record Owner(String project, String output, String databases) {}

    /**
     * What a request does.
     *
     * @param changed with an empty name where that is a database or is not known
     * @param before a digest of the definitions of those objects just before it was sent, or empty if they could not be read
     */
    public record Effect(List<RelationName> created, List<RelationName> changed, String before) {
        public static final Effect NONE = new Effect(List.of(), List.of(), "");
    }

    /** The run that began the migration, whose id, date and time its template goes on seeing. */
    public record Run(String id, LocalDate date, Instant startedAt) {}

    public boolean isRequest() {
        return request > 0;
    }

    public MigrationStep with(Status other) {
        return new MigrationStep(owner, version, name, request, other, checksum, effect, run);
    }
}
