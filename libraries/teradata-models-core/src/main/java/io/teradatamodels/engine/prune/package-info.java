/** Finds and drops what a project built and no longer has. */
@NullMarked
package io.teradatamodels.engine.prune;

import org.jspecify.annotations.NullMarked;
