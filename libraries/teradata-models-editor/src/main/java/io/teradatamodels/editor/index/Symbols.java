package io.teradatamodels.editor.index;

import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.editor.text.YamlPart;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Templates;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Finds the symbol under a cursor. */
public record Symbols(ProjectIndex index) {
    /**
     * A symbol at one place.
     *
     * @param read for a select item such as {@code t.id}, which is a column of its own model, the column that it reads
     */
    public record Found(Place place, Symbol symbol, Optional<Symbol> read) {
        Found(Place place, Symbol symbol) {
            this(place, symbol, Optional.empty());
        }
    }

    private static final Pattern BEFORE_MACRO = Pattern.compile("(?:#@?\\{?|macros\\.|macro}?\\s*\\(\\s*)$");

    public Optional<Found> at(String file, int offset) {
        return ref(file, offset)
                .or(() -> index.document(file).isYaml()
                        ? inYaml(file, offset)
                        : index.nodeIn(file).flatMap(node -> inSql(node, file, offset)))
                .or(() -> macro(index.document(file).wordAt(offset)));
    }

    private Optional<Found> ref(String file, int offset) {
        return index.refs(file).stream()
                .filter(call ->
                        call.place().start() <= offset && offset < call.place().end())
                .findFirst()
                .flatMap(call -> index.find(call.reference(), file)
                        .map(node -> new Found(call.name(), new Symbol.OfNode(node))));
    }

    private Optional<Found> inYaml(String file, int offset) {
        NodeProperties properties = new NodeProperties(index);
        for (CompiledNode node : index.nodes()) {
            for (YamlPart entry : properties.entryIn(file, node).stream().toList()) {
                Optional<Found> found = nameAt(entry, offset)
                        .map(place -> new Found(place, new Symbol.OfNode(node)))
                        .or(() -> entry.items("columns").stream()
                                .flatMap(column -> nameAt(column, offset)
                                        .map(place -> new Found(
                                                place, new Symbol.OfColumn(node, new Name(column.text("name")))))
                                        .stream())
                                .findFirst());
                if (found.isPresent()) {
                    return found;
                }
            }
        }
        return Optional.empty();
    }

    private static Optional<Place> nameAt(YamlPart entry, int offset) {
        return entry.get("name").stream()
                .flatMap(name -> name.occurrences(name.text()).stream())
                .filter(place -> place.touches(offset))
                .findFirst();
    }

    private Optional<Found> inSql(CompiledNode node, String file, int offset) {
        Place word = index.document(file).wordAt(offset);
        Name name = new Name(index.document(file).text(word));
        boolean isArgument = index.tags(file).layer(word.start()) == TemplateTags.Layer.TAG_STRING;
        Predicate<Mention> isHere = mention -> mention.place()
                .map(place -> place.file().equals(file) && place.touches(offset))
                .orElse(isArgument && mention.name().equals(name));
        for (BoundSql sql : index.bound(node)) {
            Optional<Found> found = sql.columns().stream()
                    .filter(use -> isHere.test(use.mention()))
                    .findFirst()
                    .flatMap(use -> column(node, sql, use, use.mention().place().orElse(word)))
                    .or(() -> sql.tables().stream()
                            .filter(use -> use.mention().place().isPresent() && isHere.test(use.mention()))
                            .findFirst()
                            .map(use -> new Found(word, new Symbol.OfNode(index.node(use.node())))));
            if (found.isPresent()) {
                return found;
            }
        }
        boolean isThis =
                name.key().equals("this") && index.tags(file).at(word.start()).isPresent();
        return isThis ? Optional.of(new Found(word, new Symbol.OfNode(node))) : Optional.empty();
    }

    private Optional<Found> column(CompiledNode node, BoundSql sql, BoundSql.ColumnUse use, Place place) {
        Optional<Symbol> read = use.field().map(field -> symbol(node, sql, field));
        boolean isOutput = use.mention().place().isPresent()
                && node.kind().isRelation()
                && sql.outputs().stream()
                        .anyMatch(output -> output instanceof Field.Selected selected
                                && selected.site().equals(use.mention()));
        if (isOutput) {
            return Optional.of(
                    new Found(place, new Symbol.OfColumn(node, use.mention().name()), read));
        }
        return read.map(symbol -> new Found(place, symbol));
    }

    /** A column is known by whatever gave it its name. */
    public Symbol symbol(CompiledNode node, BoundSql sql, Field field) {
        List<Field> namesakes = field.namesakes();
        Field first = namesakes.get(namesakes.size() - 1);
        if (first instanceof Field.Stored stored) {
            return new Symbol.OfColumn(index.node(stored.node()), stored.name());
        }
        boolean isOutput = node.kind().isRelation()
                && sql.outputs().stream().anyMatch(output -> output.namesakes().contains(first));
        return isOutput ? new Symbol.OfColumn(node, first.name()) : new Symbol.OfAlias(node, (Field.Selected) first);
    }

    /** The macro that a word calls or defines. In YAML, that is a generic test. */
    public Optional<Found> macro(Place word) {
        Document document = index.document(word.file());
        String before = document.text().substring(document.startOfLine(word.start()), word.start());
        String name = document.text(word);
        boolean isCall = BEFORE_MACRO.matcher(before).find() || document.text().startsWith("(", word.end());
        Optional<Symbol> macro;
        if (document.isYaml()) {
            macro = isCall ? macroNamed(name) : macroNamed("test_" + name);
        } else {
            macro = isCall && index.tags(word.file()).at(word.start()).isPresent()
                    ? macroNamed(name)
                    : Optional.empty();
        }
        String qualifier = before.endsWith(".") ? document.text(document.wordAt(word.start() - 1)) : "";
        return index.compilation().macros().all().stream()
                .filter(known ->
                        known.project().equals(qualifier) && known.name().equals(name))
                .findFirst()
                .<Symbol>map(known -> new Symbol.OfMacro(known, false))
                .or(() -> macro)
                .map(symbol -> new Found(word, symbol));
    }

    /** The project's own comes before a package's, and both before a built-in one. */
    public Optional<Symbol> macroNamed(String name) {
        return index.compilation().macros().all().stream()
                .filter(macro -> macro.name().equals(name))
                .max(Comparator.comparing(
                        macro -> macro.project().equals(index.project().name())))
                .<Symbol>map(macro -> new Symbol.OfMacro(
                        macro,
                        index.document(macro.text().start().file()).text().isEmpty()))
                .or(() -> Optional.ofNullable(Templates.builtInMacros().get(name))
                        .map(text -> new Symbol.OfMacro(new Macros.Macro("", name, text, Optional.empty()), true)));
    }
}
