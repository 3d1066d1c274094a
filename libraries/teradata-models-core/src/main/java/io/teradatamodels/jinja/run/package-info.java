/** Runs a parsed template: its tags, its expressions, its macros and their variables. */
@NullMarked
package io.teradatamodels.jinja.run;

import org.jspecify.annotations.NullMarked;
