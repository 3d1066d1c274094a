package io.teradatamodels.editor.index;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.editor.text.YamlPart;
import io.teradatamodels.project.ConfigKeys;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Reference;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Finds where YAML speaks of a node or of its columns. */
public record NodeProperties(ProjectIndex index) {
    /** The config keys whose values name the node's own columns. */
    public static final Set<String> COLUMN_KEYS = Set.of(
            "unique_key",
            "index",
            "collect_statistics",
            "updated_at",
            "check_cols",
            "merge_update_columns",
            "merge_exclude_columns",
            "incremental_predicates",
            "event_time",
            "valid_from",
            "history_column_in_target",
            "where",
            "key",
            "loaded_at_field",
            "post_hook");

    /** The keys of a test or a constraint that hold values, prose or another node's names. */
    private static final Set<String> NOT_OWN_COLUMNS = Set.of(
            "values",
            "value",
            "value_set",
            "regex",
            "name",
            "description",
            "type",
            "to",
            "field",
            "to_columns",
            "to_condition",
            "compare_model",
            "tags",
            "meta",
            "severity");

    private static final List<String> SUBJECT_KEYS = List.of("model", "snapshot", "routine", "script");

    /** The rows that a unit test gives to a node, or expects of it. */
    public record Rows(CompiledNode test, YamlPart fixture) {}

    public static String section(CompiledNode node) {
        return node.kind().word() + "s";
    }

    /** The item of a properties file that describes a node. */
    public Optional<YamlPart> entry(CompiledNode node) {
        return node.resource().details().written().stream()
                .flatMap(written -> entryIn(written.position().file(), node).stream())
                .findFirst();
    }

    Optional<YamlPart> entryIn(String file, CompiledNode node) {
        if (node.resource().details().written().stream()
                .noneMatch(written -> written.position().file().equals(file))) {
            return Optional.empty();
        }
        if (node.kind() == Kind.SOURCE) {
            return index.yaml(file)
                    .flatMap(root -> root.named("sources", StringUtils.substringBefore(node.name(), '.')))
                    .flatMap(source -> source.named("tables", StringUtils.substringAfter(node.name(), '.')));
        }
        return index.yaml(file).flatMap(root -> root.named(section(node), node.name()));
    }

    /** Where YAML has a node's name outside a ref: its own entry, its unit tests, and {@code depends_on}. */
    public List<Place> names(CompiledNode node) {
        List<YamlPart> names = new ArrayList<>();
        entry(node).flatMap(entry -> entry.get("name")).ifPresent(names::add);
        for (CompiledNode child : index.children(node)) {
            entry(child).ifPresent(entry -> {
                SUBJECT_KEYS.forEach(key -> names.addAll(entry.items(key)));
                names.addAll(entry.items("depends_on"));
                entry.get("config").ifPresent(config -> names.addAll(config.items("depends_on")));
            });
        }
        String own = node.kind() == Kind.SOURCE ? StringUtils.substringAfter(node.name(), '.') : node.name();
        return names.stream()
                .filter(name -> name.text().equalsIgnoreCase(own))
                .flatMap(name -> name.occurrences(own).stream())
                .toList();
    }

    /** Where YAML names a column: in its node's entry, in other nodes' relationships and foreign keys, and in unit tests. */
    public List<Place> names(CompiledNode node, Name column) {
        String word = column.text();
        List<Place> places = new ArrayList<>();
        entry(node).ifPresent(entry -> {
            entry.named("columns", word)
                    .flatMap(declared -> declared.get("name"))
                    .ifPresent(name -> places.addAll(name.occurrences(word)));
            Stream.concat(Stream.of(entry), entry.get("config").stream())
                    .flatMap(config -> config.entries().stream())
                    .filter(setting -> COLUMN_KEYS.contains(
                            ConfigKeys.canonical(setting.key().text())))
                    .flatMap(setting -> scalars(setting.value()))
                    .forEach(value -> places.addAll(outsideStrings(value, word)));
            checks(entry)
                    .filter(YamlPart::isMap)
                    .flatMap(NodeProperties::scalars)
                    .forEach(value -> places.addAll(outsideStrings(value, word)));
        });
        for (CompiledNode child : index.children(node)) {
            CompiledNode owner = child.resource().details().test().isPresent()
                    ? index.compilation().renderer().subject(child)
                    : child;
            entry(owner).stream()
                    .flatMap(NodeProperties::checks)
                    .flatMap(NodeProperties::maps)
                    .filter(check -> means(check.get("to"), node))
                    .flatMap(check ->
                            Stream.of("field", "to_columns", "to_condition").flatMap(key -> check.items(key).stream()))
                    .forEach(value -> places.addAll(outsideStrings(value, word)));
        }
        rows(node).forEach(rows -> places.addAll(inFixture(rows.fixture(), word)));
        return places.stream().distinct().toList();
    }

    public List<Rows> rows(CompiledNode node) {
        List<Rows> found = new ArrayList<>();
        for (CompiledNode test : index.nodes()) {
            if (test.kind() == Kind.UNIT_TEST) {
                entry(test)
                        .ifPresent(
                                entry -> fixtures(entry, node).forEach(fixture -> found.add(new Rows(test, fixture))));
            }
        }
        return found;
    }

    /** A unit test has a fixture for each input and for its result, and so has each of its later runs. */
    private Stream<YamlPart> fixtures(YamlPart test, CompiledNode node) {
        boolean isSubject = SUBJECT_KEYS.stream().anyMatch(key -> test.text(key).equalsIgnoreCase(node.name()));
        return maps(test).flatMap(part -> {
            boolean isOwn = isSubject && part.text("input").equals("this");
            if (isOwn || means(part.get("input"), node) || means(part.get("table"), node)) {
                return Stream.of(part);
            }
            return part.get("expect").filter(expected -> isSubject).stream();
        });
    }

    private List<Place> inFixture(YamlPart fixture, String word) {
        List<Place> places = new ArrayList<>();
        for (YamlPart row : fixture.items("rows")) {
            row.entries().stream()
                    .filter(cell -> cell.key().text().equalsIgnoreCase(word))
                    .forEach(cell -> places.addAll(cell.key().occurrences(word)));
            boolean isInHeader = fixture.text("format").equals("csv")
                    && Document.mentions(row.text().strip().lines().findFirst().orElse(""), word);
            if (isInHeader) {
                row.occurrences(word).stream().limit(1).forEach(places::add);
            }
        }
        fixtureFile(fixture)
                .filter(file -> file.hasExtension("csv"))
                .ifPresent(file -> places.addAll(file.occurrences(word, file.place(0, file.endOfLine(0)))));
        return places;
    }

    public Optional<Document> fixtureFile(YamlPart fixture) {
        return fixture.get("fixture")
                .flatMap(name -> index.project().fixtures(name.text() + "." + fixture.text("format")).stream()
                        .findFirst())
                .map(file -> index.document(SourceText.name(index.project().root(), file)));
    }

    private boolean means(Optional<YamlPart> call, CompiledNode node) {
        return call.flatMap(written -> Reference.parse(written.text())
                        .flatMap(reference ->
                                index.find(reference, written.document().name())))
                .filter(found -> found.index() == node.index())
                .isPresent();
    }

    /** The tests and constraints of a node and of its columns. */
    private static Stream<YamlPart> checks(YamlPart entry) {
        return Stream.concat(Stream.of(entry), entry.items("columns").stream())
                .flatMap(owner ->
                        Stream.of("data_tests", "tests", "constraints").flatMap(key -> owner.items(key).stream()));
    }

    private static Stream<YamlPart> maps(YamlPart part) {
        if (part.isMap()) {
            return Stream.concat(Stream.of(part), part.entries().stream().flatMap(entry -> maps(entry.value())));
        }
        return part.isScalar() ? Stream.empty() : part.items().stream().flatMap(NodeProperties::maps);
    }

    private static Stream<YamlPart> scalars(YamlPart part) {
        if (part.isMap()) {
            return part.entries().stream()
                    .filter(entry -> !NOT_OWN_COLUMNS.contains(entry.key().text()))
                    .flatMap(entry -> scalars(entry.value()));
        }
        return part.isScalar() ? Stream.of(part) : part.items().stream().flatMap(NodeProperties::scalars);
    }

    /** The value may be SQL, in whose strings the word is no column. */
    private static List<Place> outsideStrings(YamlPart value, String word) {
        Document sql = new Document("value", value.text());
        TemplateTags layers = new TemplateTags(sql);
        List<Place> read = sql.occurrences(word);
        List<Place> written = value.occurrences(word);
        return IntStream.range(0, Math.min(read.size(), written.size()))
                .filter(rank -> layers.layer(read.get(rank).start()) == TemplateTags.Layer.SQL)
                .mapToObj(written::get)
                .toList();
    }
}
