/** Warnings about SQL and tables that work, but badly, on Teradata. */
@NullMarked
package io.teradatamodels.compile.advice;

import org.jspecify.annotations.NullMarked;
