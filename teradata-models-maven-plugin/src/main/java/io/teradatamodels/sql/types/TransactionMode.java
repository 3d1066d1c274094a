package io.teradatamodels.sql.types;

/** A session's mode, which decides defaults for case, truncation, duplicate rows and what an error rolls back. */
public enum TransactionMode {
    ANSI,
    TERA
}
