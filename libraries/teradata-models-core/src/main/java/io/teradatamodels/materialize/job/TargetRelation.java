package io.teradatamodels.materialize.job;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Placement;
import io.teradatamodels.warehouse.Right;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TableLayout;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The relation that a node builds, as this run finds it. */
public final class TargetRelation {
    private final CompiledNode node;
    private final BuildOptions options;
    private final Session session;
    private final DataDictionary dictionary;
    private @Nullable Boolean startedFilled;
    private boolean startsAgain;
    private Optional<List<Right>> rightsGiven = Optional.empty();

    public TargetRelation(CompiledNode node, BuildOptions options, Session session, DataDictionary dictionary) {
        this.node = node;
        this.options = options;
        this.session = session;
        this.dictionary = dictionary;
    }

    public CompiledNode node() {
        return node;
    }

    public BuildSpec spec() {
        return node.spec();
    }

    public NodeSettings settings() {
        return node.settings();
    }

    public RelationName name() {
        return node.relation();
    }

    public String quoted() {
        return name().quoted();
    }

    /** Whether it is the project's own, to create, alter and drop. */
    public boolean isManaged() {
        return settings().isManaged();
    }

    /** What has its name now, if anything does. */
    public Optional<ObjectKind> kind() {
        return dictionary.kind(session, name());
    }

    public boolean exists() {
        return kind().isPresent();
    }

    public boolean isTable() {
        return kind().equals(Optional.of(ObjectKind.TABLE));
    }

    public boolean isView() {
        return kind().equals(Optional.of(ObjectKind.VIEW));
    }

    public Refresh refresh() {
        return new Refresh(node, options);
    }

    /** Whether this run changes the rows of a table that is there, rather than making a new one. */
    public boolean isKept() {
        return spec().keepsRows() && !startsAgain && !refresh().rebuilds() && isTable();
    }

    /** Has this run build it anew, since the rows that it holds are nothing to go on from. */
    public void startAgain() {
        startsAgain = true;
    }

    /** What templates see as {@code $incremental}. It is false for an empty table, since a filter such as "later than the last row" would never pass a row. */
    public boolean isIncremental() {
        return spec().isOneQuery() && isKept() && startedFilled();
    }

    /** Whether it had rows when this was first asked. */
    public boolean startedFilled() {
        if (startedFilled == null) {
            startedFilled = options.hasRows(name(), session);
        }
        return startedFilled;
    }

    /** Whether it has rows now. */
    public boolean hasRows() {
        return session.hasRows(name());
    }

    /** Whether a column is filled in any row. */
    public boolean hasValuesIn(Name column) {
        return session.count("SELECT TOP 1 1 FROM " + quoted() + " WHERE " + column.quoted() + " IS NOT NULL") > 0;
    }

    public List<TableColumn> columns() {
        return dictionary.columns(session, name());
    }

    public TableLayout layout() {
        return dictionary.layout(session, name());
    }

    public Placement placement() {
        return dictionary.placement(session, name());
    }

    /** Notes that a new table has been published, with just these rights granted. No SQL of the user's may follow before they are reconciled. */
    public void publishedWith(List<Right> rights) {
        rightsGiven = Optional.of(rights);
    }

    /** The rights that it had when this build published it, if it did. Those that a server gives by itself are not among them. */
    public Optional<List<Right>> rightsGiven() {
        return rightsGiven;
    }

    /** See {@link DataDictionary#dependents}. */
    public List<String> dependents() {
        return dictionary.dependents(session, name());
    }

    /** Its columns that foreign keys refer to. */
    public List<Name> referredKey() {
        return dependents().stream()
                .filter(column -> !column.isEmpty())
                .map(Name::new)
                .distinct()
                .toList();
    }

    /** An error that points at the node's file. */
    public DiagnosticException failure(String message, String hint) {
        return new DiagnosticException(node.position(), message, hint);
    }

    /** The names of its columns, for a node that gives so many values by position. */
    public List<Name> columnsInOrder(int given) {
        List<Name> names = TableColumn.names(columns());
        if (names.size() != given) {
            throw failure(
                    name() + " has " + Words.count(names.size(), "column") + ", and " + node().name() + " gives "
                            + given + " by position. Its rows were not changed.",
                    "Give one for each, or name them as the table does and take out by_position.");
        }
        return names;
    }
}
