package io.teradatamodels.materialize.schema;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.materialize.stage.ValueFit;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.spec.SchemaPolicy;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Works out what a table needs before it can take a stage's rows, or fails if it cannot take them exactly. */
public final class SchemaPlanner {
    private final TargetRelation target;
    private final NodeLedger ledger;
    private final Session session;
    private final SchemaChange change;
    private final RelationName table;
    private final List<TableColumn> current;
    private final Stage stage;

    /** It fills in {@code change}, which starts empty. */
    SchemaPlanner(TargetRelation target, NodeLedger ledger, Session session, SchemaChange change, Stage stage) {
        this.target = target;
        this.ledger = ledger;
        this.session = session;
        this.change = change;
        this.table = change.table();
        this.current = change.current();
        this.stage = stage;
    }

    public List<TableColumn> current() {
        return current;
    }

    /**
     * Plans the change. A planner does this once.
     *
     * @param wanted the columns that the node fills, in the types that it would create them with
     * @param sources for each of those that takes its values from a staged column of another name, that name
     */
    public SchemaChange plan(List<TableColumn> wanted, Map<Name, Name> sources, SchemaPolicy policy) {

        List<Name> gone = current.stream()
                .filter(column -> !TableSchemas.isLeftToTheDatabase(column, ledger))
                .map(TableColumn::name)
                .filter(name -> !TableColumn.names(wanted).contains(name))
                .toList();
        if (target.isKept()) {
            ledger.formerNames()
                    .columnObjection(
                            TableColumn.names(wanted),
                            target.refresh().options().retry(),
                            () -> TableColumn.names(current))
                    .ifPresent(objection -> {
                        throw new DiagnosticException(List.of(objection));
                    });
        }
        if (policy == SchemaPolicy.ADD_OR_FAIL) {
            refuseLost(gone);
        }
        if (!target.isManaged() && table.equals(target.name())) {
            Shortfall.refuse(
                    target,
                    wanted.stream()
                            .flatMap(column -> shortfall(column, sources).stream())
                            .toList());
            return change;
        }
        if (policy == SchemaPolicy.FAIL) {
            refuseDifferences(wanted, gone);
        }
        boolean followsTypes =
                policy == SchemaPolicy.SYNC_ALL_COLUMNS || target.settings().hasContract();
        for (TableColumn column : wanted) {
            Optional<TableColumn> old = present(column.name());
            if (old.isPresent()) {
                fit(old.get(), column.type(), source(column, sources), followsTypes);
            } else if (policy != SchemaPolicy.IGNORE) {
                change.add(column);
            }
        }
        if (policy == SchemaPolicy.SYNC_ALL_COLUMNS) {
            gone.forEach(change::drop);
        }
        return change;
    }

    private void fit(TableColumn old, SqlType wanted, Name source, boolean followsTypes) {
        change.growInPlace(old, wanted);
        SqlType stored = change.type(old.name());
        SqlType given = stage.type(source).orElse(stored);
        Optional<String> misfit = stage.misfit(source, ValueFit.exactly(given, stored));
        ValueFit ofTypes = ValueFit.exactly(wanted, stored);
        // Any other text needs a new table, and so only gets one if a value needs it.
        boolean follows = followsTypes && !(stored instanceof SqlType.Text) && !ofTypes.isCertain();
        if (misfit.isEmpty() && !follows) {
            return;
        }
        Optional<SqlType> wider = ofTypes.widened()
                .filter(type ->
                        stage.misfit(source, ValueFit.exactly(given, type)).isEmpty())
                .filter(type -> ValueFit.exactly(old.type(), type)
                        .firstMisfit(session, table, old.name())
                        .isEmpty());
        if (wider.isPresent() && target.settings().hasContract() && source.equals(old.name())) {
            retypeAsPromised(old, wanted);
            return;
        }
        if (wider.isEmpty() && misfit.isPresent()) {
            throw target.failure(
                    "The query gives " + source + " as " + given.brief() + ", and " + table + " has " + old.name()
                            + " as "
                            + old.type().brief() + ", which cannot hold " + misfit.get()
                            + " exactly. No type holds both that and the stored values, so nothing was written.",
                    "CAST it in the query to say how it is to be stored"
                            + (target.node().kind() == Kind.MODEL ? ", or run with -Dteradata.fullRefresh." : "."));
        }
        wider.filter(type -> !type.equals(stored)).ifPresent(type -> change.retype(old, type));
    }

    /** A type that holds both the old and the new would be one that the contract does not state. */
    private void retypeAsPromised(TableColumn old, SqlType promised) {
        ValueFit.exactly(old.type(), promised)
                .firstMisfit(session, table, old.name())
                .ifPresent(value -> {
                    throw target.failure(
                            "The contract says that " + old.name() + " is " + promised.brief() + ", which cannot hold "
                                    + value + ", a value of the " + old.type().brief() + " in " + table
                                    + ". Nothing was written.",
                            "Declare a type that holds the stored values too.");
                });
        change.retype(old, promised);
    }

    /** For a table that is not ours. A narrower column is no fault as long as every value fits it. */
    private Optional<Shortfall> shortfall(TableColumn column, Map<Name, Name> sources) {
        Optional<TableColumn> old = present(column.name());
        if (old.isEmpty()) {
            return Optional.of(Shortfall.missing(column));
        }
        SqlType stored = old.get().type();
        Name source = source(column, sources);
        ValueFit fit = new ValueFit(stage.type(source).orElse(stored), stored, true);
        Optional<String> misfit = stage.misfit(source, fit);
        if (misfit.isEmpty()) {
            return Optional.empty();
        }
        SqlType needed = fit.widened().filter(any -> fit.areOfOneFamily()).orElse(fit.given());
        String reason = column.name() + " needs to be " + needed.brief() + ", since " + stored.brief() + " cannot hold "
                + misfit.get() + " of the query's " + fit.given().brief();
        boolean alterable = Shortfall.widensInPlace(stored, needed)
                && !change.placement().indexed().contains(column.name());
        return Optional.of(new Shortfall(new TableColumn(column.name(), needed, ""), reason, alterable));
    }

    /** A column that the node never filled is someone else's, and so is not one that it has lost. */
    private void refuseLost(List<Name> gone) {
        List<Name> filledLast = ledger.entry().map(LedgerEntry::columns).orElse(List.of());
        List<Name> lost = gone.stream()
                .filter(name -> !target.spec().optionalColumns().contains(name))
                .filter(name -> filledLast.isEmpty() ? seemsOurs(name) : filledLast.contains(name))
                .toList();
        if (lost.isEmpty()) {
            return;
        }
        String remedy = target.node().kind() == Kind.SNAPSHOT
                ? "To record that it is gone, select NULL under its name."
                : "To keep it, with no values in new rows, set on_schema_change: append_new_columns. sync_all_columns drops it.";
        if (ledger.entry().isEmpty()) {
            remedy += " If the table is someone else's, set managed: false.";
        }
        throw target.failure(
                "The query no longer gives " + lost.stream().map(Name::text).collect(joining(", ")) + ", which " + table
                        + " has, so nothing was written.",
                "If it was renamed, give it its old name with AS. " + remedy);
    }

    /** Where the ledger does not list the node's columns, guesses whether the node used to fill one. */
    private boolean seemsOurs(Name name) {
        return target.isManaged()
                && target.settings().contract() != NodeSettings.Contract.CONVERTING
                && !present(name).orElseThrow().fillsItself();
    }

    private void refuseDifferences(List<TableColumn> wanted, List<Name> gone) {
        List<String> differences = new ArrayList<>();
        for (TableColumn column : wanted) {
            Optional<SqlType> stored = present(column.name()).map(TableColumn::type);
            if (stored.isEmpty()) {
                differences.add(column.name() + " is new");
            } else if (!(stored.get() instanceof SqlType.Text && column.type() instanceof SqlType.Text)
                    && !Analyzer.commonType(stored.get(), column.type()).equals(stored)) {
                differences.add(column.name() + " is now " + column.type().sql() + ", not "
                        + stored.get().sql());
            }
        }
        gone.forEach(name -> differences.add(name + " is gone"));
        if (!differences.isEmpty()) {
            throw target.failure(
                    "The columns no longer match " + table + ": " + String.join("; ", differences) + ".",
                    "Run with -Dteradata.fullRefresh, or choose another on_schema_change.");
        }
    }

    private static Name source(TableColumn column, Map<Name, Name> sources) {
        return sources.getOrDefault(column.name(), column.name());
    }

    private Optional<TableColumn> present(Name name) {
        return TableColumn.find(current, name);
    }
}
