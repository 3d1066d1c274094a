package io.teradatamodels.local.rows;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger.Event;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.List;

/** Is told of the rows that a statement changes, as triggers are. */
public interface ChangeWatcher {
    /** Whether it wants to hear of an event. {@code updated} are the columns that an UPDATE sets. */
    boolean watches(StoredObject table, Event event, List<Name> updated);

    /** Whether it may set the values of new rows, so that a null counts only after it has had its turn. */
    boolean setsValues(StoredObject table);

    /** The table is not yet changed, and the new rows still can be. */
    void before(ChangedRows rows) throws SQLException;

    void after(ChangedRows rows) throws SQLException;
}
