package io.teradatamodels.sql.procedure;

import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;

/** The variables that every procedure has, and that tell how its last SQL statement ended. */
public enum StatusVariable {
    SQLCODE(SqlType.Integral.SMALLINT),
    SQLSTATE(
            new SqlType.Text(SqlType.Text.Kind.CHAR, 5, SqlType.CharacterSet.LATIN, SqlType.CaseRule.NOT_CASESPECIFIC)),
    ACTIVITY_COUNT(new SqlType.Decimal(18, 0));

    @SuppressWarnings("ImmutableEnumChecker") // Every type is a record or an enum.
    private final SqlType type;

    StatusVariable(SqlType type) {
        this.type = type;
    }

    public Name variable() {
        return new Name(name());
    }

    public SqlType type() {
        return type;
    }
}
