package io.teradatamodels.atomic;

import io.teradatamodels.project.Secrets;
import io.teradatamodels.warehouse.LedgerEntry;
import java.util.List;

/**
 * What an atomic run is told.
 *
 * @param origin the same for a run and its retries
 * @param release the coordinates of the project
 * @param secrets what must not be stored in the journal
 * @param notes the entries of the ledger that tell of the run itself, once it is published
 */
public record AtomicOptions(String origin, String release, Secrets secrets, List<LedgerEntry> notes) {}
