package io.teradatamodels.materialize;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Contract;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects.Role;
import io.teradatamodels.materialize.schema.SchemaChange;
import io.teradatamodels.materialize.schema.SchemaPlanner;
import io.teradatamodels.materialize.stage.Stage;
import io.teradatamodels.materialize.stage.Staging;
import io.teradatamodels.materialize.strategy.Increment;
import io.teradatamodels.materialize.strategy.Strategy;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.NodeSettings;
import io.teradatamodels.spec.SchemaPolicy;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.TableColumn;
import io.teradatamodels.warehouse.TableLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.function.Function;

/**
 * Incremental models and snapshots. The model's rows go to a work table; the result is tested as a query, which holds no
 * write lock; and only then does one request change the table.
 */
public final class IncrementalMaterialization implements Materialization {
    private final Function<Job, Strategy> strategies;
    private final SchemaPolicy policy;

    /** Chooses the rows to apply to a table. */
    private interface Sieve {
        Stage choose(Stage given, Stage.Holder stored);
    }

    private IncrementalMaterialization(Function<Job, Strategy> strategies, SchemaPolicy policy) {
        this.strategies = strategies;
        this.policy = policy;
    }

    public static IncrementalMaterialization of(BuildSpec.Incremental spec) {
        return new IncrementalMaterialization(job -> Strategies.of(spec.strategy(), job), spec.onSchemaChange());
    }

    public static IncrementalMaterialization of(BuildSpec.Snapshot spec) {
        return new IncrementalMaterialization(
                job -> Strategies.snapshot(spec.versions(), job), SchemaPolicy.ADD_OR_FAIL);
    }

    @Override
    public Optional<Outcome> withoutBuilding(Job job) {
        if (!job.appendOnce().isDone()) {
            return Optional.empty();
        }
        job.hooks().resume();
        job.tests().testRelation(job.target().name());
        return Optional.of(new Outcome.LeftAlone(
                "A run that did not finish has already appended the rows for "
                        + job.compilation().run().date() + ", so they were not appended again.",
                OptionalLong.of(0)));
    }

    @Override
    public Outcome build(Job job) {
        TargetRelation target = job.target();
        Strategy strategy = strategies.apply(job);
        createIfItReadsItself(job);
        if (target.refresh().sparesTimeline() && target.isKept()) {
            job.remarks()
                    .note("The full refresh kept this timeline. To erase it, name the model: -Dteradata.select="
                            + job.node().name());
        }
        boolean comparesRows = job.appendOnce().comparesRows();
        Optional<Long> earlier = job.appendOnce().gaveEarlier();
        job.appendOnce().begin();
        boolean inPlace = target.isKept();
        if (!inPlace && strategy.startsAsTable()) {
            return buildAsTable(job, strategy);
        }
        // A batch's template in dbt can read which batch it is, so there each is rendered by itself.
        boolean rendersEachBatch = job.node().resource().isOfDbt();
        Optional<QueryText> once = rendersEachBatch
                ? Optional.empty()
                : Optional.of(job.templates().query(target.isIncremental()));
        RelationName table = inPlace ? target.name() : job.work().name(Role.NEW);
        long rows = 0;
        for (Strategy batch : strategy.batches()) {
            QueryText model = once.orElseGet(() -> job.templates().query(target.isIncremental(), batch.variables()));
            Sieve sieve = (given, stored) -> given;
            if (comparesRows) {
                job.appendOnce().requireComparable(guardsItself(job, model));
                sieve = (given, stored) -> unappended(job, given, stored);
            } else if (earlier.isPresent() && !guardsItself(job, model)) {
                sieve = new RepeatedRows(job, earlier.get())::unrepeated;
            }
            rows += apply(job, batch, batch.query(model), table, sieve);
        }
        if (inPlace) {
            return Outcome.Changed.by(rows);
        }
        job.publisher().publish(table);
        return Outcome.Published.table(rows);
    }

    @Override
    public List<TableColumn> shape(Job job) {
        return strategies
                .apply(job)
                .shape(Materialization.super.shape(job), List.of())
                .columns();
    }

    /** Whether the model itself sees to it that no row comes twice. */
    private static boolean guardsItself(Job job, QueryText model) {
        return model.body().slots().contains(job.node().index()) || job.hooks().deletesRowsFirst();
    }

    private static Stage unappended(Job job, Stage given, Stage.Holder stored) {
        Stage rest = given.without(stored);
        if (rest.rows() < given.rows()) {
            job.remarks()
                    .note("A run that did not finish has already appended "
                            + Words.count(given.rows() - rest.rows(), "row") + " of these.");
        }
        return rest;
    }

    /** Such a query cannot run until its own table is there, and the contract says what that is. */
    private static void createIfItReadsItself(Job job) {
        CompiledNode node = job.node();
        boolean readsItself =
                node.sql().filter(sql -> sql.slots().contains(node.index())).isPresent();
        if (!job.target().exists() && node.settings().hasContract() && readsItself) {
            RelationName empty = job.candidates().create(Contract.of(node).columns());
            job.work().rename(empty, node.relation());
        }
    }

    private static Outcome buildAsTable(Job job, Strategy strategy) {
        TableMaterialization.Candidate candidate = TableMaterialization.fillCandidate(job);
        Stage rows = job.staging().of(candidate.table());
        if (job.node().resource().home().isDbt()) {
            // dbt builds a first table whose key repeats, and loses no row by it.
            rows.requireKey(job.node().spec().key());
        } else {
            strategy.checkFirstRows(rows);
        }
        // Under a converting contract the table may have columns that the query leaves out, so none are recorded.
        job.ledger().give(isConverting(job.node()) ? List.of() : rows.names());
        job.appendOnce().gave(candidate.rows());
        job.publisher().publish(candidate.table());
        return Outcome.Published.table(candidate.rows());
    }

    /** Applies one batch to the relation or to its candidate, and gives the count of the batch's rows. */
    private long apply(Job job, Strategy batch, QueryText query, RelationName table, Sieve sieve) {
        Staging.Filled filled = stage(job, query);
        TableLayout.WithStage found = job.dictionary().layout(job.session(), table, filled.table());
        Stage stage = job.staging().of(filled, found.staged());
        List<TableColumn> given = givenColumns(job.node(), stage);
        TableLayout layout = found.table();
        if (!job.work().exists(table)) {
            job.candidates().createWith(batch.shape(given, List.of()).columns());
            layout = job.dictionary().layout(job.session(), table);
        }
        SchemaPlanner planner = job.schemas().planner(table, layout, stage);
        Strategy.Shape shape = batch.shape(given, planner.current());
        stage.requireFit(shape.fixed(), table + " keeps its times as");
        SchemaChange schema = planner.plan(shape.columns(), shape.sources(), policy);
        if (shape.writesEveryColumn()) {
            schema.overlook(columnsOfOthers(job.target(), schema, shape));
        }

        Stage typed = stage.convertedTo(storedColumns(schema, shape));
        Stage applied = typed.rows() == 0
                ? typed
                : sieve.choose(typed, new Stage.Holder(table, schema.current(), schema.columns()));
        Strategy.Change change = batch.change(new Increment(table, applied, schema));
        job.appendOnce().gave(filled.rows());
        job.ledger().give(TableColumn.names(shape.columns()));
        if (table.equals(job.target().name())) {
            job.tests().testUnion(schema.columns(), change.result());
            schema.applyBefore();
            job.hooks().commitWith(change.statements());
            schema.applyAfter();
            batch.afterCommit();
        } else {
            job.session().execute(change.statements());
        }
        job.work().dropOwn(Role.STAGE, Role.TYPED, Role.FACTS, Role.DELTA);
        return applied.rows();
    }

    private static Staging.Filled stage(Job job, QueryText query) {
        if (!job.node().settings().hasContract()) {
            return job.staging().fill(query);
        }
        Contract contract = Contract.of(job.node());
        List<Catalog.Column> given = job.templates().describe(query);
        contract.verify(given);
        if (!isConverting(job.node())) {
            return job.staging().fill(query);
        }
        List<Name> order = given.stream().map(Catalog.Column::name).toList();
        return job.staging().fillConverting(query, Stage.promised(contract, order), order);
    }

    /** The staged columns, in the contract's types if there is one. Fails if a value does not fit those. */
    private static List<TableColumn> givenColumns(CompiledNode node, Stage stage) {
        if (!node.settings().hasContract()) {
            return stage.columns();
        }
        List<TableColumn> promised = Stage.promised(Contract.of(node), stage.names());
        stage.requireFit(promised, "its contract says");
        return promised;
    }

    /** The table's columns that the strategy does not fill, and that the database or the table's owner does. */
    private static List<Name> columnsOfOthers(TargetRelation target, SchemaChange schema, Strategy.Shape shape) {
        List<Name> filled = TableColumn.names(shape.columns());
        return schema.current().stream()
                .filter(column -> !target.isManaged() || column.isIdentity())
                .map(TableColumn::name)
                .filter(name -> !filled.contains(name))
                .toList();
    }

    /** The types in which the staged values will be stored. */
    private static List<TableColumn> storedColumns(SchemaChange schema, Strategy.Shape shape) {
        List<TableColumn> stored = new ArrayList<>(schema.columns());
        stored.removeIf(column -> TableColumn.find(shape.fixed(), column.name()).isPresent());
        stored.addAll(shape.fixed());
        return stored;
    }

    private static boolean isConverting(CompiledNode node) {
        return node.settings().contract() == NodeSettings.Contract.CONVERTING;
    }
}
