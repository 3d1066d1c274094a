/** Unit tests: given rows, a run of one node on a private database, and what it must give or leave. */
@NullMarked
package io.teradatamodels.datatest.unit;

import org.jspecify.annotations.NullMarked;
