package io.teradatamodels.editor.feature;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.engine.request.RowSource;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.report.TextTable;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** A node's compiled SQL and its first rows, from its unsaved text. */
public record NodeViews(EditorWorkspace workspace) {
    private static final int ROWS = 100;

    public String compiledSql(String file) {
        ProjectIndex index = index();
        CompiledNode node = node(index, file);
        Optional<String> sql = node.resource()
                .script()
                .map(script -> script.listing())
                .or(() -> index.compilation().renderer().compiled(node));
        return workspace.hide(sql.orElseThrow(() -> new DiagnosticException(
                        node.name() + " has no SQL yet: its template has an error, or asks the target when it runs.",
                        "")))
                + "\n";
    }

    /** It compiles now. The query may take long, so the caller can run that on another thread. */
    public Supplier<String> preview(String file) {
        CompiledNode node = node(index(), file);
        if (!node.spec().isOneQuery()) {
            throw new DiagnosticException(
                    "Only a query has rows to preview, and " + node.name() + " is a " + node.materialization() + ".",
                    "");
        }
        TeradataModels models = workspace.models();
        if (!models.project().target().local()) {
            throw new DiagnosticException(
                    "A preview runs only on the local target, and the profile's output 'local' is a server.",
                    "Give that output the type local.");
        }
        models.compile();
        Selection selection = Selection.of("file:%s,resource_type:%s,package:%s"
                .formatted(
                        StringUtils.substringAfterLast(file, '/'), node.kind().word(), node.project()));
        return () -> {
            try {
                List<List<@Nullable String>> table = models.show(RowSource.nodes(selection), ROWS);
                String count =
                        table.size() > ROWS ? "The first " + ROWS + " rows" : Words.count(table.size() - 1L, "row");
                return models.project().secrets().hide(String.join("\n", TextTable.lines(table))) + "\n\n" + count
                        + ", on the local target.\n";
            } catch (DiagnosticException failed) {
                throw new DiagnosticException(
                        failed.diagnostics().get(0).message(),
                        "A preview reads the parents as they were last built on the local target, by teradata:build or teradata:watch.");
            }
        };
    }

    private ProjectIndex index() {
        return workspace
                .checked()
                .index()
                .orElseThrow(() -> new DiagnosticException(workspace.checked().problems()));
    }

    private static CompiledNode node(ProjectIndex index, String file) {
        return index.nodeIn(file)
                .orElseThrow(() -> new DiagnosticException(file + " holds no enabled node's SQL.", ""));
    }
}
