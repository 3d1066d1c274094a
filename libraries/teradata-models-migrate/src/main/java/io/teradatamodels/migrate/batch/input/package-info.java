/** Scripts and jobs as the readers hand them on: their actions, and their variables. */
@NullMarked
package io.teradatamodels.migrate.batch.input;

import org.jspecify.annotations.NullMarked;
