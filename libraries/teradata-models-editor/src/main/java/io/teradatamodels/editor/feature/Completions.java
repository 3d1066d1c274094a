package io.teradatamodels.editor.feature;

import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.editor.index.ColumnsInSight;
import io.teradatamodels.editor.index.ProjectIndex;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.project.Key;
import io.teradatamodels.project.KeyTable;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.syntax.ReservedWords;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.template.Templates;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionItemKind;
import org.eclipse.lsp4j.MarkupContent;
import org.eclipse.lsp4j.MarkupKind;
import org.eclipse.lsp4j.TextEdit;
import org.eclipse.lsp4j.jsonrpc.messages.Either;

/** What can be written at a cursor. The editor narrows the list by what has been typed. */
public final class Completions {
    private static final Pattern IN_CALL =
            Pattern.compile("\\b(ref|source)}?\\s*\\(\\s*(?:['\"]([^'\"]*)['\"][\\s,]+)?(['\"]?)$");
    private static final Pattern AFTER_MACRO_SIGN = Pattern.compile("(?:(?<![\\w#])#@?\\{?|\\$!?\\{?macros\\.)$");
    private static final Pattern AT_VELOCITY_KEY = Pattern.compile("[{,]\\s*['\"]$");
    private static final Pattern AT_JINJA_KEY = Pattern.compile("[(,]\\s*$");
    private static final Pattern AFTER_QUALIFIER = Pattern.compile("(?:\"([^\"]+)\"|([\\p{L}\\p{N}_]+))\\.$");
    private static final Pattern AT_TABLE = Pattern.compile("(?i)\\b(?:FROM|JOIN)\\s+$");
    private static final Pattern PLAIN_NAME = Pattern.compile("[\\p{L}_][\\p{L}\\p{N}_]*");
    private static final List<String> DIRECTIVES = List.of("ref", "source", "config", "var");

    private final ProjectIndex index;
    private final Document document;
    private final Place typed;

    /** The line up to the word that is being typed. */
    private final String before;

    public Completions(ProjectIndex index, String file, int offset) {
        this.index = index;
        this.document = index.document(file);
        this.typed = document.place(document.wordAt(offset).start(), offset);
        this.before = document.text().substring(document.startOfLine(offset), typed.start());
    }

    public List<CompletionItem> all() {
        Matcher call = IN_CALL.matcher(before);
        if (call.find()) {
            return names(
                            call.group(1).equals("source"),
                            Optional.ofNullable(call.group(2)),
                            call.group(3).isEmpty() ? "'" : "")
                    .toList();
        }
        return (document.isYaml() ? inYaml() : inTemplate()).toList();
    }

    private Stream<CompletionItem> names(boolean ofSource, Optional<String> qualifier, String quote) {
        Map<String, CompletionItem> items = new TreeMap<>();
        for (CompiledNode node : index.nodes()) {
            if (!node.kind().isRelation()
                    || ofSource != (node.kind() == Kind.SOURCE)
                    || node.position().file().equals(document.name())) {
                continue;
            }
            String owner = ofSource ? StringUtils.substringBefore(node.name(), '.') : node.project();
            String name = ofSource ? StringUtils.substringAfter(node.name(), '.') : node.name();
            if (ofSource && qualifier.isEmpty()) {
                items.put(owner, item(owner, quote + owner + quote, CompletionItemKind.Module, "source", ""));
            } else if (qualifier.map(owner::equalsIgnoreCase).orElse(true)) {
                items.put(
                        name,
                        item(
                                name,
                                quote + name + quote,
                                CompletionItemKind.Class,
                                node.materialization(),
                                node.resource().details().description()));
            }
        }
        return items.values().stream();
    }

    private Stream<CompletionItem> inTemplate() {
        TemplateTags tags = index.tags(document.name());
        int last = Math.max(0, typed.start() - 1);
        TemplateTags.Layer layer = tags.layer(last);
        if (layer == TemplateTags.Layer.COMMENT && !before.isEmpty()) {
            return Stream.empty();
        }
        Optional<TemplateTags.Tag> tag = tags.at(last);
        if (tag.isPresent()
                && tag.get().name().equals("config")
                && typed.start() > tag.get().place().start() + 1) {
            return inConfig(document.text().substring(tag.get().place().start(), typed.start()), tags.isJinja());
        }
        boolean takesMacro = tags.isJinja()
                ? layer == TemplateTags.Layer.TAG
                : !tags.isScript() && AFTER_MACRO_SIGN.matcher(before).find();
        if (takesMacro) {
            return macros(tags.isJinja());
        }
        return layer == TemplateTags.Layer.SQL_STRING ? Stream.empty() : columns();
    }

    private Stream<CompletionItem> inConfig(String call, boolean isJinja) {
        boolean inList = StringUtils.countMatches(call, '[') > StringUtils.countMatches(call, ']');
        Optional<CompiledNode> node = index.nodeIn(document.name());
        if (!inList && (isJinja ? AT_JINJA_KEY : AT_VELOCITY_KEY).matcher(call).find()) {
            return configKeys(node.map(CompiledNode::kind).orElse(Kind.MODEL));
        }
        return Stream.empty();
    }

    private Stream<CompletionItem> configKeys(Kind kind) {
        return KeyTable.CONFIG.keys(kind.word()).stream()
                .filter(key -> key.noEffect().isEmpty())
                .map(key -> item(key.name(), key.name(), CompletionItemKind.Property, type(key), meaning(key)));
    }

    private static String type(Key key) {
        return key.words().isEmpty()
                ? key.type().name().toLowerCase(Locale.ROOT).replace('_', ' ')
                : String.join(", ", key.words());
    }

    private static String meaning(Key key) {
        return key.standard().isEmpty() ? key.meaning() : key.meaning() + "\n\nBy default: " + key.standard();
    }

    private Stream<CompletionItem> macros(boolean isJinja) {
        Map<String, CompletionItem> items = new TreeMap<>();
        Optional<String> owner = qualifier().filter(name -> isJinja);
        if (owner.isEmpty()) {
            DIRECTIVES.forEach(name -> items.put(name, item(name, name, CompletionItemKind.Keyword, "", "")));
        }
        if (!isJinja) {
            Templates.builtInMacros()
                    .forEach(
                            (name, text) -> items.put(name, macro(new Macros.Macro("", name, text, Optional.empty()))));
        }
        index.compilation().macros().all().stream()
                .filter(macro -> owner.map(macro.project()::equals).orElse(true))
                .forEach(macro -> items.put(macro.name(), macro(macro)));
        // Tests and materializations are named in YAML and config, and never called.
        return items.values().stream()
                .filter(item -> Stream.of("test_", "materialization_", "default__", "teradata__")
                        .noneMatch(item.getLabel()::startsWith));
    }

    private CompletionItem macro(Macros.Macro macro) {
        return item(
                macro.name(), macro.name(), CompletionItemKind.Function, Hovers.heading(macro), macro.description());
    }

    private Stream<CompletionItem> columns() {
        ColumnsInSight sight = new ColumnsInSight(index, document.name(), typed.end());
        if (AT_TABLE.matcher(before).find()) {
            return sight.commonTables().stream()
                    .map(name -> item(name.text(), spelling(name), CompletionItemKind.Class, "query of WITH", ""));
        }
        Optional<Name> table = qualifier().map(Name::new);
        return sight.all().stream()
                .filter(column -> table.map(column.table()::equals).orElse(true))
                .map(column -> item(
                        column.name().text(),
                        spelling(column.name()),
                        CompletionItemKind.Field,
                        column.type(),
                        ("From `" + column.table() + "`. " + column.description()).strip()));
    }

    private Optional<String> qualifier() {
        return AFTER_QUALIFIER
                .matcher(before)
                .results()
                .findFirst()
                .map(match -> Objects.requireNonNullElse(match.group(1), match.group(2)));
    }

    private static String spelling(Name name) {
        return PLAIN_NAME.matcher(name.text()).matches() && !ReservedWords.contains(name.text())
                ? name.text()
                : name.quoted();
    }

    private Stream<CompletionItem> inYaml() {
        List<String> path = linesAbove();
        if (path.isEmpty()) {
            return Stream.empty();
        }
        String top = path.get(path.size() - 1);
        Kind kind = Stream.of(Kind.values())
                .filter(candidate -> top.endsWith(candidate.word() + "s:"))
                .findFirst()
                .orElse(Kind.MODEL);
        if (before.strip().equals("+") || (before.isBlank() && path.get(0).equals("config:"))) {
            return configKeys(kind);
        }
        if (before.strip().equals("- name:") && path.get(0).equals("columns:") && path.size() > 1) {
            return index
                    .compilation()
                    .named(StringUtils.strip(StringUtils.substringAfter(path.get(1), "name:"), " '\""))
                    .stream()
                    .flatMap(node -> node.columns().columns().stream()
                            .map(column -> item(
                                    column.name().text(),
                                    column.name().text(),
                                    CompletionItemKind.Field,
                                    node.columnTypes().getOrDefault(column.name(), ""),
                                    "")));
        }
        return Stream.empty();
    }

    /** The lines that the cursor's line is indented under, from the nearest. YAML that is being typed does not parse. */
    private List<String> linesAbove() {
        List<String> lines = document.text()
                .substring(0, document.startOfLine(typed.start()))
                .lines()
                .toList();
        List<String> path = new ArrayList<>();
        int indent = indent(before + "x");
        for (int number = lines.size() - 1; number >= 0; number--) {
            String line = StringUtils.substringBefore(lines.get(number), '#');
            if (!line.isBlank() && indent(line) < indent) {
                path.add(line.strip());
                indent = indent(line);
            }
        }
        return path;
    }

    /** A list's items may stand directly under their key, and still belong to it. */
    private static int indent(String line) {
        return line.length()
                - line.stripLeading().length()
                + (line.stripLeading().startsWith("-") ? 1 : 0);
    }

    private CompletionItem item(String label, String text, CompletionItemKind kind, String detail, String description) {
        CompletionItem item = new CompletionItem(label);
        item.setKind(kind);
        item.setDetail(detail);
        item.setTextEdit(Either.forLeft(new TextEdit(document.range(typed), text)));
        if (!description.isEmpty()) {
            item.setDocumentation(new MarkupContent(MarkupKind.MARKDOWN, description));
        }
        return item;
    }
}
