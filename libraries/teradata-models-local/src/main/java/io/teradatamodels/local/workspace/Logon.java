package io.teradatamodels.local.workspace;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.time.OffsetDateTime;
import java.util.Map;
import java.util.Optional;

/**
 * What a session starts with.
 *
 * @param limited whether the user is held to the rights that have been granted
 * @param fastLoad whether its batches of inserts are FastLoad jobs
 * @param fastExport whether it is meant for large results
 * @param locations the folder that stands in for each prefix of an object store
 * @param now the moment at which its clock stands still, if it does
 */
public record Logon(
        TransactionMode mode,
        Name user,
        boolean limited,
        Name defaultDatabase,
        boolean fastLoad,
        boolean fastExport,
        Map<String, Path> locations,
        Optional<OffsetDateTime> now) {}
