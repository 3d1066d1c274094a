package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.RequestFailure;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Runs one node over given rows, in a database that holds nothing else, and compares what it gives and leaves. */
public final class UnitTest {
    private final Compilation compilation;
    private final CompiledNode node;
    private final CompiledNode subject;
    private final Value written;
    private final Footprint footprint;
    private final Path scratch;

    /** What follows a run, while its database is open. */
    interface Judge {
        Optional<Mismatch> judge(Trial trial, Effect effect, Optional<RuntimeException> failure, GivenTables tables);
    }

    /** {@code scratch} is a file that the test may write. */
    public UnitTest(Compilation compilation, CompiledNode node, Path scratch) {
        this(
                compilation,
                node,
                compilation.parents(node).get(0),
                node.resource().details().written().get(0),
                scratch);
    }

    /** The refs in {@code written} are those of {@code node}'s project. */
    UnitTest(Compilation compilation, CompiledNode node, CompiledNode subject, Value written, Path scratch) {
        this.compilation = compilation;
        this.node = node;
        this.subject = subject;
        this.written = written;
        this.footprint = new Footprint(compilation, subject);
        this.scratch = scratch;
    }

    static void requireRunnable(CompiledNode subject, Position position) {
        if (!EnumSet.of(Kind.MODEL, Kind.SNAPSHOT, Kind.ROUTINE).contains(subject.kind())
                || subject.spec().readsFiles()
                || Footprint.isTableOfScripts(subject)) {
            throw new DiagnosticException(
                    position,
                    "'" + subject.name() + "' is not a model that a unit test can run.",
                    "Test a view, a table, an incremental or ephemeral model, a script, a snapshot or a routine.");
        }
    }

    public CompiledNode subject() {
        return subject;
    }

    /** Gives nothing if the test passes. */
    public Optional<Mismatch> run(Bench.Opener benches) {
        return run(benches, (trial, effect, failure, tables) -> {
            String who = (trial.own().isPresent() ? "Run " + trial.number() + " of the" : "The") + " unit test "
                    + node.name();
            return trial.expected().stream()
                    .flatMap(expected -> new Expectation(expected, who, subject, tables, this::place)
                            .check(effect, failure).stream())
                    .findFirst();
        });
    }

    Optional<Mismatch> run(Bench.Opener benches, Judge judge) {
        requireRunnable(subject, node.position());
        Set<Footprint.Place> supplied = new HashSet<>();
        for (Trial trial : Trial.of(written)) {
            Map<Footprint.Place, Value> given = inputs(trial);
            supplied.addAll(given.keySet());
            Compilation varied = trial.vary(
                    compilation,
                    supplied.stream().flatMap(place -> place.node().stream()).toList());
            try (Bench bench = benches.open(varied, trial.now())) {
                Ending ending = end(
                        prepare(
                                new TrialRun(new Footprint(varied, subject), trial, supplied, bench, scratch),
                                trial,
                                given),
                        trial);
                Optional<Mismatch> mismatch = bench.with(
                        subject,
                        session -> judge.judge(
                                trial,
                                ending.effect(),
                                ending.failure(),
                                new GivenTables(varied, bench, session, scratch)));
                if (mismatch.isPresent()) {
                    return mismatch;
                }
            }
        }
        return Optional.empty();
    }

    private Supplier<Effect> prepare(TrialRun run, Trial trial, Map<Footprint.Place, Value> given) {
        trial.arguments().filter(any -> subject.kind() != Kind.ROUTINE).ifPresent(arguments -> {
            throw new DiagnosticException(
                    arguments.keyPosition(), "Only a routine takes arguments.", "Give vars under 'overrides'.");
        });
        return isOfQuery() ? run.prepareQuery(given, node.position()) : run.prepareChange(given, changed());
    }

    private record Ending(Effect effect, Optional<RuntimeException> failure) {}

    private static Ending end(Supplier<Effect> action, Trial trial) {
        try {
            return new Ending(action.get(), Optional.empty());
        } catch (RequestFailure | DiagnosticException failure) {
            if (trial.expected().stream()
                    .allMatch(expected -> expected.get("error").isEmpty())) {
                throw failure;
            }
            return new Ending(Effect.NONE, Optional.of(failure));
        }
    }

    /** Whether the test is of a model's query alone, and not of how its rows are stored. */
    private boolean isOfQuery() {
        boolean onlyAsksForRows =
                written.list("runs").isEmpty() && expectedTables().findAny().isEmpty();
        return subject.kind() == Kind.MODEL
                && subject.spec().isOneQuery()
                && (onlyAsksForRows || !subject.spec().holdsRows());
    }

    private Set<RelationName> changed() {
        return Stream.of(
                        Stream.of(Footprint.Place.of(subject)),
                        footprint.written().stream(),
                        expectedTables().map(this::place))
                .flatMap(Function.identity())
                .map(Footprint.Place::table)
                .collect(toSet());
    }

    private Stream<Value> expectedTables() {
        return Trial.of(written).stream()
                .flatMap(trial -> trial.expected().stream())
                .flatMap(expected -> expected.list("tables").stream())
                .map(table -> table.require("table"));
    }

    private Map<Footprint.Place, Value> inputs(Trial trial) {
        Map<Footprint.Place, Value> inputs = new LinkedHashMap<>();
        Set<Integer> readable = compilation.graph().withAncestors(List.of(subject.index()), Integer.MAX_VALUE);
        for (Value given : trial.given()) {
            Value name = given.require("input");
            Footprint.Place input = place(name);
            if (input.node().filter(known -> known.kind() == Kind.ROUTINE).isPresent()) {
                throw new DiagnosticException(
                        name.position(),
                        input.name() + " is a routine, and has no rows.",
                        "Remove it. The test deploys the routines that it needs.");
            }
            if (isOfQuery()
                    && input.node()
                            .filter(known -> !readable.contains(known.index()))
                            .isPresent()) {
                throw new DiagnosticException(
                        name.position(), subject.name() + " does not read " + input.name() + ".", "Remove it.");
            }
            if (inputs.put(input, given) != null) {
                throw new DiagnosticException(name.position(), "This input is given twice.", "Remove it.");
            }
        }
        // An input that is a query may read the inputs before it in the graph.
        return inputs.entrySet().stream()
                .sorted(Comparator.comparingInt(
                        input -> input.getKey().node().map(CompiledNode::index).orElse(-1)))
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue, (first, second) -> first, LinkedHashMap::new));
    }

    private Footprint.Place place(Value name) {
        return footprint.find(name, node);
    }
}
