package io.teradatamodels.warehouse;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.PassesThrough;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.error.ErrorCode;
import java.sql.BatchUpdateException;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;

/** A request or a logon that failed. */
public final class RequestFailure extends PassesThrough {

    /** Lower codes are the driver's own. */
    private static final int FIRST_DATABASE_CODE = 2000;

    private final int code;
    private final String state;
    private final boolean ofLogon;

    private RequestFailure(String message, SQLException cause, boolean ofLogon) {
        super(message, cause);
        this.ofLogon = ofLogon;
        this.code = cause.getErrorCode();
        this.state = StringUtils.defaultString(cause.getSQLState());
    }

    /** The driver wraps the errors of batches, FastLoad and FastExport in its own. The database's error, further down, says the most. */
    static RequestFailure of(SQLException failure) {
        SQLException real = databaseError(failure)
                .orElseGet(() -> failure instanceof BatchUpdateException
                        ? requireNonNullElse(failure.getNextException(), failure)
                        : failure);
        return new RequestFailure(
                (real.getErrorCode() == 0 ? "" : "Error " + real.getErrorCode() + ": ") + firstLine(real), real, false);
    }

    private static Optional<SQLException> databaseError(SQLException failure) {
        // A lost session is what matters, whatever came before it.
        if (StringUtils.defaultString(failure.getSQLState()).startsWith("08")) {
            return Optional.of(failure);
        }
        for (Throwable link : failure) {
            if (link instanceof SQLException error
                    && !(error instanceof BatchUpdateException)
                    && error.getErrorCode() >= FIRST_DATABASE_CODE) {
                return Optional.of(error);
            }
        }
        return Optional.empty();
    }

    static RequestFailure ofLogon(Target target, SQLException refusal) {
        SQLException failure = databaseError(refusal).orElse(refusal);
        // The driver wraps the network's own words, which say the most.
        Throwable root = ExceptionUtils.getThrowableList(failure).stream()
                .filter(cause -> StringUtils.isNotBlank(cause.getMessage()))
                .reduce(failure, (outer, inner) -> inner);
        return new RequestFailure(
                "Cannot log on to '" + target.name() + "'"
                        + (failure.getErrorCode() == 0 ? "" : " (error " + failure.getErrorCode() + ")") + ": "
                        + firstLine(root),
                failure,
                true);
    }

    static String firstLine(Throwable failure) {
        return String.valueOf(failure.getMessage())
                .replaceFirst("^(\\[[^]]*] ?)+", "")
                .lines()
                .findFirst()
                .orElse("")
                .strip();
    }

    /** The whole text of the error and of those that follow it, such as a procedure's compile errors. */
    public List<String> details() {
        List<String> messages = new ArrayList<>();
        for (Throwable link : (SQLException) requireNonNull(getCause())) {
            messages.add(String.valueOf(link.getMessage()));
        }
        return messages;
    }

    /** The same failure, with sentences added to its message. */
    public RequestFailure explained(String explanation) {
        return new RequestFailure(getMessage() + " " + explanation, (SQLException) requireNonNull(getCause()), ofLogon);
    }

    /** The number that the server or its driver gave. */
    public int code() {
        return code;
    }

    /** Nothing if we have no name for the error. */
    public Optional<ErrorCode> errorCode() {
        return ErrorCode.of(code);
    }

    public boolean is(ErrorCode... candidates) {
        return Stream.of(candidates).anyMatch(candidate -> candidate.number() == code);
    }

    /** For a catch block that expects only these errors. */
    public void throwUnless(ErrorCode... tolerated) {
        if (!is(tolerated)) {
            throw this;
        }
    }

    private boolean isCausedBy(ErrorCode.Cause cause) {
        return errorCode().filter(known -> known.cause() == cause).isPresent();
    }

    private boolean hasRetryableCode() {
        return errorCode().filter(ErrorCode::isRetryable).isPresent();
    }

    /** Whether the session was lost, so that the request may or may not have been done. */
    public boolean outcomeUnknown() {
        return state.startsWith("08") || is(ErrorCode.OUTPUT_LOST_IN_RESTART);
    }

    /** Whether it was cancelled, or ran out of time. */
    public boolean isAbort() {
        return is(ErrorCode.ABORTED_BY_USER)
                || state.equals("HYT00")
                || state.equals("HY008")
                || getCause() instanceof SQLTimeoutException;
    }

    /** Whether it was cut short by a lost session, a cancel or a time limit, and so says nothing about the request itself. */
    public boolean isInterruption() {
        return outcomeUnknown() || isAbort();
    }

    /** What kind of failure it is, for the run's results. */
    public Topic topic() {
        if (ofLogon) {
            return Topic.LOGON;
        }
        if (state.equals("HYT00") || getCause() instanceof SQLTimeoutException) {
            return Topic.OUT_OF_TIME;
        }
        return isAbort() ? Topic.ABORTED : Topic.REQUEST;
    }

    /** Whether the request might succeed without some of its rows. */
    public boolean isAboutRows() {
        return state.matches("2[23].*") || isCausedBy(ErrorCode.Cause.BAD_ROW);
    }

    /** Whether a logon was refused only for now, as when the server has no session to spare. */
    boolean isPassingRefusal() {
        return hasRetryableCode() || is(ErrorCode.LOGONS_DISABLED);
    }

    boolean isAboutCredentials() {
        return !isPassingRefusal() && (state.startsWith("28") || isCausedBy(ErrorCode.Cause.CREDENTIALS));
    }

    public boolean retryable() {
        return !outcomeUnknown() && (state.equals("40001") || hasRetryableCode());
    }
}
