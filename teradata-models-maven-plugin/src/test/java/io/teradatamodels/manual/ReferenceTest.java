package io.teradatamodels.manual;

import static java.util.Map.entry;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Key;
import io.teradatamodels.project.KeyTable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.reflect.FieldUtils;
import org.junit.jupiter.api.Test;

/** Holds the manual to the code. */
class ReferenceTest {
    private static final Map<String, String> LIMITS = Map.ofEntries(
            entry("Characters in a name", "Name#MAXIMUM_LENGTH"),
            entry("Depth of parentheses in SQL", "SqlParser#MAXIMUM_NESTING"),
            entry("Length of a chain of operators or joins", "SqlParser#MAXIMUM_HEIGHT"),
            entry("Parts of an expression, once reused aliases are written out", "Context#MAXIMUM_SIZE"),
            entry("Depth of blocks in a script", "ScriptReader#DEEPEST"),
            entry("Characters that a template writes", "Rendering#LONGEST_OUTPUT"),
            entry("Depth of macro calls", "Templates#DEEPEST_CALL"),
            entry("Rows of `$db.query`", "SessionIntrospection#MAXIMUM_ROWS"),
            entry("Depth of YAML", "YamlReader#MAXIMUM_DEPTH"),
            entry("Values in a YAML file, once aliases are written out", "YamlReader#MAXIMUM_VALUES"),
            entry("Depth of a selector", "CriteriaReader#DEEPEST"),
            entry("Characters in a field of a delimited file", "DelimitedFile#LONGEST_FIELD"),
            entry("Characters in a line of a file of rows", "FileText#LONGEST_LINE"),
            entry("Rows of a sample", "SampleCommand#MAXIMUM_ROWS"),
            entry("Bytes in an unpacked jar", "Release#LARGEST_UNPACKED"),
            entry("Megabytes in a file to import", "Originals#LARGEST_MEGABYTES"),
            entry("Files in a folder to import", "Originals#MOST_FILES"),
            entry("Depth of a Jinja expression", "TermParser#DEEPEST"),
            entry("Files that one script runs with `.RUN`", "BteqParser#MOST_RUN_FILES"),
            entry("Characters of a description that become a comment", "MetadataUpdate#LONGEST_COMMENT"),
            entry("Requests of one node that are kept in `teradata/run`", "RequestLog#MOST_REQUESTS"),
            entry("Tests in one shared scan", "SharedScan#MOST_PROBES"));

    private final Page reference = Page.of("docs/reference.md");
    private final Map<String, String> classes = classes();

    @Test
    void listsEachGoalWithItsProperties() throws IOException {
        Map<String, Set<String>> real = goals();
        String section = reference.section("Goals");
        Map<String, String> groups = rows(section.substring(section.indexOf("| Group"))).stream()
                .collect(toMap(row -> row.get(0), row -> row.get(1)));
        List<String> common = Page.find("`teradata\\.(\\w+)`", String.join(" ", groups.keySet()));
        List<String> listed = new ArrayList<>();
        List<String> unlisted = new ArrayList<>();
        for (List<String> row : rows(StringUtils.substringBefore(section, "| Group"))) {
            List<String> goals = Page.find("`([\\w-]+)`", row.get(0));
            List<String> properties = Page.find(
                    "`(\\w+)`",
                    row.get(2)
                            .replace("The run's options", groups.get("The run's options"))
                            .replace("The selection", groups.get("The selection")));
            Set<String> taken = goals.stream()
                    .flatMap(goal -> real.getOrDefault(goal, Set.of()).stream())
                    .filter(property -> !common.contains(property))
                    .collect(toSet());
            if (!taken.equals(Set.copyOf(properties))) {
                unlisted.add(goals + " take " + taken);
            }
            listed.addAll(goals);
        }
        assertThat(unlisted).isEmpty();
        assertThat(listed).containsExactlyInAnyOrderElementsOf(real.keySet());
        assertThat(real.get("compile")).containsExactlyInAnyOrderElementsOf(common);
    }

    /** With {@code -Dgolden.update}, this writes the tables. */
    @Test
    void givesTheKeysOfTheCode() throws IOException {
        String written = reference.text();
        written = withTable(written, "| Config key |", KeyTable.CONFIG.keys(), ReferenceTest::nodes);
        written = withTable(
                written, "| Key of an output |", KeyTable.OUTPUT.keys(), key -> String.join("", key.places()));
        if (Boolean.getBoolean("golden.update")) {
            Files.writeString(reference.file(), written);
        }
        assertThat(Page.of(reference.file()).text()).isEqualTo(written);
    }

    @Test
    void givesTheLimitsOfTheCode() throws ReflectiveOperationException {
        Map<String, String> real = new HashMap<>();
        for (Map.Entry<String, String> limit : LIMITS.entrySet()) {
            real.put(limit.getKey(), constant(limit.getValue()).toString());
        }
        assertThat(rows(reference.section("Limits")).stream()
                        .filter(row -> !row.get(0).equals("What"))
                        .collect(toMap(row -> row.get(0), row -> row.get(1).replace(",", ""))))
                .isEqualTo(real);
    }

    @Test
    void namesOnlyRealGoalsAndProperties() throws IOException {
        Map<String, Set<String>> goals = goals();
        String manual = Page.all().stream().map(Page::text).collect(joining());
        assertThat(Page.find("\\bteradata:([a-z-]+)", manual)).isSubsetOf(goals.keySet());
        assertThat(Page.find("(?:-D|`)teradata\\.(\\w+)", manual))
                .isSubsetOf(goals.values().stream().flatMap(Set::stream).toList());
    }

    @Test
    void linksLeadSomewhere() {
        for (Page page : Page.all()) {
            for (String link : Page.find("]\\((?!https:)([^)]+)\\)", page.text())) {
                Path file = link.startsWith("#")
                        ? page.file()
                        : page.file().resolveSibling(StringUtils.substringBefore(link, "#"));
                assertThat(file).as(page + " " + link).exists();
                if (link.contains("#")) {
                    assertThat(Page.of(file).anchors())
                            .as(page + " " + link)
                            .contains(StringUtils.substringAfter(link, "#"));
                }
            }
        }
        assertThat(Page.all())
                .allMatch(page -> page.name().equals("README.md")
                        || Page.of("README.md").text().contains(page.name()));
    }

    @Test
    void troubleshootsOnlyRealMessagesAndCodes() throws IOException {
        Page page = Page.of("docs/troubleshooting.md");
        String source;
        try (Stream<Path> files = Files.walk(Page.REPOSITORY.resolve("libraries"))) {
            source = files.filter(file -> SourceText.name(Page.REPOSITORY, file).matches(".*src/main/java/.*\\.java"))
                    .map(file -> SourceText.read(Page.REPOSITORY, file).content())
                    .collect(joining())
                    .replaceAll("\"\\s*\\+\\s*\"", "");
        }
        assertThat(Page.find("(?m)^\\| `([^`]+)`", page.section("By message")))
                .isNotEmpty()
                .allMatch(source::contains);
        assertThat(rows(page.section("By error code")).stream()
                        .flatMap(row -> Stream.of(row.get(0).split(", "))))
                .isNotEmpty()
                .isSubsetOf(Page.find("[A-Z]\\((\\d{4})[,)]", source));
    }

    @Test
    void namesOnlyRealClasses() {
        assertThat(Stream.of("CONTRIBUTING.md", "docs/architecture.md", "docs/performance.md")
                        .flatMap(page -> Page.find(
                                "`((?:[A-Z][a-z]+)+)[`.]", Page.of(page).text())
                                .stream())
                        .filter(name -> !classes.containsKey(name)))
                .isEmpty();
    }

    private static String withTable(String page, String header, Collection<Key> keys, Function<Key, String> places) {
        assertThat(page).contains(header);
        String rows = keys.stream()
                .map(key -> Stream.of(
                                "`" + key.name() + "`",
                                StringUtils.defaultIfEmpty(places.apply(key), "all"),
                                values(key),
                                key.standard(),
                                key.meaning())
                        .collect(joining(" | ", "| ", " |\n")))
                .collect(joining());
        int start = page.indexOf(header);
        return page.substring(0, start) + header + " For | Value | Default | Meaning |\n|---|---|---|---|---|\n" + rows
                + page.substring(page.indexOf("\n\n", start) + 1);
    }

    private static String nodes(Key key) {
        return Stream.of("model", "seed", "load", "snapshot", "source", "routine", "test")
                .filter(key.places()::contains)
                .collect(joining(", "))
                .replace("model, seed, load, snapshot", "tables");
    }

    private static String values(Key key) {
        String words = key.words().stream().map(word -> "`" + word + "`").collect(joining(", "));
        return switch (key.type()) {
            case ONE_OF -> words;
            case FLAGS -> "map of " + words + " to true or false";
            case KEYS -> "map of " + words;
            case FLAG -> "true or false";
            case COUNT -> "number";
            case LIMIT -> "number or `unlimited`";
            case MARK -> "`.` or `,`";
            case TEXT, CONDITION -> "text";
            case TEXTS, HOOKS, ADVICE, EXPORTS -> "one or a list";
            case LIST, GROUPS -> "list";
            case MAP, NAMES, GRANTS, FRESHNESS -> "map";
            case ANY, DBT -> "";
        };
    }

    /** The cells of all the tables' rows, less the first header. */
    private static List<List<String>> rows(String text) {
        return text.lines()
                .filter(line -> line.startsWith("| "))
                .skip(1)
                .map(line -> Stream.of(line.substring(1).split("\\|"))
                        .map(String::strip)
                        .toList())
                .toList();
    }

    /** Each goal's properties, from the descriptor that Maven reads. */
    private static Map<String, Set<String>> goals() throws IOException {
        return Page.find(
                        "(?s)<mojo>(.*?)</mojo>", Files.readString(Path.of("target/classes/META-INF/maven/plugin.xml")))
                .stream()
                .collect(toMap(
                        mojo -> StringUtils.substringBetween(mojo, "<goal>", "</goal>"),
                        mojo -> Set.copyOf(Page.find("\\$\\{teradata\\.(\\w+)}", mojo))));
    }

    /** The qualified name of each class of the repository, by its simple name. */
    private static Map<String, String> classes() {
        try (Stream<Path> files = Files.walk(Page.REPOSITORY)) {
            return files.map(file -> SourceText.name(Page.REPOSITORY, file))
                    .filter(file -> file.matches(".*src/\\w+/java/.*\\.java"))
                    .map(file -> StringUtils.substringBeforeLast(StringUtils.substringAfter(file, "/java/"), ".")
                            .replace('/', '.'))
                    .collect(toMap(
                            name -> StringUtils.substringAfterLast(name, "."), name -> name, (first, second) -> first));
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private Object constant(String name) throws ReflectiveOperationException {
        String[] parts = name.split("#");
        return FieldUtils.readDeclaredStaticField(Class.forName(classes.get(parts[0])), parts[1], true);
    }
}
