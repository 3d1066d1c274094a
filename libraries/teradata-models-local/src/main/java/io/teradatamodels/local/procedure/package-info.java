/** Runs stored procedures and triggers. */
@NullMarked
package io.teradatamodels.local.procedure;

import org.jspecify.annotations.NullMarked;
