/** Renames a model or a column everywhere, or refuses. */
@NullMarked
package io.teradatamodels.editor.rename;

import org.jspecify.annotations.NullMarked;
