/** Decides whether a script can be taken apart, and which nodes it becomes. */
@NullMarked
package io.teradatamodels.migrate.batch.plan;

import org.jspecify.annotations.NullMarked;
