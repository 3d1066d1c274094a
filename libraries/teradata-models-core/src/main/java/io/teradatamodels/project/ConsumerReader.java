package io.teradatamodels.project;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.util.List;
import java.util.Optional;

/**
 * Reads exposures and unit tests, the nodes that use others but build nothing. Each gets a made-up template that holds
 * only its refs, so that it is linked like any other node.
 */
record ConsumerReader(ResourceCollector resources, Problems problems) {
    void exposure(Value exposure, List<String> folders) {
        exposure.allowKeys(
                List.of(
                        "name",
                        "label",
                        "type",
                        "maturity",
                        "url",
                        "description",
                        "depends_on",
                        "owner",
                        "config",
                        "tags",
                        "meta"),
                problems);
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
        test.allowKeys(
                List.of("name", "model", "description", "given", "expect", "overrides", "config", "tags", "meta"),
                problems);
        for (Value given : test.list("given")) {
            given.allowKeys(List.of("input", "rows", "format", "fixture"), problems);
            if (!given.require("input").text().equals("this")) {
                call(given.require("input"));
            }
        }
        test.require("expect").allowKeys(List.of("rows", "format", "fixture"), problems);
        test.get("overrides")
                .ifPresent(overrides -> overrides.allowKeys(List.of("vars", "env_vars", "macros", "now"), problems));
        Value model = test.require("model");
        add(Kind.UNIT_TEST, test, folders, call(Value.of(model.position(), "ref('" + model.text() + "')")));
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
