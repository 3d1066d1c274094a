package io.teradatamodels.bteq;

import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** The columns to which a script's merges and updates give a new value, and those that they work out from the stored one, as in {@code SET total = total + amount}. */
public record Assignments(Set<Name> overwritten, Set<Name> addedTo) {
    static Assignments of(Stream<Statement> statements) {
        Assignments all = new Assignments(new TreeSet<>(), new TreeSet<>());
        statements.forEach(statement -> {
            if (statement instanceof Modification.Merge merge) {
                all.add(merge.matchedUpdate(), merge.target(), merge.alias());
            } else if (statement instanceof Modification.Update update) {
                all.add(update.assignments(), update.target(), update.alias());
            }
        });
        return all;
    }

    private void add(List<Modification.Assignment> assignments, ObjectName target, Optional<Identifier> alias) {
        Name table = alias.orElse(target.name()).name();
        for (Modification.Assignment assignment : assignments) {
            Name column = assignment.column().name();

            boolean adds = assignment.value().findAll(Expression.Binary.class).stream()
                    .flatMap(arithmetic -> arithmetic.findAll(Expression.ColumnReference.class).stream())
                    .anyMatch(read -> is(read, table, column));
            (adds ? addedTo : overwritten).add(column);
        }
    }

    private static boolean is(Expression.ColumnReference read, Name table, Name column) {
        List<Identifier> parts = read.parts();
        return read.last().name().equals(column)
                && (parts.size() == 1 || parts.get(parts.size() - 2).name().equals(table));
    }
}
