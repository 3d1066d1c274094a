package io.teradatamodels.editor.feature;

import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.editor.index.BoundSql;
import io.teradatamodels.editor.index.Field;
import io.teradatamodels.editor.index.Mention;
import io.teradatamodels.editor.index.NodeProperties;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.index.Symbol;
import io.teradatamodels.editor.index.Symbols;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Where a symbol is defined, and where it is used. */
public record Navigation(ProjectIndex index) {
    public Optional<Place> definition(Symbol symbol) {
        if (symbol instanceof Symbol.OfNode found) {
            return Optional.of(at(found.node().position()));
        }
        if (symbol instanceof Symbol.OfColumn found) {
            return Optional.of(column(found.node(), found.column()));
        }
        if (symbol instanceof Symbol.OfAlias found) {
            return found.field().site().place();
        }
        Symbol.OfMacro found = (Symbol.OfMacro) symbol;
        Place start = at(found.macro().text().start());
        Document document = index.document(start.file());
        Place name = document
                .occurrences(found.macro().name(), document.place(start.start(), document.endOfLine(start.start())))
                .stream()
                .findFirst()
                .orElse(start);
        return found.builtIn() ? Optional.empty() : Optional.of(name);
    }

    /** The select item that names it, through any star; or its entry in YAML; or a seed's header. */
    private Place column(CompiledNode node, Name name) {
        Optional<Field> output = index.bound(node).stream()
                .flatMap(sql -> sql.output(name).stream())
                .findFirst();
        if (output.orElse(null) instanceof Field.Stored stored && stored.node() != node.index()) {
            return column(index.node(stored.node()), name);
        }
        Document own = index.document(node.position().file());
        Optional<Place> selected = output.stream()
                .flatMap(field -> field.namesakes().stream())
                .filter(Field.Selected.class::isInstance)
                .map(Field.Selected.class::cast)
                .sorted(Comparator.comparing(field -> !field.aliased()))
                .flatMap(field -> field.site().place().stream())
                .findFirst();
        return selected.or(() -> node.kind() == Kind.SEED
                        ? own.occurrences(name.text()).stream().findFirst()
                        : Optional.empty())
                .or(() -> node.resource().details().columns().stream()
                        .filter(column -> column.name().equals(name))
                        .findFirst()
                        .map(column -> at(column.position())))
                .or(() -> own.isYaml()
                        ? Optional.empty()
                        : own.occurrences(name.text()).stream().findFirst())
                .orElse(at(node.position()));
    }

    private Place at(Position position) {
        Document document = index.document(position.file());
        int offset = document.offset(position);
        return document.place(offset, offset);
    }

    public List<Place> references(Symbol symbol, boolean withDefinition) {
        Set<Place> places = new TreeSet<>(Comparator.comparing(Place::file).thenComparingInt(Place::start));
        uses(symbol).forEach(places::add);
        definition(symbol).ifPresent(withDefinition ? places::add : places::remove);
        return List.copyOf(places);
    }

    private Stream<Place> uses(Symbol symbol) {
        if (symbol instanceof Symbol.OfNode found) {
            return usesOf(found.node());
        }
        if (symbol instanceof Symbol.OfAlias found) {
            return usesIn(
                    found.node(),
                    field -> field.namesakes().stream()
                            .anyMatch(other -> other instanceof Field.Selected selected
                                    && selected.site().equals(found.field().site())));
        }
        if (symbol instanceof Symbol.OfColumn found) {
            return usesOf(found);
        }
        String name = ((Symbol.OfMacro) symbol).macro().name();
        Symbols symbols = new Symbols(index);
        return index.files().stream()
                .map(index::document)
                .flatMap(document -> Stream.of(name, Strings.CS.removeStart(name, "test_"))
                        .flatMap(word -> document.occurrences(word).stream()))
                .filter(word -> symbols.macro(word)
                        .filter(found -> found.symbol().equals(symbol))
                        .isPresent());
    }

    private Stream<Place> usesOf(CompiledNode node) {
        Stream<Place> refs = index.files().stream()
                .flatMap(file -> index.refs(file).stream()
                        .filter(call -> index.find(call.reference(), file)
                                .filter(found -> found.index() == node.index())
                                .isPresent())
                        .map(call -> call.name()));
        Stream<Place> tables = index.children(node).stream()
                .flatMap(child -> index.bound(child).stream())
                .flatMap(sql -> sql.tables().stream())
                .filter(use -> use.node() == node.index())
                .flatMap(use -> use.mention().place().stream());
        return Stream.of(refs, tables, new NodeProperties(index).names(node).stream())
                .flatMap(Function.identity());
    }

    /** A reader that passes a column on by a star has no place of its own for it, so that one's readers count too. */
    private Stream<Place> usesOf(Symbol.OfColumn column) {
        CompiledNode node = column.node();
        Field stored = new Field.Stored(node.index(), column.column());
        Set<Mention> sites = new HashSet<>();
        for (BoundSql sql : index.bound(node)) {
            sql.output(column.column()).stream()
                    .flatMap(field -> field.namesakes().stream())
                    .filter(Field.Selected.class::isInstance)
                    .forEach(field -> sites.add(((Field.Selected) field).site()));
        }
        Predicate<Field> isIt = field -> field.namesakes().stream()
                .anyMatch(other -> other.equals(stored)
                        || (other instanceof Field.Selected selected
                                && selected.site().place().isPresent()
                                && sites.contains(selected.site())));
        List<Place> places = new ArrayList<>(new NodeProperties(index).names(node, column.column()));
        usesIn(node, isIt).forEach(places::add);
        for (CompiledNode child : index.children(node)) {
            usesIn(child, isIt).forEach(places::add);
            if (child.kind().isRelation()
                    && index.bound(child).stream().anyMatch(sql -> sql.outputs().contains(stored))) {
                usesOf(new Symbol.OfColumn(child, column.column())).forEach(places::add);
            }
        }
        return places.stream();
    }

    private Stream<Place> usesIn(CompiledNode node, Predicate<Field> isIt) {
        return index.bound(node).stream()
                .flatMap(sql -> sql.columns().stream())
                .filter(use -> use.field().filter(isIt).isPresent())
                .flatMap(use -> use.mention()
                        .place()
                        .map(Stream::of)
                        .orElseGet(() -> inArguments(node, use.mention().name())));
    }

    private Stream<Place> inArguments(CompiledNode node, Name name) {
        return index.sqlFiles(node).stream()
                .flatMap(file -> index.document(file).occurrences(name.text()).stream())
                .filter(word -> index.tags(word.file()).layer(word.start()) == TemplateTags.Layer.TAG_STRING);
    }
}
