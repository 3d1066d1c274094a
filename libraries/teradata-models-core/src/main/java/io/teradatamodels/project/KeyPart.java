package io.teradatamodels.project;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.SqlParser;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One part of a unique_key, or a snapshot's updated_at: a column, or as dbt allows an expression over columns, such as {@code shop || '-' || till}. */
public record KeyPart(Name written) {
    /** A column's name may hold a blank, a hyphen or a word in parentheses, so those alone make no expression. */
    private static final Pattern OPERATES =
            Pattern.compile("(?i)\\|\\||\\w\\(|[+*]|^\\(|^(case|cast|coalesce|concat|trim)\\s");

    /** The parts in some text, which has commas between them. It is absent if the text is only names. */
    static Optional<List<Name>> split(String text) {
        if (!OPERATES.matcher(text.strip()).find()) {
            return Optional.empty();
        }
        String call = "COALESCE(" + text + "\n, NULL)";
        try {
            List<Node> parts = SqlParser.parseExpression(call).children().stream()
                    .filter(Expression.class::isInstance)
                    .toList();
            return Optional.of(parts.subList(0, parts.size() - 1).stream()
                    .map(part -> part instanceof Expression.ColumnReference column
                            ? last(column)
                            : new Name(part.span().of(call)))
                    .toList());
        } catch (SqlSyntaxException anOddName) {
            return Optional.empty();
        }
    }

    /** The columns that some parts read. */
    public static List<Name> columnsOf(List<Name> key) {
        return key.stream()
                .flatMap(part -> new KeyPart(part).columns().stream())
                .distinct()
                .toList();
    }

    /**
     * The values that tell one row of a table from another. Where an expression is null it tells none, so there its columns do.
     *
     * @param alias the table's, or empty
     */
    public static List<String> identity(List<Name> key, String alias) {
        return key.stream()
                .flatMap(part -> new KeyPart(part).identity(alias).stream())
                .toList();
    }

    public List<String> identity(String alias) {
        List<String> values = new ArrayList<>(List.of(on(alias)));
        if (isExpression()) {
            columns()
                    .forEach(column -> values.add(
                            "CASE WHEN %s IS NULL THEN %s END".formatted(on(alias), qualified(alias, column))));
        }
        return values;
    }

    public boolean isExpression() {
        return expression().isPresent();
    }

    public List<Name> columns() {
        return expression()
                .map(parsed -> references(parsed).stream()
                        .map(KeyPart::last)
                        .distinct()
                        .toList())
                .orElse(List.of(written));
    }

    /** Its value in a row of the table with an alias, which may be empty. */
    public String on(String alias) {
        return of(column -> qualified(alias, column));
    }

    /** Its value, given the SQL for each column's. */
    public String of(Function<Name, String> values) {
        return expression().map(parsed -> "(" + filled(parsed, values) + ")").orElseGet(() -> values.apply(written));
    }

    private String filled(Expression parsed, Function<Name, String> values) {
        StringBuilder text = new StringBuilder(written.text());
        references(parsed).stream()
                .sorted(Comparator.comparingInt(column -> -column.span().start()))
                .forEach(column ->
                        text.replace(column.span().start(), column.span().end(), values.apply(last(column))));
        return text.toString();
    }

    private static String qualified(String alias, Name column) {
        return alias.isEmpty() ? column.quoted() : alias + "." + column.quoted();
    }

    private Optional<Expression> expression() {
        try {
            return OPERATES.matcher(written.text()).find()
                    ? Optional.of(SqlParser.parseExpression(written.text()))
                    : Optional.empty();
        } catch (SqlSyntaxException anOddName) {
            return Optional.empty();
        }
    }

    private static List<Expression.ColumnReference> references(Expression parsed) {
        return parsed.findAll(Expression.ColumnReference.class);
    }

    private static Name last(Expression.ColumnReference column) {
        return column.last().name();
    }
}
