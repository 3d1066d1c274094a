package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.RelationName;
import java.nio.charset.StandardCharsets;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** One run of a unit test. What its own YAML leaves out, it takes from the test's. */
record Trial(Value test, Optional<Value> own, int number) {
    static List<Trial> of(Value test) {
        List<Value> runs = test.list("runs");
        return runs.isEmpty()
                ? List.of(new Trial(test, Optional.empty(), 1))
                : IntStream.range(0, runs.size())
                        .mapToObj(i -> new Trial(test, Optional.of(runs.get(i)), i + 1))
                        .toList();
    }

    /** The test's own inputs belong to its first run. */
    List<Value> given() {
        Stream<Value> shared = number == 1 ? test.list("given").stream() : Stream.empty();
        return Stream.concat(shared, own.stream().flatMap(run -> run.list("given").stream()))
                .toList();
    }

    /** The test's own expectation belongs to its last run. */
    List<Value> expected() {
        Optional<Value> last =
                test.get("expect").filter(any -> number >= test.list("runs").size());
        return Stream.concat(own.flatMap(run -> run.get("expect")).stream(), last.stream())
                .toList();
    }

    Optional<Value> arguments() {
        return own.flatMap(run -> run.get("arguments")).or(() -> test.get("arguments"));
    }

    /** The moment at which the clock stands still, if it does. */
    Optional<OffsetDateTime> now() {
        return overrides("now").reduce((shared, later) -> later).map(now -> {
            try {
                return Moments.parse(now.text()).atOffset(ZoneOffset.UTC);
            } catch (DateTimeException other) {
                throw new DiagnosticException(
                        now.position(),
                        "'" + now.text() + "' is not a moment.",
                        "Write it in UTC, as 2024-01-31 or 2024-01-31 23:59:00.");
            }
        });
    }

    Optional<Value> incremental() {
        return overrides("macros")
                .flatMap(macros -> macros.map().entrySet().stream())
                .filter(macro -> unqualified(macro.getKey()).equals("is_incremental"))
                .map(Map.Entry::getValue)
                .reduce((shared, later) -> later);
    }

    /** The project as this run sees it. A given node is read from its table, even if it is ephemeral. */
    Compilation vary(Compilation compilation, Collection<CompiledNode> given) {
        Map<String, @Nullable Object> vars = new HashMap<>();
        overrides("vars").forEach(written -> vars.putAll(written.mapAsWritten()));
        Map<String, @Nullable Object> macros = new HashMap<>();
        overrides("macros")
                .forEach(written ->
                        written.mapAsWritten().forEach((name, value) -> macros.put(unqualified(name), value)));
        macros.remove("is_incremental");
        Map<Integer, RelationName> tables =
                given.stream().collect(toMap(CompiledNode::index, CompiledNode::relation, (first, again) -> first));
        return compilation.with(
                new Variation(tables, Set.of(), false, Optional.empty(), false, vars, macros),
                facts(compilation.run()));
    }

    private RunFacts facts(RunFacts run) {
        Map<String, String> environment = new HashMap<>(run.environment());
        overrides("env_vars")
                .forEach(written -> written.map().forEach((name, value) -> environment.put(name, value.text())));
        return new RunFacts(
                number == 1
                        ? run.id()
                        : UUID.nameUUIDFromBytes((run.id() + number).getBytes(StandardCharsets.UTF_8))
                                .toString(),
                now().map(OffsetDateTime::toInstant).orElse(run.startedAt()),
                now().map(OffsetDateTime::toLocalDate).orElse(run.date()),
                now().isPresent(),
                environment,
                run.log(),
                run.warnings());
    }

    private static String unqualified(String macro) {
        return StringUtils.substringAfterLast("." + macro, '.');
    }

    private Stream<Value> overrides(String key) {
        return Stream.concat(Stream.of(test), own.stream())
                .flatMap(written -> written.get("overrides").stream())
                .flatMap(overrides -> overrides.get(key).stream());
    }
}
