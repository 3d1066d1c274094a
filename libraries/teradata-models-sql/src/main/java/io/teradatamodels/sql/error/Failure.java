package io.teradatamodels.sql.error;

import static java.util.Objects.requireNonNullElse;

import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A request that fails as it would on Teradata, or that the local target does not implement. */
public final class Failure extends RuntimeException {

    private static final long serialVersionUID = 1;

    private final ErrorCode code;
    private final String reason;
    private final @Nullable String signalled;

    public Failure(ErrorCode code, String reason) {
        this(code, reason, null);
    }

    /** With the SQLSTATE that a procedure's SIGNAL gave it. */
    public Failure(ErrorCode code, String reason, @Nullable String signalled) {
        super(reason, null, true, false);
        this.code = code;
        this.reason = reason;
        this.signalled = signalled;
    }

    public static void failIf(boolean condition, ErrorCode code, String reason) {
        if (condition) {
            throw new Failure(code, reason);
        }
    }

    public static Failure unsupported(String construct) {
        return new Failure(ErrorCode.NOT_SUPPORTED, construct + " is not supported locally.");
    }

    /** For syntax that may be a mistake, or may be Teradata's and unknown to our parser. */
    public static Failure unreadable(String problem) {
        return new Failure(
                ErrorCode.NOT_SUPPORTED,
                "The syntax at " + problem + " It is either a mistake or not supported locally.");
    }

    public static Failure bug(RuntimeException crash) {
        Failure failure = bug(crash.toString());
        failure.addSuppressed(crash);
        return failure;
    }

    public static Failure bug(String detail) {
        return new Failure(
                ErrorCode.LOCAL_BUG,
                "This is a bug in the local target of Teradata Models, and says nothing about your SQL. Please report it: "
                        + detail);
    }

    /** The error of the functions that Teradata ships as UDFs. */
    public static Failure badArgument(String reason) {
        return new Failure(ErrorCode.FUNCTION_FAILED, reason);
    }

    public static Failure overflow() {
        return new Failure(ErrorCode.NUMERIC_OVERFLOW, "Numeric overflow occurred during computation.");
    }

    public static Failure divisionByZero() {
        return new Failure(ErrorCode.DIVISION_BY_ZERO, "Invalid calculation: division by zero.");
    }

    /** The error as Teradata's driver reports it. A suppressed failure becomes a next exception. */
    public SQLException toSqlException() {
        String state = switch (code) {
            case NOT_SUPPORTED -> "0A000";
            case LOCAL_BUG -> "XX000";
            case NUMERIC_OVERFLOW -> "22003";
            case DIVISION_BY_ZERO -> "22012";
            case DEADLOCK -> "40001";
            case INVALID_DATE, INVALID_DATE_SUPPLIED -> "22007";
            case FOREIGN_KEY_VIOLATION,
                    DUPLICATE_PRIMARY_INDEX,
                    DUPLICATE_ROW,
                    DUPLICATE_SECONDARY_INDEX,
                    NULL_IN_NOT_NULL_COLUMN,
                    NOT_NULL_COLUMN_NEEDS_VALUE,
                    CHECK_VIOLATION -> "23000";
            case ABORTED_BY_USER -> "HY008";
            case NO_RIGHT_ON_OBJECT, NO_RIGHT_ON_DATABASE, SYNTAX_ERROR, UNEXPECTED_TOKEN, BRANCH_NEEDS_TABLE ->
                "42000";
            case NO_SUCH_DATABASE, NO_SUCH_OBJECT -> "42S02";
            case TABLE_EXISTS -> "42S01";
            case NO_SUCH_COLUMN -> "42S22";
            case ONLY_END_AFTER_DEFINITION -> "25000";
            default -> requireNonNullElse(signalled, "HY000");
        };
        int number = isTeradatas() ? code.number() : 0;
        SQLException error = code == ErrorCode.NOT_SUPPORTED
                ? new SQLFeatureNotSupportedException(reason, state, number)
                : new SQLException(reason, state, number);
        for (Throwable detail : getSuppressed()) {
            if (detail instanceof Failure next) {
                error.setNextException(next.toSqlException());
            } else {
                error.addSuppressed(detail);
            }
        }
        return error;
    }

    /** Whether a server would fail too, as opposed to a gap or a bug of ours. */
    public boolean isTeradatas() {
        return code != ErrorCode.NOT_SUPPORTED && code != ErrorCode.LOCAL_BUG;
    }

    public ErrorCode code() {
        return code;
    }

    public Optional<String> signalledState() {
        return Optional.ofNullable(signalled);
    }

    public String reason() {
        return reason;
    }
}
