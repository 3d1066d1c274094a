package io.teradatamodels.editor;

import static java.util.Objects.requireNonNull;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.teradatamodels.api.Configuration;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.setup.ServerSettings;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;
import java.util.stream.Stream;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CodeLensOptions;
import org.eclipse.lsp4j.CompletionOptions;
import org.eclipse.lsp4j.DidChangeWatchedFilesRegistrationOptions;
import org.eclipse.lsp4j.DynamicRegistrationCapabilities;
import org.eclipse.lsp4j.ExecuteCommandOptions;
import org.eclipse.lsp4j.FileSystemWatcher;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializeResult;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.RenameOptions;
import org.eclipse.lsp4j.SaveOptions;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ServerInfo;
import org.eclipse.lsp4j.SetTraceParams;
import org.eclipse.lsp4j.TextDocumentSyncKind;
import org.eclipse.lsp4j.TextDocumentSyncOptions;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.eclipse.lsp4j.services.WorkspaceService;
import org.jspecify.annotations.Nullable;

/** The language server of one project. */
public final class ModelsLanguageServer implements LanguageServer {
    /** Binding names recurses over the deepest SQL that the parser accepts. */
    private static final long STACK_BYTES = 64L << 20;

    private final Path root;
    private final ServerSettings settings;
    private final ExecutorService worker =
            Executors.newSingleThreadExecutor(work -> new Thread(null, work, "teradata-editor", STACK_BYTES));
    private final CompletableFuture<Integer> exitStatus = new CompletableFuture<>();
    private volatile @Nullable LanguageClient client;
    private volatile @Nullable EditorSession session;
    private volatile boolean isShutDown;

    private ModelsLanguageServer(Path root, ServerSettings settings) {
        this.root = root;
        this.settings = settings;
    }

    /** Takes the project's folder, and speaks the protocol on standard input and output. */
    public static void main(String[] arguments) {
        PrintStream protocol = System.out;
        // One stray line from a library would end the conversation.
        System.setOut(System.err);
        Path root = Path.of(arguments[0]).toAbsolutePath().normalize();
        System.exit(serve(root, ServerSettings.read(root), System.in, protocol));
    }

    /** Serves until the editor says {@code exit} or goes away, and gives the status that the protocol asks for. */
    public static int serve(Path root, ServerSettings settings, InputStream in, OutputStream out) {
        ModelsLanguageServer server = new ModelsLanguageServer(root, settings);
        ExecutorService threads = Executors.newCachedThreadPool();
        Launcher<LanguageClient> launcher = LSPLauncher.createServerLauncher(server, in, out, threads, null);
        server.client = launcher.getRemoteProxy();
        threads.execute(() -> {
            try {
                launcher.startListening().get();
            } catch (InterruptedException | ExecutionException ended) {
                // Either way, no further message will come.
            } finally {
                server.exit();
            }
        });
        int status = server.exitStatus.join();
        server.worker.shutdown();
        threads.shutdown();
        return status;
    }

    @Override
    public CompletableFuture<InitializeResult> initialize(InitializeParams request) {
        Path opened = FileUris.asOpened(
                root,
                Stream.ofNullable(request.getWorkspaceFolders())
                        .flatMap(List::stream)
                        .map(WorkspaceFolder::getUri));
        Configuration configuration = settings.configure(opened);
        if (request.getInitializationOptions() instanceof JsonObject options && options.has("vars")) {
            JsonElement vars = options.get("vars");
            configuration.vars(vars.isJsonPrimitive() ? vars.getAsString() : vars.toString());
        }
        session = new EditorSession(
                new EditorWorkspace(opened, configuration, settings.preferredTarget()),
                new FileUris(opened),
                requireNonNull(client),
                Objects.requireNonNullElseGet(request.getCapabilities(), ClientCapabilities::new),
                worker);
        return CompletableFuture.completedFuture(
                new InitializeResult(capabilities(), new ServerInfo("Teradata Models")));
    }

    private static ServerCapabilities capabilities() {
        TextDocumentSyncOptions sync = new TextDocumentSyncOptions();
        sync.setOpenClose(true);
        sync.setChange(TextDocumentSyncKind.Full);
        sync.setSave(new SaveOptions(false));
        ServerCapabilities offered = new ServerCapabilities();
        offered.setTextDocumentSync(sync);
        offered.setCompletionProvider(new CompletionOptions(false, List.of(".", "'", "\"", "#", "+")));
        offered.setHoverProvider(true);
        offered.setDefinitionProvider(true);
        offered.setReferencesProvider(true);
        offered.setRenameProvider(new RenameOptions(true));
        offered.setCodeActionProvider(true);
        offered.setCodeLensProvider(new CodeLensOptions(false));
        offered.setExecuteCommandProvider(
                new ExecuteCommandOptions(List.of(WorkspaceRequests.COMPILED_SQL, WorkspaceRequests.PREVIEW)));
        return offered;
    }

    @Override
    public void initialized(InitializedParams ready) {
        boolean watchesFiles = Optional.ofNullable(session().capabilities().getWorkspace())
                .map(WorkspaceClientCapabilities::getDidChangeWatchedFiles)
                .map(DynamicRegistrationCapabilities::getDynamicRegistration)
                .orElse(false);
        if (watchesFiles) {
            FileSystemWatcher files = new FileSystemWatcher(Either.forLeft("**/*.{sql,vm,yml,yaml,csv,md,bteq,btq}"));
            Registration watch = new Registration(
                    "files",
                    "workspace/didChangeWatchedFiles",
                    new DidChangeWatchedFilesRegistrationOptions(List.of(files)));
            CompletableFuture<?> unused = session().client().registerCapability(new RegistrationParams(List.of(watch)));
        }
        session().refresh();
    }

    @Override
    public CompletableFuture<Object> shutdown() {
        isShutDown = true;
        // The answer comes after those to all earlier requests.
        return CompletableFuture.runAsync(() -> {}, worker).thenApply(Function.identity());
    }

    @Override
    public void exit() {
        exitStatus.complete(isShutDown ? 0 : 1);
    }

    @Override
    public void setTrace(SetTraceParams level) {
        // There is no trace besides the editor's own.
    }

    @Override
    public TextDocumentService getTextDocumentService() {
        return new DocumentRequests(this::session);
    }

    @Override
    public WorkspaceService getWorkspaceService() {
        return new WorkspaceRequests(this::session);
    }

    private EditorSession session() {
        return requireNonNull(session, "The editor has not sent initialize.");
    }
}
