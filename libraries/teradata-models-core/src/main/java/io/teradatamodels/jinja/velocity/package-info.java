/**
 * Velocity's {@code $jinja}. It differs from Jinja itself where Velocity's values do: null stands for an undefined value,
 * and a number with a fraction is an exact decimal.
 */
@NullMarked
package io.teradatamodels.jinja.velocity;

import org.jspecify.annotations.NullMarked;
