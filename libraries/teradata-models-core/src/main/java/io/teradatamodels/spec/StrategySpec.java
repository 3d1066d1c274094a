package io.teradatamodels.spec;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.types.Name;
import java.time.LocalDateTime;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.Optional;

/** How an incremental model's rows change its table. Predicates are templates. */
public sealed interface StrategySpec {
    /** Its name in the config. */
    String label();

    default RelationKind relationKind() {
        return RelationKind.INCREMENTAL;
    }

    /** The columns by which it matches rows, if it does. */
    default List<Name> key() {
        return List.of();
    }

    /** With {@code repeatsRows}, a build may rightly give rows that an earlier one for its date has appended. */
    record Append(boolean repeatsRows) implements StrategySpec {
        @Override
        public String label() {
            return "append";
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.APPEND;
        }
    }

    /** It is {@code stated} if the config names it, and does not merely get it by default. */
    record DeleteInsert(List<Name> key, List<SourceText> predicates, boolean stated) implements StrategySpec {
        @Override
        public String label() {
            return "delete+insert";
        }
    }

    /** With no {@code updated} columns, all but the key and the {@code excluded} ones are updated. */
    record Merge(List<Name> key, List<SourceText> predicates, List<Name> updated, List<Name> excluded)
            implements StrategySpec {
        @Override
        public String label() {
            return "merge";
        }
    }

    record ReplaceWhere(SourceText condition) implements StrategySpec {
        @Override
        public String label() {
            return "replace_where";
        }
    }

    /** With {@code allowEmpty}, a batch that now has no rows may take the place of one that had some. */
    record Microbatch(Name eventTime, ChronoUnit size, LocalDateTime begin, int lookback, boolean allowEmpty)
            implements StrategySpec {
        @Override
        public String label() {
            return "microbatch";
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.MICROBATCH;
        }

        /** The start of the batch that holds a moment. */
        public LocalDateTime floor(LocalDateTime moment) {
            LocalDateTime day = moment.truncatedTo(ChronoUnit.DAYS);
            if (size == ChronoUnit.YEARS) {
                return day.withDayOfYear(1);
            }
            return size == ChronoUnit.MONTHS ? day.withDayOfMonth(1) : moment.truncatedTo(size);
        }
    }

    /**
     * A timeline for each key.
     *
     * @param validFrom the query's column of starts; without it, the query gives the period itself
     * @param ownEnds whether the end of a period that the query gives counts
     */
    record ValidHistory(List<Name> key, Optional<Name> validFrom, Name period, boolean ownEnds)
            implements StrategySpec {
        @Override
        public String label() {
            return "valid_history";
        }

        @Override
        public RelationKind relationKind() {
            return RelationKind.VALID_HISTORY;
        }

        /** The query's column that dates a row. */
        public Name timeColumn() {
            return validFrom.orElse(period);
        }
    }
}
