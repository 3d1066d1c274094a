package io.teradatamodels.compile.text;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * One request of a migration.
 *
 * @param database the default database, which an earlier request may have changed
 * @param statements less their LOCKING modifiers; none if the parser cannot read the request
 */
public record MigrationRequest(String sql, Position position, Name database, List<Statement> statements) {
    /** Whether it only changes rows, and so can commit together with its record. */
    public boolean onlyChangesRows() {
        return all(statement -> statement instanceof Modification || statement instanceof Control.Rollback);
    }

    /** Whether all that it does ends with its session, as DATABASE does. */
    public boolean setsSession() {
        return all(statement -> statement instanceof Control.Database
                || statement instanceof Control.SetSession
                || statement instanceof Control.SetQueryBand);
    }

    /** Whether sending it twice does what sending it once does. */
    public boolean isRepeatable() {
        return setsSession() || createsVolatileTable() || all(MigrationRequest::isRepeatable);
    }

    private static boolean isRepeatable(Statement statement) {
        return statement instanceof Query
                || statement instanceof Control.Commit
                || statement instanceof Definition.Grant
                || statement instanceof Definition.Comment
                || statement instanceof Definition.SwitchTrigger
                || (statement instanceof Definition.Statistics statistics && !statistics.drop())
                || (statement instanceof Definition.CreateView view && view.replace())
                || (statement instanceof Definition.CreateMacro macro && macro.replace())
                || (statement instanceof Definition.CreateFunction function && function.replace())
                || (statement instanceof Definition.CreateProcedure procedure && procedure.replace());
    }

    /** Whether we cannot see what it changes: it calls a routine, or the parser does not take it apart. */
    public boolean isOpaque() {
        return statements.isEmpty()
                || statements.stream()
                        .anyMatch(statement -> statement instanceof Statement.Call
                                || statement instanceof Statement.Execute
                                || (statement instanceof Statement.Other other && !other.onlyDescribes()));
    }

    /** Whether it makes no object and adds no row, so that it has nothing to do where its tables are missing. */
    public boolean onlyAlters() {
        return all(statement -> statement instanceof Modification.Delete
                || (statement instanceof Modification.Update update
                        && update.elseInsert().isEmpty())
                || statement instanceof Definition.AlterTable
                || statement instanceof Definition.Rename
                || statement instanceof Definition.Drop
                || statement instanceof Definition.CreateIndex
                || statement instanceof Definition.DropIndex
                || statement instanceof Definition.Statistics
                || statement instanceof Definition.Comment
                || statement instanceof Definition.Grant);
    }

    public boolean createsVolatileTable() {
        return all(statement -> statement instanceof Definition.CreateTable create
                && create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE);
    }

    public List<Access> accesses() {
        return statements.stream()
                .flatMap(statement -> Access.of(statement, database).stream())
                .distinct()
                .toList();
    }

    /** The objects that it creates, or renames others to. */
    public List<RelationName> created() {
        return statements.stream()
                .flatMap(statement -> created(statement).stream())
                .map(this::resolve)
                .toList();
    }

    private static Optional<ObjectName> created(Statement statement) {
        if (statement instanceof Definition.CreateTable create) {
            return Optional.of(create.name());
        } else if (statement instanceof Definition.CreateView create) {
            return Optional.of(create.name());
        } else if (statement instanceof Definition.Routine create) {
            return Optional.of(create.name());
        }
        return statement instanceof Definition.Rename rename ? Optional.of(rename.to()) : Optional.empty();
    }

    /** The objects that must be there for it to change them. One with an empty name is a whole database. */
    public List<RelationName> changed() {
        Set<Name> createdIn = created().stream().map(RelationName::database).collect(toSet());
        return accesses().stream()
                .filter(access -> access.writes()
                        && !(access.isOnDatabase()
                                && createdIn.contains(access.object().database())))
                .map(Access::object)
                .distinct()
                .toList();
    }

    /** Every table, view or routine that it names. */
    public Set<RelationName> relations() {
        return Stream.concat(
                        accesses().stream()
                                .filter(access -> !access.isOnDatabase())
                                .map(Access::object),
                        created().stream())
                .collect(toCollection(LinkedHashSet::new));
    }

    public RelationName resolve(ObjectName name) {
        return name.qualified(database);
    }

    private boolean all(Predicate<Statement> test) {
        return !statements.isEmpty() && statements.stream().allMatch(test);
    }
}
