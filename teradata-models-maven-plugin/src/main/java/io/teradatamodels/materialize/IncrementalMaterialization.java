package io.teradatamodels.materialize;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Contract;
import io.teradatamodels.compile.QueryText;
import io.teradatamodels.materialize.WorkObjects.Role;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary.ObjectKind;
import io.teradatamodels.warehouse.DataDictionary.TableColumn;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.stream.Stream;

/**
 * Incremental models and snapshots. The model's rows go to a work table; the result is tested as a query, which holds no
 * write lock; and only then does one request change the table.
 */
record IncrementalMaterialization(Strategy strategy) implements Materialization {
    @Override
    public OptionalLong build(Job job) {
        TableDesign design = new TableDesign(job);
        // Its query cannot run until its own table is there, and the contract says what that is.
        if (job.existing().isEmpty()
                && design.hasContract()
                && job.node()
                        .sql()
                        .filter(sql -> sql.slots().contains(job.node().index()))
                        .isPresent()) {
            job.work()
                    .rename(
                            new Publisher(job)
                                    .createCandidate(Contract.of(job.node()).columns()),
                            job.target());
        }
        boolean incremental = job.isIncremental();
        if (!incremental && strategy.startsAsTable()) {
            return new TableMaterialization().build(job);
        }
        QueryText model = job.query(incremental);
        RelationName table = incremental ? job.target() : job.work().name(Role.NEW);
        long rows = 0;
        for (Strategy batch : strategy.batches(job)) {
            rows += apply(job, batch, batch.query(job, model), table);
        }
        if (!incremental) {
            new Publisher(job).publish(table);
        }
        return OptionalLong.of(rows);
    }

    @Override
    public List<TableColumn> shape(Job job) {
        return strategy.columns(Materialization.super.shape(job), List.of());
    }

    private long apply(Job job, Strategy batch, QueryText query, RelationName table) {
        TableDesign design = new TableDesign(job);
        Optional<List<TableColumn>> promised =
                design.hasContract() ? Optional.of(design.contracted(query)) : Optional.empty();
        RelationName stage = job.work().name(Role.STAGE);
        List<Name> given = List.of();
        if (Contract.converts(job.node())) {
            List<Name> names = job.session().describe(job.resolve(query.request())).stream()
                    .map(Catalog.Column::name)
                    .toList();
            promised = promised.map(all ->
                    all.stream().filter(column -> names.contains(column.name())).toList());
            given = names;
        }
        job.work()
                .create(
                        stage,
                        ObjectKind.TABLE,
                        "CREATE MULTISET TABLE " + stage.quoted()
                                + (given.isEmpty()
                                        ? " AS (\n" + job.resolve(query.body()) + "\n) WITH NO DATA"
                                        : promised.orElseThrow().stream()
                                                .map(TableColumn::definition)
                                                .collect(joining(", ", " (", ")")))
                                + " NO PRIMARY INDEX");
        long rows = job.fill(stage, given, query);
        List<TableColumn> staged = promised.orElseGet(() -> job.dictionary().columns(job.session(), stage));

        boolean live = table.equals(job.target());
        if (job.dictionary().kind(job.session(), table).isEmpty()) {
            new Publisher(job).createCandidate(name -> design.create(name, batch.columns(staged, List.of()), ""));
        }
        String mode = job.node().kind() == Kind.SNAPSHOT
                ? "append_new_columns"
                : job.config().word("on_schema_change", "ignore");
        SchemaChange schema = SchemaChange.plan(job, table, stage, current -> batch.columns(staged, current), mode);
        Strategy.Change change = batch.change(new Increment(job, table, stage, staged, schema));
        if (live) {
            job.gate().check(job.session(), "(" + change.result() + ")");
            schema.applyBefore();
            job.hooks().commitWith(change.statements());
            schema.applyAfter();
        } else {
            job.session().execute(change.statements());
        }
        Stream.of(Role.STAGE, Role.DELTA)
                .map(job.work()::name)
                .filter(name -> job.dictionary().kind(job.session(), name).isPresent())
                .forEach(job.work()::drop);
        return rows;
    }
}
