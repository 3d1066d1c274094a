package io.teradatamodels.migrate;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The files of the project that an import makes. None is written until all are known to be new. */
public final class NewProject {
    public static final String REPORT = "IMPORT.md";

    private final Map<String, String> texts = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, Path> copies = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    /** Changes to the files of an earlier import, which only add lines. */
    private final Map<String, UnaryOperator<String>> additions = new TreeMap<>();

    private final EarlierImports earlier;
    private final Predicate<String> isThere;
    private final Set<String> dependencies = new TreeSet<>();
    private String name;

    NewProject(String name) {
        this(name, EarlierImports.NONE, path -> false);
    }

    NewProject(String name, EarlierImports earlier, Predicate<String> isThere) {
        this.name = name;
        this.earlier = earlier;
        this.isThere = isThere;
    }

    public EarlierImports earlier() {
        return earlier;
    }

    /** Adds lines to a file of an earlier import, after any other such changes to it. */
    public void extend(String path, UnaryOperator<String> change) {
        additions.merge(path, change, (first, second) -> text -> second.apply(first.apply(text)));
    }

    public String artifactId() {
        return artifactId(name);
    }

    /** Adds a dependency on what an import of another project makes, and gives its coordinates. */
    public String dependOn(String project) {
        dependencies.add(artifactId(project));
        return "com.example:" + artifactId(project) + ":1.0-SNAPSHOT";
    }

    private String dependencyList() {
        String each = """
            <dependency>
              <groupId>com.example</groupId>
              <artifactId>%s</artifactId>
              <version>1.0-SNAPSHOT</version>
            </dependency>
            """;
        String list =
                dependencies.stream().map(each::formatted).collect(joining()).indent(2);
        return dependencies.isEmpty() ? "" : ("<dependencies>\n" + list + "</dependencies>").indent(2) + "\n";
    }

    private static String artifactId(String name) {
        return StringUtils.defaultIfEmpty(StringUtils.strip(name.replaceAll("[^A-Za-z0-9]+", "-"), "-"), "imported");
    }

    public void name(String own) {
        name = own;
    }

    public boolean has(String path) {
        return texts.containsKey(path) || copies.containsKey(path) || (earlier.exist() && isThere.test(path));
    }

    /** Adds a file, and gives its path. If another file already has the path, a number is added to the name. */
    public String add(String path, String text) {
        String free = free(path);
        texts.put(free, text.endsWith("\n") ? text : text + "\n");
        return free;
    }

    public String copy(String path, Path original) {
        String free = free(path);
        copies.put(free, original);
        return free;
    }

    static void change(Path folder, String path, UnaryOperator<String> change) {
        Path file = folder.resolve(path);
        OutputFiles.write(
                file,
                change.apply(Files.exists(file) ? SourceText.read(folder, file).content() : ""));
    }

    private String free(String path) {
        return Stream.concat(
                        Stream.of(path),
                        IntStream.iterate(2, number -> number + 1)
                                .mapToObj(number -> path.replaceFirst("(\\.\\w+)?$", "_" + number + "$1")))
                .filter(candidate -> !has(candidate))
                .findFirst()
                .orElseThrow();
    }

    void write(Path folder, String pluginVersion) {
        if (!earlier.exist()) {
            add(
                    "pom.xml",
                    Bundled.text(NewProject.class, "pom.txt")
                            .replace("ARTIFACT", artifactId())
                            .replace("PLUGIN_VERSION", pluginVersion)
                            .replace("  <build>", dependencyList() + "  <build>"));
            add(".gitignore", "target/");
        }
        for (String path : Stream.of(
                        texts.keySet(), copies.keySet(), earlier.exist() ? Set.<String>of() : Set.of(REPORT))
                .flatMap(Set::stream)
                .toList()) {
            if (!folder.resolve(path).normalize().startsWith(folder)
                    || Files.exists(folder.resolve(path), LinkOption.NOFOLLOW_LINKS)) {
                throw new DiagnosticException(
                        folder.resolve(path)
                                + " is already there, or lies outside the new project. Nothing was written.",
                        "Give teradata.to a new folder.");
            }
        }
        texts.forEach((path, text) -> OutputFiles.write(folder.resolve(path), text));
        additions.forEach((path, change) -> change(folder, path, change));
        copies.forEach((path, original) -> OutputFiles.replace(
                folder.resolve(path), partial -> Files.copy(original, partial, StandardCopyOption.REPLACE_EXISTING)));
    }
}
