package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.Warehouse;
import java.util.Optional;
import java.util.Set;

/** The relation that keeps a test's failing rows, which each run replaces. */
public record FailureStore(Compilation compilation, CompiledNode test, Warehouse warehouse, Session session) {
    /** Records that the relation is the test's own, unless it is a filled table with other columns that the ledger lacks. */
    public void claim(Set<Name> columns) {
        RelationName store = test.relation();
        if (warehouse
                .ledger()
                .of(store, test.project())
                .filter(entry -> !entry.kind().holdsHistory() && entry.kind().vouchesForTable())
                .isPresent()) {
            return;
        }
        DataDictionary dictionary = warehouse.dictionary();
        if (dictionary.kind(session, store).equals(Optional.of(ObjectKind.TABLE))
                && !columns.equals(Set.copyOf(TableColumn.names(dictionary.columns(session, store))))
                && session.hasRows(store)) {
            throw new DiagnosticException(
                    test.position(),
                    store
                            + " has rows, and the ledger does not show that it holds this test's failures. It was left alone.",
                    "Give the test another alias or schema. To take it over, run teradata:adopt -Dteradata.select="
                            + test.name());
        }
        enter();
    }

    /** Each run makes the relation anew, and an entry only vouches for a relation that is older than itself. */
    public void enter() {
        warehouse.ledger().write(session, new NodeLedger(compilation, test, warehouse, session).next());
    }
}
