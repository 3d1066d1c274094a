package io.teradatamodels.datatest.unit;

import java.util.Optional;

/**
 * What running a node gave.
 *
 * @param rows a query's rows, a built table's, or a routine's first result set
 * @param out a procedure's OUT values, or a function's value
 */
record Effect(Optional<Answer> rows, Optional<Answer> out) {
    static final Effect NONE = new Effect(Optional.empty(), Optional.empty());

    static Effect of(Answer rows) {
        return new Effect(Optional.of(rows), Optional.empty());
    }
}
