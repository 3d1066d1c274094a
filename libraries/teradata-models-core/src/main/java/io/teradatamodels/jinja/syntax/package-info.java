/** Reads Jinja into a tree. */
@NullMarked
package io.teradatamodels.jinja.syntax;

import org.jspecify.annotations.NullMarked;
