/** Runs a BTEQ script by BTEQ's rules: its error levels, its transactions, its imports and its reports. */
@NullMarked
package io.teradatamodels.materialize.bteq;

import org.jspecify.annotations.NullMarked;
