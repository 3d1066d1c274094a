package io.teradatamodels.load.applying;

import static java.util.function.Function.identity;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.load.applying.RowFindings.Evidence;
import io.teradatamodels.load.applying.RowFindings.Finding;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Tells a file that overlaps an earlier one from a file that rightly has some known rows. Standing rows, such as daily fees, have come several times,
 * and are left aside. If the other rows have an id, the feed does not repeat itself, and one row that has come before is an overlap, wherever it
 * stands. If they have none, it takes ten such rows together.
 */
final class OverlapSearch {
    /** So many known rows tell even in a feed that has too few rows to be sure of its id. */
    private static final int TELLING_KNOWN_ROWS = 3;

    /** A row that has come so often is a standing one, even if some files lack it. */
    private static final int STANDING_TIMES = 3;

    private final RowFindings findings;
    private final EarlierRows earlier;
    private final List<List<String>> known;
    private final List<List<String>> fresh;

    OverlapSearch(RowFindings findings, EarlierRows earlier) {
        this.findings = findings;
        this.earlier = earlier;
        this.known = withoutStanding(values(Finding::isRepeated), earlier.files());
        this.fresh = values(row -> !row.isKnown());
    }

    /** Two files that are joined into one have their standing rows twice, as often as the table has. */
    private static List<List<String>> withoutStanding(List<List<String>> repeated, long files) {
        Map<List<String>, Long> times = repeated.stream().collect(groupingBy(identity(), counting()));
        return repeated.stream()
                .filter(row -> times.getOrDefault(row, 0L) == 1 || times.getOrDefault(row, 0L) > files)
                .toList();
    }

    /**
     * @param isSampled whether the file has more rows than were compared
     * @param opensAsAnother whether its first row is an earlier file's first too
     */
    boolean finds(boolean isSampled, boolean opensAsAnother) {
        if (known.isEmpty()) {
            return findings.hasRepeatedBlock();
        }
        List<Integer> candidates = IntStream.range(0, earlier.columns().size())
                .filter(column -> tellsApart(known, column) && tellsApart(fresh, column))
                .boxed()
                .toList();
        if (candidates.isEmpty()) {
            return findings.hasRepeatedBlock();
        }
        List<List<String>> before = earlier.read();
        List<List<String>> others = ordinaryRowsBesidesTheFiles(before);
        Optional<Integer> id =
                candidates.stream().filter(column -> isId(column, others)).findFirst();
        if (id.isEmpty()) {
            return findings.hasRepeatedBlock();
        }
        // When a standing row first comes back, it has come only once, and little but its id tells it from an overlap.
        if (earlier.files() == 1
                && opensAsAnother
                && known.size() == 1
                && !fresh.isEmpty()
                && corrections(id.get(), others) == 0) {
            return false;
        }
        boolean mayHaveStandingRows = earlier.areOfOneFile(before) || findings.count(Evidence.COMMON) > 0;
        IdRanges ids = new IdRanges(column(known, id.get()), column(others, id.get()), column(fresh, id.get()));
        return !(mayHaveStandingRows && ids.knownStandApart(isSampled ? known.size() : 0));
    }

    /** A row that has come twice and is not a standing one stays in twice, and so shows that there is no id. */
    private List<List<String>> ordinaryRowsBesidesTheFiles(List<List<String>> before) {
        Set<List<String>> inFile = Set.copyOf(values(Finding::isKnown));
        Map<List<String>, Long> times = before.stream().collect(groupingBy(identity(), counting()));
        long files = earlier.files();
        long fewest = Math.max(2, Math.min(STANDING_TIMES, files));
        return before.stream()
                .filter(row -> !inFile.contains(row))
                .filter(row -> times.getOrDefault(row, 0L) < fewest || times.getOrDefault(row, 0L) > files)
                .toList();
    }

    /** A few new rows may have an earlier row's id, as corrections do. Where more have, it names an account or the like, and not a row. */
    private boolean isId(int column, List<List<String>> others) {
        List<List<String>> stored =
                Stream.concat(known.stream(), others.stream()).toList();

        boolean isTelling =
                stored.size() + fresh.size() >= RowFindings.TELLING_ROWS || known.size() >= TELLING_KNOWN_ROWS;
        return isTelling && tellsApart(stored, column) && corrections(column, others) <= known.size();
    }

    private long corrections(int column, List<List<String>> others) {
        Set<String> taken = Stream.concat(known.stream(), others.stream())
                .map(row -> row.get(column))
                .collect(toSet());
        return column(fresh, column).stream().filter(taken::contains).count();
    }

    private List<List<String>> values(Predicate<Finding> wanted) {
        return findings.filter(wanted).rows().stream()
                .map(row -> earlier.comparable(row.values()))
                .toList();
    }

    private static List<String> column(List<List<String>> rows, int column) {
        return rows.stream().map(row -> row.get(column)).toList();
    }

    private static boolean tellsApart(List<List<String>> rows, int column) {
        return column(rows, column).stream()
                        .filter(value -> !value.isEmpty())
                        .distinct()
                        .count()
                == rows.size();
    }
}
