/** The values of dbt's template language, the limits on them, and what a host implements to give a template its own. */
@NullMarked
package io.teradatamodels.jinja;

import org.jspecify.annotations.NullMarked;
