package io.teradatamodels.engine.migration;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.text.MigrationRequest;
import io.teradatamodels.compile.text.MigrationScript;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Refuses to resume a migration whose later requests need rows that ended with the earlier attempt's session. */
record SessionTables(MigrationScript script, DataDictionary dictionary, Session session) {
    /** {@code done} is the count of requests that have run. They cannot be sent again, since what they read may have changed. */
    void requireNoneLost(int done) {
        List<MigrationRequest> ran = script.requests().subList(0, done);
        Set<RelationName> volatiles = ran.stream()
                .filter(MigrationRequest::createsVolatileTable)
                .flatMap(request -> request.created().stream())
                .collect(toSet());
        Set<RelationName> filled = ran.stream()
                .filter(MigrationRequest::onlyChangesRows)
                .flatMap(request -> request.changed().stream())
                .collect(toSet());
        Set<RelationName> seen = new HashSet<>();
        for (MigrationRequest request : script.after(done).requests()) {
            for (RelationName table : request.relations()) {
                if (!seen.add(table)) {
                    continue;
                }
                // A volatile table is found by its name, whatever the default database is by then.
                boolean isVolatile = volatiles.stream()
                        .anyMatch(own -> own.equals(table)
                                || (own.name().equals(table.name())
                                        && table.database().equals(request.database())));
                if (isVolatile && !request.created().contains(table)) {
                    throw lost(request, "the volatile table " + table.name(), "Create and fill it again");
                }
                if (!isVolatile && filled.contains(table) && !empties(request, table) && isGlobalTemporary(table)) {
                    throw lost(
                            request,
                            "the rows of the global temporary table " + table,
                            "DELETE from it and fill it again");
                }
            }
        }
    }

    private static boolean empties(MigrationRequest request, RelationName table) {
        return request.accesses().contains(new Access("DELETE", table));
    }

    private boolean isGlobalTemporary(RelationName table) {
        return dictionary
                .source(session, ObjectKind.TABLE, table)
                .filter(text -> Strings.CI.contains(StringUtils.substringBefore(text, " TABLE "), "GLOBAL TEMPORARY"))
                .isPresent();
    }

    private DiagnosticException lost(MigrationRequest request, String what, String remedy) {
        return new DiagnosticException(
                request.position(),
                script.file().name() + " stopped halfway, and this request needs " + what
                        + ", which ended with that run's session. Nothing was run.",
                remedy
                        + ", in requests after those that have run. Mind that those may have changed what it was filled from.");
    }
}
