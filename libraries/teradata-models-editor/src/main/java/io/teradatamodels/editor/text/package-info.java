/** Files as an editor holds them: places in their text, the tags of a template, and the parts of YAML. */
@NullMarked
package io.teradatamodels.editor.text;

import org.jspecify.annotations.NullMarked;
