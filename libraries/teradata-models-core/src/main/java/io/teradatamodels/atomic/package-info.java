/** Builds the nodes of a run aside, so that they are published together or not at all. */
@NullMarked
package io.teradatamodels.atomic;

import org.jspecify.annotations.NullMarked;
