package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Holds what one run gave and left against an {@code expect}. {@code subject} starts each message. */
record Expectation(
        Value written, String subject, CompiledNode node, GivenTables tables, Function<Value, Footprint.Place> places) {
    private static final RelationName EXPECTED = new RelationName(GivenTables.DATABASE, new Name("expected"));

    /** The first thing that differs. */
    Optional<Mismatch> check(Effect effect, Optional<RuntimeException> failure) {
        return written.get("error")
                .flatMap(expected -> error(expected, failure))
                .or(() -> values(effect))
                .or(() -> rows(effect))
                .or(() -> written.list("tables").stream()
                        .flatMap(table -> table(table).stream())
                        .findFirst());
    }

    /** An error is expected by its number, or by some of its text. */
    private Optional<Mismatch> error(Value expected, Optional<RuntimeException> failure) {
        String got = failure.map(Expectation::text).orElse("");
        boolean isNumber = StringUtils.isNumeric(expected.text());
        if (failure.isPresent()
                && Strings.CI.contains(got, isNumber ? "Error " + expected.text() + ":" : expected.text())) {
            return Optional.empty();
        }
        String instead = failure.isPresent() ? "got another. " + got : "got none.";
        return Optional.of(new Mismatch(
                expected.position(),
                subject + " expects the error '" + expected.text() + "', and " + instead,
                List.of()));
    }

    private static String text(RuntimeException failure) {
        return failure instanceof DiagnosticException own
                ? own.diagnostics().stream().map(Diagnostic::message).collect(joining(" "))
                : String.valueOf(failure.getMessage());
    }

    private Optional<Mismatch> values(Effect effect) {
        Optional<Value> value = Optional.ofNullable(written.map().get(RoutineCall.VALUE))
                .map(given -> given.holding(Map.of(RoutineCall.VALUE, given)));
        return Stream.concat(written.get("out").stream(), value.stream())
                .flatMap(row -> compare(
                        Fixture.ofOneRow(row),
                        required(effect.out(), row, "no OUT value, and no function's value"),
                        node.relation(),
                        "other values")
                        .stream())
                .findFirst();
    }

    private Optional<Mismatch> rows(Effect effect) {
        boolean expectsOtherThings = written.map().containsKey(RoutineCall.VALUE)
                || Stream.of("tables", "out", "error")
                        .anyMatch(key -> !written.list(key).isEmpty());
        if (expectsOtherThings && Stream.of("rows", "fixture").noneMatch(written.map()::containsKey)) {
            return Optional.empty();
        }
        return compare(written, required(effect.rows(), written, "no rows of its own"), node.relation(), "other rows");
    }

    private Answer required(Optional<Answer> answer, Value expected, String lack) {
        return answer.orElseThrow(() -> new DiagnosticException(
                expected.position(),
                node.name() + " gave " + lack + ".",
                "Expect the rows that it changes under 'tables'."));
    }

    private Optional<Mismatch> table(Value expected) {
        Footprint.Place place = places.apply(expected.require("table"));
        return compare(
                expected, Answer.of(tables.session(), place.table()), place.table(), "other rows in " + place.name());
    }

    private Optional<Mismatch> compare(Value expected, Answer actual, RelationName owner, String what) {
        List<Name> named = tables.create(EXPECTED, new Catalog.Table(owner, actual.columns(), true), expected);
        Answer wanted = Answer.of(tables.session(), EXPECTED);
        tables.session().execute("DROP TABLE " + EXPECTED.quoted());
        for (Name name : named) {
            if (!actual.names().contains(name)) {
                throw new DiagnosticException(
                        expected.position(),
                        owner.name() + " has no column '" + name + "'.",
                        "Its columns are " + actual.names() + ".");
            }
        }
        List<Name> compared = named.isEmpty() ? actual.names() : named;
        Answer got = actual.only(compared);
        List<List<@Nullable String>> differences = new RowComparison(
                        compared,
                        got.columns().stream().map(Catalog.Column::type).toList())
                .differences(wanted.only(compared).rows(), got.rows());
        return differences.isEmpty()
                ? Optional.empty()
                : Optional.of(
                        new Mismatch(expected.position(), subject + " got " + what + " than it expects.", differences));
    }
}
