package io.teradatamodels.load;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.types.SqlText;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** What becomes of a row of a load. */
enum Verdict {
    READY("", false),
    /** An upsert's row that matches none, and so is inserted. */
    NEW("", false),
    /** A later row has its key. It counts as applied, as it would be if the rows went one by one. */
    SUPERSEDED("", false),
    NOT_UNIQUE("Another row has the same values in a unique index.", true),
    DUPLICATE("The same row is already there.", true),
    DUPLICATING("The update would make two rows of a SET table the same.", true),
    MISSING("No row has this key.", false),
    EXTRA("Several rows have this key.", false),
    UNREADABLE("", false),
    FORBIDDEN("", false),
    NOT_UNIQUE_WHEN_TRIED("", true),
    DUPLICATE_WHEN_TRIED("", true);

    /** Empty where each row has a cause of its own. */
    final String cause;

    final boolean secondTable;

    Verdict(String cause, boolean secondTable) {
        this.cause = cause;
        this.secondTable = secondTable;
    }

    /** As the work table holds it. */
    String sql() {
        return SqlText.literal(name());
    }

    static String list(Predicate<Verdict> wanted) {
        return Stream.of(values()).filter(wanted).map(Verdict::sql).collect(joining(", ", "(", ")"));
    }

    boolean isApplied() {
        return this == READY || this == NEW || this == SUPERSEDED;
    }

    /** Whether it follows from the other rows, and so may change when one of them is refused. */
    boolean isDerived() {
        return compareTo(UNREADABLE) < 0;
    }

    /** As the summary names it. */
    String reason() {
        return switch (this) {
            case READY, NEW, SUPERSEDED -> "applied";
            case NOT_UNIQUE, NOT_UNIQUE_WHEN_TRIED -> "not unique";
            case DUPLICATE, DUPLICATING, DUPLICATE_WHEN_TRIED -> "duplicate";
            case MISSING -> "missing";
            case EXTRA -> "extra";
            case UNREADABLE -> "unreadable";
            case FORBIDDEN -> "against a constraint";
        };
    }
}
