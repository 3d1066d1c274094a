package io.teradatamodels.warehouse;

/** What an object in a database is, as far as a build cares. */
public enum ObjectKind {
    TABLE,
    VIEW,
    PROCEDURE,
    FUNCTION,
    MACRO,
    TRIGGER,
    OTHER;

    /** From the TableKind of DBC.TablesV. */
    static ObjectKind of(String tableKind) {
        return switch (tableKind) {
            case "T", "O" -> TABLE;
            case "V" -> VIEW;
            case "P" -> PROCEDURE;
            case "F" -> FUNCTION;
            case "M" -> MACRO;
            case "G" -> TRIGGER;
            default -> OTHER;
        };
    }
}
