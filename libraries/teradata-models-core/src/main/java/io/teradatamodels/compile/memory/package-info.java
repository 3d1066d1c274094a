/** What one compilation leaves for the next, keyed by the content that it came from. */
@NullMarked
package io.teradatamodels.compile.memory;

import org.jspecify.annotations.NullMarked;
