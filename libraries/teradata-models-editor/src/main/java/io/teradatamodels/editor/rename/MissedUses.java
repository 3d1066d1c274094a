package io.teradatamodels.editor.rename;

import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.BoundSql;
import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.project.Hook;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Sql;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Refuses a column's rename if its old name stands where no compilation on the local target shows what it means. */
record MissedUses(ProjectIndex index, Changes changes, Name old, Set<Integer> renamed) {
    private static final Pattern STAR = Pattern.compile("(?i)(?:\\bSEL(?:ECT)?|\\bDISTINCT|[.,])\\s*+\\*");

    void refuse(List<CompiledNode> reached) {
        Set<Place> understood = new HashSet<>();
        reached.forEach(node -> index.bound(node).stream().map(BoundSql::names).forEach(understood::addAll));
        inSharedFixtures();
        Set<String> seen = new HashSet<>(index.migrationFiles());
        for (CompiledNode node : reached) {
            seen.addAll(index.sqlFiles(node));
            inOwnFiles(node, understood);
            List<Hook> followed = node.config().hooks("post_hook").stream()
                    .filter(hook -> isOnlyOfItsOwnTable(hook, node.index()))
                    .toList();
            inHooks(node.config().sideStatements().stream()
                    .filter(hook -> !followed.contains(hook))
                    .toList());
            for (Macros.Macro macro : index.compilation().macros().calledBy(node)) {
                Document document = index.document(macro.text().start().file());
                int start = document.offset(macro.text().start());
                if (index.isOwn(document.name())) {
                    Place text = document.place(
                            start,
                            Math.min(
                                    document.text().length(),
                                    start + macro.text().content().length()));
                    unexplained(text, understood, Set.of(TemplateTags.Layer.SQL))
                            .ifPresent(word -> {
                                throw Renaming.refusal(index, word, ColumnRename.inMacro(old, node));
                            });
                }
            }
        }
        for (int node : renamed) {
            inFixtures(index.node(node));
            inHooks(Stream.concat(index.project().onRunStart().stream(), index.project().onRunEnd().stream())
                    .filter(hook -> Document.mentions(
                            hook.template().content(), index.node(node).name()))
                    .toList());
        }
        index.files().stream()
                .filter(file -> !seen.contains(file) && !index.document(file).isYaml() && refersToRenamed(file))
                .forEach(file -> inUnreachedFile(file, understood));
    }

    private void inOwnFiles(CompiledNode node, Set<Place> understood) {
        // A procedure's string may be dynamic SQL.
        Set<TemplateTags.Layer> layers = node.kind() == Kind.ROUTINE
                ? Set.of(TemplateTags.Layer.SQL, TemplateTags.Layer.SQL_STRING)
                : Set.of(TemplateTags.Layer.SQL);
        for (String file : index.sqlFiles(node)) {
            inSql(whole(file), understood, layers);
            if (index.bound(node).isEmpty()
                    && !(node.spec() instanceof BuildSpec.Bteq)
                    && (STAR.matcher(index.document(file).text()).find()
                            || Document.mentions(index.document(file).text(), old.text()))) {
                throw Renaming.refusal(
                        node, node.name() + " may pass " + old + " on, and its SQL cannot be read with no target.");
            }
        }
    }

    /** A disabled node, or a macro that only another target calls. */
    private void inUnreachedFile(String file, Set<Place> understood) {
        inSql(whole(file), understood, Set.of(TemplateTags.Layer.SQL, TemplateTags.Layer.TAG_STRING));
    }

    private boolean refersToRenamed(String file) {
        return index.refs(file).stream()
                .anyMatch(call -> index.find(call.reference(), file)
                        .filter(node -> renamed.contains(node.index()))
                        .isPresent());
    }

    private void inSql(Place within, Set<Place> understood, Set<TemplateTags.Layer> layers) {
        unexplained(within, understood, layers).ifPresent(word -> {
            throw Renaming.refusal(
                    index,
                    word,
                    "This SQL is not reached on the local target, or cannot be read, so it cannot be told what " + old
                            + " means here.");
        });
    }

    private Optional<Place> unexplained(Place within, Set<Place> understood, Set<TemplateTags.Layer> layers) {
        return index.document(within.file()).occurrences(old.text(), within).stream()
                .filter(word -> layers.contains(index.tags(word.file()).layer(word.start()))
                        && !understood.contains(word)
                        && !changes.replaces(word))
                .findFirst();
    }

    /** Every column in such a hook is its node's own, as in COLLECT STATISTICS or CREATE INDEX. */
    private static boolean isOnlyOfItsOwnTable(Hook hook, int node) {
        String sql = StringUtils.stripEnd(hook.template().content(), "; \n");
        boolean namesItself = Document.mentions(sql, "this") || sql.contains(Sql.slot(node));
        return namesItself
                && !StringUtils.containsAny(sql, '\'', ';')
                && Stream.of("FROM", "USING", "INTO", "REFERENCES").noneMatch(word -> Document.mentions(sql, word));
    }

    private void inHooks(List<Hook> hooks) {
        for (Hook hook : hooks) {
            if (Document.mentions(hook.template().content(), old.text())) {
                Document document = index.document(hook.template().start().file());
                int start = document.offset(hook.template().start());
                throw Renaming.refusal(
                        index,
                        document.place(start, start),
                        "This hook or export names " + old
                                + ", and it cannot be told whose column that is. Take it out for the rename, and put it back with the new name.");
            }
        }
    }

    private void inFixtures(CompiledNode node) {
        NodeProperties properties = new NodeProperties(index);
        for (NodeProperties.Rows rows : properties.rows(node)) {
            String query = properties
                    .fixtureFile(rows.fixture())
                    .map(Document::text)
                    .orElse(rows.fixture().text("rows"));
            if (rows.fixture().text("format").equals("sql") && Document.mentions(query, old.text())) {
                throw Renaming.refusal(
                        index,
                        rows.fixture().place(),
                        "The unit test " + rows.test().name() + " has " + old
                                + " in a fixture of SQL, which a rename does not change.");
            }
        }
    }

    /** One file of rows may stand for two nodes, of which only one gets the new name. */
    private void inSharedFixtures() {
        List<Place> headers = changes.edits().keySet().stream()
                .filter(place -> index.document(place.file()).hasExtension("csv"))
                .toList();
        NodeProperties properties = new NodeProperties(index);
        for (Place header : headers) {
            boolean isShared = index.nodes().stream()
                    .filter(node -> node.kind().isRelation() && !renamed.contains(node.index()))
                    .flatMap(node -> properties.rows(node).stream())
                    .flatMap(rows -> properties.fixtureFile(rows.fixture()).stream())
                    .anyMatch(file -> file.name().equals(header.file()));
            if (isShared) {
                throw Renaming.refusal(
                        index, header, "This fixture also stands for a node whose column keeps the name " + old + ".");
            }
        }
    }

    private Place whole(String file) {
        return new Place(file, 0, index.document(file).text().length());
    }
}
