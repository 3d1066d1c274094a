/** Reads a BTEQ script as it is: its variables, its commands, and the tables that it reads and writes. It runs nothing. */
@NullMarked
package io.teradatamodels.bteq;

import org.jspecify.annotations.NullMarked;
