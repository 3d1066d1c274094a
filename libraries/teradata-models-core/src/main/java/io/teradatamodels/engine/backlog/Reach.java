package io.teradatamodels.engine.backlog;

/** Which rows of a table a query takes for a run's date, from the fewest to the most. */
enum Reach {
    ONE_DATE,
    /** Those of the date and of earlier ones, as for a running total. */
    UP_TO_THE_DATE,
    /** Those of later dates too. */
    ALL;

    Reach narrower(Reach other) {
        return compareTo(other) <= 0 ? this : other;
    }

    Reach wider(Reach other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
