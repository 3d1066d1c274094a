package io.teradatamodels.sql.syntax;

import java.util.List;
import java.util.Optional;

/**
 * One SELECT, without its ORDER BY.
 *
 * @param extras temporal qualifiers, and valid clauses that we keep only by name: AND CONSUME, INTO, {@code WITH ... BY}
 *     totals, GROUP BY TIME and the like
 */
public record Select(
        Span span,
        boolean distinct,
        Optional<Top> top,
        Optional<Normalize> normalize,
        List<Item> items,
        List<TableReference> from,
        Optional<Expression> where,
        List<Grouping> groupBy,
        Optional<Expression> having,
        Optional<Expression> qualify,
        Optional<Sample> sample,
        Optional<Expand> expand,
        List<Extra> extras)
        implements Query.Body {
    public sealed interface Item extends Node {}

    /** {@code *}, {@code t.*} or {@code db.t.*}. */
    public record AllColumns(Span span, List<Identifier> qualifier) implements Item {}

    /** A {@code (NAMED x)} stays in the expression, as an attribute of a cast. */
    public record Column(Span span, Expression expression, Optional<Identifier> alias) implements Item {}

    public record Top(Span span, Expression count, boolean percent, boolean withTies) implements Node {}

    /** {@code meets} is false only for ON OVERLAPS. */
    public record Normalize(Span span, boolean meets) implements Node {}

    public sealed interface Grouping extends Node {}

    /** One key, several in parentheses, or no key, written {@code ()}. */
    public record Keys(Span span, List<Expression> keys) implements Grouping {}

    public record Rollup(Span span, List<Keys> elements) implements Grouping {}

    public record Cube(Span span, List<Keys> elements) implements Grouping {}

    public record GroupingSets(Span span, List<Grouping> sets) implements Grouping {}

    /** An unstratified sample has one stratum, with no condition. */
    public record Sample(Span span, boolean withReplacement, List<Stratum> strata) implements Node {}

    /** A size is a count of rows, or a fraction when it has a decimal point. */
    public record Stratum(Span span, Optional<Expression> condition, List<Expression> sizes) implements Node {}

    /** {@code EXPAND ON period AS alias [BY interval | BY anchor] [FOR within]}. */
    public record Expand(
            Span span,
            Expression period,
            Identifier alias,
            Optional<Expression> interval,
            Optional<Anchor> anchor,
            Optional<Expression> within)
            implements Node {}

    /** {@code ANCHOR [PERIOD] name [AT time]}. The name is in upper case, as MONTH_BEGIN. */
    public record Anchor(Span span, boolean period, String name, Optional<Expression> time) implements Node {}
}
