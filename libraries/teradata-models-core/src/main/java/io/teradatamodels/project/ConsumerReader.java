package io.teradatamodels.project;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Reads exposures and unit tests, the nodes that use others but build nothing. Each gets a made-up template that holds
 * only its refs, so that it is linked like any other node.
 */
record ConsumerReader(ResourceCollector resources, Problems problems) {
    private static final List<String> SUBJECT_KEYS = List.of("model", "routine", "script", "snapshot");
    private static final List<String> RUN_KEYS = List.of("given", "arguments", "overrides", "expect");

    /** How a unit test names a table without a ref or a source. */
    private static final Pattern OTHER_TABLE = Pattern.compile("this|[^.()'\"]+\\.[^.()'\"]+");

    void exposure(Value exposure, List<String> folders) {
        exposure.allowKeys(KeyTable.EXPOSURE.names(), problems);
        exposure.require("type").choice(List.of("dashboard", "notebook", "analysis", "ml", "application"));
        exposure.get("maturity").ifPresent(maturity -> maturity.choice(List.of("low", "medium", "high")));
        exposure.get("owner").ifPresent(Value::map);
        add(
                Kind.EXPOSURE,
                exposure,
                folders,
                exposure.list("depends_on").stream()
                        .filter(used -> !used.text().strip().startsWith("metric("))
                        .map(ConsumerReader::call)
                        .collect(joining(" ")));
    }

    void unitTest(Value test, List<String> folders) {
        test.allowKeys(KeyTable.UNIT_TEST.names(), problems);
        checkRun(test);
        for (Value run : test.list("runs")) {
            run.allowKeys(RUN_KEYS, problems);
            checkRun(run);
        }
        if (test.list("runs").stream().allMatch(run -> run.get("expect").isEmpty())) {
            test.require("expect");
        }
        List<Value> subjects =
                SUBJECT_KEYS.stream().flatMap(key -> test.get(key).stream()).toList();
        if (subjects.size() > 1) {
            throw new DiagnosticException(subjects.get(1).keyPosition(), "A unit test runs one node.", "Remove this.");
        }
        Value model = subjects.isEmpty() ? test.require("model") : subjects.get(0);
        Map<String, Value> keys = test.map();
        keys.put("model", model);
        add(
                Kind.UNIT_TEST,
                test.holding(keys),
                folders,
                call(Value.of(model.position(), "ref('" + model.text() + "')")));
    }

    private void checkRun(Value run) {
        run.list("given").forEach(given -> checkRows(given, "input"));
        run.get("expect").ifPresent(expected -> {
            expected.allowKeys(List.of("rows", "format", "fixture", "tables", "out", "value", "error"), problems);
            expected.list("tables").forEach(table -> checkRows(table, "table"));
        });
        run.get("overrides")
                .ifPresent(overrides -> overrides.allowKeys(List.of("vars", "env_vars", "macros", "now"), problems));
    }

    private void checkRows(Value rows, String key) {
        rows.allowKeys(List.of(key, "rows", "format", "fixture"), problems);
        if (!OTHER_TABLE.matcher(rows.require(key).text().strip()).matches()) {
            call(rows.require(key));
        }
    }

    private void add(Kind kind, Value written, List<String> folders, String template) {
        Value name = written.require("name");
        Resource resource = resources.add(kind, name.text(), folders, new SourceText(name.position(), template));
        resources.describe(
                resource,
                name.position(),
                resource.config().withProperties(kind, written, problems),
                new Resource.Details(
                        written.text("description"),
                        List.of(),
                        List.of(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.empty(),
                        List.of(written)));
    }

    private static String call(Value written) {
        return Reference.parse(written.text())
                .map(Language.of(written.position())::call)
                .orElseThrow(() -> new DiagnosticException(
                        written.position(),
                        "'" + written.text() + "' is not a ref or a source.",
                        "Write ref('model') or source('source', 'table')."));
    }
}
