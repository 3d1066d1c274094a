/** Writes planned nodes as the files of a project. */
@NullMarked
package io.teradatamodels.migrate.batch.output;

import org.jspecify.annotations.NullMarked;
