package io.teradatamodels.warehouse;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Makes the local table that stands in for a temporal one, from a plain table of its rows. */
public final class TemporalStandIn {
    private TemporalStandIn() {}

    /** A row that gives no period has held at all times. A table with no dimension of time is left as it is. */
    public static void convert(Session session, RelationName table, List<Catalog.Period> periods) {
        if (periods.isEmpty()) {
            return;
        }
        RelationName plain = new RelationName(table.database(), new Name("tdm_plain_rows"));
        List<String> definitions = new ArrayList<>();
        List<String> values = new ArrayList<>();
        for (Catalog.Column column : columns(session, table)) {
            Optional<Catalog.Period> period = periods.stream()
                    .filter(own -> own.name().equals(column.name()))
                    .findFirst();
            String role = period.map(own -> own.isKept() ? " NOT NULL AS TRANSACTIONTIME" : " AS VALIDTIME")
                    .orElse("");
            definitions.add(column.name().quoted() + " " + column.type().sql() + role);
            values.add(
                    period.isPresent()
                            ? "COALESCE(%s, %s)".formatted(column.name().quoted(), allTime(column.type()))
                            : column.name().quoted());
        }
        session.execute("RENAME TABLE %s TO %s".formatted(table.quoted(), plain.quoted()));
        try {
            session.execute("CREATE MULTISET TABLE %s (%s) NO PRIMARY INDEX"
                    .formatted(table.quoted(), String.join(", ", definitions)));
            session.execute("NONTEMPORAL INSERT INTO %s SELECT %s FROM %s"
                    .formatted(table.quoted(), String.join(", ", values), plain.quoted()));
        } finally {
            session.execute("DROP TABLE " + plain.quoted());
        }
    }

    /** The columns that are a table's dimensions of time. A query with no qualifier shows neither them nor the rows of other times. */
    public static Map<Name, Catalog.Period.Role> dimensions(Session session, RelationName table) {
        Map<Name, Catalog.Period.Role> roles = new LinkedHashMap<>();
        shown(session, table)
                .forEach(column -> roles.put(column.name().name(), Catalog.Period.Role.of(column.attributes())));
        roles.values().removeIf(Catalog.Period.Role.PLAIN::equals);
        return roles;
    }

    private static List<Catalog.Column> columns(Session session, RelationName table) {
        return shown(session, table).stream()
                .map(column ->
                        new Catalog.Column(column.name().name(), column.type().orElseThrow()))
                .toList();
    }

    /** Only the table's own text has the whole of each type. */
    private static List<TableElement.Column> shown(Session session, RelationName table) {
        String shown = String.join("", session.list("SHOW TABLE " + table.quoted(), row -> row.getString(1)));
        return SqlParser.parseRequest(shown).get(0).findAll(TableElement.Column.class);
    }

    /** What makes a query read a table's rows of all times, with their periods. It is empty for a plain table. */
    public static String allTimes(Session session, RelationName table) {
        return dimensions(session, table).values().stream()
                .sorted()
                .map(role -> role == Catalog.Period.Role.VALID_TIME
                        ? "NONSEQUENCED VALIDTIME"
                        : "NONSEQUENCED TRANSACTIONTIME")
                .collect(joining(" AND "));
    }

    private static String allTime(SqlType period) {
        boolean ofDates = period.equals(new SqlType.Period(SqlType.Simple.DATE));
        return SqlText.cast(
                ofDates
                        ? "PERIOD(DATE '0001-01-01', UNTIL_CHANGED)"
                        : "PERIOD(TIMESTAMP '0001-01-02 00:00:00.000000', UNTIL_CHANGED)",
                period);
    }
}
