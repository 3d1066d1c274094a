package io.teradatamodels.warehouse;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** A table's column. Its attributes are the text that follows its type in CREATE TABLE. */
public record TableColumn(Name name, SqlType type, String attributes, Filling filling) {
    private static final String FORMAT = " FORMAT ";

    /** Where its value comes from when an insert leaves it out. */
    public enum Filling {
        /** The default among its attributes, or else NULL. */
        AS_STATED,
        /** A default that neither the dictionary nor SHOW TABLE gave in a form that we can read. */
        UNKNOWN_DEFAULT,
        IDENTITY
    }

    public TableColumn(Name name, SqlType type, String attributes) {
        this(name, type, attributes, Filling.AS_STATED);
    }

    public TableColumn withType(SqlType other) {
        return new TableColumn(name, other, attributes, filling);
    }

    public TableColumn named(Name other) {
        return new TableColumn(other, type, attributes, filling);
    }

    public boolean isIdentity() {
        return filling == Filling.IDENTITY;
    }

    /** Whether the database gives it a value when an insert leaves it out. */
    public boolean fillsItself() {
        return filling != Filling.AS_STATED || !defaultValue().equals("NULL");
    }

    public String definition() {
        return name.quoted() + " " + type.sql() + attributes;
    }

    /** Its FORMAT after a blank, or nothing. */
    public String formatClause() {
        if (!attributes.startsWith(FORMAT + "'")) {
            return "";
        }
        return attributes.substring(
                0, SqlScanner.segmentAt(attributes, FORMAT.length()).end());
    }

    public boolean isNotNull() {
        return attributes.contains(" NOT NULL");
    }

    /** What to store in the column where a row has nothing for it. An identity column takes NULL for its next number. */
    public String defaultValue() {
        if (filling == Filling.UNKNOWN_DEFAULT) {
            throw new DiagnosticException(
                    "The default of the column " + name
                            + " cannot be read from the dictionary, so nothing was written.",
                    "Give the column a value in the query or the file.");
        }
        return StringUtils.defaultIfEmpty(StringUtils.substringAfter(attributes, " DEFAULT "), "NULL");
    }

    public static List<Name> names(List<TableColumn> columns) {
        return columns.stream().map(TableColumn::name).toList();
    }

    public static Optional<TableColumn> find(List<TableColumn> columns, Name name) {
        return columns.stream().filter(column -> column.name().equals(name)).findFirst();
    }
}
