package io.teradatamodels.editor.rename;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.YamlPart;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import java.nio.file.Files;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Writes {@code renamed_from}, so that the next build renames a table or a column on each target and keeps its rows. */
record EarlierNames(ProjectIndex index, Changes changes, Name old, Name name) {
    private static final String KEY = "renamed_from";

    void ofNode(CompiledNode node) {
        Optional<YamlPart> entry = new NodeProperties(index).entry(node);
        Optional<YamlPart> inConfig = entry.flatMap(found -> found.get("config"))
                .filter(config -> config.get(KEY).isPresent());
        Optional<Value> configured = node.config().get(KEY);
        if (configured.isPresent()
                && inConfig.isEmpty()
                && entry.flatMap(found -> found.get(KEY)).isEmpty()) {
            throw Renaming.refusal(
                    node,
                    "Its renamed_from is in a config at " + configured.get().position()
                            + ". Move that to its properties, where the present name can be added.");
        }
        inConfig.or(() -> entry)
                .ifPresentOrElse(this::record, () -> createFile(node, name, KEY + ": " + written(old.text())));
    }

    void ofColumn(CompiledNode node) {
        String column = "{name: %s, %s: %s}".formatted(name, KEY, written(old.text()));
        Optional<YamlPart> entry = new NodeProperties(index).entry(node);
        if (entry.isEmpty()) {
            createFile(node, new Name(node.name()), "columns:\n      - " + column);
            return;
        }
        Optional<YamlPart> declared = entry.get().named("columns", old.text());
        Optional<YamlPart.Entry> columns = entry.get().entry("columns");
        if (declared.isPresent()) {
            record(declared.get());
        } else if (columns.isEmpty()) {
            addKey(entry.get(), "columns: [" + column + "]");
        } else if (columns.get().value().items().isEmpty()) {
            changes.replace(span(columns.get()), "columns: [" + column + "]");
        } else {
            YamlPart list = columns.get().value();
            Place first = list.items().get(0).place();
            changes.replace(
                    new Place(first.file(), first.start(), first.start()),
                    column + (list.isFlow() ? ", " : "\n" + " ".repeat(list.indent()) + "- "));
        }
    }

    /** A target may have missed the last rename, so the names that are there stay. */
    private void record(YamlPart entry) {
        List<String> names = Stream.concat(
                        Stream.of(old.text()), entry.items(KEY).stream().map(YamlPart::text))
                .filter(earlier -> !new Name(earlier).equals(name))
                .map(EarlierNames::written)
                .toList();
        String setting =
                KEY + ": " + (names.size() == 1 ? names.get(0) : names.stream().collect(joining(", ", "[", "]")));
        entry.entry(KEY)
                .ifPresentOrElse(earlier -> changes.replace(span(earlier), setting), () -> addKey(entry, setting));
    }

    private static Place span(YamlPart.Entry entry) {
        Place key = entry.key().place();
        return new Place(key.file(), key.start(), entry.value().place().end());
    }

    /** It goes after the name, and after any comment on the name's line. */
    private void addKey(YamlPart entry, String setting) {
        YamlPart.Entry named = entry.entry("name").orElseThrow();
        Document document = entry.document();
        if (entry.isFlow()) {
            changes.replace(named.value().place().after(), ", " + setting);
        } else {
            int end = document.endOfLine(named.value().place().end());
            changes.replace(
                    document.place(end, end), "\n" + " ".repeat(named.key().indent()) + setting);
        }
    }

    private void createFile(CompiledNode node, Name nodeName, String setting) {
        String beside = StringUtils.substringBeforeLast(node.position().file(), "/") + "/" + nodeName;
        String file = Stream.iterate(1, number -> number + 1)
                .map(number -> beside + (number == 1 ? "" : "_" + number) + ".yml")
                .filter(candidate -> !Files.exists(index.project().root().resolve(candidate)))
                .findFirst()
                .orElseThrow();
        changes.create(
                file,
                "%s:\n  - name: %s\n    %s\n"
                        .formatted(NodeProperties.section(node), written(nodeName.text()), setting));
    }

    private static String written(String name) {
        return name.matches("[\\p{L}_][\\p{L}\\p{N}_]*") ? name : "'" + name.replace("'", "''") + "'";
    }
}
