package io.teradatamodels.project;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Makes a node of each test that a property file puts on a model or a column. */
final class GenericTests {
    private static final Pattern NOT_IN_NAME = Pattern.compile("[^\\p{L}\\p{N}_]+");

    private final ResourceCollector resources;
    private final Interpolation interpolation;
    private final Problems problems;

    GenericTests(ResourceCollector resources, Interpolation interpolation, Problems problems) {
        this.interpolation = interpolation;
        this.resources = resources;
        this.problems = problems;
    }

    void add(Resource subject, Value owner, Optional<String> column) {
        Stream.concat(owner.list("tests").stream(), owner.list("data_tests").stream())
                .forEach(test -> problems.check(() -> test(subject, owner, test, column)));
    }

    private void test(Resource subject, Value owner, Value written, Optional<String> column) {
        Map<String, Value> arguments = written.isMap() ? written.map() : new LinkedHashMap<>();
        String macro = written.isMap() ? "" : written.text();
        if (arguments.containsKey("test_name")) {
            macro = arguments.remove("test_name").text();
        } else if (arguments.size() == 1) {
            macro = arguments.keySet().iterator().next();
            arguments = arguments.values().iterator().next().map();
        } else if (written.isMap()) {
            throw new DiagnosticException(
                    written.position(),
                    "A test is one name, with its arguments below it.",
                    "Indent the arguments further than the name.");
        }
        Map<String, Value> configs = new LinkedHashMap<>(arguments);
        configs.keySet().removeIf(key -> !ConfigKeys.exists(Kind.TEST, key));
        arguments.keySet().removeAll(configs.keySet());
        Optional.ofNullable(arguments.remove("config")).map(Value::map).ifPresent(configs::putAll);
        Optional<String> given = Optional.ofNullable(arguments.remove("name")).map(Value::text);
        String description = Optional.ofNullable(arguments.remove("description"))
                .map(Value::text)
                .orElse("");
        Optional.ofNullable(arguments.remove("arguments")).map(Value::map).ifPresent(arguments::putAll);
        Optional<String> tested = Optional.ofNullable(arguments.remove("column_name"))
                .map(Value::text)
                .filter(name -> !name.isEmpty())
                .or(() -> column);

        String name = given.isPresent() ? given.get() : generatedName(macro, subject, tested);
        if (Language.isJinja(written.position())) {
            // Its arguments are rendered with the test, where they can call macros. Its config must be known now.
            configs.replaceAll((key, value) -> interpolation.apply(value));
            description = interpolation
                    .apply(Value.of(written.position(), description))
                    .text();
            if (given.isEmpty()) {
                DbtTestName ofDbt = DbtTestName.of(macro, subject, tested, arguments);
                name = unused(ofDbt.full());
                ofDbt.alias().ifPresent(alias -> configs.putIfAbsent("alias", Value.of(written.position(), alias)));
            }
        }
        Resource test = resources.add(Kind.TEST, name, subject.folders(), new SourceText(written.position(), ""));
        Map<String, Value> inherited = column.isPresent() ? tagsOfColumn(owner) : Map.of();
        resources.describe(
                test,
                written.position(),
                test.config().with(Kind.TEST, inherited, problems).with(Kind.TEST, configs, problems),
                new Resource.Details(
                        description,
                        List.of(),
                        List.of(),
                        Optional.empty(),
                        Optional.empty(),
                        Optional.of(new Resource.GenericTest(macro, subject.name(), tested, arguments)),
                        List.of()));
    }

    private String generatedName(String macro, Resource subject, Optional<String> column) {
        String prefix = subject.kind() == Kind.SOURCE ? "source_" : "";
        String words = prefix + macro + "_" + subject.name()
                + column.map(name -> "_" + name).orElse("");
        return unused(NOT_IN_NAME.matcher(words.replace("\"", "")).replaceAll("_"));
    }

    private String unused(String stem) {
        String name = stem;
        for (int number = 2; resources.find(Kind.TEST, name).isPresent(); number++) {
            name = stem + "_" + number;
        }
        return name;
    }

    /** As in dbt, a test has the tags of its column. */
    private static Map<String, Value> tagsOfColumn(Value column) {
        Optional<Value> tags =
                column.get("config").flatMap(config -> config.get("tags")).or(() -> column.get("tags"));
        return tags.map(found -> Map.of("tags", found)).orElse(Map.of());
    }
}
