package io.teradatamodels.sql.analysis;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableReference;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A right that a statement needs.
 *
 * @param object with an empty name, a whole database
 */
public record Access(String privilege, RelationName object) {
    public static Access on(String privilege, Name database) {
        return new Access(privilege, new RelationName(database, new Name("")));
    }

    public boolean isOnDatabase() {
        return object.name().text().isEmpty();
    }

    public boolean writes() {
        return !privilege.equals("SELECT");
    }

    public boolean runsRoutine() {
        return privilege.startsWith("EXECUTE");
    }

    /** Such as "INSERT on sales.orders". */
    public String describe() {
        return privilege + " on " + (isOnDatabase() ? object.database() : object);
    }

    public boolean changesRows() {
        return List.of("INSERT", "UPDATE", "DELETE").contains(privilege);
    }

    /** What a statement needs by its own text. What a macro or a procedure does inside cannot be seen. */
    public static List<Access> of(Statement statement, Name defaultDatabase) {
        Function<ObjectName, RelationName> qualified = name -> name.qualified(defaultDatabase);
        Set<Name> common = statement.findAll(Query.CommonTable.class).stream()
                .map(table -> table.name().name())
                .collect(toSet());
        Stream<ObjectName> read = Stream.concat(
                statement.findAll(TableReference.Table.class).stream().map(TableReference.Table::name),
                statement.findAll(Definition.TableSource.class).stream().flatMap(source -> source.table().stream()));
        // Creating a macro or a trigger does not run its statements.
        List<Statement> run =
                statement instanceof Definition.CreateMacro || statement instanceof Definition.CreateTrigger
                        ? List.of(statement)
                        : statement.findAll(Statement.class);
        Stream<Access> toChange = run.stream().flatMap(inner -> changes(inner, qualified));
        Stream<Access> toRead = read.filter(name -> name.database().isPresent()
                        || !common.contains(name.name().name()))
                .map(name -> new Access("SELECT", qualified.apply(name)));
        return Stream.concat(toChange, toRead).distinct().toList();
    }

    private static Stream<Access> changes(Statement statement, Function<ObjectName, RelationName> qualified) {
        BiFunction<String, ObjectName, Stream<Access>> object =
                (privilege, name) -> Stream.of(new Access(privilege, qualified.apply(name)));
        BiFunction<String, ObjectName, Stream<Access>> database = (privilege, name) ->
                Stream.of(on(privilege, qualified.apply(name).database()));
        if (statement instanceof Modification change) {
            return privileges(change).flatMap(privilege -> object.apply(privilege, target(change)));
        } else if (statement instanceof Definition.CreateTable create) {
            return create.lifetime() == Definition.CreateTable.Lifetime.VOLATILE
                    ? Stream.empty()
                    : database.apply("CREATE TABLE", create.name());
        } else if (statement instanceof Definition.CreateView create) {
            return database.apply("CREATE VIEW", create.name());
        } else if (statement instanceof Definition.CreateMacro create) {
            return database.apply("CREATE MACRO", create.name());
        } else if (statement instanceof Definition.CreateFunction create) {
            return database.apply("CREATE FUNCTION", create.name());
        } else if (statement instanceof Definition.CreateProcedure create) {
            return database.apply("CREATE PROCEDURE", create.name());
        } else if (statement instanceof Definition.CreateTrigger create) {
            return Stream.concat(
                    database.apply("CREATE TRIGGER", create.name()), object.apply("CREATE TRIGGER", create.table()));
        } else if (statement instanceof Definition.SwitchTrigger alter) {
            return object.apply("DROP TRIGGER", alter.name());
        } else if (statement instanceof Definition.CreateJoinIndex create) {
            return database.apply("CREATE TABLE", create.name());
        } else if (statement instanceof Definition.CreateDatabase create) {
            return Stream.of(
                    on("CREATE DATABASE", create.owner().orElse(create.name()).name()));
        } else if (statement instanceof Definition.DeleteDatabase delete) {
            return Stream.of(on("DROP DATABASE", delete.name().name()));
        } else if (statement instanceof Definition.Drop drop) {
            return drop.kind() == Definition.ObjectKind.DATABASE || drop.kind() == Definition.ObjectKind.USER
                    ? Stream.of(on("DROP DATABASE", drop.name().name().name()))
                    : object.apply("DROP " + word(drop.kind()), drop.name());
        } else if (statement instanceof Definition.Rename rename) {
            return Stream.concat(
                    object.apply("DROP " + word(rename.kind()), rename.from()),
                    database.apply("CREATE " + word(rename.kind()), rename.to()));
        } else if (statement instanceof Definition.AlterTable alter) {
            return object.apply("DROP TABLE", alter.name());
        } else if (statement instanceof Definition.CreateIndex create) {
            return object.apply("INDEX", create.table());
        } else if (statement instanceof Definition.DropIndex drop) {
            return object.apply("INDEX", drop.table());
        } else if (statement instanceof Definition.Statistics statistics) {
            return object.apply("STATISTICS", statistics.table());
        } else if (statement instanceof Definition.Comment comment) {
            return Stream.of(toComment(comment, qualified));
        } else if (statement instanceof Definition.Grant grant) {
            return grant.object().stream()
                    .flatMap(name -> name.database().isEmpty() && grant.kind().isEmpty()
                            ? Stream.of(on("GRANT", name.name().name()))
                            : object.apply("GRANT", name));
        } else if (statement instanceof Statement.Execute execute) {
            return object.apply("EXECUTE", execute.macro());
        } else if (statement instanceof Statement.Call call) {
            return object.apply("EXECUTE PROCEDURE", call.procedure());
        }
        return statement instanceof Statement.Other other && !other.onlyDescribes()
                ? other.subject().stream().flatMap(name -> database.apply(other.kind(), name))
                : Stream.empty();
    }

    private static Stream<String> privileges(Modification change) {
        if (change instanceof Modification.Merge merge) {
            Stream.Builder<String> privileges = Stream.builder();
            if (!merge.matchedUpdate().isEmpty()) {
                privileges.add("UPDATE");
            }
            if (merge.matchedDelete()) {
                privileges.add("DELETE");
            }
            if (!merge.notMatched().isEmpty()) {
                privileges.add("INSERT");
            }
            return privileges.build();
        }
        if (change instanceof Modification.Update) {
            return Stream.of("UPDATE");
        }
        return Stream.of(change instanceof Modification.Delete ? "DELETE" : "INSERT");
    }

    /** To comment on an object or on its column takes the right to drop the object. */
    private static Access toComment(Definition.Comment comment, Function<ObjectName, RelationName> qualified) {
        List<Identifier> object = comment.objectName();
        if (comment.isOnDatabase() || object.isEmpty()) {
            return on("DROP DATABASE", comment.name().get(0).name());
        }
        String kind = word(comment.kind().orElse(Definition.ObjectKind.TABLE));
        return new Access("DROP " + kind, qualified.apply(ObjectName.of(comment.span(), object)));
    }

    /** A joined UPDATE or DELETE may name its table by an alias. */
    public static ObjectName target(Modification change) {
        ObjectName target = change.target();
        if (target.database().isPresent()) {
            return target;
        }
        return joined(change).stream()
                .filter(reference -> !(reference instanceof TableReference.Derived))
                .flatMap(reference -> reference.findAll(TableReference.Table.class).stream())
                .filter(table -> table.visibleName().equals(target.name().name()))
                .findFirst()
                .map(TableReference.Table::name)
                .orElse(target);
    }

    private static List<TableReference> joined(Modification change) {
        if (change instanceof Modification.Update update) {
            return update.from();
        }
        return change instanceof Modification.Delete delete ? delete.from() : List.of();
    }

    private static String word(Definition.ObjectKind kind) {
        return switch (kind) {
            case JOIN_INDEX, HASH_INDEX, COLUMN -> "TABLE";
            default -> kind.name();
        };
    }
}
