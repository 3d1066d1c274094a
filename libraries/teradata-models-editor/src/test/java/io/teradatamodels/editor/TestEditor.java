package io.teradatamodels.editor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.editor.setup.ServerSettings;
import io.teradatamodels.editor.text.Document;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.stream.Stream;
import org.apache.commons.io.FileUtils;
import org.apache.commons.io.IOUtils;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionContext;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.ReferenceContext;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;

/** An editor that talks to a server through pipes. A file is named by the end of its path, and {@code ^} marks a cursor. */
final class TestEditor implements AutoCloseable {
    final Path root;
    final List<String> messages = new CopyOnWriteArrayList<>();
    private final Map<String, List<Diagnostic>> diagnostics = new ConcurrentHashMap<>();
    private final Map<Integer, CompletableFuture<Integer>> checked = new ConcurrentHashMap<>();
    private final Map<Path, String> open = new HashMap<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private LanguageServer server;
    private CompletableFuture<Integer> status;
    private int version;
    private List<Pipe> pipes = List.of();

    private final class Client implements LanguageClient {
        @Override
        public void publishDiagnostics(PublishDiagnosticsParams published) {
            diagnostics.put(published.getUri(), published.getDiagnostics());
            if (published.getVersion() != null) {
                whenChecked(published.getVersion()).complete(published.getVersion());
            }
        }

        @Override
        public void telemetryEvent(Object event) {}

        @Override
        public void showMessage(MessageParams message) {
            messages.add(message.getMessage());
        }

        @Override
        public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void logMessage(MessageParams message) {
            checked.values().forEach(check -> check.completeExceptionally(new AssertionError(message.getMessage())));
        }
    }

    TestEditor(Path root) {
        this.root = root;
    }

    TestEditor archetype() {
        try {
            FileUtils.copyDirectory(
                    Path.of("../../teradata-models-archetype/src/main/resources/archetype-resources")
                            .toFile(),
                    root.toFile());
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
        return this;
    }

    TestEditor file(String path, String text) {
        OutputFiles.write(root.resolve(path), text);
        return this;
    }

    TestEditor model(String name, String text) {
        return file("src/main/models/" + name + ".sql", text);
    }

    LanguageServer server() {
        if (server == null) {
            try {
                start(Pipe.open(), Pipe.open());
            } catch (IOException failure) {
                throw new UncheckedIOException(failure);
            }
        }
        return server;
    }

    private void start(Pipe up, Pipe down) {
        pipes = List.of(up, down);
        ServerSettings settings = new ServerSettings(1, "test:shop:1", "target", Map.of(), "", "", false, "");
        status = CompletableFuture.supplyAsync(
                () -> ModelsLanguageServer.serve(
                        root, settings, Channels.newInputStream(up.source()), Channels.newOutputStream(down.sink())),
                threads);
        Launcher<LanguageServer> launcher = LSPLauncher.createClientLauncher(
                new Client(),
                Channels.newInputStream(down.source()),
                Channels.newOutputStream(up.sink()),
                threads,
                null);
        var unused = launcher.startListening();
        server = launcher.getRemoteProxy();
        WorkspaceEditCapabilities edits = new WorkspaceEditCapabilities();
        edits.setResourceOperations(List.of("create", "rename"));
        WorkspaceClientCapabilities workspace = new WorkspaceClientCapabilities();
        workspace.setWorkspaceEdit(edits);
        InitializeParams request = new InitializeParams();
        request.setCapabilities(new ClientCapabilities(workspace, null, null));
        await(server.initialize(request));
        server.initialized(new InitializedParams());
    }

    /** Gives a file some unsaved text, and waits for its diagnostics. */
    TestEditor type(String file, String text) {
        Path path = path(file);
        CompletableFuture<Integer> check = whenChecked(++version);
        if (open.put(path, text) == null) {
            server().getTextDocumentService()
                    .didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri(path), "sql", version, text)));
        } else {
            server().getTextDocumentService()
                    .didChange(new DidChangeTextDocumentParams(
                            new VersionedTextDocumentIdentifier(uri(path), version),
                            List.of(new TextDocumentContentChangeEvent(text))));
        }
        await(check);
        return this;
    }

    private CompletableFuture<Integer> whenChecked(int number) {
        return checked.computeIfAbsent(number, absent -> new CompletableFuture<>());
    }

    void discard(String file) {
        open.remove(path(file));
        server().getTextDocumentService().didClose(new DidCloseTextDocumentParams(id(file)));
        // An answer comes after whatever the earlier messages gave rise to.
        await(server().getTextDocumentService().hover(new HoverParams(id(file), new Position(0, 0))));
    }

    /** Each as its file, its line, the text that it marks and the first line of its message. */
    List<String> problems() {
        return diagnostics.entrySet().stream()
                .flatMap(file -> file.getValue().stream()
                        .map(problem -> describe(new Location(file.getKey(), problem.getRange())) + ": "
                                + problem.getMessage().lines().findFirst().orElseThrow()))
                .sorted()
                .toList();
    }

    /** Applies the first quick fix of a file's first problem, and gives the file's text. */
    String fix(String file) {
        Diagnostic problem = diagnostics.get(uri(path(file))).get(0);
        List<CodeAction> fixes = await(server().getTextDocumentService()
                        .codeAction(new CodeActionParams(
                                id(file), problem.getRange(), new CodeActionContext(List.of(problem)))))
                .stream()
                .filter(Either::isRight)
                .map(Either::getRight)
                .toList();
        assertThat(fixes).as(problem.getMessage()).isNotEmpty();
        return type(file, edited(text(file), fixes.get(0).getEdit().getChanges().get(uri(path(file)))))
                .text(file);
    }

    /** Types some text, and gives each offer at its cursor with its detail. */
    List<String> complete(String file, String marked) {
        type(file, marked.replace("^", ""));
        return await(server().getTextDocumentService().completion(new CompletionParams(id(file), cursor(file, marked))))
                .getLeft()
                .stream()
                .map(item -> (item.getLabel() + " " + item.getDetail()).strip())
                .toList();
    }

    String hover(String file, String marked) {
        Hover hover = await(server().getTextDocumentService().hover(new HoverParams(id(file), cursor(file, marked))));
        return hover == null ? "" : hover.getContents().getRight().getValue();
    }

    List<String> definition(String file, String marked) {
        return await(server().getTextDocumentService().definition(new DefinitionParams(id(file), cursor(file, marked))))
                .getLeft()
                .stream()
                .map(this::describe)
                .toList();
    }

    List<String> references(String file, String marked) {
        return await(server().getTextDocumentService()
                        .references(new ReferenceParams(id(file), cursor(file, marked), new ReferenceContext(false))))
                .stream()
                .map(this::describe)
                .toList();
    }

    /** Renames, and saves every file. */
    TestEditor rename(String file, String marked, String name) {
        WorkspaceEdit edit =
                await(server().getTextDocumentService().rename(new RenameParams(id(file), cursor(file, marked), name)));
        for (var step : edit.getDocumentChanges()) {
            if (step.isLeft()) {
                Path path = Path.of(URI.create(step.getLeft().getTextDocument().getUri()));
                OutputFiles.write(path, edited(text(path), step.getLeft().getEdits()));
            } else if (step.getRight() instanceof RenameFile move) {
                assertThat(Path.of(URI.create(move.getOldUri()))
                                .toFile()
                                .renameTo(Path.of(URI.create(move.getNewUri())).toFile()))
                        .isTrue();
            } else {
                OutputFiles.write(Path.of(URI.create(((CreateFile) step.getRight()).getUri())), "");
            }
        }
        server().getWorkspaceService().didChangeWatchedFiles(new DidChangeWatchedFilesParams(List.of()));
        return this;
    }

    static String refusal(Runnable request) {
        ResponseErrorException refused = catchThrowableOfType(ResponseErrorException.class, request::run);
        assertThat(refused).as("the refusal").isNotNull();
        assertThat(refused.getResponseError().getCode())
                .as(refused.getResponseError().toString())
                .isEqualTo(ResponseErrorCode.RequestFailed.getValue());
        return refused.getMessage();
    }

    String command(String name, String file) {
        return String.valueOf(await(server().getWorkspaceService()
                .executeCommand(new ExecuteCommandParams(name, List.of(uri(path(file)))))));
    }

    String text(String file) {
        return text(path(file));
    }

    private String text(Path path) {
        try {
            return open.containsKey(path) ? open.get(path) : Files.readString(path);
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private static String edited(String text, List<TextEdit> edits) {
        StringBuilder result = new StringBuilder(text);
        for (int rank = edits.size() - 1; rank >= 0; rank--) {
            TextEdit edit = edits.get(rank);
            result.replace(
                    offset(text, edit.getRange().getStart()),
                    offset(text, edit.getRange().getEnd()),
                    edit.getNewText());
        }
        return result.toString();
    }

    private static int offset(String text, Position position) {
        return (position.getLine() == 0 ? 0 : StringUtils.ordinalIndexOf(text, "\n", position.getLine()) + 1)
                + position.getCharacter();
    }

    private String describe(Location location) {
        Path path = Path.of(URI.create(location.getUri()));
        String text = text(path);
        return (path.getFileName() + ":" + (location.getRange().getStart().getLine() + 1) + " "
                        + text.substring(
                                offset(text, location.getRange().getStart()),
                                offset(text, location.getRange().getEnd())))
                .strip();
    }

    private Position cursor(String file, String marked) {
        Document document = new Document(file, text(file));
        assertThat(document.text()).contains(marked.replace("^", ""));
        int offset = document.text().indexOf(marked.replace("^", "")) + marked.indexOf('^');
        return document.range(document.place(offset, offset)).getStart();
    }

    private Path path(String file) {
        if (file.startsWith("src/")) {
            return root.resolve(file);
        }
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(path ->
                            path.endsWith(file) && !SourceText.name(root, path).startsWith("target/"))
                    .findFirst()
                    .orElseThrow();
        } catch (IOException failure) {
            throw new UncheckedIOException(failure);
        }
    }

    private TextDocumentIdentifier id(String file) {
        return new TextDocumentIdentifier(uri(path(file)));
    }

    private static String uri(Path path) {
        return path.toUri().toString();
    }

    private static <T> T await(CompletableFuture<T> answer) {
        try {
            return answer.get(2, TimeUnit.MINUTES);
        } catch (ExecutionException failed) {
            if (failed.getCause() instanceof ResponseErrorException refused
                    && refused.getResponseError().getData() == null) {
                throw refused;
            }
            throw new AssertionError(
                    failed.getCause() instanceof ResponseErrorException broken
                            ? broken.getResponseError().toString()
                            : "",
                    failed);
        } catch (InterruptedException | TimeoutException failure) {
            throw new AssertionError(failure);
        }
    }

    @Override
    public void close() {
        if (server != null) {
            await(server.shutdown());
            server.exit();
            assertThat(await(status)).isZero();
        }
        pipes.forEach(pipe -> IOUtils.closeQuietly(pipe.sink()));
        threads.shutdown();
    }
}
