package io.teradatamodels.datatest.unit;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.Session;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Sets up one run of a unit test, and runs the node in it. */
final class TrialRun {
    private final Compilation compilation;
    private final Footprint footprint;
    private final CompiledNode subject;
    private final Trial trial;
    private final Bench bench;
    private final Path scratch;

    /** The tables that this run or an earlier one gives rows to. */
    private final Set<Footprint.Place> supplied;

    TrialRun(Footprint footprint, Trial trial, Set<Footprint.Place> supplied, Bench bench, Path scratch) {
        this.supplied = supplied;
        this.compilation = footprint.compilation();
        this.footprint = footprint;
        this.subject = footprint.subject();
        this.trial = trial;
        this.bench = bench;
        this.scratch = scratch;
    }

    /** As in dbt, the node's query is run over the given rows, and nothing is stored. */
    Supplier<Effect> prepareQuery(Map<Footprint.Place, Value> given, Position test) {
        given.forEach(this::requireKnown);
        withTables(tables -> given.forEach((place, rows) -> tables.put(place, rows, false)));
        boolean incremental = trial.incremental().filter(Value::flag).isPresent();
        QueryText query = bench.with(
                subject, session -> compilation.renderer().query(subject, incremental, introspection(session)));
        requireInputs(query, test);
        reached().stream().filter(node -> node.kind() == Kind.ROUTINE).forEach(bench::build);
        return () -> bench.with(
                subject,
                session -> Effect.of(Answer.of(session, compilation.renderer().resolve(query.request()))));
    }

    /** The node is built or called, among tables that keep their rows for the next run. */
    Supplier<Effect> prepareChange(Map<Footprint.Place, Value> given, Set<RelationName> changed) {
        trial.incremental().ifPresent(flag -> {
            throw new DiagnosticException(
                    flag.position(),
                    "This test builds the node, so its table decides whether a run is incremental.",
                    "Remove this, and give rows to 'this' or add a run.");
        });
        furnish(given, changed);
        if (subject.kind() != Kind.ROUTINE) {
            return this::build;
        }
        bench.build(subject);
        RoutineCall call =
                bench.with(subject, session -> RoutineCall.of(compilation, subject, introspection(session), scratch));
        Batch request = call.request(trial.arguments());
        return () -> bench.with(subject, session -> call.send(session, request));
    }

    void withTables(Consumer<GivenTables> work) {
        bench.with(subject, session -> {
            work.accept(new GivenTables(compilation, bench, session, scratch));
            return session;
        });
    }

    private Effect build() {
        bench.build(subject);
        return bench.with(
                subject,
                session -> new GivenTables(compilation, bench, session, scratch).exists(subject.relation())
                        ? Effect.of(Answer.of(session, subject.relation()))
                        : Effect.NONE);
    }

    /** What is not given is empty. A view that is not given is real, so that it shows the changes to its tables. */
    private void furnish(Map<Footprint.Place, Value> given, Set<RelationName> changed) {
        List<CompiledNode> reached = reached();
        if (trial.number() == 1) {
            reached.stream().filter(this::onlyDefines).forEach(bench::build);
        }
        given.forEach(this::requireKnown);
        withTables(tables -> {
            given.forEach((place, rows) -> tables.put(place, rows, changed.contains(place.table())));
            Stream.concat(reached.stream().map(Footprint.Place::of), footprint.named().stream())
                    .filter(place -> place.node()
                            .filter(node -> node.kind() == Kind.ROUTINE || isOnlyAQuery(node))
                            .isEmpty())
                    .forEach(place -> tables.supply(place, changed.contains(place.table())));
        });
        reached.stream()
                .filter(node ->
                        node.kind() == Kind.ROUTINE || (node.spec() instanceof BuildSpec.View && !isSupplied(node)))
                .forEach(bench::build);
    }

    /** A mistyped name would get the rows, and leave the table that was meant empty. */
    private void requireKnown(Footprint.Place place, Value given) {
        if (place.node().isPresent() || footprint.mentions(place.table())) {
            return;
        }
        Value name = given.require("input");
        withTables(tables -> {
            if (place.table().name().text().isEmpty() || !tables.existsByDdl(place.table())) {
                List<String> known = Stream.concat(
                                reached().stream()
                                        .filter(node -> node.kind() != Kind.ROUTINE)
                                        .map(Footprint.Place::of),
                                footprint.named().stream())
                        .map(other -> other.table().toString())
                        .distinct()
                        .toList();
                throw new DiagnosticException(
                        name.position(),
                        "The project has no table " + name.text() + ", and " + subject.name() + " does not name it.",
                        Suggestions.hint(
                                name.text(),
                                known,
                                "Write a ref, a source or database.table. If the name is computed, declare the table as a source."));
            }
        });
    }

    /** A script model that needs nothing is taken to hold the DDL of its table. */
    private boolean onlyDefines(CompiledNode node) {
        if (node.spec() instanceof BuildSpec.Bteq bteq) {
            return bteq.role()
                    .script()
                    .map(BteqScript::uses)
                    .filter(uses ->
                            !uses.written().isEmpty() && uses.written().stream().allMatch(uses::onlyDefines))
                    .isPresent();
        }
        return node.spec().sendsOwnStatements() && compilation.parents(node).isEmpty();
    }

    private static boolean isOnlyAQuery(CompiledNode node) {
        return node.spec() instanceof BuildSpec.View || node.spec() instanceof BuildSpec.Ephemeral;
    }

    private List<CompiledNode> reached() {
        return footprint.reached(node -> Footprint.isTableOfScripts(node) || (isOnlyAQuery(node) && !isSupplied(node)));
    }

    private boolean isSupplied(CompiledNode node) {
        return supplied.contains(Footprint.Place.of(node));
    }

    private void requireInputs(QueryText query, Position test) {
        for (int slot : query.body().slots()) {
            CompiledNode read = compilation.node(slot);
            if (read.kind() != Kind.ROUTINE && !isSupplied(read)) {
                String ending = read.index() == subject.index() ? ", as 'input: this'." : ".";
                throw new DiagnosticException(
                        test,
                        subject.name() + " reads " + read.name() + ", for which this test gives no rows.",
                        "Add it under 'given', with 'rows: []' if it is empty" + ending);
            }
        }
    }

    private Introspection introspection(Session session) {
        return new SessionIntrospection(session, bench.dictionary());
    }
}
