package io.teradatamodels.jinja.run;

import io.teradatamodels.jinja.syntax.Term;
import org.jspecify.annotations.Nullable;

/** Takes what tags write. */
@FunctionalInterface
interface Output {
    /** {@code text} is how the value prints, and {@code term} is null for plain text. */
    void write(@Nullable Object value, String text, int offset, @Nullable Term term);
}
