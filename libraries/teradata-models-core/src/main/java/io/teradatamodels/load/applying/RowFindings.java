package io.teradatamodels.load.applying;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** What the sampled rows of one file say of it, in the order of their lines. */
record RowFindings(List<Finding> rows) {
    /** So many rows are not alike by chance. */
    static final int TELLING_ROWS = 10;

    /** What a row says of its file. */
    enum Evidence {
        /** No other file has it. */
        FRESH,
        /** It has come before just as often as its own file has it. */
        REPEATED,
        /** It has come more or less often than that, which suggests a feed in which different events look alike. */
        COMMON
    }

    record Finding(int line, List<String> values, Evidence evidence) {
        boolean isKnown() {
            return evidence != Evidence.FRESH;
        }

        boolean isRepeated() {
            return evidence == Evidence.REPEATED;
        }
    }

    int size() {
        return rows.size();
    }

    long count(Evidence evidence) {
        return rows.stream().filter(row -> row.evidence() == evidence).count();
    }

    /** Each common row cancels a repeated one, so a feed with few distinct rows stays light. */
    long weight() {
        return count(Evidence.REPEATED) - count(Evidence.COMMON);
    }

    RowFindings filter(Predicate<Finding> wanted) {
        return new RowFindings(rows.stream().filter(wanted).toList());
    }

    RowFindings knownStart() {
        return new RowFindings(rows.stream().takeWhile(Finding::isKnown).toList());
    }

    boolean repeatsMostOrItsStart() {
        return (weight() >= TELLING_ROWS && 2 * weight() > size())
                || knownStart().weight() >= TELLING_ROWS;
    }

    /** Whether ten different repeated rows stand together. Where many of the other rows are repeated too, that happens by chance. */
    boolean hasRepeatedBlock() {
        long inBlocks = runs().stream()
                .filter(run -> run.stream().map(Finding::values).distinct().count() >= TELLING_ROWS)
                .mapToLong(List::size)
                .sum();
        return inBlocks > 0 && 4 * (count(Evidence.REPEATED) - inBlocks) <= size() - inBlocks;
    }

    /** The repeated rows, split wherever another comes between. */
    private List<List<Finding>> runs() {
        List<List<Finding>> runs = new ArrayList<>();
        int start = 0;
        for (int end = 0; end <= size(); end++) {
            if (end == size() || !rows.get(end).isRepeated()) {
                if (end > start) {
                    runs.add(rows.subList(start, end));
                }
                start = end + 1;
            }
        }
        return runs;
    }
}
