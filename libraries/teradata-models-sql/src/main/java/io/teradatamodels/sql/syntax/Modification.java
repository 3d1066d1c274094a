package io.teradatamodels.sql.syntax;

import java.util.List;
import java.util.Optional;

/** A statement that changes a table's rows. {@code extras} are a temporal qualifier, LOGGING ERRORS and the like. */
public sealed interface Modification extends Statement {
    /** The table written, or in a joined UPDATE or DELETE perhaps an alias from the FROM list. */
    ObjectName target();

    List<Extra> extras();

    /** One row. A position left empty is a null; DEFAULT VALUES has no values at all. */
    record InsertValues(
            Span span, ObjectName target, List<Identifier> columns, List<Expression> values, List<Extra> extras)
            implements Modification {}

    record InsertSelect(Span span, ObjectName target, List<Identifier> columns, Query query, List<Extra> extras)
            implements Modification {}

    /** {@code elseInsert} makes it an upsert. */
    record Update(
            Span span,
            ObjectName target,
            Optional<Identifier> alias,
            List<TableReference> from,
            List<Assignment> assignments,
            Optional<Expression> where,
            Optional<InsertValues> elseInsert,
            List<Extra> extras)
            implements Modification {}

    /**
     * {@code DELETE FROM t a, u} has the target t, the alias a, and u in {@code from}. {@code DELETE a FROM t a, u} has
     * the target a, and both tables in {@code from}.
     */
    record Delete(
            Span span,
            ObjectName target,
            Optional<Identifier> alias,
            List<TableReference> from,
            Optional<Expression> where,
            List<Extra> extras)
            implements Modification {}

    /** {@code USING VALUES (...) AS s (...)} is read as a derived table that selects those values. */
    record Merge(
            Span span,
            ObjectName target,
            Optional<Identifier> alias,
            TableReference source,
            Expression condition,
            List<Assignment> matchedUpdate,
            boolean matchedDelete,
            Optional<MergeInsert> notMatched,
            List<Extra> extras)
            implements Modification {}

    record MergeInsert(Span span, List<Identifier> columns, List<Expression> values) implements Node {}

    record Assignment(Span span, Identifier column, Expression value) implements Node {}
}
