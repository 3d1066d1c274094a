/** What Python's operators and methods do with the values of a template. */
@NullMarked
package io.teradatamodels.jinja.python;

import org.jspecify.annotations.NullMarked;
