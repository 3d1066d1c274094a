package io.teradatamodels.materialize.strategy;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.stage.RowStatements;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The table beside a timeline that keeps the key, start and end of each of its facts, which merging equal neighbours would forget.
 * The ledger names the one that is in use, so a new timeline and its starts take effect together.
 */
public record KnownStarts(
        TargetRelation target, NodeLedger ledger, WorkObjects work, Session session, DataDictionary dictionary) {
    private static final Name FROM = new Name("tdm_from");
    private static final Name TO = new Name("tdm_to");

    static List<TableColumn> times(SqlType element) {
        return List.of(new TableColumn(FROM, element, ""), new TableColumn(TO, element, ""));
    }

    /** Gives the table of starts for the timeline that an increment is for. Where there are none, or the key's types have changed, a new table is made. */
    RelationName open(Increment increment, List<Name> key, SqlType element) {

        dropOthers();
        List<TableColumn> wanted = new ArrayList<>();
        key.forEach(name -> wanted.add(new TableColumn(name, increment.type(name), "")));
        wanted.addAll(times(element));
        Optional<RelationName> present = increment.table().equals(target.name()) ? inUse() : Optional.empty();
        List<TableColumn> columns =
                present.map(table -> dictionary.columns(session, table)).orElse(List.of());
        boolean suits = types(columns).equals(types(wanted));
        RelationName table = suits ? present.orElseThrow() : create(wanted, key);
        // The starts of another key say nothing of this one's facts.
        List<Name> renamed = target.settings().renames().present(TableColumn.names(columns));
        if (!suits && Set.copyOf(renamed).equals(types(wanted).keySet())) {
            session.execute(SqlTemplate.of("INSERT INTO ${table} (${renamed}) SELECT ${columns} FROM ${old}")
                    .with("table", table)
                    .with("renamed", renamed)
                    .with("columns", TableColumn.names(columns))
                    .with("old", present.orElseThrow())
                    .sql());
        }
        ledger.hold(WorkObjects.runOf(table));
        return table;
    }

    void dropOthers() {
        Optional<RelationName> kept = inUse();
        work.all(Role.STARTS).stream()
                .filter(table -> !kept.equals(Optional.of(table)))
                .forEach(work::drop);
    }

    /** The statements that put the times of some facts in the place of those of their keys. */
    static List<String> replacement(RelationName table, RelationName facts, List<Name> key, Set<Name> nullKeys) {
        List<Name> columns = new ArrayList<>(key);
        columns.addAll(List.of(FROM, TO));
        RowStatements rows = new RowStatements(table, facts, columns, key, nullKeys);
        return List.of(rows.delete(rows.sourceHas("")), rows.insert(""));
    }

    /** The table that the ledger names. If the ledger is lost and there is only one table of starts, it is that one. */
    public Optional<RelationName> inUse() {
        List<RelationName> all = work.all(Role.STARTS);
        String recorded = ledger.batches();
        if (target.isTable() && ledger.entry().isEmpty() && recorded.isEmpty() && all.size() == 1) {
            return Optional.of(all.get(0));
        }
        return all.stream()
                .filter(table -> WorkObjects.runOf(table).equals(recorded))
                .findFirst();
    }

    private RelationName create(List<TableColumn> columns, List<Name> key) {
        RelationName table = work.name(Role.STARTS);
        work.create(
                table,
                ObjectKind.TABLE,
                SqlTemplate.of("CREATE MULTISET TABLE ${table} (${columns}) PRIMARY INDEX (${key})")
                        .with("table", table)
                        .with(
                                "columns",
                                columns.stream().map(TableColumn::definition).collect(joining(", ")))
                        .with("key", key)
                        .sql());
        return table;
    }

    private static Map<Name, SqlType> types(List<TableColumn> columns) {
        return columns.stream().collect(toMap(TableColumn::name, TableColumn::type));
    }
}
