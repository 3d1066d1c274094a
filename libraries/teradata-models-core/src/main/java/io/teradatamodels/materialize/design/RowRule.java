package io.teradatamodels.materialize.design;

import static java.util.stream.Collectors.joining;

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
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A CHECK or a foreign key of a table, whether it was written on a column or apart.
 *
 * @param renames the name that a column is to be given, by the one that it has in {@code table}
 */
public record RowRule(ShownTable table, Constraint constraint, Map<Name, Name> renames) {

    public static List<RowRule> of(ShownTable table) {
        return table.definition().findAll(Constraint.class).stream()
                .filter(constraint -> !(constraint instanceof Constraint.Unique))
                .map(constraint -> new RowRule(table, constraint, Map.of()))
                .toList();
    }

    /** Those of some rules that a table lacks. A CHECK keeps its name, even beside an equal one. */
    public static List<RowRule> missing(List<RowRule> wanted, List<RowRule> present) {
        List<RowRule> all = new ArrayList<>(present);
        wanted.stream()
                .sorted(Comparator.comparing(rule -> rule.name().isEmpty()))
                .forEach(rule -> {
                    if (all.stream().noneMatch(other -> other.standsFor(rule))) {
                        all.add(rule);
                    }
                });
        return all.subList(present.size(), all.size());
    }

    /** A server takes no second foreign key on the same columns. */
    private boolean standsFor(RowRule other) {
        return digest().equals(other.digest())
                && (other.name().isEmpty()
                        || other.name().equals(name())
                        || constraint instanceof Constraint.ForeignKey);
    }

    /** The same for a check however it is spaced, quoted, bracketed or capitalized, and for all foreign keys of the same columns. */
    public String digest() {
        return Marks.of(essence());
    }

    /** A server may respell a condition, so a rule is also known by its name. */
    public List<String> marks() {
        return Stream.concat(Stream.of(digest()), name().map(name -> Marks.of("CONSTRAINT " + name.key())).stream())
                .toList();
    }

    public Optional<Name> name() {
        return constraint.name().map(Identifier::name);
    }

    /** The same rule for a table in which some columns have other names. */
    public RowRule renamed(Map<Name, Name> present) {
        return new RowRule(table, constraint, present);
    }

    public List<Name> columns() {
        if (constraint instanceof Constraint.ForeignKey key) {
            return present(key.columns());
        }
        return present(constraint.findAll(Expression.ColumnReference.class).stream()
                .map(RowRule::column)
                .toList());
    }

    private String essence() {
        if (constraint instanceof Constraint.ForeignKey) {
            return "REFERENCES " + columns().stream().map(Name::key).toList();
        }
        return Lexer.tokenize(condition()).stream()
                .map(RowRule::spelling)
                .filter(word -> !word.equals("(") && !word.equals(")"))
                .toList()
                .toString();
    }

    /** The rule as ALTER TABLE adds it to another table. A key that refers to its own table then refers to that one. */
    public String sql(RelationName own, RelationName other) {
        String label = name().map(name -> "CONSTRAINT " + name.quoted() + " ").orElse("");
        if (!(constraint instanceof Constraint.ForeignKey key)) {
            return label + "CHECK (" + condition() + ")";
        }

        return label
                + SqlTemplate.of("FOREIGN KEY ${columns} REFERENCES ${checkOption}${parent}${parentColumns}")
                        .with("columns", names(columns()))
                        .with("checkOption", checkOption(key))
                        .with("parent", parent(key, own, other))
                        .with(
                                "parentColumns",
                                key.parentColumns().isEmpty() ? "" : " " + names(parentColumns(key, own)))
                        .sql();
    }

    /** For a foreign key that is enforced, the query for one key of the other table's that has no parent. */
    public Optional<String> orphanQuery(RelationName own, RelationName other) {
        if (!(constraint instanceof Constraint.ForeignKey key) || !key.enforced()) {
            return Optional.empty();
        }
        List<String> columns =
                columns().stream().map(column -> "c." + column.quoted()).toList();
        // SHOW TABLE always names the parent's columns.
        String matches = IntStream.range(0, columns.size())
                .mapToObj(i -> "p." + parentColumns(key, own).get(i).quoted() + " = " + columns.get(i))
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

    private List<Name> parentColumns(Constraint.ForeignKey key, RelationName own) {
        return key.parent().qualified(own.database()).equals(own)
                ? present(key.parentColumns())
                : key.parentColumns().stream().map(Identifier::name).toList();
    }

    private List<Name> present(List<Identifier> columns) {
        return columns.stream()
                .map(Identifier::name)
                .map(column -> renames.getOrDefault(column, column))
                .toList();
    }

    private String condition() {
        Expression condition = ((Constraint.Check) constraint).condition();
        // A range that is written on its column, as in "n INTEGER BETWEEN 0 AND 9", leaves the name out.
        if (condition instanceof Expression.Between range
                && range.operand().span().start() < range.span().start()) {
            return sql(range.operand()) + " " + sql(range);
        }
        return sql(condition);
    }

    /** The text of an expression, with the columns' present names. */
    private String sql(Expression expression) {
        int start = expression.span().start();
        StringBuilder text = new StringBuilder(table.sql(expression));
        expression.findAll(Expression.ColumnReference.class).stream()
                .filter(reference -> reference.span().start() >= start)
                .sorted(Comparator.comparingInt(reference -> -reference.span().start()))
                .forEach(reference -> Optional.ofNullable(
                                renames.get(column(reference).name()))
                        .ifPresent(name -> text.replace(
                                reference.span().start() - start,
                                reference.span().end() - start,
                                name.quoted())));
        return text.toString();
    }

    private static Identifier column(Expression.ColumnReference reference) {
        return reference.last();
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

    private static String names(List<Name> columns) {
        return "(" + SqlText.names(columns) + ")";
    }
}
