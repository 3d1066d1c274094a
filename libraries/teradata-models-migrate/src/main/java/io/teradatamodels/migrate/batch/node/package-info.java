/** The nodes that an import plans, and what all its scripts say of each table. */
@NullMarked
package io.teradatamodels.migrate.batch.node;

import org.jspecify.annotations.NullMarked;
