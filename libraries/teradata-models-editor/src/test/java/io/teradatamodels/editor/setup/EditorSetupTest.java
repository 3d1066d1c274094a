package io.teradatamodels.editor.setup;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonParser;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.editor.ModelsLanguageServer;
import io.teradatamodels.report.Console;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class EditorSetupTest {
    private static final ServerSettings SETTINGS =
            new ServerSettings(ServerSettings.VERSION, "test:my-shop:1", "target", Map.of(), "", "", false, "");

    @TempDir
    Path folder;

    private void write(Path root, ServerSettings settings) {
        List<Path> classPath = Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
                .map(Path::of)
                .toList();
        new EditorSetup(root, Console.SILENT).write(settings, ModelsLanguageServer.class, classPath);
    }

    @Test
    void aUsersOwnSettingsAreLeftAlone() throws IOException {
        String own = "// mine\n{\"editor.tabSize\": 2,}";
        OutputFiles.write(folder.resolve(".vscode/settings.json"), own);
        write(folder, SETTINGS);
        assertThat(folder.resolve(".vscode/settings.json")).hasContent(own);
        assertThat(folder.resolve(".idea/jsonSchemas.xml")).content().contains("src/main/loads/*.yml");
        assertThat(JsonParser.parseString(Files.readString(folder.resolve(".teradata/vscode-settings.json")))
                        .getAsJsonObject()
                        .getAsJsonObject("yaml.schemas")
                        .keySet())
                .hasSize(4)
                .allSatisfy(
                        schema -> assertThat(folder.resolve(schema)).content().contains("$schema"));
        assertThat(folder.resolve(".teradata/language-server.cmd"))
                .content()
                .contains("\r\n", "\"%~dp0language-server.jar\"");
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void theLauncherServesAProjectWithItsPackageFromAnyFolder() throws IOException, InterruptedException {
        Path root = folder.resolve("Ann's $hop 100%");
        OutputFiles.write(folder.resolve("common/src/main/models/rates.sql"), "SELECT 1 AS rate");
        OutputFiles.write(root.resolve("src/main/models/a.sql"), "SELECT rate FROM #ref('rates')");
        write(
                root,
                new ServerSettings(
                        ServerSettings.VERSION,
                        "test:my-shop:1",
                        "target",
                        Map.of("test:common:1", folder.resolve("common").toString()),
                        "",
                        "",
                        false,
                        ""));
        ProcessBuilder command = new ProcessBuilder(
                        root.resolve(".teradata/language-server").toString())
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        command.environment().put("JAVA_TOOL_OPTIONS", "-XX:TieredStopAtLevel=1");
        Process server = command.start();
        send(server, "{'id': 1, 'method': 'initialize', 'params': {'capabilities': {}}}");
        send(
                server,
                "{'id': 2, 'method': 'workspace/executeCommand', 'params': {'command': 'teradataModels.compiledSql', 'arguments': ['URI']}}"
                        .replace(
                                "URI",
                                root.resolve("src/main/models/a.sql")
                                        .toUri()
                                        .toString()
                                        .replace("'", "%27")));
        StringBuilder answers = new StringBuilder();
        while (!answers.toString().matches("(?s).*\"id\":2.*}")) {
            int next = server.getInputStream().read();
            assertThat(next).as(answers.toString()).isPositive();
            answers.append((char) next);
        }
        assertThat(answers).startsWith("Content-Length").contains("FROM \\\"my_shop\\\".\\\"rates\\\"");
        server.getOutputStream().close();
        assertThat(server.waitFor())
                .as("the status after an editor has gone without a word")
                .isOne();
    }

    private static void send(Process server, String message) throws IOException {
        server.getOutputStream()
                .write(("Content-Length: " + message.length() + "\r\n\r\n" + message.replace('\'', '"'))
                        .getBytes(UTF_8));
        server.getOutputStream().flush();
    }
}
