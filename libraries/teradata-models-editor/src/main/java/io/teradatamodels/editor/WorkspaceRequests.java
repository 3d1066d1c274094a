package io.teradatamodels.editor;

import com.google.gson.JsonPrimitive;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.editor.feature.NodeViews;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.DidChangeConfigurationParams;
import org.eclipse.lsp4j.DidChangeWatchedFilesParams;
import org.eclipse.lsp4j.ExecuteCommandParams;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.ShowDocumentCapabilities;
import org.eclipse.lsp4j.ShowDocumentParams;
import org.eclipse.lsp4j.WindowClientCapabilities;
import org.eclipse.lsp4j.services.WorkspaceService;

/** Hears of changed files, and runs the two commands. Each gives its text, and also has the editor open it as a file. */
final class WorkspaceRequests implements WorkspaceService {
    static final String COMPILED_SQL = "teradataModels.compiledSql";
    static final String PREVIEW = "teradataModels.preview";

    private final Supplier<EditorSession> sessions;

    WorkspaceRequests(Supplier<EditorSession> sessions) {
        this.sessions = sessions;
    }

    static List<Command> commands(CompiledNode node, String uri) {
        Command compiled = new Command("Show the compiled SQL", COMPILED_SQL, List.of(uri));
        return node.spec().isOneQuery()
                ? List.of(compiled, new Command("Preview the rows", PREVIEW, List.of(uri)))
                : List.of(compiled);
    }

    @Override
    public void didChangeConfiguration(DidChangeConfigurationParams changed) {
        // The server has no settings that an editor can change while it runs.
    }

    @Override
    public void didChangeWatchedFiles(DidChangeWatchedFilesParams changed) {
        sessions.get().refresh();
    }

    @Override
    public CompletableFuture<Object> executeCommand(ExecuteCommandParams request) {
        EditorSession session = sessions.get();
        // A query may be slow, or wait for a build that holds the database, and typing must not wait with it.
        return session.answer(() -> prepare(session, request))
                .thenApplyAsync(work -> session.explaining(() -> Workers.deep(work)));
    }

    private static Supplier<Object> prepare(EditorSession session, ExecuteCommandParams request) {
        String file = Stream.ofNullable(request.getArguments())
                .flatMap(List::stream)
                .filter(JsonPrimitive.class::isInstance)
                .findFirst()
                .flatMap(uri -> session.uris().name(((JsonPrimitive) uri).getAsString()))
                .orElseThrow(() -> new DiagnosticException(request.getCommand() + " takes the URI of a file.", ""));
        NodeViews views = new NodeViews(session.workspace());
        Path folder = session.workspace().models().project().folders().work().resolve("editor");
        String name = StringUtils.substringBeforeLast(StringUtils.substringAfterLast(file, '/'), ".");
        switch (request.getCommand()) {
            case COMPILED_SQL -> {
                String sql = views.compiledSql(file);
                return () -> show(session, folder.resolve(name + ".compiled.sql"), sql);
            }
            case PREVIEW -> {
                Supplier<String> rows = views.preview(file);
                return () -> show(session, folder.resolve(name + ".rows.txt"), rows.get());
            }
            default -> throw new DiagnosticException("There is no command " + request.getCommand() + ".", "");
        }
    }

    private static String show(EditorSession session, Path file, String text) {
        OutputFiles.write(file, text);
        boolean opensFiles = Optional.ofNullable(session.capabilities().getWindow())
                .map(WindowClientCapabilities::getShowDocument)
                .map(ShowDocumentCapabilities::isSupport)
                .orElse(false);
        if (opensFiles) {
            ShowDocumentParams document = new ShowDocumentParams(file.toUri().toString());
            document.setTakeFocus(true);
            CompletableFuture<?> unused = session.client().showDocument(document);
        } else {
            session.client().showMessage(new MessageParams(MessageType.Info, "Wrote " + file));
        }
        return text;
    }
}
