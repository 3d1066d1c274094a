package io.teradatamodels.migrate.tpt;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Gives a query of FastExport one column that holds each line, since FastExport wrote its columns with nothing between them. */
final class FixedWidthQuery {
    private FixedWidthQuery() {}

    /** Absent if the query has several columns that are not all cast to CHAR, or if it refers to them by place or by name. */
    static Optional<String> ofLines(String sql) {
        Query query;
        try {
            Optional<Query> first = SqlParser.parseRequest(sql).stream()
                    .flatMap(statement -> statement.findAll(Query.class).stream())
                    .findFirst();
            if (first.isEmpty()) {
                return Optional.empty();
            }
            query = first.get();
        } catch (SqlSyntaxException reportedAsUnread) {
            return Optional.of(sql);
        }
        List<Select.Item> items = query.body().findAll(Select.class).get(0).items();
        List<String> padded =
                items.stream().flatMap(item -> padded(item, sql).stream()).toList();
        if (padded.size() == items.size() && query.body() instanceof Select select && !hasOrdinals(query, select)) {
            Span list = items.get(0).span().through(items.get(items.size() - 1).span());
            return Optional.of(
                    sql.substring(0, list.start()) + String.join("\n    || ", padded) + sql.substring(list.end()));
        }
        return Optional.of(sql).filter(any -> items.size() == 1 && items.get(0) instanceof Select.Column);
    }

    /** A null was written as blanks. */
    private static Optional<String> padded(Select.Item item, String sql) {
        if (item instanceof Select.Column column
                && column.alias().isEmpty()
                && column.expression() instanceof Expression.Cast cast
                && cast.type().orElse(null) instanceof SqlType.Text text
                && text.kind() == SqlType.Text.Kind.CHAR) {
            return Optional.of(
                    "RPAD(COALESCE(%s, ' '), %d)".formatted(item.span().of(sql), text.length()));
        }
        return Optional.empty();
    }

    private static boolean hasOrdinals(Query query, Select select) {
        return Stream.<Node>concat(query.orderBy().stream(), select.groupBy().stream())
                .anyMatch(clause ->
                        !clause.findAll(Expression.NumberLiteral.class).isEmpty());
    }
}
