package io.teradatamodels.editor.rename;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.BoundSql;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.index.Field;
import io.teradatamodels.editor.index.Mention;
import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.index.Symbol;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/**
 * Renames a column where it gets its name, and follows it down through every query that passes it on under that name. It stops at
 * a node whose columns are promised to others, which gets an alias that keeps the old name.
 */
final class ColumnRename {
    private final EditorWorkspace workspace;
    private final ProjectIndex index;
    private final Name old;
    private final Name name;
    private final Changes changes = new Changes();

    /** The nodes whose column gets the new name. */
    private final Set<Integer> renamed = new LinkedHashSet<>();

    /** The select items from which the new name starts, and those from which the old one goes on. */
    private final Set<Mention> starts = new HashSet<>();

    private final Set<Mention> stops = new HashSet<>();

    ColumnRename(EditorWorkspace workspace, ProjectIndex index, Name old, Name name) {
        this.workspace = workspace;
        this.index = index;
        this.old = old;
        this.name = name;
    }

    Changes changes(Symbol symbol) {
        CompiledNode first;
        if (symbol instanceof Symbol.OfAlias alias) {
            first = alias.node();
            start(first, alias.field());
        } else {
            first = ((Symbol.OfColumn) symbol).node();
            startAtOutput(first);
        }
        List<CompiledNode> reached = new ArrayList<>();
        for (CompiledNode node : index.nodes()) {
            if (node.index() == first.index()
                    || index.compilation().graph().parents(node.index()).stream()
                            .anyMatch(renamed::contains)) {
                follow(node);
                reached.add(node);
            }
        }
        renamed.forEach(node -> new NodeProperties(index)
                .names(index.node(node), old)
                .forEach(place -> changes.replace(place, name.text())));
        new MissedUses(index, changes, old, renamed).refuse(reached);
        renamed.stream()
                .map(index::node)
                .filter(ColumnRename::mayKeepRows)
                .forEach(new EarlierNames(index, changes, old, name)::ofColumn);
        new SameMeaning(index, workspace.checked().problems(), old, name, renamed)
                .require(reached, workspace.trial(changes.applyTo(index::document)));
        return changes;
    }

    private void startAtOutput(CompiledNode node) {
        List<Field> outputs = outputs(node);
        if (outputs.isEmpty()) {
            throw Renaming.refusal(
                    node,
                    "The query of " + node.name() + " does not name " + old
                            + ", as far as it can be read with no target.");
        }
        outputs.forEach(output -> start(node, output));
        renamed.add(node.index());
    }

    private List<Field> outputs(CompiledNode node) {
        boolean hasColumns = node.kind().isRelation() && node.spec().isOneQuery();
        return index.bound(node).stream()
                .filter(sql -> hasColumns)
                .flatMap(sql -> sql.output(old).stream())
                .toList();
    }

    private void start(CompiledNode node, Field field) {
        List<Field> namesakes = field.namesakes();
        if (namesakes.get(namesakes.size() - 1) instanceof Field.Selected alias && alias.aliased()) {
            starts.add(alias.site());
        } else if (field instanceof Field.Selected item) {
            starts.add(item.site());
            addAlias(node, item, name);
        } else {
            throw Renaming.refusal(
                    node,
                    node.name() + " takes " + old + " from "
                            + index.node(((Field.Stored) field).node()).name()
                            + " by a star. Rename it there, or list the columns here.");
        }
    }

    private void addAlias(CompiledNode node, Field.Selected item, Name alias) {
        Place place = item.site()
                .place()
                .filter(found -> index.sqlFiles(node).contains(found.file()))
                .orElseThrow(() -> Renaming.refusal(
                        node,
                        "A macro or a variable selects " + old + " in " + node.name()
                                + ", so it cannot be given an alias there."));
        boolean isQuoted = index.document(place.file()).text().startsWith("\"", place.end());
        int end = place.end() + (isQuoted ? 1 : 0);
        changes.replace(new Place(place.file(), end, end), " AS " + (isQuoted ? alias.quoted() : alias.text()));
    }

    private void follow(CompiledNode node) {
        if (!renamed.contains(node.index())) {
            for (Field output : outputs(node).stream().filter(this::isRenamed).toList()) {
                if (promisesItsColumns(node) && output instanceof Field.Selected item) {
                    stops.add(item.site());
                    addAlias(node, item, old);
                } else if (promisesItsColumns(node)) {
                    throw Renaming.refusal(
                            node,
                            "Others rely on the columns of " + node.name() + ", which passes " + old
                                    + " on by a star. List its columns first.");
                } else {
                    renamed.add(node.index());
                }
            }
        }
        List<BoundSql.ColumnUse> uses = index.bound(node).stream()
                .flatMap(sql -> sql.columns().stream())
                .filter(use -> use.mention().name().equals(old))
                .toList();
        for (BoundSql.ColumnUse use : uses) {
            if (use.doubtful()) {
                String reason = "It cannot be told whose column " + old + " is in " + node.name()
                        + ". Qualify it, or declare the columns of the tables beside it.";
                throw use.mention()
                        .place()
                        .map(place -> Renaming.refusal(index, place, reason))
                        .orElseGet(() -> Renaming.refusal(node, reason));
            }
            if (use.field().filter(this::isRenamed).isPresent()) {
                use.mention().place().ifPresent(place -> renameIn(node, place));
            }
        }
        List<Boolean> computed = uses.stream()
                .filter(use -> use.mention().place().isEmpty())
                .map(use -> use.field().filter(this::isRenamed).isPresent())
                .toList();
        for (String file : index.sqlFiles(node)) {
            new TagStrings(index, file, old)
                    .naming(renamed.contains(node.index()), computed)
                    .forEach(place -> changes.replace(place, name.text()));
        }
        // A site that no file spells out is like any other of its name, so it must not outlive its own node.
        starts.clear();
        stops.clear();
    }

    private void renameIn(CompiledNode node, Place place) {
        if (!index.sqlFiles(node).contains(place.file())
                && !index.document(place.file()).isYaml()) {
            throw Renaming.refusal(index, place, inMacro(old, node));
        }
        changes.replace(place, name.text());
    }

    static String inMacro(Name column, CompiledNode caller) {
        return "A macro names " + column + " for " + caller.name()
                + ", and may serve other nodes too. Make the column one of its arguments first.";
    }

    private boolean isRenamed(Field field) {
        for (Field namesake : field.namesakes()) {
            if (namesake instanceof Field.Stored stored) {
                return renamed.contains(stored.node()) && stored.name().equals(old);
            }
            Mention site = ((Field.Selected) namesake).site();
            if (starts.contains(site) || stops.contains(site)) {
                return starts.contains(site);
            }
        }
        return false;
    }

    /** It has readers that no rename reaches, or a table that no build can alter. */
    private boolean promisesItsColumns(CompiledNode node) {
        return node.settings().hasContract()
                || !node.settings().isManaged()
                || !node.settings().exports().isEmpty()
                || node.config().word("access", "").equals("public")
                || node.resource().details().version().isPresent()
                || node.spec() instanceof BuildSpec.Custom
                || index.children(node).stream().anyMatch(child -> child.kind() == Kind.EXPOSURE);
    }

    /** A model that is a plain table here may be incremental on another target. */
    private static boolean mayKeepRows(CompiledNode node) {
        String choice = node.config().get("materialized").map(Value::unrendered).orElse("") + " "
                + node.resource().text().content();
        return node.spec().keepsRows() || (node.spec().holdsRows() && Document.mentions(choice, "incremental"));
    }
}
