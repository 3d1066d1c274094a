/** The language server's side of the protocol: what it announces, and which feature answers each request. */
@NullMarked
package io.teradatamodels.editor;

import org.jspecify.annotations.NullMarked;
