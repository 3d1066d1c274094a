package io.teradatamodels.materialize.stage;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.project.KeyPart;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Session;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The statements that move rows from a work table to a target. They name the two as dbt does, so that users' predicates
 * carry over.
 *
 * @param nullKeys the key's columns that hold a null.
 */
public record RowStatements(
        RelationName target, RelationName source, List<Name> columns, List<Name> key, Set<Name> nullKeys) {
    public static final String TARGET = "DBT_INTERNAL_DEST";
    public static final String SOURCE = "DBT_INTERNAL_SOURCE";

    public String from(String alias) {
        return (alias.equals(TARGET) ? target : source).quoted() + " AS " + alias;
    }

    public String keysMatch(String left, String right) {
        return key.stream().map(part -> same(new KeyPart(part), left, right)).collect(joining(" AND "));
    }

    private String same(KeyPart part, String left, String right) {
        if (!nullKeys.contains(part.written())) {
            return SqlText.same(part.on(left), part.on(right), false);
        }
        List<String> lefts = part.identity(left);
        List<String> rights = part.identity(right);
        return IntStream.range(0, lefts.size())
                .mapToObj(i -> SqlText.same(lefts.get(i), rights.get(i), true))
                .collect(joining(" AND "));
    }

    /** {@code also} is empty, or further conditions that each start with AND. */
    public String matches(String also) {
        return keysMatch(TARGET, SOURCE) + also;
    }

    public String sourceHas(String also) {
        return hasMatch(SOURCE, also);
    }

    public String targetHas(String also) {
        return hasMatch(TARGET, also);
    }

    private String hasMatch(String alias, String also) {
        return "EXISTS (SELECT 1 FROM " + from(alias) + " WHERE " + matches(also) + ")";
    }

    /** With an empty condition, it inserts every row. */
    public String insert(String where) {
        String all = SqlTemplate.of("""
                INSERT INTO ${target} (${columns})
                SELECT ${columns} FROM ${source}""")
                .with("target", target)
                .with("columns", columns)
                .with("source", from(SOURCE))
                .sql();
        return where.isEmpty() ? all : all + "\nWHERE " + where;
    }

    /**
     * The statements that leave the target with just the source's rows. A parent's rows cannot all be deleted, even for a moment, while children
     * refer to them, so where there is a key they are matched by it.
     */
    public List<String> replaceAll() {
        if (key.isEmpty()) {
            return List.of("DELETE FROM " + target.quoted() + " ALL", insert(""));
        }
        List<String> statements = new ArrayList<>(List.of(delete("NOT " + sourceHas(""))));
        update(columns, "").ifPresent(statements::add);
        statements.add(insert("NOT " + targetHas("")));
        return statements;
    }

    public String delete(String where) {
        return "DELETE FROM " + from(TARGET) + "\nWHERE " + where;
    }

    /** Absent if only the key's columns would be set. */
    public Optional<String> update(List<Name> changed, String also) {
        return assignments(changed).map(set -> updateWith(set, also));
    }

    /** Updates the rows that have a match. */
    public String updateWith(String assignments, String also) {
        return SqlTemplate.of("""
                UPDATE DBT_INTERNAL_DEST FROM ${target}, ${source}
                SET ${assignments}
                WHERE ${matches}""")
                .with("target", from(TARGET))
                .with("source", from(SOURCE))
                .with("assignments", assignments)
                .with("matches", matches(also))
                .sql();
    }

    public Optional<String> assignments(List<Name> changed) {
        return Optional.of(changed.stream()
                        .filter(column -> !key.contains(column))
                        .map(column -> column.quoted() + " = " + SOURCE + "." + column.quoted())
                        .collect(joining(", ")))
                .filter(set -> !set.isEmpty());
    }

    /** Those of a key's columns that hold a null in some row of a table. */
    public static Set<Name> columnsWithNulls(Session session, RelationName table, List<Name> key) {
        return flagged(
                key, session.list(nullsQuery(table, key), ResultText::row).get(0));
    }

    /** The query for one row, with a flag for each part of a key. */
    static String nullsQuery(RelationName table, List<Name> key) {
        String flags = key.stream()
                .map(column -> "MAX(CASE WHEN " + new KeyPart(column).on("") + " IS NULL THEN 1 ELSE 0 END)")
                .collect(joining(", "));
        return "SELECT " + flags + " FROM " + table.quoted();
    }

    static Set<Name> flagged(List<Name> key, List<@Nullable String> flags) {
        return IntStream.range(0, key.size())
                .filter(i -> "1".equals(flags.get(i)))
                .mapToObj(key::get)
                .collect(Collectors.toSet());
    }
}
