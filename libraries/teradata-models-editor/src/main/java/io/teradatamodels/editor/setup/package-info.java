/** What {@code teradata:editor} writes, and what the server reads of it when it starts. */
@NullMarked
package io.teradatamodels.editor.setup;

import org.jspecify.annotations.NullMarked;
