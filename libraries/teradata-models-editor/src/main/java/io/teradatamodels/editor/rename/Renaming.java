package io.teradatamodels.editor.rename;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.index.Symbol;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** The way in for a rename. It changes no file: it gives the changes for the editor to make, or refuses with the reason. */
public record Renaming(EditorWorkspace workspace, ProjectIndex index) {
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");

    /** Refuses at once what no new name could help, and gives the present name. */
    public String prepare(Symbol symbol) {
        Optional<Diagnostic> error = workspace.checked().problems().stream()
                .filter(Diagnostic::isError)
                .findFirst();
        if (error.isPresent()) {
            throw new DiagnosticException(
                    "While the project has errors, a rename could miss a use. Mend this first: " + error.get(), "");
        }
        if (symbol instanceof Symbol.OfNode found) {
            requireOwn(found.node());
            return found.node().name();
        }
        if (symbol instanceof Symbol.OfColumn found) {
            requireOwn(found.node());
            if (!found.node().spec().isOneQuery()) {
                throw new DiagnosticException(
                        "No query of this project names the columns of "
                                + found.node().name() + ".",
                        "Give it another name in a model that reads it.");
            }
            return found.column().text();
        }
        if (symbol instanceof Symbol.OfAlias found) {
            return found.field().name().text();
        }
        throw new DiagnosticException("Only a model, a snapshot, a seed or a column can be renamed.", "");
    }

    public Changes rename(Symbol symbol, String wanted) {
        Name old = new Name(prepare(symbol));
        Name name = new Name(wanted.strip());
        if (!PLAIN_NAME.matcher(name.text()).matches() || name.text().length() > Name.MAXIMUM_LENGTH) {
            throw new DiagnosticException(
                    "'" + wanted + "' is not a plain name.",
                    "Use up to " + Name.MAXIMUM_LENGTH + " letters, digits and underscores, and start with a letter.");
        }
        if (ReservedWords.contains(name.text())) {
            throw new DiagnosticException("'" + name + "' is a reserved word of Teradata.", "Choose another name.");
        }
        if (name.equals(old)) {
            throw new DiagnosticException("That is the same name to Teradata, which ignores case.", "");
        }
        Changes changes = symbol instanceof Symbol.OfNode found
                ? new NodeRename(workspace, index, found.node(), name).changes()
                : new ColumnRename(workspace, index, old, name).changes(symbol);
        changes.edits().keySet().stream()
                .filter(place -> !index.isOwn(place.file()))
                .findFirst()
                .ifPresent(place -> {
                    throw refusal(
                            index, place, "A package uses this name, and its files are not this project's to change.");
                });
        return changes;
    }

    private void requireOwn(CompiledNode node) {
        if (!node.project().equals(index.project().name())) {
            throw new DiagnosticException(
                    node.name() + " belongs to the package " + node.project() + ".", "Rename it there.");
        }
        if (!List.of(Kind.MODEL, Kind.SNAPSHOT, Kind.SEED).contains(node.kind())
                || node.spec() instanceof BuildSpec.Bteq) {
            throw new DiagnosticException(
                    node.name() + " is a " + node.materialization()
                            + ", whose names are set outside this project's models.",
                    "Give it another name in a model that reads it.");
        }
        if (node.resource().details().version().isPresent()) {
            throw new DiagnosticException(
                    node.name() + " has versions, which promise its readers the names that it has.",
                    "Add a version with the new name.");
        }
    }

    static DiagnosticException refusal(ProjectIndex index, Place place, String reason) {
        return new DiagnosticException(
                index.document(place.file()).position(place.start()), reason, "Nothing was renamed.");
    }

    static DiagnosticException refusal(CompiledNode node, String reason) {
        return new DiagnosticException(node.position(), reason, "Nothing was renamed.");
    }
}
