package io.teradatamodels.sql.procedure;

import static io.teradatamodels.sql.procedure.DynamicTexts.UNKNOWN;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Node;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.SqlSyntaxException;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** What the statements inside a routine will read and write when it runs. */
public final class BodyAccess {

    private BodyAccess() {}

    /**
     * What a statement needs, with what its body needs if it defines a routine or a trigger.
     *
     * @throws SqlSyntaxException if it defines a procedure whose body cannot be read
     */
    public static List<Access> withBody(String sql, Statement statement, Name defaultDatabase) {
        return Stream.concat(
                        Access.of(statement, defaultDatabase).stream(), of(sql, statement, defaultDatabase).stream())
                .distinct()
                .toList();
    }

    /** The body's alone. A name that is computed stands for its whole database, and the body's own volatile tables are left out. */
    public static List<Access> of(String sql, Statement definition, Name defaultDatabase) {
        List<Statement> body = statements(sql, definition);
        Name database = definition instanceof Definition.CreateProcedure procedure
                        && procedure.security() == Definition.CreateProcedure.Security.OWNER
                ? procedure.name().qualified(defaultDatabase).database()
                : defaultDatabase;
        Set<RelationName> ownTables = body.stream()
                .flatMap(statement -> statement.findAll(Definition.CreateTable.class).stream())
                .filter(create -> create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE)
                .map(create -> create.name().qualified(database))
                .collect(toSet());
        return body.stream()
                .flatMap(statement -> Access.of(statement, database).stream())
                .filter(access -> !ownTables.contains(access.object())
                        && !isComputed(access.object().database()))
                .map(access -> isComputed(access.object().name())
                        ? Access.on(access.privilege(), access.object().database())
                        : access)
                .distinct()
                .toList();
    }

    /** The lasting tables and views that the body makes or alters, without their databases. */
    public static Set<Name> definedTables(String sql, Statement definition) {
        return statements(sql, definition).stream()
                .flatMap(statement -> defined(statement).stream())
                .map(table -> table.name().name())
                .collect(toSet());
    }

    private static Optional<ObjectName> defined(Statement statement) {
        if (statement instanceof Definition.CreateTable create
                && create.lifetime() != Definition.CreateTable.Lifetime.VOLATILE) {
            return Optional.of(create.name());
        } else if (statement instanceof Definition.CreateView create) {
            return Optional.of(create.name());
        } else if (statement instanceof Definition.AlterTable alter) {
            return Optional.of(alter.name());
        }
        return statement instanceof Definition.Rename rename ? Optional.of(rename.to()) : Optional.empty();
    }

    private static boolean isComputed(Name name) {
        return name.key().contains(UNKNOWN);
    }

    private static List<Statement> statements(String sql, Statement definition) {
        if (definition instanceof Definition.CreateMacro macro) {
            return macro.body();
        }
        if (definition instanceof Definition.CreateTrigger trigger) {
            return trigger.actions();
        }
        if (!(definition instanceof Definition.CreateProcedure procedure)) {
            return List.of();
        }
        Step body = ProcedureParser.parse(sql, procedure);
        boolean dynamic = !body.findAll(Step.Dynamic.class).isEmpty()
                || !body.findAll(Step.Prepare.class).isEmpty();
        if (!dynamic) {
            return outermost(body, Statement.class).toList();
        }
        Stream<Statement> asText = Stream.concat(
                outermost(body, Expression.class).flatMap(BodyAccess::asStatements),
                DynamicTexts.of(body).stream().flatMap(PartialSql::statements));
        return Stream.concat(outermost(body, Statement.class), asText).toList();
    }

    private static <T> Stream<T> outermost(Node node, Class<T> type) {
        if (type.isInstance(node)) {
            return Stream.of(type.cast(node));
        }
        return node instanceof Statement
                ? Stream.empty()
                : node.children().stream().flatMap(child -> outermost(child, type));
    }

    /** Any whole statement that the procedure holds as text may be one that it runs, by a way that cannot be followed. */
    private static Stream<Statement> asStatements(Expression value) {
        List<Expression> parts = value instanceof Expression.Concatenation joined ? joined.operands() : List.of(value);
        String text = parts.stream()
                .map(part -> part instanceof Expression.StringLiteral literal ? literal.value() : UNKNOWN)
                .collect(joining());
        return PartialSql.parse(text).orElse(List.of()).stream();
    }
}
