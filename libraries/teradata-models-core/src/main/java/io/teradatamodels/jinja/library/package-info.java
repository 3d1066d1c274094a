/** The Python modules and the functions that dbt gives to every template. */
@NullMarked
package io.teradatamodels.jinja.library;

import org.jspecify.annotations.NullMarked;
