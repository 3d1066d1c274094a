/** Checks the body of a routine, and the calls of one, without running anything. */
@NullMarked
package io.teradatamodels.sql.procedure.check;

import org.jspecify.annotations.NullMarked;
