package io.teradatamodels.project.schema;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.networknt.schema.InputFormat;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.yaml.snakeyaml.Yaml;

class SchemasTest {
    private static final Path REPOSITORY = Path.of("../..");
    private static final Pattern EXAMPLE = Pattern.compile("`([^`\n]+\\.yml)`:\n\n```yaml\n(.*?)```", Pattern.DOTALL);
    private static final Map<String, String> FILES = Schemas.files();

    private final Map<String, Schema> schemas = new HashMap<>();

    @Test
    void takesEveryFileOfTheArchetypeAndTheManual() throws IOException {
        List<String> refused = new ArrayList<>();
        int checked = 0;
        try (Stream<Path> archetype = Files.walk(
                        REPOSITORY.resolve("teradata-models-archetype/src/main/resources/archetype-resources"));
                Stream<Path> manual = Files.list(REPOSITORY.resolve("docs"))) {
            for (Path file : Stream.concat(archetype, manual).toList()) {
                Map<String, String> texts = new HashMap<>();
                if (file.toString().endsWith(".yml")) {
                    texts.put(file.toString(), Files.readString(file).replaceAll("(?m)^#set.*|\\$\\{\\w+}", ""));
                } else if (file.toString().endsWith(".md") && !file.endsWith("dbt.md")) {
                    for (Matcher example = EXAMPLE.matcher(Files.readString(file)); example.find(); ) {
                        texts.put(example.group(1), example.group(2));
                    }
                }
                for (Map.Entry<String, String> text : texts.entrySet()) {
                    String name =
                            Path.of(text.getKey()).getFileName().toString().replace(".yml", "");
                    if (name.matches("project|profiles")
                            || (text.getKey().contains("src/") && !name.matches("selectors|docs|ci|build"))) {
                        checked++;
                        problems(name.matches("project|profiles") ? name : "properties", text.getValue())
                                .forEach(problem -> refused.add(file.getFileName() + " " + name + ": " + problem));
                    }
                }
            }
        }
        assertThat(refused).isEmpty();
        assertThat(checked).isGreaterThan(20);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            project    | models: {marts: {+table_kind: set, +tags: daily, meta: {+enabled: no}}}  | true
            project    | models: {+enabled: "{{ var('on') }}", staging: }                        | true
            project    | models: {marts: {+materialised: table}}                                  | false
            project    | models: {marts: {+table_kind: BAG}}                                      | false
            project    | seeds: {+unique_key: id}                                                 | false
            project    | modles: {}                                                               | false
            profiles   | p: {outputs: {prod: {type: teradata, server: h, UID: u, port: '1025'}}}  | true
            profiles   | p: {outputs: {prod: {type: teradata, threads: many}}}                    | false
            profiles   | p: {outputs: {dev: {type: local, host: h}}}                              | false
            properties | models: [{name: m, config: {pre-hook: [{sql: x}]}, columns: [{name: c}]}] | true
            properties | models: [{name: m, colums: []}]                                          | false
            properties | models: [{name: m, columns: [{name: c, from: C}]}]                       | false
            properties | models: [{description: d}]                                               | false
            loads      | loads: [{name: l, files: a.csv, error_limit: unlimited, columns: [{name: c, from: C}]}] | true
            loads      | loads: [{name: l, files: a.csv, action: merge}]                          | false
            """)
    void tellsWhatBuildsFromWhatDoesNot(String schema, String yaml, boolean valid) {
        assertThat(problems(schema, yaml).isEmpty()).isEqualTo(valid);
    }

    @Test
    void describesEachKeyWithItsDefault() {
        assertThat(FILES.get("project.schema.json"))
                .contains("\"default\": \"MULTISET\"", "Whether the table may hold a row twice. Default: MULTISET.")
                .doesNotContain(".md#");
    }

    private List<String> problems(String schema, String yaml) {
        Object content = new Yaml().load(yaml);
        return schemas
                .computeIfAbsent(
                        schema,
                        name -> SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7)
                                .getSchema(FILES.get(name + ".schema.json"), InputFormat.JSON))
                .validate(new Gson().toJson(content), InputFormat.JSON)
                .stream()
                .map(Object::toString)
                .toList();
    }
}
