/** A script as parsed statements, and the path that it takes when nothing fails. */
@NullMarked
package io.teradatamodels.migrate.batch.step;

import org.jspecify.annotations.NullMarked;
