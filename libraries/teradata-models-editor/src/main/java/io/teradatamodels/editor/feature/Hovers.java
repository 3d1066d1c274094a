package io.teradatamodels.editor.feature;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.ColumnsInSight;
import io.teradatamodels.editor.index.Field;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.index.Symbol;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Describes a symbol in Markdown. */
public record Hovers(ProjectIndex index) {
    private static final int MOST_COLUMNS = 60;

    public String of(Symbol symbol) {
        if (symbol instanceof Symbol.OfNode found) {
            return node(found.node());
        }
        if (symbol instanceof Symbol.OfColumn found) {
            return column(found.node(), found.column());
        }
        if (symbol instanceof Symbol.OfAlias found) {
            return alias(found.field());
        }
        return macro((Symbol.OfMacro) symbol);
    }

    /** A macro's name and parameters, as they are written. */
    static String heading(Macros.Macro macro) {
        return macro.text().content().strip().lines().findFirst().orElse(macro.name());
    }

    private String node(CompiledNode node) {
        Map<Name, String> types = node.columnTypes();
        String columns = node.columns().columns().stream()
                .limit(MOST_COLUMNS)
                .map(column -> ("- `" + column.name() + "` " + types.getOrDefault(column.name(), "")).strip())
                .collect(joining("\n"));
        int more = node.columns().columns().size() - MOST_COLUMNS;
        String kinds = Stream.of(node.kind().label(), node.materialization())
                .distinct()
                .collect(joining(", "));
        return paragraphs(
                "`%s` (%s) is `%s`".formatted(node.name(), kinds, node.relation()),
                node.resource().details().description(),
                columns,
                more > 0 ? "And " + more + " more." : "");
    }

    private String column(CompiledNode node, Name name) {
        ColumnGraph.Key key = new ColumnGraph.Key(node.index(), name);
        List<String> expressions =
                traced(key).map(ColumnGraph.Column::expressions).orElse(List.of());
        List<ColumnGraph.Key> direct = origins(key).toList();
        List<ColumnGraph.Key> first = BreadthFirst.reach(direct, Integer.MAX_VALUE, this::origins).stream()
                .filter(origin -> origins(origin).findAny().isEmpty())
                .toList();
        return paragraphs(
                "`%s.%s` %s".formatted(node.name(), name, node.columnTypes().getOrDefault(name, "")),
                node.descriptions().getOrDefault(name, ""),
                expressions.isEmpty() ? "" : code("sql", String.join("\n", expressions)),
                listed("From", direct),
                direct.containsAll(first) ? "" : listed("First from", first));
    }

    private Optional<ColumnGraph.Column> traced(ColumnGraph.Key key) {
        return Optional.ofNullable(
                index.compilation().lineage().columns(key.node()).get(key.column()));
    }

    private Stream<ColumnGraph.Key> origins(ColumnGraph.Key key) {
        return traced(key).stream().flatMap(column -> column.origins().stream());
    }

    private String listed(String words, List<ColumnGraph.Key> columns) {
        return columns.isEmpty()
                ? ""
                : columns.stream()
                        .map(key -> "`" + index.node(key.node()).name() + "." + key.column() + "`")
                        .sorted()
                        .collect(joining(", ", words + " ", "."));
    }

    private String alias(Field.Selected field) {
        if (field.origin() instanceof Field.Stored stored) {
            return paragraphs(
                    "`" + field.name() + "` is another name for:", column(index.node(stored.node()), stored.name()));
        }
        return field.site()
                .place()
                .map(place -> {
                    Document document = index.document(place.file());
                    String type = new ColumnsInSight(index, place.file(), place.start())
                            .typeOfOutput(field.name())
                            .orElse("");
                    return paragraphs(
                            "`" + field.name() + "` " + type,
                            code(
                                    "sql",
                                    document.text()
                                            .substring(document.startOfLine(place.start()), place.end())
                                            .strip()));
                })
                .orElse("`" + field.name() + "`");
    }

    private String macro(Symbol.OfMacro found) {
        Macros.Macro macro = found.macro();
        String origin = found.builtIn()
                ? "It is built in."
                : "It is in `" + index.project().pathInProject(macro.text().start()) + "` of " + macro.project() + ".";
        return paragraphs(
                code("", heading(macro)),
                macro.description().isEmpty() ? commentAbove(macro) : macro.description(),
                origin);
    }

    private String commentAbove(Macros.Macro macro) {
        Document document = index.document(macro.text().start().file());
        List<String> lines = document.text()
                .substring(0, document.offset(macro.text().start()))
                .lines()
                .toList();
        int first = lines.size();
        while (first > 0 && lines.get(first - 1).startsWith("##")) {
            first--;
        }
        return lines.subList(first, lines.size()).stream()
                .map(line -> line.substring(2).strip())
                .collect(joining(" "));
    }

    private static String code(String language, String text) {
        return "````" + language + "\n" + text + "\n````";
    }

    private static String paragraphs(String... texts) {
        return Stream.of(texts)
                .map(String::strip)
                .filter(text -> !text.isEmpty())
                .collect(joining("\n\n"));
    }
}
