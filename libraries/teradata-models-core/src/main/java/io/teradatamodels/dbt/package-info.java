/** What dbt gives a Jinja template: its macros, its context and its adapter, over the services that Velocity uses too. */
@NullMarked
package io.teradatamodels.dbt;

import org.jspecify.annotations.NullMarked;
