/** The answers that change no name: diagnostics, completion, hover, navigation, compiled SQL and rows. */
@NullMarked
package io.teradatamodels.editor.feature;

import org.jspecify.annotations.NullMarked;
