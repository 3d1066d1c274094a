package io.teradatamodels.editor.rename;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.BoundSql;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.RefCall;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.editor.text.YamlPart;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.Name;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Renames a node's file, and follows it with every ref, its properties, its config in project.yml and its unit tests. */
final class NodeRename {
    private final EditorWorkspace workspace;
    private final ProjectIndex index;
    private final CompiledNode node;
    private final Name name;
    private final Changes changes = new Changes();

    NodeRename(EditorWorkspace workspace, ProjectIndex index, CompiledNode node, Name name) {
        this.workspace = workspace;
        this.index = index;
        this.node = node;
        this.name = name;
    }

    Changes changes() {
        requireFreeName();
        moveFile();
        renameRefs();
        new NodeProperties(index).names(node).forEach(this::rename);
        index.settingsFiles().forEach(this::renameConfigPath);
        if (renamesRelation()) {
            // A query that names the table without a ref is no child, and breaks all the same.
            index.nodes().stream()
                    .filter(reader -> index.sqlFiles(reader).stream()
                            .anyMatch(file ->
                                    Document.mentions(index.document(file).text(), node.name())))
                    .forEach(this::renameInSql);
            refuseOtherMentions();
        }
        refuseSelectors();
        requireNoReaderLeft();
        if (node.spec().holdsRows() && node.settings().isManaged()) {
            new EarlierNames(index, changes, new Name(node.name()), name).ofNode(node);
        }
        return changes;
    }

    private boolean renamesRelation() {
        return node.config().get("alias").isEmpty();
    }

    private void requireFreeName() {
        for (Resource other : index.project().resources()) {
            if (other.kind().isRelation()
                    && name.equals(new Name(other.details()
                            .version()
                            .map(Resource.Version::family)
                            .orElse(other.name())))) {
                throw Renaming.refusal(node, "The name " + name + " is taken, at " + other.position() + ".");
            }
        }
        for (CompiledNode other : index.compilation().nodes().values()) {
            if (other.index() != node.index() && other.settings().renames().wasCalled(name.text())) {
                throw Renaming.refusal(
                        node,
                        "The name " + name + " is an earlier one of " + other.name()
                                + ". Once every target has had that rename, take it out of renamed_from.");
            }
        }
        if (renamesRelation()) {
            index.nodeAt(node.relation().sibling(name.text())).ifPresent(other -> {
                throw Renaming.refusal(node, "The relation " + other.relation() + " is that of " + other.name() + ".");
            });
            if (!node.settings().isManaged()
                    || (node.spec().keepsRows() && !node.spec().holdsRows())
                    || node.spec() instanceof BuildSpec.Custom) {
                throw Renaming.refusal(
                        node,
                        "A build cannot rename the table of " + node.name()
                                + ". Give it an alias first, so that it keeps its table.");
            }
        }
    }

    private void moveFile() {
        String file = node.position().file();
        String folder = StringUtils.substringBeforeLast(file, "/") + "/";
        String extension = "." + StringUtils.substringAfterLast(file, '.');
        if (!file.equals(folder + node.name() + extension)
                || index.document(file).isYaml()
                || (node.kind() == Kind.SNAPSHOT && node.resource().isOfDbt())) {
            throw Renaming.refusal(node, node.name() + " does not take its name from its file.");
        }
        if (Files.exists(index.project().root().resolve(folder + name + extension))) {
            throw Renaming.refusal(node, "There is a file " + folder + name + extension + " already.");
        }
        changes.move(file, folder + name + extension);
    }

    private void renameRefs() {
        for (String file : index.files()) {
            for (RefCall call : index.refs(file)) {
                if (index.find(call.reference(), file)
                        .filter(found -> found.index() == node.index())
                        .isEmpty()) {
                    continue;
                }
                if (index.migrationFiles().contains(file)) {
                    throw Renaming.refusal(
                            index,
                            call.name(),
                            "A migration refers to " + node.name()
                                    + ", and a build stops if one is edited after it has run.");
                }
                rename(call.name());
            }
        }
    }

    /** The path of folders that ends in its name may start with the project's name. */
    private void renameConfigPath(String file) {
        for (YamlPart section : index.yaml(file).flatMap(root -> root.get(NodeProperties.section(node))).stream()
                .toList()) {
            for (YamlPart start : Stream.concat(Stream.of(section), section.get(node.project()).stream())
                    .toList()) {
                Optional<YamlPart> level = Optional.of(start);
                for (String folder : node.resource().folders()) {
                    level = level.flatMap(above -> above.get(folder));
                }
                level.flatMap(last -> last.entry(name.text())).ifPresent(taken -> {
                    throw Renaming.refusal(
                            index, taken.key().place(), "This config would then apply to " + node.name() + ".");
                });
                level.flatMap(last -> last.entry(node.name())).ifPresent(own -> renameConfigKey(own.key()));
            }
        }
    }

    private void renameConfigKey(YamlPart key) {
        if (Files.isDirectory(
                index.project().root().resolve(node.position().file()).resolveSibling(node.name()))) {
            throw Renaming.refusal(
                    index, key.place(), "This config is for both the node and the folder " + node.name() + ".");
        }
        key.occurrences(node.name()).forEach(this::rename);
    }

    /** A query may qualify a column by the relation's name, and a script names the table itself. */
    private void renameInSql(CompiledNode reader) {
        List<Place> uses = index.bound(reader).stream()
                .flatMap(sql -> sql.tables().stream())
                .filter(use -> use.node() == node.index())
                .flatMap(use -> use.mention().place().stream())
                .toList();
        uses.forEach(this::rename);
        for (String file : index.sqlFiles(reader)) {
            Document document = index.document(file);
            Predicate<Place> isInSql = word -> index.tags(file).layer(word.start()) == TemplateTags.Layer.SQL;
            Predicate<Place> isQualifier = isInSql.and(word -> document.text().startsWith(".", word.end()));
            boolean couldCapture = !uses.isEmpty() || isUnaliased(reader);
            document.occurrences(name.text()).stream()
                    .filter(word -> couldCapture)
                    .filter(uses.isEmpty() ? isQualifier : isInSql)
                    .findFirst()
                    .ifPresent(word -> {
                        throw Renaming.refusal(index, word, "This SQL already uses the name " + name + ".");
                    });
            document.occurrences(node.name()).stream()
                    .filter(isQualifier.or(isInSql.and(word -> document.text().startsWith(".", word.start() - 1))))
                    .filter(word ->
                            index.bound(reader).stream().map(BoundSql::names).noneMatch(names -> names.contains(word)))
                    .findFirst()
                    .ifPresent(word -> {
                        throw Renaming.refusal(
                                index,
                                word,
                                "This SQL is not reached on the local target, or cannot be read, so it cannot be told what "
                                        + node.name() + " means here.");
                    });
        }
    }

    private boolean isUnaliased(CompiledNode reader) {
        return index.bound(reader).stream()
                .flatMap(sql -> sql.tables().stream())
                .anyMatch(use -> use.node() == node.index() && !use.aliased());
    }

    /** A source, a hook or a string of dynamic SQL may name the table itself. */
    private void refuseOtherMentions() {
        Pattern table = Pattern.compile("(?iu)(?:\\.|\\b(?:FROM|JOIN|INTO|UPDATE|TABLE|ON)\\s++)\"?"
                + Pattern.quote(node.name()) + "(?![\\p{L}\\p{N}_.])");
        for (CompiledNode other : index.nodes()) {
            if (other.index() != node.index()
                    && other.kind() == Kind.SOURCE
                    && other.relation().equals(node.relation())) {
                throw Renaming.refusal(
                        other, "The source " + other.name() + " names the table of " + node.name() + ".");
            }
            Stream<String> strings = index.sqlFiles(other).stream()
                    .filter(file -> other.kind() == Kind.ROUTINE)
                    .flatMap(file -> index.bound(other).stream())
                    .flatMap(sql -> sql.literals().stream());
            Stream<String> hooks = other.config().sideStatements().stream()
                    .map(hook -> hook.template().content());
            if (Stream.concat(strings, hooks).anyMatch(sql -> table.matcher(sql).find())) {
                throw Renaming.refusal(
                        other,
                        "A hook or a string of " + other.name() + " names the table " + node.name()
                                + " without a ref.");
            }
        }
        Stream.concat(index.project().onRunStart().stream(), index.project().onRunEnd().stream())
                .filter(hook -> table.matcher(hook.template().content()).find())
                .findFirst()
                .ifPresent(hook -> {
                    throw Renaming.refusal(
                            node,
                            "The hook at " + hook.template().start() + " names the table " + node.name()
                                    + " without a ref.");
                });
    }

    private void refuseSelectors() {
        for (String file : List.of("selectors.yml", "selectors.yaml")) {
            index.document(file).occurrences(node.name()).stream().findFirst().ifPresent(word -> {
                throw Renaming.refusal(
                        index,
                        word,
                        "A selector names " + node.name()
                                + ", and would no longer select it. Add the new name there first, in its place.");
            });
        }
    }

    /** With the edits made and the file not moved, whatever still reads the node has computed its name. */
    private void requireNoReaderLeft() {
        Map<String, String> texts = changes.applyTo(index::document);
        ProjectIndex trial = workspace
                .trial(texts)
                .index()
                .orElseThrow(() -> Renaming.refusal(node, "The project could not be read after this rename."));
        trial.nodes().stream()
                .filter(other -> other.id().equals(node.id()))
                .flatMap(same -> trial.children(same).stream())
                .findFirst()
                .ifPresent(reader -> {
                    throw Renaming.refusal(
                            reader,
                            reader.name() + " reads " + node.name()
                                    + " by a name that it does not spell out in a ref.");
                });
    }

    private void rename(Place place) {
        changes.replace(place, name.text());
    }
}
