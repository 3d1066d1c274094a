/** Builds and tests what each save has changed, on a local target. */
@NullMarked
package io.teradatamodels.engine.watch;

import org.jspecify.annotations.NullMarked;
