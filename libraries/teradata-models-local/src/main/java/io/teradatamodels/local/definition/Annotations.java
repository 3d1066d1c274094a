package io.teradatamodels.local.definition;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.dictionary.Notes;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.dictionary.SystemViews;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.Privileges;
import io.teradatamodels.sql.types.SqlType;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Runs the statements that change an object's {@link Notes}: COMMENT, GRANT, REVOKE and those for statistics. */
final class Annotations {
    private static final int LONGEST_COMMENT = 255;

    /** The first words of Teradata's privileges that have no code here. */
    private static final Set<String> OTHER_PRIVILEGES = Set.of("""
    ABORTSESSION ALTER ANY AUTHORIZATION CHECKPOINT CONSTRAINT CREATE CTCONTROL DATABASE DATASET DEL DROP EXEC EXECUTE GLOP
    INS MAP MONRESOURCE MONSESSION NONTEMPORAL OVERRIDE PROCEDURE PROFILE REPLCONTROL RETRIEVE ROLE SEL SERVER SETRESRATE
    SETSESSRATE STATS TRIGGER UDTMETHOD UDTTYPE UDTUSAGE UPD USER ZONE""".split("\\s+"));

    private final Workspace workspace;

    Annotations(Workspace workspace) {
        this.workspace = workspace;
    }

    void run(Definition definition) throws SQLException {
        if (definition instanceof Definition.Comment comment) {
            comment(comment);
        } else if (definition instanceof Definition.Grant grant) {
            grant(grant);
        } else {
            statistics((Definition.Statistics) definition);
        }
    }

    private void comment(Definition.Comment comment) throws SQLException {
        String text = comment.text().orElseThrow(() -> Failure.unsupported("Reading a comment with COMMENT"));
        failIf(text.length() > LONGEST_COMMENT, ErrorCode.COMMENT_TOO_LONG, "Comment string is longer than permitted.");
        boolean onColumn = comment.isOnColumn();
        List<Identifier> parts = comment.objectName();
        failIf(
                parts.isEmpty() || parts.size() > 2,
                ErrorCode.SYNTAX_ERROR,
                "COMMENT needs the name of an object, or of an object and its column.");
        StoredObject object = object(ObjectName.of(comment.span(), parts), comment.isOnDatabase());
        Name column = onColumn ? comment.name().get(parts.size()).name() : new Name("");
        failIf(
                onColumn && !object.columnNames().contains(column),
                ErrorCode.COLUMN_NOT_FOUND,
                "Column " + column + " not found in " + object.name() + ".");
        workspace.put(object.with(object.notes().withComment(column.key(), text)));
    }

    private StoredObject object(ObjectName name, boolean database) throws SQLException {
        return database
                ? workspace
                        .lock(StoredObject.database(name.name().name()))
                        .orElseThrow(() -> Failure.unsupported("Changing the user's own database"))
                : workspace.require(name);
    }

    private void grant(Definition.Grant grant) throws SQLException {
        ObjectName name = grant.object()
                .filter(present -> !grant.allBut())
                .orElseThrow(() -> Failure.unsupported("Granting a role, or ALL BUT,"));
        StoredObject object = object(
                name,
                name.database().isEmpty()
                        && grant.kind().isEmpty()
                        && workspace.hasDatabase(name.name().name()));
        TableBuilder.names(grant.grantees()).forEach(this::requireGrantee);
        List<Notes.Right> rights = new ArrayList<>(object.notes().rights());
        for (Definition.Privilege privilege : grant.privileges()) {
            List<Name> columns =
                    privilege.columns().isEmpty() ? List.of(new Name("All")) : TableBuilder.names(privilege.columns());
            boolean executesProcedure =
                    privilege.name().equals("EXECUTE") && object.kind() == StoredObject.Kind.PROCEDURE;
            for (String code : codes(executesProcedure ? "EXECUTE PROCEDURE" : privilege.name(), object.kind())) {
                for (Name grantee : TableBuilder.names(grant.grantees())) {
                    columns.forEach(column -> change(rights, grant, grantee, code, column));
                }
            }
        }
        workspace.put(object.with(object.notes().withRights(rights)));
    }

    /** Granting never takes away a grant option. Revoking the option alone leaves the right. */
    private static void change(
            List<Notes.Right> rights, Definition.Grant grant, Name grantee, String code, Name column) {
        boolean held = rights.remove(new Notes.Right(grantee, code, column, false));
        boolean heldWithOption = rights.remove(new Notes.Right(grantee, code, column, true));
        if (!grant.revoke()) {
            rights.add(new Notes.Right(grantee, code, column, heldWithOption || grant.grantOption()));
        } else if (grant.grantOption() && (held || heldWithOption)) {
            rights.add(new Notes.Right(grantee, code, column, false));
        }
    }

    /** Until a first user is created, the database stands in for a site whose users it cannot know, and takes any name. */
    private void requireGrantee(Name grantee) {
        boolean known =
                workspace.hasDatabase(grantee) || SystemViews.owns(grantee) || grantee.equals(new Name("PUBLIC"));
        failIf(
                !known && workspace.dictionary().all().anyMatch(StoredObject::isUser),
                ErrorCode.NO_SUCH_DATABASE,
                "Database '" + grantee + "' does not exist.");
    }

    private static Failure unknown(String privilege) {
        return OTHER_PRIVILEGES.contains(StringUtils.substringBefore(privilege, ' '))
                ? Failure.unsupported("The privilege " + privilege)
                : new Failure(ErrorCode.SYNTAX_ERROR, "Syntax error: " + privilege + " is not a privilege.");
    }

    private static List<String> codes(String privilege, StoredObject.Kind on) {
        return switch (privilege) {
            case "ALL" ->
                on == StoredObject.Kind.DATABASE
                        ? Privileges.names().stream()
                                .flatMap(name -> Privileges.code(name).stream())
                                .toList()
                        : List.of("R", "I", "U", "D", "RF", "IX", "ST", "SH", "DT");
            case "TABLE", "VIEW", "MACRO", "FUNCTION", "PROCEDURE", "TRIGGER" ->
                Stream.of("CREATE ", "DROP ")
                        .flatMap(verb -> codes(verb + privilege, on).stream())
                        .toList();
            default -> List.of(Privileges.code(privilege).orElseThrow(() -> unknown(privilege)));
        };
    }

    private void statistics(Definition.Statistics statement) throws SQLException {
        StoredObject object = workspace.require(statement.table());
        failIf(
                object.shape() == null,
                ErrorCode.NOT_A_TABLE,
                "'" + object.name().name() + "' is not a table, so it has no statistics.");
        List<List<Name>> targets = new ArrayList<>();
        statement.targets().forEach(target -> targets.add(columnsOf(target, object.table())));
        if (targets.isEmpty()) {
            StoredObject model = statement.copyFrom().isPresent()
                    ? workspace.require(statement.copyFrom().get())
                    : object;
            model.notes().statistics().forEach(statistic -> targets.add(statistic.columns()));
            failIf(
                    targets.isEmpty() && !statement.summary(),
                    ErrorCode.NO_STATISTICS,
                    "There are no statistics defined for the table.");
        }
        List<Notes.Statistic> statistics = new ArrayList<>(object.notes().statistics());
        statistics.removeIf(statistic -> targets.contains(statistic.columns()));
        if (!statement.drop()) {
            long rows = workspace
                    .transaction()
                    .number("SELECT count(*) FROM " + object.table().storage());
            for (List<Name> columns : targets) {
                for (Name column : columns) {
                    SqlType type = column.key().equals("partition")
                            ? SqlType.Integral.INTEGER
                            : object.table().require(column).type();
                    failIf(
                            type.isLarge() || type instanceof SqlType.Period,
                            ErrorCode.STATISTICS_ON_ILLEGAL_TYPE,
                            "Statistics cannot be collected on " + column + ", which is " + type.sql() + ".");
                }
                statistics.add(
                        new Notes.Statistic(columns, rows, workspace.now().toEpochSecond()));
            }
        }
        workspace.put(object.with(object.notes().withStatistics(statistics)));
    }

    /** Those that it lists, or else those of the index that it names. */
    private static List<Name> columnsOf(Definition.StatisticsTarget target, StoredTable table) {
        List<Name> listed = target.columns().stream()
                .flatMap(column -> column.findAll(Expression.ColumnReference.class).stream())
                .map(column -> column.parts().get(0).name())
                .toList();
        if (!listed.isEmpty()) {
            return listed;
        }
        Optional<Name> index = target.name().map(Identifier::name);
        return table.rules().stream()
                .filter(rule -> index.equals(Optional.of(rule.name())))
                .flatMap(rule -> rule.columns().stream())
                .toList();
    }
}
