package io.teradatamodels.compile;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.graph.Selector;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * A node that is ready to run.
 *
 * @param index its number in the graph, and in slots
 * @param sql its own query for a full build, without its ephemeral models; absent if it has none, or must ask the target first
 * @param dynamic whether its template reads the target, and so is rendered again when it runs
 * @param file a seed's rows, or a source's sample
 * @param columns as far as offline analysis knows them
 */
public record CompiledNode(
        int index,
        String project,
        Resource resource,
        Config config,
        RelationName relation,
        Optional<Sql> sql,
        boolean dynamic,
        Optional<TypedFile> file,
        Catalog.Table columns)
        implements Selector.Candidate {
    public Kind kind() {
        return resource.kind();
    }

    public String name() {
        return resource.name();
    }

    /** dbt's unique id. */
    public String id() {
        return kind().word() + "." + project + "." + name();
    }

    public Position position() {
        return resource.position();
    }

    public String materialization() {
        return kind() == Kind.SOURCE && sql.isPresent() ? "external" : materialization(kind(), config);
    }

    static String materialization(Kind kind, Config config) {
        return kind == Kind.MODEL ? config.word("materialized", "view") : kind.word();
    }

    public boolean isEphemeral() {
        return materialization().equals("ephemeral");
    }

    public boolean isExternal() {
        return materialization().equals("external");
    }

    /** The settings of its files, which a source has under one key. */
    public Config external() {
        return config.get("external")
                .map(settings -> new Config(settings.map()))
                .orElse(config);
    }

    /** Whether a run makes a table or a view of it. */
    public boolean isBuilt() {
        return (kind() != Kind.SOURCE || isExternal()) && !isTest() && !isEphemeral();
    }

    @Override
    public boolean isTest() {
        return kind() == Kind.TEST;
    }

    /** Where its SQL goes, below {@code compiled} and {@code run}. */
    public String outputPath() {
        return String.join(
                "/",
                Stream.of(
                                List.of(kind().word() + "s"),
                                resource.folders(),
                                List.of(name().replaceAll("[^\\p{L}\\p{N}_. -]", "_") + ".sql"))
                        .flatMap(List::stream)
                        .toList());
    }

    @Override
    public List<String> values(String method) {
        String path = position().file();
        String file = StringUtils.substringAfterLast(path, '/');
        Optional<Resource.GenericTest> generic = resource.details().test();
        return switch (method) {
            case "fqn" -> {
                List<String> parts = Stream.concat(resource.folders().stream(), Stream.of(name()))
                        .toList();
                Stream<String> family = resource.details().version().stream()
                        .flatMap(version -> Stream.of(version.family(), version.family() + ".v" + version.number()));
                yield kind() == Kind.SOURCE
                        ? List.of()
                        : Stream.of(
                                        Stream.of(name(), project),
                                        family,
                                        prefixes(parts, ".")
                                                .flatMap(prefix -> Stream.of(prefix, project + "." + prefix)))
                                .flatMap(Function.identity())
                                .toList();
            }
            case "path" ->
                prefixes(List.of(path.split("/")), "/")
                        .flatMap(prefix -> Stream.of(prefix, prefix.replaceFirst("^src/(main|test)/", "")))
                        .toList();
            case "file" -> List.of(file, StringUtils.substringBeforeLast(file, "."));
            case "tag" -> config.texts("tags");
            case "package" -> List.of(project, "this");
            case "source" ->
                kind() == Kind.SOURCE
                        ? prefixes(List.of(name().split("\\.", 2)), ".").toList()
                        : List.of();
            case "resource_type" -> List.of(kind().word());
            case "test_type" -> isTest() ? List.of("data", generic.isPresent() ? "generic" : "singular") : List.of();
            case "test_name" -> generic.map(Resource.GenericTest::name).stream().toList();
            case "config.materialized" -> List.of(materialization());
            default -> {
                List<String> keys =
                        List.of(method.replaceFirst("^config\\.", "").split("\\."));
                Optional<Value> value = config.get(keys.get(0));
                for (String key : keys.subList(1, keys.size())) {
                    value = value.filter(Value::isMap).flatMap(map -> map.get(key));
                }
                yield value.stream()
                        .flatMap(found -> found.list().stream())
                        .map(Value::written)
                        .toList();
            }
        };
    }

    private static Stream<String> prefixes(List<String> parts, String separator) {
        return IntStream.rangeClosed(1, parts.size())
                .mapToObj(count -> String.join(separator, parts.subList(0, count)));
    }
}
