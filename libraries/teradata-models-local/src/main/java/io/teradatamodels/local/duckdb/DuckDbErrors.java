package io.teradatamodels.local.duckdb;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import java.sql.SQLException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Turns DuckDB's errors into Teradata's, and carries a {@link Failure} through DuckDB. DuckDB's errors hold only text, so a failure goes in as
 * a message that starts with its code, and is read back from the message that comes out.
 */
public final class DuckDbErrors {
    private static final Pattern CARRIED = Pattern.compile("\\[teradata (\\d+) (\\d+)] ");

    private DuckDbErrors() {}

    /** A DuckDB expression, of any type, that fails in this way when it is evaluated. */
    public static String raising(Failure failure) {
        return "error(" + Storage.quote(message(failure)) + ")";
    }

    /** What a Java function throws when DuckDB has called it. */
    static RuntimeException carrying(Failure failure) {
        return new IllegalStateException(message(failure));
    }

    /** The length of the reason tells it apart from whatever DuckDB appends. */
    private static String message(Failure failure) {
        return "[teradata " + failure.code().number() + " " + failure.reason().length() + "] " + failure.reason();
    }

    /** What an error of DuckDB's means on Teradata. */
    public static Failure failure(SQLException error) {
        String message = String.valueOf(error.getMessage());
        // Later lines may quote the statement, with failures in it that were never raised.
        String firstLine = message.lines().findFirst().orElse("");
        Matcher carried = CARRIED.matcher(firstLine);
        if (firstLine.startsWith("Invalid Input Error") && carried.find()) {
            int end = Math.min(message.length(), carried.end() + Integer.parseInt(carried.group(2)));
            return new Failure(
                    ErrorCode.of(Integer.parseInt(carried.group(1))).orElse(ErrorCode.LOCAL_BUG),
                    message.substring(carried.end(), end));
        }
        Failure failure = recognise(firstLine);
        failure.addSuppressed(error);
        return failure;
    }

    public static Failure unwritable() {
        return new Failure(
                ErrorCode.NO_ROOM_IN_DATABASE, "No more room: the local database file could not be written.");
    }

    private static Failure recognise(String message) {
        if (message.contains("Division by zero")) {
            return Failure.divisionByZero();
        }
        if (message.contains("More than one row returned by a subquery")) {
            return new Failure(ErrorCode.SUBQUERY_GAVE_SEVERAL_ROWS, "More than one value was returned by a subquery.");
        }
        if (message.startsWith("Out of Range Error") || message.startsWith("Conversion Error")) {
            return Failure.overflow();
        }
        if (message.startsWith("INTERRUPT Error")) {
            return new Failure(ErrorCode.ABORTED_BY_USER, "The transaction was aborted by the user.");
        }
        if (message.startsWith("Out of Memory Error")) {
            return new Failure(ErrorCode.NO_SPOOL_SPACE, "No more spool space: the local target ran out of memory.");
        }
        if (message.startsWith("IO Error")) {
            return unwritable();
        }
        if (message.contains("Like pattern must not end with escape") || message.contains("Invalid escape string")) {
            return new Failure(
                    ErrorCode.SYNTAX_ERROR, "LIKE takes one escape character, and its pattern cannot end with it.");
        }
        if (message.startsWith("Not implemented Error")) {
            return Failure.unsupported("What DuckDB lacks (" + StringUtils.substringAfter(message, ": ") + ")");
        }
        return Failure.bug(message);
    }
}
