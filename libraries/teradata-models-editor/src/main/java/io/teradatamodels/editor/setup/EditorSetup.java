package io.teradatamodels.editor.setup;

import static java.util.stream.Collectors.joining;

import com.google.gson.GsonBuilder;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.Bundled;
import io.teradatamodels.project.schema.Schemas;
import io.teradatamodels.report.Console;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.stream.Stream;
import org.apache.commons.lang3.SystemUtils;

/** Writes {@code .teradata}, which is wholly ours, and an editor's own settings only where the user has none. */
public record EditorSetup(Path root, Console console) {
    static final String FOLDER = ".teradata";

    /** The files that each schema is for. */
    private static final Map<String, List<String>> SCHEMA_FILES = new TreeMap<>(Map.of(
            "project.schema.json", List.of("project.yml"),
            "profiles.schema.json", List.of("profiles.yml"),
            "loads.schema.json", List.of("src/main/loads/**/*.yml"),
            "properties.schema.json",
                    Stream.of(
                                    "main/models",
                                    "main/seeds",
                                    "main/snapshots",
                                    "main/routines",
                                    "main/scripts",
                                    "main/macros",
                                    "test/unit")
                            .map(folder -> "src/" + folder + "/**/*.yml")
                            .toList()));

    /** The class path has the jars of the server and of all that it needs, which must be outside any build folder. */
    public void write(ServerSettings settings, Class<?> server, List<Path> classPath) {
        OutputFiles.write(folder().resolve(".gitignore"), "# These files name this machine's folders.\n*\n");
        settings.write(root);
        writeJar(server, classPath);
        writeLaunchers();
        Schemas.files()
                .forEach((name, text) ->
                        OutputFiles.write(folder().resolve("schemas").resolve(name), text));
        OutputFiles.write(folder().resolve("neovim.lua"), Bundled.text(EditorSetup.class, "neovim.lua"));
        console.info("Wrote " + folder().resolve("language-server") + ", and the schemas beside it.");
        offer("vscode-settings.json", ".vscode/settings.json", visualStudioCode());
        offer("intellij-schemas.xml", ".idea/jsonSchemas.xml", intelliJ());
    }

    private Path folder() {
        return root.resolve(FOLDER);
    }

    /** The jar has only a manifest. Its class path is URLs, so no shell's quoting or limit of length applies to it. */
    private void writeJar(Class<?> server, List<Path> classPath) {
        Manifest manifest = new Manifest();
        manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
        manifest.getMainAttributes().put(Attributes.Name.MAIN_CLASS, server.getName());
        manifest.getMainAttributes()
                .put(
                        Attributes.Name.CLASS_PATH,
                        classPath.stream()
                                .map(jar -> jar.toUri().toASCIIString())
                                .collect(joining(" ")));
        Path jar = folder().resolve("language-server.jar");
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        try {
            new JarOutputStream(bytes, manifest).close();
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(jar, failure);
        }
        OutputFiles.writeIfDifferent(jar, ByteBuffer.wrap(bytes.toByteArray()));
    }

    private void writeLaunchers() {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        Path script = folder().resolve("language-server");
        OutputFiles.write(script, launcher("language-server.sh", java.replace("'", "'\\''")));
        if (!script.toFile().setExecutable(true)) {
            console.warn("Cannot make " + script + " executable. Start it through sh.");
        }
        OutputFiles.write(
                folder().resolve("language-server.cmd"),
                launcher("language-server.cmd", java.replace("%", "%%")).replace("\n", "\r\n"));
    }

    private static String launcher(String name, String java) {
        return Bundled.text(EditorSetup.class, name).replace("\r\n", "\n").replace("MAVENS_JAVA", java);
    }

    /** A user's settings may have comments and a layout of their own, so they are never rewritten. */
    private void offer(String copy, String usual, String text) {
        OutputFiles.write(folder().resolve(copy), text);
        Path file = root.resolve(usual);
        if (Files.notExists(file, LinkOption.NOFOLLOW_LINKS)) {
            OutputFiles.write(file, text);
            console.info("Wrote " + usual + ".");
        } else {
            console.info("Left " + usual + " as it is. The settings for it are in " + FOLDER + "/" + copy + ".");
        }
    }

    private String visualStudioCode() {
        Map<String, List<String>> schemas = new TreeMap<>();
        SCHEMA_FILES.forEach((schema, files) -> schemas.put("./" + FOLDER + "/schemas/" + schema, files));
        Map<String, Object> settings = new LinkedHashMap<>();
        settings.put(
                "glspc.server.command",
                folder().resolve(SystemUtils.IS_OS_WINDOWS ? "language-server.cmd" : "language-server")
                        .toString());
        settings.put("glspc.server.languageId", List.of("sql", "jinja-sql", "yaml"));
        settings.put("files.associations", new TreeMap<>(Map.of("*.vm", "sql", "*.bteq", "sql", "*.btq", "sql")));
        settings.put("yaml.schemas", schemas);
        return new GsonBuilder()
                        .setPrettyPrinting()
                        .disableHtmlEscaping()
                        .create()
                        .toJson(settings) + "\n";
    }

    private static String intelliJ() {
        String entry = Bundled.text(EditorSetup.class, "intellij-entry.xml");
        String entries = SCHEMA_FILES.entrySet().stream()
                .map(schema -> entry.replace("SCHEMA", schema.getKey())
                        .replace(
                                "ITEMS",
                                schema.getValue().stream()
                                        .map(EditorSetup::intelliJItem)
                                        .collect(joining("\n"))))
                .collect(joining());
        return Bundled.text(EditorSetup.class, "intellij.xml").replace("ENTRIES", entries.stripTrailing());
    }

    /** IntelliJ's star matches slashes too. */
    private static String intelliJItem(String files) {
        return "                  <Item><option name=\"path\" value=\"%s\" /><option name=\"pattern\" value=\"%s\" /></Item>"
                .formatted(files.replace("**/", ""), files.contains("*"));
    }
}
