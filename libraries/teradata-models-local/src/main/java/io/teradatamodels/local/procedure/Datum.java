package io.teradatamodels.local.procedure;

import io.teradatamodels.local.workspace.StoredRows;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.value.Values;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A value outside any table, in its stored form. */
record Datum(
        SqlType type, Optional<String> format, @Nullable String stored) {
    static Datum of(Variable column, @Nullable String stored) {
        return new Datum(column.type(), column.format(), stored);
    }

    static Datum text(@Nullable String text) {
        return new Datum(
                SqlType.Text.varchar(text == null ? 1 : text.length(), SqlType.CharacterSet.UNICODE)
                        .with(SqlType.CaseRule.CASESPECIFIC),
                Optional.empty(),
                text);
    }

    static Datum number(long number) {
        return new Datum(SqlType.Integral.BIGINT, Optional.empty(), Long.toString(number));
    }

    /** Reads a query's rows, and closes it. */
    static List<List<Datum>> rows(List<Variable> columns, StoredRows stored) throws SQLException {
        List<List<Datum>> rows = new ArrayList<>();
        try (stored) {
            while (stored.next()) {
                List<Datum> row = new ArrayList<>();
                for (Variable column : columns) {
                    row.add(of(column, stored.text(row.size() + 1)));
                }
                rows.add(row);
            }
        }
        return rows;
    }

    Datum holding(@Nullable String other) {
        return new Datum(type, format, other);
    }

    /** The value for analysis. The cast keeps a null from counting as the keyword NULL, and a date from having a literal's format. */
    Scalar scalar() {
        if (stored == null) {
            return new Scalar.Cast(new Scalar.Null(type), type, format, Scalar.Cast.Kind.IMPLICIT);
        }
        boolean storedAsWritten =
                !(type.isTemporal() || type instanceof SqlType.Period || type instanceof SqlType.Interval);
        Scalar literal =
                new Scalar.Literal(type, storedAsWritten ? stored : Values.display(type, Values.decode(type, stored)));
        return format.isPresent() || type == SqlType.Simple.DATE
                ? new Scalar.Cast(literal, type, format, Scalar.Cast.Kind.IMPLICIT)
                : literal;
    }
}
