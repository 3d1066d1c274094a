/** What each name in a project means, as of the last edit. */
@NullMarked
package io.teradatamodels.editor.index;

import org.jspecify.annotations.NullMarked;
