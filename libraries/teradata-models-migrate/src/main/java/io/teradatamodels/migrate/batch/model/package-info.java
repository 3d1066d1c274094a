/** Recognises the statements that one model or one load can stand for. */
@NullMarked
package io.teradatamodels.migrate.batch.model;

import org.jspecify.annotations.NullMarked;
