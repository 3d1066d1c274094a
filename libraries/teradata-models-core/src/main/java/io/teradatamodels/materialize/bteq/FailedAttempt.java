package io.teradatamodels.materialize.bteq;

import com.google.gson.Gson;
import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.warehouse.Ledger;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a run of a script that did not succeed has added to the tables that it only inserts into. The ledger keeps a list of them as JSON.
 *
 * @param days a digest of the values that look like dates among its vars, or empty if it had none
 * @param vars a digest of all the vars that shaped its rows
 * @param known whether the tables' inserts are all listed. They are not if the run died.
 */
record FailedAttempt(String date, String days, String vars, boolean known, List<Table> tables) {
    /** The count of a table that the script may insert into and not read. */
    static final long UNCOUNTED = -1;

    private static final int DIGEST_LENGTH = 8;
    private static final Gson JSON = new Gson();

    /** {@code before} and {@code after} are its counts of rows. */
    record Table(String id, long before, long after, List<Insert> inserts) {
        Table shifted(long rows) {
            return before == UNCOUNTED ? this : new Table(id, before + rows, after + rows, inserts);
        }
    }

    /**
     * A statement that has committed.
     *
     * @param id a digest of its SQL, and of the name of any file that fed it
     * @param file a digest of that file's content
     * @param records the first and last numbers of each stretch of the file's records that went in
     */
    record Insert(
            String id,
            long count,
            @Nullable String file,
            @Nullable List<Integer> records) {}

    static String digest(String text) {
        return StringUtils.left(Checksums.of(text), DIGEST_LENGTH);
    }

    static List<FailedAttempt> parse(String text) {
        return text.isEmpty() ? List.of() : List.of(JSON.fromJson(text, FailedAttempt[].class));
    }

    /** If they do not fit, the details of the oldest go first, and then the oldest themselves. */
    static String text(List<FailedAttempt> attempts) {
        List<FailedAttempt> kept = new ArrayList<>(attempts);
        for (int i = 0; i < kept.size() && JSON.toJson(kept).length() > Ledger.LONGEST_BATCHES; i++) {
            kept.set(i, kept.get(i).withoutDetails());
        }
        while (JSON.toJson(kept).length() > Ledger.LONGEST_BATCHES) {
            kept.remove(0);
        }
        return kept.isEmpty() ? "" : JSON.toJson(kept);
    }

    FailedAttempt with(boolean allListed, List<Table> others) {
        return new FailedAttempt(date, days, vars, allListed, others);
    }

    private FailedAttempt withoutDetails() {
        return with(
                false,
                tables.stream()
                        .map(table -> new Table(table.id(), table.before(), table.after(), List.of()))
                        .toList());
    }
}
