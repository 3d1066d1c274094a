package io.teradatamodels.editor;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.editor.feature.Completions;
import io.teradatamodels.editor.feature.Hovers;
import io.teradatamodels.editor.feature.Navigation;
import io.teradatamodels.editor.feature.ProblemMarks;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.index.Symbols;
import io.teradatamodels.editor.rename.Renaming;
import io.teradatamodels.editor.text.Document;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.eclipse.lsp4j.CodeAction;
import org.eclipse.lsp4j.CodeActionKind;
import org.eclipse.lsp4j.CodeActionParams;
import org.eclipse.lsp4j.CodeLens;
import org.eclipse.lsp4j.CodeLensParams;
import org.eclipse.lsp4j.Command;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionList;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.DefinitionParams;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DidSaveTextDocumentParams;
import org.eclipse.lsp4j.Hover;
import org.eclipse.lsp4j.HoverParams;
import org.eclipse.lsp4j.Location;
import org.eclipse.lsp4j.LocationLink;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PrepareRenameDefaultBehavior;
import org.eclipse.lsp4j.PrepareRenameParams;
import org.eclipse.lsp4j.PrepareRenameResult;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.ReferenceParams;
import org.eclipse.lsp4j.RenameParams;
import org.eclipse.lsp4j.TextDocumentPositionParams;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;
import org.eclipse.lsp4j.jsonrpc.messages.Either3;
import org.eclipse.lsp4j.services.TextDocumentService;
import org.jspecify.annotations.Nullable;

/** Hands each request about a file to the feature that answers it. */
final class DocumentRequests implements TextDocumentService {
    private record Caret(ProjectIndex index, Document document, int offset) {
        Optional<Symbols.Found> symbol() {
            return new Symbols(index).at(document.name(), offset);
        }
    }

    private final Supplier<EditorSession> sessions;

    /** There is a session once the editor has sent {@code initialize}. */
    DocumentRequests(Supplier<EditorSession> sessions) {
        this.sessions = sessions;
    }

    private EditorSession session() {
        return sessions.get();
    }

    @Override
    public void didOpen(DidOpenTextDocumentParams opened) {
        session()
                .edit(
                        opened.getTextDocument().getUri(),
                        opened.getTextDocument().getVersion(),
                        opened.getTextDocument().getText());
    }

    @Override
    public void didChange(DidChangeTextDocumentParams changed) {
        changed.getContentChanges()
                .forEach(whole -> session()
                        .edit(
                                changed.getTextDocument().getUri(),
                                changed.getTextDocument().getVersion(),
                                whole.getText()));
    }

    @Override
    public void didClose(DidCloseTextDocumentParams closed) {
        session().close(closed.getTextDocument().getUri());
    }

    @Override
    public void didSave(DidSaveTextDocumentParams saved) {
        session().refresh();
    }

    @Override
    public CompletableFuture<Either<List<CompletionItem>, CompletionList>> completion(CompletionParams request) {
        return session()
                .answer(() -> Either.forLeft(caret(request)
                        .map(caret ->
                                new Completions(caret.index(), caret.document().name(), caret.offset()).all())
                        .orElse(List.of())));
    }

    @Override
    public CompletableFuture<@Nullable Hover> hover(HoverParams request) {
        return session()
                .<@Nullable Hover>answer(() -> caret(request)
                        .flatMap(caret -> caret.symbol().map(found -> {
                            String text = session().workspace().hide(new Hovers(caret.index()).of(found.symbol()));
                            return new Hover(
                                    new MarkupContent(MarkupKind.MARKDOWN, text),
                                    caret.document().range(found.place()));
                        }))
                        .orElse(null));
    }

    @Override
    public CompletableFuture<Either<List<? extends Location>, List<? extends LocationLink>>> definition(
            DefinitionParams request) {
        return session()
                .answer(() -> Either.forLeft(caret(request)
                        .flatMap(caret -> caret.symbol()
                                .flatMap(found -> new Navigation(caret.index())
                                        .definition(found.read().orElse(found.symbol()))))
                        .map(session()::location)
                        .stream()
                        .toList()));
    }

    @Override
    public CompletableFuture<List<? extends Location>> references(ReferenceParams request) {
        return session()
                .answer(() -> caret(request)
                        .flatMap(caret -> caret.symbol()
                                .map(found -> new Navigation(caret.index())
                                        .references(
                                                found.symbol(),
                                                request.getContext().isIncludeDeclaration())))
                        .orElse(List.of())
                        .stream()
                        .map(session()::location)
                        .toList());
    }

    @Override
    public CompletableFuture<Either3<Range, PrepareRenameResult, PrepareRenameDefaultBehavior>> prepareRename(
            PrepareRenameParams request) {
        return session()
                .answer(() -> renaming(request, (caret, found) -> {
                    String name = new Renaming(session().workspace(), caret.index()).prepare(found.symbol());
                    return Either3.forSecond(
                            new PrepareRenameResult(caret.document().range(found.place()), name));
                }));
    }

    @Override
    public CompletableFuture<WorkspaceEdit> rename(RenameParams request) {
        return session().answer(() -> {
            // An editor that watches no files has not told us of a pull.
            session().workspace().refresh();
            return renaming(
                    request,
                    (caret, found) -> new WorkspaceEdits(session(), caret.index())
                            .of(new Renaming(session().workspace(), caret.index())
                                    .rename(found.symbol(), request.getNewName())));
        });
    }

    private <T> T renaming(TextDocumentPositionParams request, BiFunction<Caret, Symbols.Found, T> work) {
        return caret(request)
                .flatMap(caret -> caret.symbol().map(found -> work.apply(caret, found)))
                .orElseThrow(
                        () -> new DiagnosticException("There is no model or column here that can be renamed.", ""));
    }

    @Override
    public CompletableFuture<List<Either<Command, CodeAction>>> codeAction(CodeActionParams request) {
        String uri = request.getTextDocument().getUri();
        return session().answer(() -> {
            List<Either<Command, CodeAction>> actions = new ArrayList<>();
            session()
                    .uris()
                    .name(uri)
                    .ifPresent(file ->
                            quickFixes(file, request.getRange()).forEach(fix -> actions.add(Either.forRight(fix))));
            if (request.getContext().getOnly() == null) {
                commands(uri).forEach(command -> actions.add(Either.forLeft(command)));
            }
            return actions;
        });
    }

    private Stream<CodeAction> quickFixes(String file, Range range) {
        Document document = session().workspace().checked().documents().get(file);
        int first = document.offset(range.getStart().getLine(), 0);
        int last = document.offset(range.getEnd().getLine(), Integer.MAX_VALUE);
        return new ProblemMarks(session().workspace())
                .all().stream()
                        .filter(mark -> mark.place().file().equals(file)
                                && mark.place().start() <= last
                                && mark.place().end() >= first)
                        .flatMap(mark -> mark.correction().stream().map(correction -> {
                            CodeAction fix = new CodeAction("Change to '" + correction.meant() + "'");
                            fix.setKind(CodeActionKind.QuickFix);
                            fix.setIsPreferred(true);
                            fix.setDiagnostics(List.of(mark.diagnostic()));
                            fix.setEdit(new WorkspaceEdit(Map.of(
                                    session().uris().uri(file),
                                    List.of(new TextEdit(document.range(correction.place()), correction.meant())))));
                            return fix;
                        }));
    }

    @Override
    public CompletableFuture<List<? extends CodeLens>> codeLens(CodeLensParams request) {
        Range top = new Range(new Position(0, 0), new Position(0, 0));
        return session()
                .answer(() -> commands(request.getTextDocument().getUri()).stream()
                        .map(command -> new CodeLens(top, command, null))
                        .toList());
    }

    private List<Command> commands(String uri) {
        return session()
                .uris()
                .name(uri)
                .flatMap(file -> session().workspace().index().flatMap(index -> index.nodeIn(file)))
                .map(node -> WorkspaceRequests.commands(node, uri))
                .orElse(List.of());
    }

    private Optional<Caret> caret(TextDocumentPositionParams request) {
        return session()
                .uris()
                .name(request.getTextDocument().getUri())
                .flatMap(file -> session().workspace().index().map(index -> {
                    Document document = index.document(file);
                    return new Caret(
                            index,
                            document,
                            document.offset(
                                    request.getPosition().getLine(),
                                    request.getPosition().getCharacter()));
                }));
    }
}
