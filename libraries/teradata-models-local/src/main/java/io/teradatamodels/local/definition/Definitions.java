package io.teradatamodels.local.definition;

import static io.teradatamodels.sql.error.Failure.failIf;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.dictionary.Allotment;
import io.teradatamodels.local.dictionary.Notes;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredObject.Kind;
import io.teradatamodels.local.dictionary.SystemViews;
import io.teradatamodels.local.rows.Identities;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Lexer;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Creates, renames and drops objects. */
public final class Definitions {
    private final Workspace workspace;
    private final String sql;
    private final Analyzer analyzer;

    /** The analyzer knows the variables of the procedure that a statement stands in. */
    public Definitions(Workspace workspace, String sql, Analyzer analyzer) {
        this.analyzer = analyzer;
        this.workspace = workspace;
        this.sql = sql;
    }

    /** Runs a statement, and gives the count of the rows that it stored. */
    public long run(Definition definition) throws SQLException {
        if (definition instanceof Definition.CreateTable create) {
            return new TableCreation(workspace, sql, analyzer).create(create);
        }
        if (definition instanceof Definition.CreateView view) {
            RelationName name = workspace.qualify(view.name());
            Analysis<Command.Rows> analysis = workspace.analyze(
                    () -> workspace.analyzer().view(name, view),
                    found -> Workspace.locks(found.relations(), Locks.Mode.ACCESS));
            failIf(
                    analysis.relations().contains(name),
                    ErrorCode.SYNTAX_ERROR,
                    "A view cannot read itself unless it is RECURSIVE.");
            define(
                    view,
                    name,
                    Kind.VIEW,
                    view.replace(),
                    analysis.result().variables().stream().map(Variable::name).toList());
        } else if (definition instanceof Definition.CreateMacro macro) {
            define(macro, workspace.qualify(macro.name()), Kind.MACRO, macro.replace(), List.of());
        } else if (definition instanceof Definition.CreateFunction function) {
            define(function, workspace.qualify(function.name()), Kind.FUNCTION, function.replace(), List.of());
        } else if (definition instanceof Definition.CreateProcedure procedure) {
            new ProcedureCompilation(workspace, sql).compile(procedure);
            define(procedure, workspace.qualify(procedure.name()), Kind.PROCEDURE, procedure.replace(), List.of());
        } else if (definition instanceof Definition.CreateTrigger trigger) {
            new TriggerRules(workspace).check(trigger);
            define(trigger, workspace.qualify(trigger.name()), Kind.TRIGGER, trigger.replace(), List.of());
        } else if (definition instanceof Definition.SwitchTrigger alter) {
            new TriggerRules(workspace).change(alter);
        } else if (definition instanceof Definition.CreateJoinIndex index) {
            Workspace.checked(workspace.analyzer().query(index.query()));
            define(index, workspace.qualify(index.name()), Kind.JOIN_INDEX, false, List.of());
        } else if (definition instanceof Definition.CreateDatabase create) {
            createDatabase(create.name().name(), create.span().of(sql));
        } else if (definition instanceof Definition.DeleteDatabase delete) {
            for (StoredObject object : workspace.contents(delete.name().name())) {
                workspace.lock(object.name());
                remove(object);
            }
        } else if (definition instanceof Definition.Drop drop) {
            drop(drop);
        } else if (definition instanceof Definition.Rename rename) {
            rename(rename);
        } else if (definition instanceof Definition.AlterTable alter) {
            new TableAlteration(workspace, sql, workspace.require(alter.name())).alter(alter);
        } else if (definition instanceof Definition.CreateIndex create) {
            new TableAlteration(workspace, sql, workspace.require(create.table())).createIndexes(create.indexes());
        } else if (definition instanceof Definition.DropIndex drop) {
            new TableAlteration(workspace, sql, workspace.require(drop.table())).dropIndex(drop);
        } else {
            new Annotations(workspace).run(definition);
        }
        return 0;
    }

    /** A user is a database too. Nobody logs on with its password, so that is not kept. */
    public void createUser(Statement.Other create) throws SQLException {
        String text = create.span().of(sql);
        Set<String> words = Lexer.tokenize(text).stream().map(Token::keyword).collect(toSet());
        failIf(
                create.subject().isEmpty()
                        || !words.contains("PASSWORD")
                        || !(words.contains("PERM") || words.contains("PERMANENT")),
                ErrorCode.SYNTAX_ERROR,
                "Syntax error: CREATE USER needs a name, and AS PERMANENT = bytes, PASSWORD = password.");
        Name user = create.subject().orElseThrow().name().name();
        createDatabase(user, Allotment.of(text).createUser(user));
    }

    private void createDatabase(Name database, String text) throws SQLException {
        RelationName name = StoredObject.database(database);
        workspace.transaction().lock(Map.of(name, Locks.Mode.EXCLUSIVE));
        failIf(
                workspace.find(name).isPresent() || SystemViews.owns(database),
                ErrorCode.DATABASE_EXISTS,
                "A user, database or role named " + database + " already exists.");
        workspace.put(workspace.create(name, Kind.DATABASE, text, null, List.of()));
    }

    /** A replaced object keeps its rights and comments. */
    private void define(Definition definition, RelationName name, Kind kind, boolean replace, List<Name> columns)
            throws SQLException {
        Optional<StoredObject> old = workspace.lock(name).filter(object -> replace);
        if (old.isPresent()) {
            old.get().requireKind(kind.name());
        } else {
            workspace.claim(name);
        }
        StoredObject object = workspace.create(name, kind, definition.span().of(sql), null, columns);
        workspace.put(old.isPresent() ? object.with(old.get().notes()) : object);
    }

    private void drop(Definition.Drop drop) throws SQLException {
        if (drop.kind() == Definition.ObjectKind.DATABASE || drop.kind() == Definition.ObjectKind.USER) {
            Name database = drop.name().name().name();
            workspace.lock(StoredObject.database(database));
            failIf(
                    !workspace.contents(database).isEmpty(),
                    ErrorCode.DATABASE_NOT_EMPTY,
                    "Cannot DROP databases with tables, journal tables, views, or macros.");
            workspace.change(StoredObject.database(database), Optional.empty());
            revokeAllFrom(database);
            return;
        }
        if (drop.temporary()
                || Stream.of(Kind.values())
                        .noneMatch(kind -> kind.name().equals(drop.kind().name()))) {
            throw Failure.unsupported("DROP " + (drop.temporary() ? "TEMPORARY " : "") + drop.kind());
        }
        StoredObject object = workspace.lock(workspace.resolve(drop.name())).orElseThrow(() -> missing(drop));
        object.requireKind(drop.kind().name());
        requireNoDependant(object);
        failIf(
                object.shape() != null && isParentOfAnother(object),
                ErrorCode.TABLE_IS_REFERENCED,
                "Cannot drop " + object.name().name() + ": a foreign key refers to it.");
        remove(object);
    }

    private boolean isParentOfAnother(StoredObject table) {
        return workspace
                .dictionary()
                .tablesWithForeignKeys()
                .filter(other -> !other.equals(table))
                .flatMap(other -> other.table().rules().stream())
                .anyMatch(rule ->
                        rule.isForeignKey() && rule.text().equals(table.table().storage()));
    }

    private static Failure missing(Definition.Drop drop) {
        String absent = " '" + drop.name().text() + "' does not exist.";
        return switch (drop.kind()) {
            case MACRO -> new Failure(ErrorCode.NO_SUCH_MACRO, "Macro" + absent);
            case FUNCTION -> new Failure(ErrorCode.NO_SUCH_FUNCTION, "Function" + absent);
            case PROCEDURE -> new Failure(ErrorCode.NO_SUCH_PROCEDURE, "Stored Procedure" + absent);
            default -> new Failure(ErrorCode.NO_SUCH_OBJECT, "Object" + absent);
        };
    }

    /** Rights go with their holder, so that a later user of the same name starts with none. */
    private void revokeAllFrom(Name grantee) throws SQLException {
        Predicate<Notes.Right> held = right -> right.grantee().equals(grantee);
        List<RelationName> granted = workspace
                .dictionary()
                .all()
                .filter(object -> !object.name().database().equals(grantee)
                        && object.notes().rights().stream().anyMatch(held))
                .map(StoredObject::name)
                .toList();
        for (RelationName name : granted) {
            Optional<StoredObject> object = workspace.lock(name);
            if (object.isPresent()) {
                Notes notes = object.get().notes();
                workspace.put(object.get()
                        .with(notes.withRights(
                                notes.rights().stream().filter(held.negate()).toList())));
            }
        }
    }

    private void remove(StoredObject object) throws SQLException {
        if (object.shape() != null) {
            workspace
                    .transaction()
                    .writeLater("DROP TABLE IF EXISTS " + object.table().storage());
            if (object.table().columns().stream().anyMatch(column -> column.identity() != null)) {
                workspace.transaction().write("DROP SEQUENCE " + Identities.sequence(object.table()));
            }
        }
        workspace.change(object.name(), Optional.empty());
    }

    private void rename(Definition.Rename rename) throws SQLException {
        StoredObject object = workspace.require(rename.from());
        RelationName name = workspace.qualify(rename.to());
        object.requireKind(rename.kind().name());
        requireNoDependant(object);
        failIf(
                !name.database().equals(object.name().database()),
                ErrorCode.RENAME_ACROSS_DATABASES,
                "RENAME cannot move an object to another database.");
        workspace.claim(name);
        workspace.change(object.name(), Optional.empty());
        workspace.put(object.named(name));
    }

    private void requireNoDependant(StoredObject object) {
        failIf(
                !workspace.dictionary().triggersOn(object.name()).isEmpty(),
                ErrorCode.TABLE_HAS_TRIGGER,
                "Cannot drop or rename " + object.name().name() + ": a trigger is defined on it.");
        failIf(
                workspace
                        .dictionary()
                        .joinIndexes()
                        .anyMatch(use -> use.getValue().equals(object.name())),
                ErrorCode.TABLE_HAS_JOIN_INDEX,
                "Cannot drop or rename " + object.name().name() + ": a join index is defined on it.");
    }
}
