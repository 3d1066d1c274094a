package io.teradatamodels.migrate.batch.model;

import io.teradatamodels.migrate.batch.step.ParsedSql;
import io.teradatamodels.migrate.batch.step.ScriptStep;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlText;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * Compares the expressions of an upsert by their tokens, whatever its statements call their target and their source.
 *
 * @param target the names by which this statement calls its target
 * @param source those by which it calls its source
 */
record UpsertSides(ScriptStep step, Set<Name> target, Set<Name> source) {
    /** Stands in a normal form for the target's name. The source's name is left out. */
    private static final String TARGET = "<target>";

    /**
     * A condition in normal form.
     *
     * @param keys the target's columns that it equates with something
     * @param filters what it asks of the source alone
     */
    record Match(Map<Name, String> keys, Set<String> filters) {}

    static boolean readsTarget(String normalForm) {
        return normalForm.contains(TARGET);
    }

    /** Text that is equal for two expressions that differ only in layout, letter case and the names of their tables. */
    String normalForm(Node syntax) {
        List<Token> tokens = Lexer.tokenize(step.text(syntax));
        List<String> words = new ArrayList<>();
        int i = 0;
        while (i < tokens.size() - 1) {
            Name word = new Name(tokens.get(i).text());
            boolean qualifies = tokens.get(i + 1).is(".") && (target.contains(word) || source.contains(word));
            if (!qualifies) {
                words.add(tokens.get(i).kind() == Token.Kind.STRING ? SqlText.literal(word.text()) : word.key());
                i++;
                continue;
            }
            // A database may stand before the table.
            if (i >= 2 && tokens.get(i - 1).is(".")) {
                words.subList(words.size() - 2, words.size()).clear();
            }
            if (target.contains(word)) {
                words.add(TARGET);
            }
            // Past the name and its dot.
            i += 2;
        }
        return String.join(" ", words);
    }

    Optional<Name> targetColumn(Expression expression) {
        if (expression instanceof Expression.ColumnReference column
                && normalForm(column).startsWith(TARGET)) {
            return Optional.of(ParsedSql.columnName(column));
        }
        return Optional.empty();
    }

    /** Absent if the condition asks anything of the target but that a column equals a value. */
    Optional<Match> match(Optional<Expression> condition) {
        Match match = new Match(new LinkedHashMap<>(), new HashSet<>());
        for (Expression term : ParsedSql.terms(condition)) {
            if (!readsTarget(normalForm(term))) {
                match.filters().add(normalForm(term));
                continue;
            }
            if (!(term instanceof Expression.Comparison equal) || equal.comparator() != Expression.Comparator.EQUAL) {
                return Optional.empty();
            }
            Optional<Name> left = targetColumn(equal.left());
            Optional<Name> column = left.or(() -> targetColumn(equal.right()));
            if (column.isEmpty()) {
                return Optional.empty();
            }
            match.keys().put(column.get(), normalForm(left.isPresent() ? equal.right() : equal.left()));
        }
        return Optional.of(match);
    }

    /** The keys of a condition that has nothing else, and otherwise none. */
    Map<Name, String> keys(Optional<Expression> condition) {
        return match(condition)
                .filter(match -> match.filters().isEmpty())
                .map(Match::keys)
                .orElse(Map.of());
    }

    Map<Name, String> assignments(List<Modification.Assignment> assignments) {
        Map<Name, String> values = new LinkedHashMap<>();
        assignments.forEach(assignment -> values.put(assignment.column().name(), normalForm(assignment.value())));
        return values;
    }
}
