package io.teradatamodels.local.dictionary;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * A database, or something in one. Its components are the stored format.
 *
 * @param name a database's has an empty second part
 * @param text the statement that created it, which ran in {@code defaultDatabase} and {@code mode}
 * @param viewColumns a view's columns, as they were when it was created
 */
public record StoredObject(
        RelationName name,
        Kind kind,
        String text,
        Name defaultDatabase,
        TransactionMode mode,
        @Nullable StoredTable shape,
        List<Name> viewColumns,
        Notes notes) {
    public enum Kind {
        DATABASE,
        TABLE,
        VIEW,
        MACRO,
        FUNCTION,
        JOIN_INDEX,
        PROCEDURE,
        TRIGGER;

        /** The TableKind in the dictionary. */
        String code(boolean hasPrimaryIndex) {
            return switch (this) {
                case TABLE -> hasPrimaryIndex ? "T" : "O";
                case JOIN_INDEX -> "I";
                case TRIGGER -> "G";
                case DATABASE, VIEW, MACRO, FUNCTION, PROCEDURE -> name().substring(0, 1);
            };
        }
    }

    /** Starts the text of a database that is a user. */
    static final String CREATE_USER = "CREATE USER";

    public static RelationName database(Name name) {
        return new RelationName(name, new Name(""));
    }

    public StoredTable table() {
        return requireNonNull(shape);
    }

    public boolean isUser() {
        return kind == Kind.DATABASE && text.startsWith(CREATE_USER);
    }

    /** Its TableKind in the dictionary. */
    public String kindCode() {
        return kind.code(shape != null
                && !shape.rules(StoredTable.Rule.Kind.PRIMARY_INDEX).isEmpty());
    }

    public @Nullable String comment() {
        return notes.comments().get("");
    }

    public List<Name> columnNames() {
        return shape == null
                ? viewColumns
                : shape.columns().stream().map(StoredTable.Column::name).toList();
    }

    public StoredObject named(RelationName other) {
        return new StoredObject(other, kind, text, defaultDatabase, mode, shape, viewColumns, notes);
    }

    public StoredObject with(StoredTable other) {
        return new StoredObject(name, kind, text, defaultDatabase, mode, other, viewColumns, notes);
    }

    public StoredObject with(Notes other) {
        return new StoredObject(name, kind, text, defaultDatabase, mode, shape, viewColumns, other);
    }

    /** Fails unless it is of a kind, as a statement such as DROP VIEW spells that. */
    public void requireKind(String wanted) {
        ErrorCode code = switch (wanted) {
            case "TABLE" -> ErrorCode.NOT_A_TABLE;
            case "VIEW" -> ErrorCode.NOT_A_VIEW;
            case "PROCEDURE" -> ErrorCode.NOT_A_PROCEDURE;
            default -> ErrorCode.NOT_A_MACRO;
        };
        String words = wanted.toLowerCase(Locale.ROOT).replace('_', ' ');
        Failure.failIf(!kind.name().equals(wanted), code, "'" + name.name() + "' is not a " + words + ".");
    }
}
