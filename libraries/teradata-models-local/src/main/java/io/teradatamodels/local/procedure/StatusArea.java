package io.teradatamodels.local.procedure;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.procedure.DiagnosticItem;
import io.teradatamodels.sql.procedure.StatusVariable;
import java.util.Optional;

/** How a procedure's last SQL statement ended: its status variables, and what GET DIAGNOSTICS reads. */
final class StatusArea {
    private final Activation variables;
    private Optional<Raised> condition = Optional.empty();
    private long rows;

    StatusArea(Activation variables) {
        this.variables = variables;
        succeeded(0);
    }

    void succeeded(long count) {
        set(Optional.empty(), count);
    }

    void raised(Raised raised) {
        set(Optional.of(raised), 0);
    }

    private void set(Optional<Raised> raised, long count) {
        condition = raised;
        rows = count;
        put(StatusVariable.SQLCODE, raised.map(Raised::code).orElse(0));
        put(StatusVariable.SQLSTATE, raised.map(Raised::state).orElse("00000"));
        put(StatusVariable.ACTIVITY_COUNT, count);
    }

    private void put(StatusVariable status, Object value) {
        variables.variables.put(status.variable(), new Datum(status.type(), Optional.empty(), value.toString()));
    }

    Datum ofStatement(DiagnosticItem item) {
        return switch (item) {
            case ROW_COUNT -> Datum.number(rows);
            case NUMBER -> Datum.number(condition.isPresent() ? 1 : 0);
            case MORE -> Datum.text("N");
            default -> throw Failure.unsupported("GET DIAGNOSTICS of " + item);
        };
    }

    /** A handler can read its condition even after it has run other statements. */
    Datum ofCondition(String number, DiagnosticItem item, Activation scope) {
        return condition
                .or(scope::handled)
                .filter(only -> number.equals("1"))
                .orElseThrow(() -> new Failure(ErrorCode.INVALID_CONDITION_NUMBER, "Invalid condition number."))
                .read(item);
    }
}
