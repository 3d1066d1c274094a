/** What an atomic run changes, as data that is stored on the target, and how that is applied, finished by another run, and undone. */
@NullMarked
package io.teradatamodels.atomic.journal;

import org.jspecify.annotations.NullMarked;
