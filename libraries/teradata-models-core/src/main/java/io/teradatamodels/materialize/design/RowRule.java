package io.teradatamodels.materialize.design;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.ShownTable;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** A CHECK or a foreign key of a table, whether it was written on a column or apart. */
public record RowRule(ShownTable table, Constraint constraint) {
    private static final int DIGEST_LENGTH = 12;

    public static List<RowRule> of(ShownTable table) {
        return table.definition().findAll(Constraint.class).stream()
                .filter(constraint -> !(constraint instanceof Constraint.Unique))
                .map(constraint -> new RowRule(table, constraint))
                .toList();
    }

    /** The same for a check however it is spaced, quoted, bracketed or capitalized, and for all foreign keys of the same columns. */
    public String digest() {
        return digest(essence());
    }

    /** The digest of a column's being NOT NULL. */
    static String digestOfRequired(Name column) {
        return digest("NOT NULL " + column.key());
    }

    private static String digest(String essence) {
        return Checksums.of(essence).substring(0, DIGEST_LENGTH);
    }

    private String essence() {
        if (constraint instanceof Constraint.ForeignKey key) {
            return "REFERENCES "
                    + key.columns().stream().map(column -> column.name().key()).toList();
        }
        return Lexer.tokenize(condition()).stream()
                .map(RowRule::spelling)
                .filter(word -> !word.equals("(") && !word.equals(")"))
                .toList()
                .toString();
    }

    /** The rule as ALTER TABLE adds it to another table. A key that refers to its own table then refers to that one. */
    public String sql(RelationName own, RelationName other) {
        String label = constraint
                .name()
                .map(name -> "CONSTRAINT " + name.name().quoted() + " ")
                .orElse("");
        if (!(constraint instanceof Constraint.ForeignKey key)) {
            return label + "CHECK (" + condition() + ")";
        }

        return label
                + SqlTemplate.of("FOREIGN KEY ${columns} REFERENCES ${checkOption}${parent}${parentColumns}")
                        .with("columns", names(key.columns()))
                        .with("checkOption", checkOption(key))
                        .with("parent", parent(key, own, other))
                        .with("parentColumns", key.parentColumns().isEmpty() ? "" : " " + names(key.parentColumns()))
                        .sql();
    }

    /** For a foreign key that is enforced, the query for one key of the other table's that has no parent. */
    public Optional<String> orphanQuery(RelationName own, RelationName other) {
        if (!(constraint instanceof Constraint.ForeignKey key) || !key.enforced()) {
            return Optional.empty();
        }
        List<String> columns = key.columns().stream()
                .map(column -> "c." + column.name().quoted())
                .toList();
        // SHOW TABLE always names the parent's columns.
        String matches = IntStream.range(0, columns.size())
                .mapToObj(i -> "p." + key.parentColumns().get(i).name().quoted() + " = " + columns.get(i))
                .collect(joining(" AND "));
        return Optional.of(SqlTemplate.of(
                        "SELECT TOP 1 ${columns} FROM ${child} c WHERE ${given} AND NOT EXISTS (SELECT 1 FROM ${parent} p WHERE ${matches})")
                .with("columns", String.join(", ", columns))
                .with("child", other)
                .with(
                        "given",
                        columns.stream().map(column -> column + " IS NOT NULL").collect(joining(" AND ")))
                .with("parent", parent(key, own, other))
                .with("matches", matches)
                .sql());
    }

    private static RelationName parent(Constraint.ForeignKey key, RelationName own, RelationName other) {
        RelationName parent = key.parent().qualified(own.database());
        return parent.equals(own) ? other : parent;
    }

    private String condition() {
        Expression condition = ((Constraint.Check) constraint).condition();
        // A range that is written on its column, as in "n INTEGER BETWEEN 0 AND 9", leaves the name out.
        if (condition instanceof Expression.Between range
                && range.operand().span().start() < range.span().start()) {
            return table.sql(range.operand()) + " " + table.sql(range);
        }
        return table.sql(condition);
    }

    /** WITH CHECK OPTION has a server check each request as a whole, and not each row. */
    private String checkOption(Constraint.ForeignKey key) {
        if (!key.enforced()) {
            return "WITH NO CHECK OPTION ";
        }
        return Lexer.tokenize(table.sql(key)).stream().anyMatch(token -> token.is("WITH")) ? "WITH CHECK OPTION " : "";
    }

    private static String spelling(Token token) {
        return token.kind() == Token.Kind.STRING
                ? SqlText.literal(token.text())
                : token.text().toUpperCase(Locale.ROOT);
    }

    private static String names(List<Identifier> columns) {
        return "(" + SqlText.names(columns.stream().map(Identifier::name).toList()) + ")";
    }
}
