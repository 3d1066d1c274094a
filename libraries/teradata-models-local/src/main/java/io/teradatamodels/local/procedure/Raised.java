package io.teradatamodels.local.procedure;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.procedure.BlockDeclaration.Match;
import io.teradatamodels.sql.procedure.DiagnosticItem;
import io.teradatamodels.sql.types.Name;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A condition that a statement has raised.
 *
 * @param name that of the declared condition that SIGNAL named
 * @param information what SIGNAL has set, and the message
 * @param place the procedure and the line
 */
record Raised(int code, String state, Optional<Name> name, Map<DiagnosticItem, String> information, String place) {
    /** The state of a declared condition that has none of its own. */
    static final String USER_DEFINED = "45000";

    static Raised of(Failure failure, String place) {
        return new Raised(
                failure.code().number(),
                stateOf(failure.code()),
                Optional.empty(),
                Map.of(DiagnosticItem.MESSAGE_TEXT, failure.reason()),
                place);
    }

    /** The SQLCODE that goes with a signalled state. */
    static int codeOf(String state) {
        if (state.startsWith("T") && StringUtils.isNumeric(state.substring(1))) {
            return Integer.parseInt(state.substring(1));
        }
        return Stream.of(ErrorCode.values())
                .filter(code -> stateOf(code).equals(state))
                .findFirst()
                .orElse(ErrorCode.UNHANDLED_CONDITION)
                .number();
    }

    /** A procedure sees other states than JDBC does. An error that has none of the standard's gets T and its number. */
    private static String stateOf(ErrorCode code) {
        return switch (code) {
            case NO_DATA -> "02000";
            case STATEMENT_NOT_PREPARED -> "07003";
            case RESIGNAL_OUTSIDE_HANDLER -> "0K000";
            case CASE_NOT_FOUND -> "20000";
            case SELECT_INTO_GAVE_SEVERAL_ROWS, SUBQUERY_GAVE_SEVERAL_ROWS -> "21000";
            case TEXT_TRUNCATED -> "22001";
            case NUMERIC_OVERFLOW, OVERFLOW_IN_EXPRESSION -> "22003";
            case INVALID_DATE, INVALID_DATE_SUPPLIED -> "22007";
            case DIVISION_BY_ZERO -> "22012";
            case BAD_CHARACTER_IN_NUMBER, BAD_CHARACTER_IN_COLUMN -> "22021";
            case NULL_IN_NOT_NULL_COLUMN, NOT_NULL_COLUMN_NEEDS_VALUE -> "23502";
            case DUPLICATE_PRIMARY_INDEX, DUPLICATE_ROW, DUPLICATE_SECONDARY_INDEX -> "23505";
            case CURSOR_NOT_OPEN -> "24501";
            case CURSOR_ALREADY_OPEN -> "24502";
            case INVALID_CONDITION_NUMBER -> "35000";
            case DEADLOCK -> "40001";
            case NO_RIGHT_ON_OBJECT,
                    NO_RIGHT_ON_DATABASE,
                    SYNTAX_ERROR,
                    UNEXPECTED_TOKEN,
                    NO_SUCH_DATABASE,
                    NO_SUCH_OBJECT,
                    TOO_FEW_VALUES,
                    TOO_MANY_VALUES -> "42000";
            case UNHANDLED_CONDITION -> USER_DEFINED;
            case NO_SUCH_COLUMN -> "52003";
            case TABLE_EXISTS -> "52010";
            default -> "T" + code.number();
        };
    }

    /** Whether it ends the procedure if no handler takes it. A warning does not, nor does finding no row. */
    boolean isException() {
        return generic() == Match.Kind.EXCEPTION;
    }

    Match.Kind generic() {
        return switch (state.substring(0, 2)) {
            case "01" -> Match.Kind.WARNING;
            case "02" -> Match.Kind.NOT_FOUND;
            default -> Match.Kind.EXCEPTION;
        };
    }

    /** As the caller sees it, which knows none of the procedure's declared conditions. */
    Raised withoutName() {
        return new Raised(code, state, Optional.empty(), information, place);
    }

    Datum read(DiagnosticItem item) {
        String message =
                StringUtils.left(information.getOrDefault(DiagnosticItem.MESSAGE_TEXT, ""), Name.MAXIMUM_LENGTH);
        String origin = Character.isDigit(state.charAt(0)) ? "ISO 9075" : "Teradata";
        return switch (item) {
            case MESSAGE_TEXT -> Datum.text(message);
            case MESSAGE_LENGTH -> Datum.number(message.length());
            case RETURNED_SQLSTATE -> Datum.text(state);
            case CONDITION_NUMBER -> Datum.number(1);
            case CONDITION_IDENTIFIER -> Datum.text(name.map(Name::text).orElse(null));
            default -> Datum.text(information.getOrDefault(item, origin));
        };
    }

    /** The error that the client gets. */
    Failure failure() {
        String unexplained = "Unhandled condition " + name.map(Name::text).orElse(state) + ".";
        String message = place + ": " + information.getOrDefault(DiagnosticItem.MESSAGE_TEXT, unexplained);
        ErrorCode known = ErrorCode.of(code)
                .filter(found -> new Failure(found, "").isTeradatas())
                .orElse(ErrorCode.UNHANDLED_CONDITION);
        return new Failure(known, message, known == ErrorCode.UNHANDLED_CONDITION ? state : null);
    }
}
