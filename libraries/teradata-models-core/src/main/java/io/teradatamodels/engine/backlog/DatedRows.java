package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/**
 * What the run's date does to the rows of a query, or of a part of one.
 *
 * @param reach how far the date limits the rows
 * @param reads the histories that they come from
 * @param dates the columns that are computed from the date alone
 * @param stamps those that have the date in them, the {@code dates} too
 * @param isGuessed whether a query on the way could not be read
 */
record DatedRows(Reach reach, List<Read> reads, Set<Name> dates, Set<Name> stamps, boolean isGuessed) {
    static final DatedRows UNDATED = new DatedRows(Reach.ALL, List.of(), Set.of(), Set.of(), false);

    /** One reading of a history. Once its rows have been summed, no condition can narrow it beyond {@code least}. */
    record Read(int history, Reach reach, Reach least) {
        Read within(Reach limit) {
            return new Read(history, reach.narrower(limit).wider(least), least);
        }

        Read summed(Reach limit) {
            return new Read(history, reach, least.wider(reach.narrower(limit)));
        }
    }

    static DatedRows of(Reach reach, List<Read> reads) {
        return new DatedRows(reach, reads, Set.of(), Set.of(), false);
    }

    /** An input that the date limits is taken to limit those that are joined to it, as a day's sales do their customers. */
    DatedRows joinedTo(DatedRows other) {
        return with(other, reach.narrower(other.reach), both(dates, other.dates), both(stamps, other.stamps));
    }

    DatedRows unitedWith(DatedRows other) {
        return with(other, reach.wider(other.reach), dates, stamps);
    }

    private DatedRows with(DatedRows other, Reach newReach, Set<Name> newDates, Set<Name> newStamps) {
        List<Read> all =
                Stream.concat(reads.stream(), other.reads.stream()).distinct().toList();
        return new DatedRows(newReach, all, newDates, newStamps, isGuessed || other.isGuessed);
    }

    DatedRows within(Reach limit) {
        Reach narrowed = reach.narrower(limit);
        return new DatedRows(narrowed, reads, dates, stamps, isGuessed).mapReads(read -> read.within(narrowed));
    }

    DatedRows mapReads(UnaryOperator<Read> change) {
        return new DatedRows(reach, reads.stream().map(change).toList(), dates, stamps, isGuessed);
    }

    DatedRows giving(Set<Name> newDates, Set<Name> newStamps) {
        return new DatedRows(reach, reads, newDates, newStamps, isGuessed);
    }

    /** The indexes of the histories that are read with a reach. */
    Set<Integer> histories(Reach wanted) {
        return reads.stream()
                .filter(read -> read.reach() == wanted)
                .map(Read::history)
                .collect(toSet());
    }

    private static Set<Name> both(Set<Name> first, Set<Name> second) {
        return Stream.concat(first.stream(), second.stream()).collect(toSet());
    }
}
