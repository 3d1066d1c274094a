package io.teradatamodels.sql.syntax;

import java.util.List;

/**
 * Which rows of a temporal table a statement, or one table of its FROM, means in one dimension of time.
 *
 * @param bounds none, one moment or period, or two moments
 */
public record TimeQualifier(Span span, Dimension dimension, Kind kind, List<Expression> bounds) implements Extra {
    /** SYSTEM_TIME is read as TRANSACTIONTIME. A bare AS OF is in both dimensions. */
    public enum Dimension {
        VALIDTIME,
        TRANSACTIONTIME,
        BOTH
    }

    /** FOR PORTION OF is read as SEQUENCED with two moments. */
    public enum Kind {
        CURRENT,
        AS_OF,
        SEQUENCED,
        NONSEQUENCED,
        NONTEMPORAL,
        BETWEEN,
        FROM_TO,
        CONTAINED_IN,
        SNAPSHOT
    }

    public static List<TimeQualifier> among(List<Extra> extras) {
        if (extras.isEmpty()) {
            return List.of();
        }
        return extras.stream()
                .filter(TimeQualifier.class::isInstance)
                .map(TimeQualifier.class::cast)
                .toList();
    }

    public boolean isIn(Dimension other) {
        return dimension == other || dimension == Dimension.BOTH;
    }

    @Override
    public String words() {
        return kind.name().replace('_', ' ') + (dimension == Dimension.BOTH ? "" : " " + dimension);
    }
}
