package io.teradatamodels.local.procedure;

import static io.teradatamodels.sql.error.Failure.failIf;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.dictionary.StoredTable;
import io.teradatamodels.local.rows.ChangeWatcher;
import io.teradatamodels.local.rows.ChangedRows;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Definition.CreateTrigger;
import io.teradatamodels.sql.syntax.Definition.Transition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Fires the triggers of the tables that a session changes. */
public final class Triggers implements ChangeWatcher {
    private static final int MAXIMUM_DEPTH = 16;

    private record Trigger(StoredObject stored, CreateTrigger definition) {}

    private final Workspace workspace;
    private final RoutineHost host;
    private final Computation computation;
    private int depth;

    public Triggers(Workspace workspace, RoutineHost host) {
        this.workspace = workspace;
        this.host = host;
        this.computation = new Computation(workspace, host);
    }

    @Override
    public boolean watches(StoredObject table, CreateTrigger.Event event, List<Name> updated) {
        return fired(table, event, updated).findAny().isPresent();
    }

    @Override
    public boolean setsValues(StoredObject table) {
        return enabled(table)
                .anyMatch(trigger -> !trigger.definition().settings().isEmpty());
    }

    @Override
    public void before(ChangedRows rows) throws SQLException {
        fireAll(rows, true);
    }

    @Override
    public void after(ChangedRows rows) throws SQLException {
        fireAll(rows, false);
    }

    private Stream<Trigger> enabled(StoredObject table) {
        return workspace.dictionary().triggersOn(table.name()).stream()
                .map(stored -> new Trigger(
                        stored, (CreateTrigger) workspace.dictionary().definition(stored)))
                .filter(trigger -> trigger.definition().enabled());
    }

    private Stream<Trigger> fired(StoredObject table, CreateTrigger.Event event, List<Name> updated) {
        return enabled(table)
                .filter(trigger -> trigger.definition().event() == event)
                .filter(trigger -> trigger.definition().columns().isEmpty()
                        || trigger.definition().columns().stream().anyMatch(column -> updated.contains(column.name())))
                .sorted(Comparator.comparingInt(trigger -> trigger.definition().order()));
    }

    private void fireAll(ChangedRows rows, boolean before) throws SQLException {
        for (Trigger trigger : fired(rows.object(), rows.event(), rows.updated())
                .filter(found -> found.definition().before() == before)
                .toList()) {
            Map<Name, StoredTable> tables = trigger.definition().transitions().stream()
                    .filter(Transition::table)
                    .collect(toMap(
                            transition -> transition.name().name(),
                            transition -> rows.table(transition.old()),
                            (first, second) -> first));
            depth++;
            try {
                host.triggered(() -> workspace.inDatabase(
                        trigger.stored().defaultDatabase(),
                        () -> workspace.withTables(tables, () -> fire(trigger, rows))));
            } finally {
                depth--;
            }
        }
    }

    /** Gives how often the trigger was considered. */
    private int fire(Trigger trigger, ChangedRows rows) throws SQLException {
        if (!trigger.definition().forEachRow()) {
            act(trigger, new HashMap<>());
            return 1;
        }
        Map<String, Map<Name, Datum>> byPlace = new LinkedHashMap<>();
        for (boolean old : rows.sides()) {
            read(trigger.definition(), rows, old, byPlace);
        }
        for (Map.Entry<String, Map<Name, Datum>> row : byPlace.entrySet()) {
            if (act(trigger, row.getValue())) {
                storeSettings(trigger.definition(), rows, row.getKey(), row.getValue());
            }
        }
        return byPlace.size();
    }

    /** Adds one side's values to each row, under the names that the trigger gives them. */
    private void read(CreateTrigger trigger, ChangedRows rows, boolean old, Map<String, Map<Name, Datum>> byPlace)
            throws SQLException {
        List<StoredTable.Column> columns = rows.object().table().columns();
        List<Identifier> names = trigger.transitions().stream()
                .filter(transition -> !transition.table() && transition.old() == old)
                .map(Transition::name)
                .toList();
        List<Variable> variables = IntStream.range(0, columns.size())
                .mapToObj(i -> new Variable(
                        -1 - i,
                        columns.get(i).name(),
                        columns.get(i).type(),
                        Optional.ofNullable(columns.get(i).format())))
                .toList();
        Translator translator = new Translator(workspace.surroundings());
        String texts = variables.stream().map(translator::text).collect(joining(", "));
        String query = "SELECT %s, place FROM %s AS side(place, %s) ORDER BY place"
                .formatted(texts, rows.storage(old), Translator.names(variables));
        try (ResultSet found = workspace.transaction().query(query)) {
            while (found.next()) {
                Map<Name, Datum> row = byPlace.computeIfAbsent(found.getString("place"), place -> new HashMap<>());
                for (int i = 0; i < variables.size(); i++) {
                    for (Identifier name : names) {
                        row.put(
                                new Name(name.text() + "." + variables.get(i).name()),
                                Datum.of(variables.get(i), found.getString(i + 1)));
                    }
                }
            }
        }
    }

    /** Whether the trigger's condition held. Its settings change the row. */
    private boolean act(Trigger trigger, Map<Name, Datum> row) throws SQLException {
        CreateTrigger definition = trigger.definition();
        if (definition.when().isPresent()
                && !computation.holds(
                        definition.when().get(), workspace.analyzer().withVariables(values(row)))) {
            return false;
        }
        failIf(
                depth > MAXIMUM_DEPTH,
                ErrorCode.TRIGGERS_NEST_TOO_DEEPLY,
                "Triggers fire each other more than " + MAXIMUM_DEPTH + " deep.");
        for (Modification.Assignment setting : definition.settings()) {
            Name column = setting.column().name();
            row.put(
                    column,
                    computation
                            .assigned(
                                    List.of(setting.value()),
                                    List.of(requireNonNull(row.get(column))),
                                    workspace.analyzer().withVariables(values(row)))
                            .get(0));
        }
        for (Statement action : definition.actions()) {
            host.run(trigger.stored().text(), List.of(action), List.of(), values(row));
        }
        return true;
    }

    private static Map<Name, Scalar> values(Map<Name, Datum> row) {
        return row.entrySet().stream()
                .collect(toMap(Map.Entry::getKey, entry -> entry.getValue().scalar()));
    }

    private void storeSettings(CreateTrigger trigger, ChangedRows rows, String place, Map<Name, Datum> row)
            throws SQLException {
        for (Modification.Assignment setting : trigger.settings()) {
            StoredTable.Column column = rows.object()
                    .table()
                    .require(
                            new Name(StringUtils.substringAfter(setting.column().text(), '.')));
            String value = new Translator(workspace.surroundings())
                    .value(requireNonNull(row.get(setting.column().name())).scalar());
            workspace
                    .transaction()
                    .write("UPDATE %s SET %s = %s WHERE place = %s"
                            .formatted(rows.storage(false), column.storage(), value, place));
        }
    }
}
