package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TemporalStandIn;
import java.nio.file.Path;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Makes a node's first unit test: it gives rows that a local database holds, and expects what the node makes of them. */
public final class Recording {
    public static final int MOST_ROWS = 100;

    private final Compilation compilation;
    private final CompiledNode subject;
    private final Footprint footprint;
    private final Path scratch;
    private final TestText text = new TestText();

    public Recording(Compilation compilation, CompiledNode subject, Path scratch) {
        UnitTest.requireRunnable(subject, subject.position());
        this.compilation = compilation;
        this.subject = subject;
        this.footprint = new Footprint(compilation, subject);
        this.scratch = scratch;
    }

    /** Takes the inputs from a local database. {@code arguments} are a routine's. */
    public void readInputs(Session session, DataDictionary dictionary, Value arguments) {
        RunFacts run = compilation.run();
        LocalTime time = LocalTime.ofInstant(run.startedAt(), ZoneOffset.UTC).withNano(0);
        text.line(0, "unit_tests:")
                .line(1, "- name: " + TestText.scalar(subject.name() + "_as_recorded"))
                .line(2, subject.kind().word() + ": " + TestText.scalar(subject.name()))
                .line(
                        2,
                        "overrides: {now: "
                                + TestText.scalar(Moments.text(run.date().atTime(time))) + "}");
        addArguments(arguments, new SessionIntrospection(session, dictionary));
        List<Footprint.Place> inputs =
                inputs(place -> dictionary.kind(session, place.table()).isPresent());
        if (!inputs.isEmpty()) {
            text.line(2, "given:");
        }
        for (Footprint.Place input : inputs) {
            boolean isTable = dictionary.kind(session, input.table()).equals(Optional.of(ObjectKind.TABLE));
            String times = isTable ? TemporalStandIn.allTimes(session, input.table()) : "";
            Answer rows = Answer.of(
                    session,
                    "%s SELECT TOP %d * FROM %s"
                            .formatted(times, MOST_ROWS, input.table().quoted())
                            .strip());
            text.line(3, "- input: " + reference(input)).rows(4, writable(rows));
        }
    }

    /** Runs the node over the inputs, and gives the whole test. */
    public String finish(Bench.Opener benches, Position file) {
        test(file).run(benches, (trial, effect, failure, tables) -> {
            text.line(2, "expect:");
            effect.out().ifPresent(this::addValues);
            effect.rows()
                    .filter(any -> subject.kind() == Kind.ROUTINE
                            || !footprint.written().contains(Footprint.Place.of(subject)))
                    .ifPresent(rows -> text.rows(3, writable(rows)));
            List<Footprint.Place> changed = footprint.written().stream()
                    .filter(place -> tables.exists(place.table()))
                    .toList();
            if (!changed.isEmpty()) {
                text.line(3, "tables:");
            } else if (effect.equals(Effect.NONE)) {
                throw new DiagnosticException(
                        subject.position(),
                        subject.name() + " gives nothing, and its text shows no table that it changes.",
                        "Write its test by hand, with those tables under 'expect'.");
            }
            changed.forEach(place -> text.line(4, "- table: " + reference(place))
                    .rows(5, writable(Answer.of(tables.session(), place.table()))));
            return Optional.empty();
        });
        return text.forFile();
    }

    /** The test as it stands. */
    public UnitTest test(Position file) {
        Value written = YamlReader.read(new SourceText(file, text.text()));
        return new UnitTest(
                compilation, subject, subject, written.list("unit_tests").get(0), scratch);
    }

    private void addArguments(Value arguments, Introspection target) {
        if (!arguments.map().isEmpty()) {
            List<@Nullable String> values = arguments.map().values().stream()
                    .<@Nullable String>map(value -> value.content() == null ? null : value.text())
                    .toList();
            text.line(
                    2,
                    "arguments: "
                            + TestText.row(
                                    arguments.map().keySet().stream()
                                            .map(Name::new)
                                            .toList(),
                                    values));
        } else if (subject.kind() == Kind.ROUTINE) {
            List<Catalog.Column> wanted =
                    RoutineCall.of(compilation, subject, target, scratch).inputs();
            if (!wanted.isEmpty()) {
                String example =
                        wanted.stream().map(input -> input.name() + ": ...").collect(joining(", "));
                throw new DiagnosticException(
                        subject.name() + " takes arguments.",
                        "Give them as in -Dteradata.arguments='{" + example + "}'.");
            }
        }
    }

    private void addValues(Answer out) {
        boolean isOfFunction = out.names().equals(List.of(new Name(RoutineCall.VALUE)));
        text.line(
                3,
                isOfFunction
                        ? "value: " + TestText.scalar(out.rows().get(0).get(0))
                        : "out: " + TestText.row(out.names(), out.rows().get(0)));
    }

    private List<Footprint.Place> inputs(Predicate<Footprint.Place> exists) {
        List<Footprint.Place> referred = footprint.reached(node -> node.spec() instanceof BuildSpec.Ephemeral).stream()
                .filter(node -> node.kind() != Kind.ROUTINE && !(node.spec() instanceof BuildSpec.Ephemeral))
                .map(Footprint.Place::of)
                .toList();
        for (Footprint.Place input : referred) {
            if (!exists.test(input) && !input.node().orElseThrow().spec().sendsOwnStatements()) {
                throw new DiagnosticException(
                        "The local database lacks " + input.name() + ", which " + subject.name() + " needs.",
                        "First run teradata:build -Dteradata.select=+" + subject.name());
            }
        }
        return Stream.concat(referred.stream(), footprint.named().stream())
                .distinct()
                .filter(exists)
                .toList();
    }

    private String reference(Footprint.Place place) {
        return place.node()
                .map(node -> {
                    if (node.kind() == Kind.SOURCE) {
                        return "source('%s', '%s')"
                                .formatted(
                                        StringUtils.substringBefore(node.name(), '.'),
                                        StringUtils.substringAfter(node.name(), '.'));
                    }
                    return node.project().equals(subject.project())
                            ? "ref('" + node.name() + "')"
                            : "ref('%s', '%s')".formatted(node.project(), node.name());
                })
                .orElseGet(() -> TestText.scalar(place.table().toString()));
    }

    /** Leaves out the columns whose values a fixture cannot hold. */
    private static Answer writable(Answer rows) {
        return rows.only(rows.columns().stream()
                .filter(column -> !(column.type() instanceof SqlType.Other))
                .map(Catalog.Column::name)
                .toList());
    }
}
