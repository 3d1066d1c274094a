package io.teradatamodels.sql.analysis;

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
     */
    record Table(
            RelationName name, List<Column> columns, boolean complete, List<Name> primaryIndex, List<Name> partitioning)
            implements Entry {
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

    record UserFunction(Definition.CreateFunction definition) {}
}
