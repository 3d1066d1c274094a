/** Decides which nodes and tests are as at their last good build, and keeps the records that show it. */
@NullMarked
package io.teradatamodels.skip;

import org.jspecify.annotations.NullMarked;
