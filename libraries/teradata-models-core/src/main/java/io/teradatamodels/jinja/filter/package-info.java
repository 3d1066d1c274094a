/** Jinja's filters and tests. */
@NullMarked
package io.teradatamodels.jinja.filter;

import org.jspecify.annotations.NullMarked;
