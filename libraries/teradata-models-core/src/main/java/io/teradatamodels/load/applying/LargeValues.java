package io.teradatamodels.load.applying;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.load.applying.RowSightings.Sighting;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.security.MessageDigest;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Collection;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.lang3.StringUtils;

/** Tells apart rows that differ only in columns that SQL cannot compare, such as LOBs, by reading their values. */
record LargeValues(RowMatch match, Session session, List<Name> compared, List<TableColumn> large, String replaced) {
    private static final int MOST_STORED_ROWS = 2000;

    /** A row whose matches in the table are too many to read counts as a common one. */
    private static final long TOO_MANY = Integer.MAX_VALUE;

    /** A row of the table that matches a staged one in the other columns. */
    private record Stored(long staged, boolean isReplaced, String digest) {}

    /** The same rows. Those that have a match elsewhere get a digest as a further value, and count only the stored rows that have it too. */
    List<Sighting> tellApart(List<Sighting> rows) {
        if (large.isEmpty()) {
            return rows;
        }
        List<List<Sighting>> known =
                rows.stream().collect(groupingBy(Sighting::values, LinkedHashMap::new, toList())).values().stream()
                        .filter(alike -> alike.stream()
                                .anyMatch(row -> row.matches() > 0
                                        || row.file() != alike.get(0).file()))
                        .toList();
        if (known.isEmpty()) {
            return rows;
        }
        Map<List<String>, Sighting> standIns = standIns(known);
        Map<Long, String> digests = staged(known.stream().flatMap(List::stream).toList());
        Map<Stored, Long> stored = standIns.isEmpty() ? Map.of() : stored(standIns.values());
        return rows.stream()
                .map(row -> {
                    String digest = digests.get(row.number());
                    if (digest == null) {
                        return row;
                    }
                    Sighting standIn = standIns.get(row.values());
                    if (standIn == null) {
                        return row.with(digest, row.stored() == 0 ? 0 : TOO_MANY, row.replaced());
                    }
                    return row.with(
                            digest,
                            stored.getOrDefault(new Stored(standIn.number(), false, digest), 0L),
                            stored.getOrDefault(new Stored(standIn.number(), true, digest), 0L));
                })
                .toList();
    }

    /** One of each set of alike rows, for as many sets as the table can be read. */
    private static Map<List<String>, Sighting> standIns(List<List<Sighting>> known) {
        Map<List<String>, Sighting> standIns = new LinkedHashMap<>();
        long room = MOST_STORED_ROWS;
        for (List<Sighting> alike : known) {
            Sighting first = alike.get(0);
            if (first.matches() > 0 && first.matches() <= room) {
                room -= first.matches();
                standIns.put(first.values(), first);
            }
        }
        return standIns;
    }

    private Map<Long, String> staged(List<Sighting> rows) {
        String query = match.sql("SELECT s.tdm_row, ${large} FROM ${source} WHERE s.tdm_row IN (${rows})")
                .with("large", names("s."))
                .with("rows", numbers(rows))
                .sql();
        return session.list(query, row -> Map.entry(row.getLong(1), digest(row, 2))).stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private Map<Stored, Long> stored(Collection<Sighting> rows) {
        String query = match.sql("""
                LOCKING TABLE ${table} FOR ACCESS
                SELECT s.tdm_row, CASE WHEN ${replaced} THEN 1 ELSE 0 END, ${large}
                FROM ${source} JOIN ${target} ON ${same}
                WHERE s.tdm_row IN (${rows})""")
                .with("replaced", replaced)
                .with("large", names("t."))
                .with("same", match.same(compared))
                .with("rows", numbers(rows))
                .sql();
        return session.list(query, row -> new Stored(row.getLong(1), row.getInt(2) == 1, digest(row, 3))).stream()
                .collect(groupingBy(row -> row, counting()));
    }

    private String digest(ResultSet row, int firstColumn) throws SQLException {
        MessageDigest digest = Checksums.digest();
        for (int i = 0; i < large.size(); i++) {
            byte[] value = large.get(i).type() instanceof SqlType.Bytes
                    ? Objects.requireNonNullElse(row.getBytes(firstColumn + i), new byte[0])
                    : StringUtils.stripToEmpty(row.getString(firstColumn + i)).getBytes(UTF_8);
            digest.update((value.length + ":").getBytes(UTF_8));
            digest.update(value);
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    private String names(String alias) {
        return SqlText.names(large.stream().map(TableColumn::name).toList(), alias);
    }

    private static String numbers(Collection<Sighting> rows) {
        return rows.stream().map(row -> String.valueOf(row.number())).collect(joining(", "));
    }
}
