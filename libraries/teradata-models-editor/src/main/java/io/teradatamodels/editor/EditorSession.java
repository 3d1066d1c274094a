package io.teradatamodels.editor;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.editor.feature.ProblemMarks;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.text.Place;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.MessageType;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.jsonrpc.ResponseErrorException;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseError;
import org.eclipse.lsp4j.jsonrpc.messages.ResponseErrorCode;
import org.eclipse.lsp4j.services.LanguageClient;
import org.jspecify.annotations.Nullable;

/**
 * One editor's connection to one project. All work on the project runs on one thread, in the order in which it was asked for, so
 * an answer always sees the edits that came before its question.
 */
final class EditorSession {
    private final EditorWorkspace workspace;
    private final FileUris uris;
    private final LanguageClient client;
    private final ClientCapabilities capabilities;
    private final Executor worker;
    private final AtomicLong changes = new AtomicLong();
    private final Map<String, Integer> versions = new HashMap<>();
    private final Set<String> edited = new HashSet<>();
    private Map<String, List<org.eclipse.lsp4j.Diagnostic>> published = Map.of();

    EditorSession(
            EditorWorkspace workspace,
            FileUris uris,
            LanguageClient client,
            ClientCapabilities capabilities,
            Executor worker) {
        this.workspace = workspace;
        this.uris = uris;
        this.client = client;
        this.capabilities = capabilities;
        this.worker = worker;
    }

    EditorWorkspace workspace() {
        return workspace;
    }

    FileUris uris() {
        return uris;
    }

    LanguageClient client() {
        return client;
    }

    ClientCapabilities capabilities() {
        return capabilities;
    }

    /** Null for a file that is not open. */
    @Nullable
    Integer version(String file) {
        return versions.get(file);
    }

    Location location(Place place) {
        return new Location(
                uris.uri(place.file()),
                workspace.checked().documents().get(place.file()).range(place));
    }

    void edit(String uri, int version, String text) {
        change(() -> uris.name(uri).ifPresent(file -> {
            workspace.edit(file, text);
            versions.put(file, version);
            edited.add(file);
        }));
    }

    void close(String uri) {
        change(() -> uris.name(uri).ifPresent(file -> {
            workspace.close(file);
            versions.remove(file);
        }));
    }

    void refresh() {
        change(workspace::refresh);
    }

    /** While keys come faster than the project compiles, only the last of them is checked. */
    private void change(Runnable change) {
        long number = changes.incrementAndGet();
        worker.execute(() -> {
            try {
                change.run();
                if (changes.get() == number) {
                    publish();
                }
            } catch (RuntimeException unexpected) {
                client.logMessage(
                        new MessageParams(MessageType.Error, workspace.hide(ExceptionUtils.getStackTrace(unexpected))));
            }
        });
    }

    private void publish() {
        Map<String, List<org.eclipse.lsp4j.Diagnostic>> found = new HashMap<>();
        new ProblemMarks(workspace)
                .all()
                .forEach(mark -> found.computeIfAbsent(mark.place().file(), file -> new ArrayList<>())
                        .add(mark.diagnostic()));
        // The edited files come last, so that a client which waits for one of them has heard of all the others.
        Stream<String> others = Stream.concat(published.keySet().stream(), found.keySet().stream())
                .distinct()
                .filter(file -> !edited.contains(file) && !Objects.equals(published.get(file), found.get(file)));
        Stream.concat(others, edited.stream())
                .forEach(file -> client.publishDiagnostics(new PublishDiagnosticsParams(
                        uris.uri(file), found.getOrDefault(file, List.of()), versions.get(file))));
        published = found;
        edited.clear();
    }

    <T extends @Nullable Object> CompletableFuture<T> answer(Supplier<T> work) {
        return CompletableFuture.supplyAsync(() -> explaining(work), worker);
    }

    /** A refusal becomes the request's error, which editors show. */
    <T extends @Nullable Object> T explaining(Supplier<T> work) {
        try {
            return work.get();
        } catch (DiagnosticException refused) {
            String message = refused.diagnostics().stream()
                    .filter(Diagnostic::isError)
                    .limit(3)
                    .map(problem -> problem.toString().replace("\n    ", " "))
                    .collect(joining("\n"));
            throw new ResponseErrorException(
                    new ResponseError(ResponseErrorCode.RequestFailed, workspace.hide(message), null));
        }
    }
}
