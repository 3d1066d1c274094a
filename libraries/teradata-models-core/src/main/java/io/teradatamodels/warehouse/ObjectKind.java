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

    public boolean isRoutine() {
        return this == PROCEDURE || this == FUNCTION || this == MACRO;
    }

    /** The privilege to run a routine of this kind. */
    public String execution() {
        return this == MACRO ? "EXECUTE" : "EXECUTE " + this;
    }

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
