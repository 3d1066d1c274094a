package io.teradatamodels.datatest;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.node.Variation;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.results.ResultText;
import io.teradatamodels.sql.types.Moments;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.sql.types.SqlType;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.Session;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs one model's query over given rows, in a database that holds nothing else, and compares what it gives. */
public record UnitTest(Compilation compilation, CompiledNode node) {
    private static final RelationName EXPECTED = RelationName.of("tdm_unit_test", "expected");

    /** The moment at which the test stops the clock, if it does. */
    public Optional<OffsetDateTime> now() {
        return overrides("now").map(now -> {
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

    /** Gives nothing if the test passes. Otherwise a header, then each row that is missing or unexpected after a sign that says which. */
    public List<List<@Nullable String>> run(Session session, DataDictionary dictionary, Path scratch) {
        CompiledNode model = compilation.parents(node).get(0);
        if (model.kind() != Kind.MODEL || model.spec().readsFiles()) {
            throw new DiagnosticException(
                    node.position(),
                    "'" + model.name() + "' is not a model that a unit test can run.",
                    "Test a view, a table, or an incremental or ephemeral model.");
        }
        Map<CompiledNode, Value> inputs = inputs(model);
        Map<String, @Nullable Object> macros = new HashMap<>();
        overrides("macros")
                .ifPresent(written -> written.mapAsWritten()
                        .forEach((name, value) -> macros.put(StringUtils.substringAfterLast("." + name, '.'), value)));
        boolean incremental = Value.of(node.position(), requireNonNullElse(macros.remove("is_incremental"), false))
                .flag();
        Renderer renderer = compilation
                .renderer()
                .with(
                        new Variation(
                                inputs.keySet().stream().collect(toMap(CompiledNode::index, CompiledNode::relation)),
                                Set.of(),
                                false,
                                false,
                                overrides("vars").map(Value::mapAsWritten).orElse(Map.of()),
                                macros),
                        facts());
        Introspection target = new SessionIntrospection(session, dictionary);
        Stream.concat(Stream.of(EXPECTED), inputs.keySet().stream().map(CompiledNode::relation))
                .map(RelationName::database)
                .distinct()
                .forEach(database -> Ddl.createDatabaseIfMissing(session, database, Ddl.SANDBOX_SIZE));
        Function<SourceText, String> render =
                fixture -> renderer.resolve(renderer.query(fixture, target).body());
        inputs.forEach((input, given) -> {
            Fixture fixture = new Fixture(given, compilation.project(), scratch);
            fixture.query()
                    .map(render)
                    .ifPresentOrElse(
                            query -> createAs(session, input.relation(), query),
                            () -> fixture.create(session, input.relation(), input.columns()));
        });
        QueryText query = renderer.query(model, incremental, target);
        requireInputs(model, query, inputs.keySet());
        return compare(session, renderer.resolve(query.request()), model, render, scratch);
    }

    private void requireInputs(CompiledNode model, QueryText query, Set<CompiledNode> given) {
        for (int slot : query.body().slots()) {
            CompiledNode read = compilation.node(slot);
            if (!given.contains(read)) {
                String ending = read.index() == model.index() ? ", as 'input: this'." : ".";
                throw new DiagnosticException(
                        node.position(),
                        model.name() + " reads " + read.name() + ", for which this test gives no rows.",
                        "Add it under 'given', with 'rows: []' if it is empty" + ending);
            }
        }
    }

    private List<List<@Nullable String>> compare(
            Session session, String query, CompiledNode model, Function<SourceText, String> render, Path scratch) {
        List<Catalog.Column> columns = session.describe(query);
        List<Name> all = columns.stream().map(Catalog.Column::name).toList();
        Fixture expectation = new Fixture(written().require("expect"), compilation.project(), scratch);
        List<Name> named = expectation
                .query()
                .map(sql -> createAs(session, EXPECTED, render.apply(sql)))
                .orElseGet(() ->
                        expectation.create(session, EXPECTED, new Catalog.Table(model.relation(), columns, true)));
        named.stream().filter(name -> !all.contains(name)).forEach(name -> {
            throw new DiagnosticException(
                    expectation.written().position(),
                    model.name() + " has no column '" + name + "'.",
                    "Its columns are " + all + ".");
        });
        List<Name> compared = named.isEmpty() ? all : named;
        List<List<@Nullable String>> actual = session.list(query, ResultText::row).stream()
                .map(row -> compared.stream()
                        .<@Nullable String>map(name -> row.get(all.indexOf(name)))
                        .toList())
                .toList();
        List<List<@Nullable String>> expected =
                session.list("SELECT " + SqlText.names(compared) + " FROM " + EXPECTED.quoted(), ResultText::row);
        List<SqlType> types = compared.stream()
                .map(name -> columns.get(all.indexOf(name)).type())
                .toList();
        return new RowComparison(compared, types).differences(expected, actual);
    }

    private static List<Name> createAs(Session session, RelationName table, String query) {
        session.execute(
                SqlTemplate.of("""
                CREATE MULTISET TABLE ${table} AS (
                ${query}
                ) WITH DATA NO PRIMARY INDEX""").with("table", table).with("query", query).sql());
        return session.describe(table).stream().map(Catalog.Column::name).toList();
    }

    private Map<CompiledNode, Value> inputs(CompiledNode model) {
        Map<CompiledNode, Value> inputs = new TreeMap<>(Comparator.comparingInt(CompiledNode::index));
        Set<Integer> readable = compilation.graph().withAncestors(List.of(model.index()), Integer.MAX_VALUE);
        for (Value given : written().list("given")) {
            Value name = given.require("input");
            CompiledNode input = Reference.parse(name.text())
                    .map(reference -> compilation.renderer().find(reference, node))
                    .orElse(model);
            if (!readable.contains(input.index()) || inputs.put(input, given) != null) {
                throw new DiagnosticException(
                        name.position(),
                        inputs.containsKey(input)
                                ? "This input is given twice."
                                : model.name() + " does not read " + input.name() + ".",
                        "Remove it.");
            }
        }
        return inputs;
    }

    private RunFacts facts() {
        RunFacts run = compilation.run();
        Map<String, String> environment = new HashMap<>(run.environment());
        overrides("env_vars")
                .ifPresent(written -> written.map().forEach((name, value) -> environment.put(name, value.text())));
        return new RunFacts(
                run.id(),
                now().map(OffsetDateTime::toInstant).orElse(run.startedAt()),
                now().map(OffsetDateTime::toLocalDate).orElse(run.date()),
                environment,
                run.log());
    }

    private Optional<Value> overrides(String key) {
        return written().get("overrides").flatMap(overrides -> overrides.get(key));
    }

    private Value written() {
        return node.resource().details().written().get(0);
    }
}
