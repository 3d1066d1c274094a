package io.teradatamodels.local.session;

import io.teradatamodels.local.dictionary.Notes;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.Privileges;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Holds a user to the rights that the dictionary records. A user has every right in the database of its own name. */
record Authority(Workspace workspace, Name user) {
    private static final Name PUBLIC = new Name("PUBLIC");

    void check(Statement statement) {
        for (Access access : Access.of(statement, workspace.defaultDatabase())) {
            RelationName name = access.object();
            Optional<StoredObject> object = workspace.find(name);
            boolean isVolatile = name.database().equals(workspace.defaultDatabase())
                    && workspace.catalog().volatileTable(name.name()).isPresent();
            // An object that does not exist gets that error later, when the statement runs.
            if (isVolatile
                    || name.database().equals(user)
                    || (object.isEmpty() && !access.privilege().equals("CREATE DATABASE"))) {
                continue;
            }
            boolean view = object.filter(found -> found.kind() == StoredObject.Kind.VIEW)
                    .isPresent();
            if (statement instanceof Definition.Grant grant) {
                grant.privileges().forEach(privilege -> require(privilege.name(), access, view, true));
            } else {
                require(access.privilege(), access, view, false);
            }
            if (view && !(statement instanceof Definition)) {
                checkOwner(object.orElseThrow(), access.privilege(), new HashSet<>());
            }
        }
    }

    private void require(String privilege, Access access, boolean onView, boolean withGrantOption) {
        RelationName name = access.object();
        String needed = onView && privilege.equals("DROP TABLE") ? "DROP VIEW" : privilege;
        // Whoever may drop a table may also index it.
        if (holds(user, needed, name, withGrantOption)
                || (needed.equals("INDEX") && holds(user, "DROP TABLE", name, false))) {
            return;
        }
        String lacks = "The user does not have " + needed + (withGrantOption ? " WITH GRANT OPTION" : "");
        throw access.isOnDatabase()
                ? new Failure(ErrorCode.NO_RIGHT_ON_DATABASE, lacks + " access to database " + name.database() + ".")
                : new Failure(ErrorCode.NO_RIGHT_ON_OBJECT, lacks + " access to " + name + ".");
    }

    /** A view reads with the rights of its database, which must be able to pass them on. */
    private void checkOwner(StoredObject view, String privilege, Set<RelationName> seen) {
        for (Access read : Access.of(
                ((Definition.CreateView) workspace.dictionary().definition(view)).query(), view.defaultDatabase())) {
            workspace.find(read.object()).ifPresent(object -> {
                if (!object.name().database().equals(view.name().database())
                        && !holds(view.name().database(), privilege, object.name(), true)) {
                    throw new Failure(
                            ErrorCode.NO_RIGHT_ON_COLUMN,
                            "An owner referenced by user does not have " + privilege + " WITH GRANT OPTION access to "
                                    + object.name() + ".");
                }
                if (object.kind() == StoredObject.Kind.VIEW && seen.add(object.name())) {
                    checkOwner(object, privilege, seen);
                }
            });
        }
    }

    private boolean holds(Name grantee, String privilege, RelationName name, boolean grantable) {
        return Stream.of(name, StoredObject.database(name.database()))
                .flatMap(level -> workspace.find(level).stream())
                .flatMap(object -> object.notes().rights().stream())
                .filter(right ->
                        right.grantee().equals(grantee) || right.grantee().equals(PUBLIC))
                .anyMatch(right -> covers(right, privilege, grantable));
    }

    /** A right to single columns never counts. */
    private static boolean covers(Notes.Right right, String privilege, boolean withGrantOption) {
        boolean onWholeObject = right.column().key().equals("all");
        boolean samePrivilege = Privileges.code(privilege).equals(Optional.of(right.code()));
        return onWholeObject && samePrivilege && (right.grantable() || !withGrantOption);
    }
}
