package io.teradatamodels.migrate.batch.input;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** One thing that a script does, whichever utility it was written for. Its texts may hold {@link VariableMarks}. */
public sealed interface ScriptAction {
    Position position();

    default boolean isCommand(String name) {
        return this instanceof Command own && own.command().is(name);
    }

    default boolean isLabel(String name) {
        return this instanceof Command own && own.command().isLabel(name);
    }

    /** What stands after THEN if this is an .IF, and otherwise this action. */
    default ScriptAction withoutCondition() {
        return this instanceof If test ? test.action() : this;
    }

    /**
     * A request of one or more statements.
     *
     * @param comments those above it, as SQL comments
     * @param database the default database, or empty
     * @param feed the file whose rows it loads, by running once for each
     * @param sink the file that its result is exported to
     */
    record Request(
            Position position, String sql, String comments, String database, Optional<Feed> feed, Optional<Sink> sink)
            implements ScriptAction {}

    /** GOTO, LABEL or QUIT. */
    record Command(Position position, Part.Command command) implements ScriptAction {}

    record If(Position position, Part.If test, ScriptAction action) implements ScriptAction {}

    /** Something that only a person can convert. */
    record Unfinished(Position position, String whatToDo) implements ScriptAction {}

    /** The file that a query's rows go to, with the settings of an export. */
    record Sink(Position position, String file, Map<String, Object> settings) {}

    /**
     * A file of rows.
     *
     * @param fields in the order of the file; none if they are the table's own columns
     * @param settings those of a load
     */
    record Feed(String file, List<Field> fields, Map<String, Object> settings) {}

    /** {@code type} is the one that the job declares, and {@code settings} are those of a load's column, such as its width. */
    record Field(Name name, Optional<SqlType> type, Map<String, Object> settings) {}
}
