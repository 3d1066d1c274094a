package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Expression.Comparator;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.types.Name;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Finds the models that take only rows which are newer than their own, as with {@code WHERE ts > (SELECT MAX(ts) FROM $this)}. */
record HighWaterMarks(Compilation compilation) {
    private static final Pattern MARK_IN_TEMPLATE =
            Pattern.compile("(?is)\\b(max|maximum)\\s*\\(.{0,200}?(\\$!?\\{?|[{~]\\s*)this\\b");
    private static final Set<String> MAXIMUM = Set.of("MAX", "MAXIMUM");

    /** Whether rows that come late to some histories would stay behind a node's mark. Those with the time of their arrival do not. */
    boolean leaveBehind(CompiledNode node, List<CompiledNode> histories) {
        if (!(node.spec() instanceof BuildSpec.Incremental) || Overtaking.isMicrobatch(node)) {
            return false;
        }
        Optional<RunQuery> query = query(node);
        if (query.isEmpty()) {
            return MARK_IN_TEMPLATE.matcher(node.resource().text().content()).find();
        }
        Set<Name> compared = comparedWithAMark(node, query.get());
        return !compared.isEmpty()
                && (histories.isEmpty()
                        || histories.stream()
                                .anyMatch(history -> Collections.disjoint(compared, arrivalTimes(history))));
    }

    boolean hasMark(CompiledNode node) {
        return leaveBehind(node, List.of());
    }

    private static Set<Name> comparedWithAMark(CompiledNode node, RunQuery query) {
        List<Select> marks = query.query().findAll(Select.class).stream()
                .filter(select ->
                        query.readsDirectly(select, node) && (select.top().isPresent() || hasMaximum(select)))
                .toList();
        Set<Name> aliases = marks.stream()
                .flatMap(select -> select.findAll(Select.Column.class).stream())
                .filter(HighWaterMarks::hasMaximum)
                .flatMap(column -> column.alias().stream())
                .map(Identifier::name)
                .collect(toSet());
        return query.query().findAll(Expression.Condition.class).stream()
                .filter(HighWaterMarks::isInequality)
                .filter(condition -> !Collections.disjoint(condition.findAll(Select.class), marks)
                        || columns(condition).anyMatch(aliases::contains))
                .flatMap(HighWaterMarks::columns)
                .collect(toSet());
    }

    private static boolean hasMaximum(Node part) {
        return RunQuery.ownParts(part, Expression.FunctionCall.class).anyMatch(call -> RunQuery.calls(call, MAXIMUM));
    }

    private static boolean isInequality(Expression.Condition condition) {
        if (condition instanceof Expression.Comparison comparison) {
            return comparison.comparator() != Comparator.EQUAL && comparison.comparator() != Comparator.NOT_EQUAL;
        }
        return condition instanceof Expression.Between;
    }

    private static Stream<Name> columns(Node part) {
        return part.findAll(Expression.ColumnReference.class).stream().map(RunQuery::lastName);
    }

    /** The columns that a history fills with the time of its run. */
    private Set<Name> arrivalTimes(CompiledNode history) {
        if (!history.spec().isOneQuery()) {
            return history.resource().details().columns().stream()
                    .filter(column ->
                            Strings.CI.containsAny(column.written().unrendered(), "current_timestamp", "run.startedAt"))
                    .map(column -> column.name())
                    .collect(toSet());
        }
        return query(history).stream()
                .flatMap(query -> query.query().findAll(Select.Column.class).stream()
                        .filter(column -> query.varies(column) || readsTheClock(column)))
                .flatMap(column -> RunQuery.nameOf(column).stream())
                .collect(toSet());
    }

    private static boolean readsTheClock(Node part) {
        return part.findAll(Expression.BuiltIn.class).stream()
                .anyMatch(value -> value.keyword().equals("CURRENT_TIMESTAMP"));
    }

    private Optional<RunQuery> query(CompiledNode node) {
        RunFacts run = compilation.run();
        return RunQuery.of(
                node, compilation, run.silentlyAt(run.date(), run.startedAt().minusSeconds(1)));
    }
}
