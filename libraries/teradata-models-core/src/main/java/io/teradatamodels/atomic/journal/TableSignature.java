package io.teradatamodels.atomic.journal;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** A digest of a table's columns and rows, by which a later change is noticed. It takes one scan, and does not depend on the rows' order. */
public final class TableSignature {
    /** HASHROW takes fifty values, and a column gives two at most. */
    private static final int COLUMNS_IN_A_HASH = 25;

    private static final int EXACT_CHARACTERS = 1000;

    private TableSignature() {}

    public static String of(RelationName table, Session session, DataDictionary dictionary) {
        return locking(table, "READ", session, dictionary);
    }

    /** In a transaction, the lock keeps the signature true until its end. */
    static String locking(RelationName table, String lock, Session session, DataDictionary dictionary) {
        List<TableColumn> columns = dictionary.columns(session, table);
        List<String> totals = new ArrayList<>(List.of("CAST(COUNT(*) AS BIGINT)"));
        // HASHROW takes a null for a zero.
        columns.stream()
                .filter(column -> !column.isNotNull())
                .forEach(column -> totals.add("SUM(CAST(CASE WHEN %s IS NULL THEN 1 ELSE 0 END AS BIGINT))"
                        .formatted(column.name().quoted())));
        for (int start = 0; start < columns.size(); start += COLUMNS_IN_A_HASH) {
            String values = columns.stream()
                    .skip(start)
                    .limit(COLUMNS_IN_A_HASH)
                    .flatMap(TableSignature::values)
                    .collect(joining(", "));
            if (!values.isEmpty()) {
                totals.add("SUM(CAST(HASHBUCKET(HASHROW(%s)) AS BIGINT))".formatted(values));
            }
        }
        String query = SqlTemplate.of("LOCKING TABLE ${table} FOR ${lock}\nSELECT ${totals} FROM ${table}")
                .with("lock", lock)
                .with("totals", String.join(",\n    ", totals))
                .with("table", table)
                .sql();
        List<String> shape = columns.stream()
                .map(column -> column.name().key() + " " + column.type().sql())
                .toList();
        return Checksums.of(shape + "\n" + session.list(query, ResultText::row));
    }

    private static Stream<String> values(TableColumn column) {
        String name = column.name().quoted();
        SqlType type = column.type();
        if (type.isLarge() || type instanceof SqlType.Other) {
            return type instanceof SqlType.Text ? Stream.of("CHARACTER_LENGTH(" + name + ")") : Stream.empty();
        }
        if (type instanceof SqlType.Period) {
            return Stream.of("BEGIN(" + name + ")", "END(" + name + ")");
        }
        // HASHROW ignores case, and the characters' codes do not.
        return type instanceof SqlType.Text
                ? Stream.of(name, "CHAR2HEXINT(SUBSTR(%s, 1, %d))".formatted(name, EXACT_CHARACTERS))
                : Stream.of(name);
    }
}
