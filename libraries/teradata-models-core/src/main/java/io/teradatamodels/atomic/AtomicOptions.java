package io.teradatamodels.atomic;

import io.teradatamodels.project.Secrets;

/**
 * What an atomic run is told.
 *
 * @param origin the same for a run and its retries
 * @param release the coordinates of the project
 * @param secrets what must not be stored in the journal
 */
public record AtomicOptions(String origin, String release, Secrets secrets) {}
