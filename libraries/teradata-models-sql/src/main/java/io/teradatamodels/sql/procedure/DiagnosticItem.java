package io.teradatamodels.sql.procedure;

/** What GET DIAGNOSTICS can read. SIGNAL can set those of a condition. */
public enum DiagnosticItem {
    CLASS_ORIGIN,
    CONDITION_IDENTIFIER,
    CONDITION_NUMBER,
    MESSAGE_LENGTH,
    MESSAGE_TEXT,
    RETURNED_SQLSTATE,
    SUBCLASS_ORIGIN,
    COMMAND_FUNCTION,
    COMMAND_FUNCTION_CODE,
    MORE,
    NUMBER,
    ROW_COUNT,
    TRANSACTION_ACTIVE;

    public boolean isOfCondition() {
        return compareTo(SUBCLASS_ORIGIN) <= 0;
    }
}
