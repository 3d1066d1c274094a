package io.teradatamodels.sql.analysis;

import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.sql.types.TransactionMode;
import java.util.List;
import java.util.Optional;

/** What the analyzer may know about the objects that a statement names. */
public interface Catalog {
    /** Starts the name of a column that stands for a foreign table's path variable. A star leaves it out. */
    String PATH_VARIABLE = "$path.";

    Entry relation(RelationName name);

    /** The session's volatile table of this name, which hides an object of the default database. */
    default Optional<Table> volatileTable(Name name) {
        return Optional.empty();
    }

    default Optional<UserFunction> function(RelationName name) {
        return Optional.empty();
    }

    /** The statement that made a procedure or a macro. */
    default Optional<Definition> routine(RelationName name) {
        return Optional.empty();
    }

    sealed interface Entry {}

    enum Absent implements Entry {
        NO_SUCH_DATABASE,
        NO_SUCH_OBJECT,
        /** It may well exist, with any columns. */
        UNKNOWN,
        /** Teradata has it, and this catalog does not. */
        UNSUPPORTED
    }

    /**
     * A relation whose columns are known.
     *
     * @param complete false if it may have more columns than these
     * @param partitioning the columns that its partitioning expressions read
     * @param periods its dimensions of time, and its derived periods
     */
    record Table(
            RelationName name,
            List<Column> columns,
            boolean complete,
            List<Name> primaryIndex,
            List<Name> partitioning,
            List<Period> periods)
            implements Entry {
        public Table(
                RelationName name,
                List<Column> columns,
                boolean complete,
                List<Name> primaryIndex,
                List<Name> partitioning) {
            this(name, columns, complete, primaryIndex, partitioning, List.of());
        }

        public Table with(List<Period> others) {
            return new Table(name, columns, complete, primaryIndex, partitioning, others);
        }

        /** A relation that will only be read. */
        public Table(RelationName name, List<Column> columns, boolean complete) {
            this(name, columns, complete, List.of(), List.of());
        }
    }

    /**
     * A view, which the analyzer expands.
     *
     * @param columns those that it had when it was created, since Teradata writes a star out only then
     * @param defaultDatabase where its query finds unqualified names
     */
    record View(
            RelationName name,
            List<Name> columns,
            Definition.CreateView definition,
            Name defaultDatabase,
            TransactionMode mode)
            implements Entry {}

    /** A column. Text that states no case rule follows the session's mode. */
    record Column(Name name, SqlType type, Optional<String> format, Optional<String> title) {
        public Column(Name name, SqlType type, Optional<String> format) {
            this(name, type, format, Optional.empty());
        }

        public Column(Name name, SqlType type) {
            this(name, type, Optional.empty());
        }
    }

    /**
     * A period of a table.
     *
     * @param columns its own column, or the two that PERIOD FOR derives it from
     */
    record Period(Name name, Role role, List<Name> columns) {
        public enum Role {
            PLAIN,
            VALID_TIME,
            TRANSACTION_TIME,
            SYSTEM_TIME;

            /** The role that a column's attributes give it. */
            public static Role of(List<Attribute> attributes) {
                List<String> phrases = attributes.stream()
                        .filter(Attribute.Temporal.class::isInstance)
                        .map(attribute -> ((Attribute.Temporal) attribute).words())
                        .toList();
                if (phrases.stream().anyMatch(words -> words.endsWith("VALIDTIME"))) {
                    return VALID_TIME;
                }
                return phrases.stream().anyMatch(words -> words.endsWith("TRANSACTIONTIME")) ? TRANSACTION_TIME : PLAIN;
            }
        }

        public boolean isDerived() {
            return columns.size() == 2;
        }

        /** Whether the database sets it, and keeps the rows that it has closed. */
        public boolean isKept() {
            return role == Role.TRANSACTION_TIME || role == Role.SYSTEM_TIME;
        }
    }

    /** Unless it is {@code exact}, a server may have other forms of the same name. */
    record UserFunction(Definition.CreateFunction definition, boolean exact) {
        public UserFunction(Definition.CreateFunction definition) {
            this(definition, false);
        }
    }
}
