package io.teradatamodels.warehouse;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.Privileges;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import java.util.List;
import java.util.Optional;

/** A right to a whole object, or to one column. {@code automatic} marks those that a creator got by creating. */
public record Right(Name grantee, String privilege, Optional<Name> column, boolean grantable, boolean automatic) {
    /** This right, as a GRANT gives it to someone. */
    public Right givenTo(Name other) {
        return new Right(other, privilege, column, grantable, false);
    }

    /** The statement that gives this right on a relation to some grantees. */
    public String grant(RelationName relation, String grantees) {
        return SqlTemplate.of("GRANT ${privilege}${column} ON ${relation} TO ${grantees}${option}")
                .with("privilege", privilege)
                .with("column", column.map(name -> " (" + name.quoted() + ")").orElse(""))
                .with("relation", relation)
                .with("grantees", grantees)
                .with("option", grantable ? " WITH GRANT OPTION" : "")
                .sql();
    }

    /** The query for the rights that others than the session's user have on a relation. */
    static String query(RelationName relation) {
        return SqlTemplate.of("""
                SELECT UserName, AccessRight, ColumnName, GrantAuthority, GrantorName FROM DBC.AllRightsV
                WHERE ${isRelation} AND UPPER(UserName) <> UPPER(USER)
                UNION ALL
                SELECT RoleName, AccessRight, ColumnName, 'N', GrantorName FROM DBC.AllRoleRightsV
                WHERE ${isRelation}""").with("isRelation", Dbc.is(relation)).sql();
    }

    /** Reads the rows of {@link #query}, and leaves out the privileges that we have no name for. */
    static List<Right> fromRows(List<List<String>> rows) {
        return rows.stream()
                .map(Right::fromRow)
                .filter(right -> !right.privilege().isEmpty())
                .toList();
    }

    private static Right fromRow(List<String> row) {
        String grantee = row.get(0);
        String column = row.get(2);
        boolean wholeObject = column.isEmpty() || column.equals("All");
        return new Right(
                new Name(grantee),
                Privileges.name(row.get(1)).orElse(""),
                wholeObject ? Optional.empty() : Optional.of(new Name(column)),
                row.get(3).equals("Y"),
                grantee.equalsIgnoreCase(row.get(4)));
    }
}
