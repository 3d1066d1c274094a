package io.teradatamodels.engine;

import static java.util.stream.Collectors.toSet;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** What one target of {@link OrdinaryLifeTest} should hold, worked out with lists and maps. A row leaves out its nulls. */
final class PlainWarehouse {
    enum Way {
        VIEW("materialized: view"),
        TABLE("materialized: table"),
        RELOADED("materialized: table, +publish: reload"),
        POINTED("materialized: table, +publish: view"),
        APPEND("materialized: incremental"),
        KEYED("materialized: incremental, +unique_key: id"),
        MERGE("materialized: incremental, +incremental_strategy: merge, +unique_key: id");

        final String config;

        Way(String config) {
            this.config = config;
        }

        boolean keepsRows() {
            return compareTo(APPEND) >= 0;
        }
    }

    /** One build of the model. {@code amountType} is the type of the column whose type changes. */
    record Build(
            Way way,
            LocalDate date,
            boolean fullRefresh,
            Set<String> columns,
            String amountType,
            List<Map<String, String>> source) {}

    record Version(Map<String, String> row, boolean current) {}

    /** How the model was last built, or null. */
    Way way;

    List<Map<String, String>> rows = List.of();
    List<Version> versions = List.of();
    final Set<LocalDate> days = new TreeSet<>();

    /** Whether a broken run may have left the ledger behind the table, which can only make a run more cautious. */
    boolean inDoubt;

    private Set<String> columns = Set.of();
    private final Set<String> amountTypes = new HashSet<>();
    private final Set<String> snapshotAmountTypes = new HashSet<>();
    private final Set<LocalDate> unfinishedAppends = new HashSet<>();
    private final Set<LocalDate> appendedDates = new HashSet<>();

    boolean mustRefuse(Build build) {
        boolean erasesHistory = way != null && way.keepsRows() && !build.way().keepsRows() && !build.fullRefresh();
        return erasesHistory
                || (changesInPlace(build)
                        && !isRepeat(build)
                        && !build.columns().containsAll(columns));
    }

    boolean mayRefuse(Build build) {
        return mustRefuse(build)
                || inDoubt
                || (changesInPlace(build) && !amountTypes.equals(Set.of(build.amountType())));
    }

    boolean snapshotMayRefuse(Build build) {
        return !Set.of(build.amountType()).containsAll(snapshotAmountTypes);
    }

    List<Map<String, String>> rowsAfter(Build build) {
        if (!changesInPlace(build)) {
            return build.source();
        }
        if (isRepeat(build) || isRerun(build)) {
            return rows;
        }
        List<Map<String, String>> after = new ArrayList<>(rows);
        if (build.way() != Way.APPEND) {
            Set<String> ids = build.source().stream().map(row -> row.get("id")).collect(toSet());
            after.removeIf(row -> ids.contains(row.get("id")));
        }
        for (Map<String, String> row : build.source()) {
            // A merge updates every row of a key, of which earlier appends may have left several.
            long matches = rows.stream()
                    .filter(old -> old.get("id").equals(row.get("id")))
                    .count();
            after.addAll(Collections.nCopies(build.way() == Way.MERGE ? (int) Math.max(1, matches) : 1, row));
        }
        return after;
    }

    void commit(Build build) {
        if (changesInPlace(build) && isRepeat(build)) {
            return;
        }
        rows = rowsAfter(build);
        if (!changesInPlace(build) && build.way() != Way.RELOADED) {
            amountTypes.clear();
        }
        amountTypes.add(build.amountType());
        if (build.way() == Way.APPEND) {
            unfinishedAppends.add(build.date());
            appendedDates.add(build.date());
        } else {
            unfinishedAppends.clear();
            appendedDates.clear();
        }
        way = build.way();
        columns = build.columns();
    }

    void mayHaveWidened(Build build) {
        amountTypes.add(build.amountType());
    }

    void finish(Build build) {
        unfinishedAppends.remove(build.date());
    }

    List<Version> versionsAfter(Build build) {
        List<Map<String, String>> given = build.source().stream()
                .map(row -> Map.of("id", row.get("id"), "amount", row.get("amount")))
                .toList();
        List<Version> after = new ArrayList<>();
        versions.forEach(
                version -> after.add(new Version(version.row(), version.current() && given.contains(version.row()))));
        given.stream()
                .map(row -> new Version(row, true))
                .filter(version -> !versions.contains(version))
                .forEach(after::add);
        return after;
    }

    void commitSnapshot(Build build) {
        versions = versionsAfter(build);
        snapshotMayHaveWidened(build);
    }

    void snapshotMayHaveWidened(Build build) {
        snapshotAmountTypes.add(build.amountType());
    }

    private boolean changesInPlace(Build build) {
        return build.way().keepsRows() && !build.fullRefresh() && way != null && way != Way.VIEW && way != Way.POINTED;
    }

    /** Each row has the number of its delivery, so the table has all of a build's rows or none. */
    private boolean isRerun(Build build) {
        return build.way() == Way.APPEND && appendedDates.contains(build.date()) && rows.containsAll(build.source());
    }

    private boolean isRepeat(Build build) {
        return build.way() == Way.APPEND && unfinishedAppends.contains(build.date());
    }
}
