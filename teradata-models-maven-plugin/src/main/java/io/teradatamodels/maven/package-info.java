/** The goals. Each turns its parameters into one call. */
@NullMarked
package io.teradatamodels.maven;

import org.jspecify.annotations.NullMarked;
