/** Runs migrations once on each target, and keeps their record. */
@NullMarked
package io.teradatamodels.engine.migration;

import org.jspecify.annotations.NullMarked;
