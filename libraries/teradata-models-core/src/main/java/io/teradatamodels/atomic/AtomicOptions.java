package io.teradatamodels.atomic;

/**
 * What an atomic run is told.
 *
 * @param origin the same for a run and its retries
 * @param release the coordinates of the project
 */
public record AtomicOptions(String origin, String release) {}
