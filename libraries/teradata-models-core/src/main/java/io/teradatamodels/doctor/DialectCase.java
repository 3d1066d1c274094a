package io.teradatamodels.doctor;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.sql.types.TransactionMode;
import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;

/**
 * One belief about Teradata: what a statement gives after some others have run.
 *
 * @param rows the expected rows, with nulls; absent if the statement need only succeed, or must fail
 * @param errors the codes that it may fail with, or "any" for every code of Teradata's; empty if it must succeed
 */
public record DialectCase(
        String id, TransactionMode mode, List<String> setup, String sql, Optional<List<?>> rows, List<?> errors) {
    /** The cases that ship with the plugin. */
    public static List<DialectCase> shipped() {
        return Stream.of(
                        "dialect-cases.yml",
                        "dialect-cases-2.yml",
                        "more-dialect-cases.yml",
                        "rule-cases.yml",
                        "routine-cases.yml",
                        "temporal-cases.yml")
                .flatMap(name -> read(Bundled.text(DialectCase.class, name)).stream())
                .toList();
    }

    public static List<DialectCase> read(String yaml) {
        LoaderOptions options = new LoaderOptions();
        options.setMaxAliasesForCollections(1000);
        List<Map<String, Object>> cases = new Yaml(new SafeConstructor(options)).load(yaml);
        return cases.stream()
                .map(entry -> new DialectCase(
                        String.valueOf(entry.get("id")),
                        TransactionMode.valueOf(String.valueOf(entry.getOrDefault("mode", "ANSI"))),
                        list(entry.get("setup")).stream().map(String::valueOf).toList(),
                        String.valueOf(entry.get("sql")),
                        Optional.ofNullable((List<?>) entry.get("rows")),
                        list(entry.get("error"))))
                .toList();
    }

    private static List<?> list(@Nullable Object value) {
        if (value == null) {
            return List.of();
        }
        return value instanceof List<?> list ? list : List.of(value);
    }

    /** Runs the case in the connection's default database, and says how the target differs from it, if it does. */
    public Optional<String> check(Connection connection) throws SQLException {
        try (Statement statement = connection.createStatement()) {
            for (String step : setup) {
                try {
                    statement.execute(step);
                } catch (SQLException failure) {
                    return Optional.of("its set-up failed with " + describe(failure));
                }
            }
            try {
                List<List<@Nullable String>> found =
                        statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
                if (!errors.isEmpty()) {
                    return Optional.of("expected error " + errors + ", but it succeeded");
                }
                return rows.filter(expected -> !comparable(expected).equals(comparable(found)))
                        .map(expected -> "expected " + expected + ", but got " + found);
            } catch (SQLException failure) {
                if (isExpected(failure)) {
                    return Optional.empty();
                }
                String expected = errors.isEmpty() ? "success" : "error " + errors;
                return Optional.of("expected " + expected + ", but got " + describe(failure));
            }
        }
    }

    private boolean isExpected(SQLException failure) {
        return errors.contains(failure.getErrorCode()) || (errors.contains("any") && failure.getErrorCode() != 0);
    }

    private static String describe(SQLException failure) {
        return "error " + failure.getErrorCode() + ": "
                + String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
    }

    private static List<List<@Nullable String>> rows(ResultSet result) throws SQLException {
        List<List<@Nullable String>> rows = new ArrayList<>();
        while (result.next()) {
            List<@Nullable String> row = new ArrayList<>();
            for (int i = 1; i <= result.getMetaData().getColumnCount(); i++) {
                row.add(result.getString(i));
            }
            rows.add(row);
        }
        return rows;
    }

    /** Rows as lines that can be compared. Their order matters only if the statement has ORDER BY. */
    private List<String> comparable(List<?> table) {
        Stream<String> lines = table.stream().map(row -> comparableRow((List<?>) row));
        return (sql.contains("ORDER BY") ? lines : lines.sorted()).toList();
    }

    private static String comparableRow(List<?> row) {
        return row.stream().map(DialectCase::comparableValue).collect(joining("\t"));
    }

    /** Numbers compare by value, and a zero fraction of a second does not count. */
    private static String comparableValue(@Nullable Object value) {
        if (value == null) {
            return "\0";
        }
        String text = value.toString();
        if (text.matches("-?\\d+(\\.\\d+)?(E-?\\d+)?")) {
            return new BigDecimal(text).stripTrailingZeros().toPlainString();
        }
        return text.replaceFirst("(:\\d\\d)\\.0+$", "$1");
    }
}
