/** The language of stored procedures: its tree and its parser. */
@NullMarked
package io.teradatamodels.sql.procedure;

import org.jspecify.annotations.NullMarked;
