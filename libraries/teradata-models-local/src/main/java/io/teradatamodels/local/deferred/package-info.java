/** Small commits that DuckDB gets later, many at a time, and the log that keeps them safe until then. */
@NullMarked
package io.teradatamodels.local.deferred;

import org.jspecify.annotations.NullMarked;
