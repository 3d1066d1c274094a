package io.teradatamodels.compile;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.bteq.TableUses;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.commons.lang3.StringUtils;

/**
 * A table that is emptied between its uses, so that a reader cannot simply wait for all its writers.
 *
 * @param users the scripts that read it or change its rows, in the order of their paths
 */
record ReusedTable(RelationName table, List<ScriptNode> users, Dependencies edges) {
    /** Whether a script leaves the table empty, or several start it anew. */
    static boolean isReused(RelationName table, List<ScriptNode> writers) {
        List<TableUses> emptying = writers.stream()
                .map(ScriptNode::uses)
                .filter(uses -> uses.empties(table) && !uses.onlyDefines(table))
                .toList();
        return emptying.size() > 1 || emptying.stream().anyMatch(uses -> uses.leavesEmpty(table));
    }

    /** Keeps each reader between the writers that its path puts it between, or refuses if rows would go unread that way. */
    void order(Problems problems) {
        List<ScriptNode> ordered = inLikelyOrder();
        if (ordered.stream().noneMatch(this::isReader)) {
            return;
        }
        if (!isSettled(ordered) && !makesSense(ordered)) {
            problems.error(
                    ordered.stream()
                            .filter(user -> user.uses().empties(table))
                            .findFirst()
                            .orElseThrow()
                            .uses()
                            .position(table),
                    "These scripts fill, read and empty " + table + ", and their names do not tell in which order: "
                            + StringUtils.abbreviate(
                                    ordered.stream().map(ScriptNode::name).collect(joining(", ")), 200) + ".",
                    "Number their files, or give each the config depends_on for the one before it.");
        }
        for (int later = 1; later < ordered.size(); later++) {
            for (ScriptNode earlier : ordered.subList(0, later)) {
                if (conflict(earlier, ordered.get(later))) {
                    edges.prefer(ordered.get(later).index(), earlier.index());
                }
            }
        }
    }

    /** By their paths, as far as the edges so far allow. */
    private List<ScriptNode> inLikelyOrder() {
        List<ScriptNode> left = new ArrayList<>(users);
        List<ScriptNode> ordered = new ArrayList<>();
        while (!left.isEmpty()) {
            ScriptNode next = left.stream()
                    .filter(user ->
                            left.stream().noneMatch(other -> other.index() != user.index() && waits(user, other)))
                    .findFirst()
                    .orElse(left.get(0));
            left.removeIf(user -> user.index() == next.index());
            ordered.add(next);
        }
        return ordered;
    }

    private boolean isSettled(List<ScriptNode> ordered) {
        return IntStream.range(0, ordered.size())
                .allMatch(later -> ordered.subList(0, later).stream()
                        .allMatch(earlier ->
                                !conflict(earlier, ordered.get(later)) || waits(ordered.get(later), earlier)));
    }

    /** Whether every reader finds rows, and no rows are thrown away unread. */
    private boolean makesSense(List<ScriptNode> ordered) {
        boolean hasRows = ordered.stream().noneMatch(this::fills);
        boolean unread = false;
        for (ScriptNode user : ordered) {
            if (isReader(user) && !hasRows) {
                return false;
            }
            unread &= !isReader(user);
            if (unread && user.uses().empties(table)) {
                return false;
            }
            unread |= fills(user);
            hasRows = fills(user) || (hasRows && !user.uses().leavesEmpty(table));
        }
        return true;
    }

    private boolean conflict(ScriptNode one, ScriptNode other) {
        return (one.uses().writes(table) || other.uses().writes(table))
                && !(one.uses().onlyInserts(table) && other.uses().onlyInserts(table));
    }

    private boolean waits(ScriptNode later, ScriptNode earlier) {
        return edges.waitsFor(later.index(), earlier.index());
    }

    private boolean fills(ScriptNode user) {
        return user.uses().has(table, TableUses.Use.INSERTS) && !user.uses().leavesEmpty(table);
    }

    private boolean isReader(ScriptNode user) {
        return !user.uses().writes(table)
                || (user.uses().has(table, TableUses.Use.READS) && !user.uses().has(table, TableUses.Use.INSERTS));
    }
}
