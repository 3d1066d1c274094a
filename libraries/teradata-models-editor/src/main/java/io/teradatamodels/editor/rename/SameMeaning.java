package io.teradatamodels.editor.rename;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.editor.index.BoundSql;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.index.Field;
import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;

/**
 * Compares a project with its trial compilation after a column's rename. Each name must read the column that it read before, each
 * node must have its columns, and no problem may be new. So nothing is half renamed, and no other name is captured.
 */
record SameMeaning(ProjectIndex before, List<Diagnostic> problems, Name old, Name name, Set<Integer> renamed) {
    void require(List<CompiledNode> reached, EditorWorkspace.Checked trial) {
        for (CompiledNode node : reached) {
            boolean isTaken = renamed.contains(node.index())
                    && (columns(node).contains(name)
                            || node.resource().details().columns().stream()
                                    .anyMatch(column -> column.name().equals(name)));
            if (isTaken) {
                throw Renaming.refusal(node, node.name() + " has a column " + name + " already.");
            }
        }
        requireNoNewProblem(trial.problems());
        ProjectIndex after = trial.index().orElseThrow();
        for (CompiledNode node : reached) {
            CompiledNode later = after.compilation().nodes().get(node.index());
            List<Name> expected = columns(node).stream()
                    .map(column -> present(node.index(), column))
                    .toList();
            if (later == null || (node.kind().isRelation() && !columns(later).equals(expected))) {
                throw Renaming.refusal(
                        node,
                        "The columns of " + node.name()
                                + " would not follow this rename, since a template or a script computes their names.");
            }
            if (!meanings(before.bound(node), true).equals(meanings(after.bound(later), false))) {
                throw Renaming.refusal(
                        node,
                        "After this rename, the SQL of " + node.name() + " would mean something else: " + name
                                + " is in use there, or a template computes the name.");
            }
            if (renamed.contains(node.index())) {
                requireConfigFollows(later);
            }
        }
    }

    private void requireNoNewProblem(List<Diagnostic> later) {
        // A warning that was there before may have either name in its words.
        List<String> known =
                new ArrayList<>(problems.stream().map(SameMeaning::kind).toList());
        for (Diagnostic problem : later) {
            if (!known.remove(kind(problem))) {
                throw new DiagnosticException(
                        "This rename would cause a problem. "
                                + problem.position().map(place -> place + ": ").orElse("") + problem.message(),
                        "Nothing was renamed.");
            }
        }
    }

    private static String kind(Diagnostic problem) {
        return problem.severity() + " " + problem.topic() + " "
                + problem.position().map(place -> place.file()).orElse("");
    }

    private void requireConfigFollows(CompiledNode node) {
        for (String key : new TreeSet<>(NodeProperties.COLUMN_KEYS)) {
            Optional<Value> left = node.config()
                    .get(key)
                    .filter(value -> Document.mentions(String.valueOf(value.plain()), old.text()));
            if (left.isPresent()) {
                throw new DiagnosticException(
                        left.get().position(),
                        "The " + key + " of " + node.name() + " names " + old
                                + " here, where other nodes may share it. Move it to the node's own config first.",
                        "Nothing was renamed.");
            }
        }
    }

    private static List<Name> columns(CompiledNode node) {
        return node.columns().columns().stream().map(column -> column.name()).toList();
    }

    private Name present(int node, Name column) {
        return renamed.contains(node) && column.equals(old) ? name : column;
    }

    private List<String> meanings(List<BoundSql> requests, boolean isBefore) {
        List<String> meanings = new ArrayList<>();
        for (BoundSql sql : requests) {
            sql.columns().stream()
                    .filter(use -> !use.defines())
                    .forEach(use -> meanings.add(use.field()
                            .map(field -> meaning(field.origin(), isBefore))
                            .orElse("unknown " + use.mention().name().key())));
            meanings.addAll(sql.literals());
        }
        return meanings;
    }

    private String meaning(Field origin, boolean isBefore) {
        if (origin instanceof Field.Stored stored) {
            return stored.node() + "." + (isBefore ? present(stored.node(), stored.name()) : stored.name()).key();
        }
        return "item " + ((Field.Selected) origin).number();
    }
}
