package io.teradatamodels.editor;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.rename.Changes;
import io.teradatamodels.editor.text.Document;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.eclipse.lsp4j.CreateFile;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.RenameFile;
import org.eclipse.lsp4j.ResourceOperation;
import org.eclipse.lsp4j.ResourceOperationKind;
import org.eclipse.lsp4j.TextDocumentEdit;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceClientCapabilities;
import org.eclipse.lsp4j.WorkspaceEdit;
import org.eclipse.lsp4j.WorkspaceEditCapabilities;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** Puts a rename's changes into the protocol's form, as far as the editor can apply that. */
record WorkspaceEdits(EditorSession session, ProjectIndex index) {
    WorkspaceEdit of(Changes changes) {
        Map<String, List<TextEdit>> edits = new LinkedHashMap<>();
        changes.edits().forEach((place, text) -> {
            Document document = index.document(place.file());
            edits.computeIfAbsent(place.file(), file -> new ArrayList<>())
                    .add(new TextEdit(document.range(place), document.withOwnLineEnds(text)));
        });
        Optional<WorkspaceEditCapabilities> able = Optional.ofNullable(
                        session.capabilities().getWorkspace())
                .map(WorkspaceClientCapabilities::getWorkspaceEdit);
        List<String> operations =
                able.map(WorkspaceEditCapabilities::getResourceOperations).orElse(List.of());
        if ((!changes.moved().isEmpty() && !operations.contains(ResourceOperationKind.Rename))
                || (!changes.created().isEmpty() && !operations.contains(ResourceOperationKind.Create))) {
            throw new DiagnosticException(
                    "This rename must move or create a file, and the editor has not said that it can.",
                    "Nothing was renamed.");
        }
        if (operations.isEmpty()
                && !able.map(WorkspaceEditCapabilities::getDocumentChanges).orElse(false)) {
            Map<String, List<TextEdit>> byUri = new LinkedHashMap<>();
            edits.forEach((file, ofFile) -> byUri.put(uri(file), ofFile));
            return new WorkspaceEdit(byUri);
        }
        List<Either<TextDocumentEdit, ResourceOperation>> steps = new ArrayList<>();
        edits.forEach((file, ofFile) -> steps.add(edit(file, ofFile)));
        changes.created().forEach((file, text) -> {
            steps.add(Either.forRight(new CreateFile(uri(file))));
            steps.add(edit(file, List.of(new TextEdit(new Range(new Position(0, 0), new Position(0, 0)), text))));
        });
        changes.moved().forEach((from, to) -> steps.add(Either.forRight(new RenameFile(uri(from), uri(to)))));
        return new WorkspaceEdit(steps);
    }

    private Either<TextDocumentEdit, ResourceOperation> edit(String file, List<TextEdit> edits) {
        return Either.forLeft(
                new TextDocumentEdit(new VersionedTextDocumentIdentifier(uri(file), session.version(file)), edits));
    }

    private String uri(String file) {
        return session.uris().uri(file);
    }
}
