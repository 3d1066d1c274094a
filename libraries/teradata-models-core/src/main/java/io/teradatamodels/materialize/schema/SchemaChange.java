package io.teradatamodels.materialize.schema;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Placement;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TableLayout;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The changes to a table's columns that go with a change to its rows. DDL shares no transaction, so all that adds comes before the
 * rows change, and all that takes away comes after.
 */
public final class SchemaChange {

    private final TargetRelation target;
    private final TableDesign design;
    private final TableCopy tableCopy;
    private final Session session;
    private final DataDictionary dictionary;

    private final RelationName table;
    private final List<TableColumn> current;
    private final Placement placement;
    private final Map<Name, TableColumn> after = new LinkedHashMap<>();
    private final List<String> alterations = new ArrayList<>();
    private final List<Name> retyped = new ArrayList<>();
    private final List<Name> dropped = new ArrayList<>();
    private final Set<Name> overlooked = new HashSet<>();

    SchemaChange(
            TargetRelation target,
            TableDesign design,
            TableCopy tableCopy,
            Session session,
            DataDictionary dictionary,
            RelationName table,
            TableLayout layout) {
        this.target = target;
        this.design = design;
        this.tableCopy = tableCopy;
        this.session = session;
        this.dictionary = dictionary;

        this.table = table;
        this.current = layout.columns();
        this.placement = layout.placement();
        current.forEach(column -> after.put(column.name(), column));
    }

    void add(TableColumn column) {
        TableColumn bare = new TableColumn(column.name(), column.type(), "");
        alterations.add("ADD " + design.definition(bare));
        after.put(column.name(), bare);
    }

    /** A VARCHAR that no index holds grows without a new table. */
    void growInPlace(TableColumn old, SqlType wanted) {
        if (old.type() instanceof SqlType.Text narrow
                && wanted instanceof SqlType.Text wide
                && narrow.kind() == SqlType.Text.Kind.VARCHAR
                && wide.length() > narrow.length()
                && narrow.varying(wide.length()).length() == wide.length()
                && !placement.indexed().contains(old.name())) {
            SqlType longer = narrow.varying(wide.length());
            alterations.add("ADD " + old.name().quoted() + " " + longer.sql());
            after.put(old.name(), old.withType(longer));
        }
    }

    /** Gives a column another type. It keeps NOT NULL, and keeps its format and default only within a family of types. */
    void retype(TableColumn old, SqlType type) {
        boolean sameFamily =
                old.type().getClass() == type.getClass() || (old.type().isNumeric() && type.isNumeric());
        String required = old.isNotNull() ? " NOT NULL" : "";
        retyped.add(old.name());
        after.put(old.name(), sameFamily ? old.withType(type) : new TableColumn(old.name(), type, required));
    }

    void drop(Name column) {
        dropped.add(column);
    }

    /** Leaves columns out of {@link #columns} that stay in the table, so that statements which name every column let them take their defaults. */
    public void overlook(Collection<Name> columns) {
        overlooked.addAll(columns);
    }

    RelationName table() {
        return table;
    }

    /** The columns that the table has before the change. */
    public List<TableColumn> current() {
        return current;
    }

    /** The columns that the table has once all is done. */
    public List<TableColumn> columns() {
        return after.values().stream()
                .filter(column -> !dropped.contains(column.name()) && !overlooked.contains(column.name()))
                .toList();
    }

    public SqlType type(Name column) {
        return requireNonNull(after.get(column)).type();
    }

    /** What a column gets when an insert leaves it out. */
    public String defaultOf(Name column) {
        return requireNonNull(after.get(column)).defaultValue();
    }

    /** How the table's rows are placed now. */
    public Placement placement() {

        return placement;
    }

    /** Whether the table is about to be copied into one of another design, whose placement is not yet known. */
    public boolean changesDesign() {
        return table.equals(target.name()) && tableCopy.isDesignChanged();
    }

    public boolean needsCopy() {
        return !retyped.isEmpty() || changesDesign();
    }

    public void applyBefore() {
        boolean redesigned = changesDesign();
        for (Name name : dropped) {
            if (!redesigned && placement.indexed().contains(name)) {
                throw target.failure(
                        "The model no longer has " + name + ", which an index or the partitioning of " + table
                                + " needs.",
                        "Run with -Dteradata.fullRefresh.");
            }
        }
        if (!retyped.isEmpty()) {
            copy("Teradata cannot change the type of " + SqlText.names(retyped) + " in place");
        } else if (redesigned) {
            copy(TableCopy.DESIGN_CHANGED);
        } else if (!alterations.isEmpty()
                && !session.attempt(alterTable(alterations), ErrorCode.COLUMN_HAS_STATISTICS)) {
            copy("Teradata does not widen a column that has statistics");
        }
    }

    public void applyAfter() {
        if (dropped.isEmpty()) {
            return;
        }
        dictionary.statistics(session, table).stream()
                .filter(group -> !Collections.disjoint(group, dropped))
                .forEach(group ->
                        session.execute("DROP STATISTICS COLUMN (" + SqlText.names(group) + ") ON " + table.quoted()));
        session.execute(
                alterTable(dropped.stream().map(name -> "DROP " + name.quoted()).toList()));
    }

    private String alterTable(List<String> changes) {
        return "ALTER TABLE " + table.quoted() + " " + String.join(", ", changes);
    }

    private void copy(String reason) {
        tableCopy.copy(current, List.copyOf(after.values()), reason);
    }
}
