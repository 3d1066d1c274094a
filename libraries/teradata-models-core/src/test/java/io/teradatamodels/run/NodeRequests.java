package io.teradatamodels.run;

import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.stream.Stream;

/**
 * Counts the requests that a kind of node costs, as what a build of many sends more than a build of few. A request is a call of the JDBC
 * driver that a server would answer: an execution, a commit, or a prepare that describes a query.
 */
record NodeRequests(Path root, TransactionMode mode, int few, int many) {
    private static final String QUERY = "SELECT id, amount, changed_at FROM #source('raw', 'src')";
    private static final String TIMELINE =
            "SELECT id, amount, PERIOD(CAST(changed_at AS DATE), DATE '9999-12-31') AS valid FROM #source('raw', 'src')";
    private static final String ONE_TEST = "{name: id, data_tests: [not_null]}";
    private static final String TWO_TESTS = "{name: id, data_tests: [unique, not_null]}";

    /** A node's folder, text, config and columns, of which the last two are the insides of a YAML map and list. */
    record Kind(String label, String folder, String text, String config, String columns) {
        static Kind model(String label, String materialized, String columns) {
            return new Kind(label, "models", QUERY, "materialized: " + materialized, columns);
        }

        static Kind incremental(String strategy, String query, String config) {
            return new Kind(
                    strategy,
                    "models",
                    query,
                    "materialized: incremental, incremental_strategy: " + strategy + config,
                    "");
        }

        Kind withGrants() {
            return new Kind(label + ", with grants", folder, text, config + ", grants: {select: [reader]}", columns);
        }

        void addTo(TestProject project, String name) {
            String path = "src/main/" + folder + "/" + name;
            project.file(path + (folder.equals("seeds") ? ".csv" : ".sql"), text)
                    .file(
                            path + ".yml",
                            "%s: [{name: %s, config: {%s}, columns: [%s]}]".formatted(folder, name, config, columns));
        }
    }

    private static final List<Kind> KINDS = List.of(
            Kind.model("view", "view", ""),
            Kind.model("table", "table", ""),
            Kind.incremental("append", QUERY, ""),
            Kind.incremental("delete+insert", QUERY, ", unique_key: id"),
            Kind.incremental("merge", QUERY, ", unique_key: id"),
            Kind.incremental(
                    "microbatch", QUERY, ", event_time: changed_at, batch_size: day, begin: '2024-01-01', lookback: 1"),
            Kind.incremental("valid_history", TIMELINE, ", unique_key: id, valid_period: valid"),
            new Kind("snapshot", "snapshots", QUERY, "unique_key: id, strategy: timestamp, updated_at: changed_at", ""),
            new Kind("seed", "seeds", "id,amount\n1,10\n2,20\n", "enabled: true", ""),
            Kind.model("view and one test", "view", ONE_TEST),
            Kind.model("view and two tests", "view", TWO_TESTS),
            Kind.model("table and one test", "table", ONE_TEST),
            Kind.model("table and two tests", "table", TWO_TESTS));

    record Sent(List<String> first, List<String> again, int logons) {}

    /** The requests of one node, and the rest of a run's. {@code sample} is the build of few. */
    record Cost(double first, double again, double restOfFirst, double restAgain, Sent sample) {}

    /** The kinds that have no tests come with a grant too. */
    static Stream<Kind> kinds() {
        return KINDS.stream()
                .flatMap(plain -> plain.columns().isEmpty() ? Stream.of(plain, plain.withGrants()) : Stream.of(plain));
    }

    Cost of(Kind kind) throws SQLException {
        Sent ofFew = buildTwice(kind, few);
        Sent ofMany = buildTwice(kind, many);
        double first = (ofMany.first().size() - ofFew.first().size()) / (double) (many - few);
        double again = (ofMany.again().size() - ofFew.again().size()) / (double) (many - few);
        return new Cost(
                first, again, ofFew.first().size() - few * first, ofFew.again().size() - few * again, ofFew);
    }

    /** Builds on two days, between which a row of the source changes and another arrives. */
    private Sent buildTwice(Kind kind, int nodes) throws SQLException {
        try (TestProject project = new TestProject(root.resolve(kind.label() + nodes), mode).inMemory()) {
            project.threads = 1;
            project.properties(
                            "sources: [{name: raw, schema: shop, tables: [{name: src, config: {event_time: changed_at}}]}]")
                    .source(
                            "id INTEGER, amount INTEGER, changed_at TIMESTAMP(0)",
                            "1, 10, TIMESTAMP '2024-01-01 08:00:00'",
                            "2, 20, TIMESTAMP '2024-01-01 08:00:00'");
            for (int number = 0; number < nodes; number++) {
                kind.addTo(project, "node_" + number);
            }
            List<String> requests = new CopyOnWriteArrayList<>();
            AtomicInteger logons = watch(project, requests::add);

            project.runDate = Optional.of(LocalDate.of(2024, 1, 1));
            project.build();
            List<String> first = List.copyOf(requests);

            requests.clear();
            logons.set(0);
            project.runDate = Optional.of(LocalDate.of(2024, 1, 2));
            project.sourceRows(
                            "1, 10, TIMESTAMP '2024-01-01 08:00:00'",
                            "2, 25, TIMESTAMP '2024-01-02 08:00:00'",
                            "3, 30, TIMESTAMP '2024-01-02 08:00:00'")
                    .build();
            return new Sent(first, List.copyOf(requests), logons.get());
        }
    }

    /** Shows each request to the watcher, and gives the count of logons. */
    static AtomicInteger watch(TestProject project, Consumer<String> watcher) {
        AtomicInteger logons = new AtomicInteger();
        project.connections = session -> {
            logons.incrementAndGet();
            return Interceptor.watching(watcher).apply(session);
        };
        return logons;
    }
}
