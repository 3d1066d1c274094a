package io.teradatamodels.compile.advice;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.ColumnUse;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.template.Sql;
import java.util.Map;
import java.util.Optional;

/** Advice about the SQL of a query. */
public record QueryAdvice(Advice advice, Sql sql, Query query, Analysis<?> analysis) {
    /** {@code parents} are by their relations. */
    public void give(Map<RelationName, CompiledNode> parents) {
        for (Select select : query.findAll(Select.class)) {
            FromClause from = FromClause.of(select);
            if (from.tables().size() > 1) {
                new LooseJoins(this, from).give();
            }
            from.conditions().forEach(this::checkTypes);
            new PartitionScans(this, from).give(parents);
        }
    }

    void give(Topic topic, Node where, String message, String hint) {
        advice.give(topic, sql.position(where.span().start()), message, hint);
    }

    private void checkTypes(Expression condition) {
        if (!(condition instanceof Expression.Comparison comparison)
                || comparison.comparator() != Expression.Comparator.EQUAL) {
            return;
        }
        Optional<ColumnUse> left = FromClause.use(comparison.left(), analysis);
        Optional<ColumnUse> right = FromClause.use(comparison.right(), analysis);
        if (left.isEmpty()
                || right.isEmpty()
                || left.get().table().equals(right.get().table())) {
            return;
        }
        String first = family(left.get().type());
        String second = family(right.get().type());
        boolean bothText =
                left.get().type() instanceof SqlType.Text && right.get().type() instanceof SqlType.Text;
        if (first.isEmpty()
                || second.isEmpty()
                || first.equals(second)
                || (bothText && (first.equals("text") || second.equals("text")))) {
            return;
        }
        give(
                Topic.JOIN_ACROSS_TYPES,
                comparison,
                "This joins " + describe(left.get(), first) + " with " + describe(right.get(), second)
                        + ", so Teradata converts one side and cannot use its index or its statistics.",
                bothText
                        ? "Store both in one character set."
                        : "Store both in one type, or cast the smaller table's column.");
    }

    private static String describe(ColumnUse use, String family) {
        return use.table() + "." + use.column() + " (" + family + ")";
    }

    /** The types of one family hash alike. Empty for a type of which we cannot say. */
    private static String family(SqlType type) {
        if (type instanceof SqlType.Text text) {
            return switch (text.characterSet()) {
                case LATIN, UNICODE -> text.characterSet() + " text";
                default -> "text";
            };
        }
        if (type.isNumeric()) {
            return type.isExact() ? "a number" : "a FLOAT";
        }
        if (type instanceof SqlType.Timestamp) {
            return "a timestamp";
        }
        return type == SqlType.Simple.DATE ? "a date" : "";
    }
}
