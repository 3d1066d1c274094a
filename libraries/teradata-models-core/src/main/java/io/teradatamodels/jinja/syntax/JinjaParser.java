package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Reads a template with dbt's tags. It refuses with a {@link DiagnosticException} at the place of the fault. */
public final class JinjaParser {
    private static final Pattern OPENER = Pattern.compile("\\{[{%#][-+]?");
    private static final Pattern RAW_END = Pattern.compile("\\{%[-+]?\\s*endraw\\s*[-+]?%}");

    private final SourceText source;
    private final String text;
    /** Each mention so far of a name that a macro need not declare. */
    private final List<String> implied = new ArrayList<>();

    private int position;
    private int depth;
    /** The tag that ended the last body, read as far as its word. */
    private JinjaTokens in;

    private String word = "";

    private JinjaParser(SourceText source) {
        this.source = source;
        this.text = source.content();
        this.in = new JinjaTokens(source, text.length());
    }

    public static List<Tag> parse(SourceText source) {
        return new JinjaParser(source).body(0);
    }

    private List<Tag> body(int opened, String... enders) {
        if (++depth > TermParser.DEEPEST) {
            throw new DiagnosticException(
                    source.position(opened), "Tags nest more than " + TermParser.DEEPEST + " deep.", "");
        }
        List<Tag> tags = new ArrayList<>();
        Matcher opener = OPENER.matcher(text);
        while (opener.find(position)) {
            int start = opener.start();
            text(start, opener.group().endsWith("-"), tags);
            if (opener.group().startsWith("{#")) {
                int end = text.indexOf("#}", opener.end());
                if (end < 0) {
                    throw new DiagnosticException(
                            source.position(start), "This comment is never closed.", "End it with #}.");
                }
                position = end + 2;
                tags.add(new Tag.Comment(since(start), Strings.CS.removeEnd(text.substring(opener.end(), end), "-")));
                continue;
            }
            in = new JinjaTokens(source, opener.end());
            if (opener.group().startsWith("{{")) {
                Term value = terms().tuple();
                position = in.close("}}");
                tags.add(new Tag.Output(since(start), value));
                continue;
            }
            word = in.name();
            if (List.of(enders).contains(word)) {
                depth--;
                return tags;
            }
            tags.add(statement(start));
        }
        if (enders.length > 0) {
            throw new DiagnosticException(source.position(opened), "This tag has no {% " + enders[0] + " %}.", "");
        }
        text(text.length(), false, tags);
        return tags;
    }

    private void text(int end, boolean trimsEnd, List<Tag> tags) {
        if (end > position) {
            tags.add(text(end, trimsEnd));
        }
    }

    private Tag.Text text(int end, boolean trimsEnd) {
        String whole = text.substring(position, end);
        String rest = position >= 3 && text.charAt(position - 3) == '-' ? whole.stripLeading() : whole;
        String kept = trimsEnd ? rest.stripTrailing() : rest;
        return new Tag.Text(
                new Span(position, end),
                whole.substring(0, whole.length() - rest.length()),
                kept,
                rest.substring(kept.length()));
    }

    private Tag statement(int start) {
        String kind = word;
        return switch (kind) {
            case "if" -> condition(start);
            case "for" -> loop(start);
            case "set" -> assignment(start);
            case "do" -> doTag(start);
            case "print" -> printTag(start);
            case "include", "import", "from", "extends" ->
                throw new DiagnosticException(
                        source.position(start),
                        "A template cannot read another file with '" + kind + "'.",
                        "Put the text in a macro, which every file can call.");
            case "break", "continue" -> jump(start, kind);
            case "macro", "test", "data_test", "snapshot", "docs", "materialization" -> definition(start, kind);
            case "call" -> callBlock(start);
            case "filter" -> filterBlock(start);
            case "with" -> withBlock(start);
            case "raw" -> raw(start);
            default ->
                throw new DiagnosticException(
                        source.position(start), "The tag '" + kind + "' is not expected here.", "");
        };
    }

    private Tag doTag(int start) {
        Term value = terms().tuple();
        close();
        return new Tag.Do(since(start), value);
    }

    private Tag printTag(int start) {
        Term value = terms().tuple();
        close();
        return new Tag.Output(since(start), value);
    }

    private Tag jump(int start, String kind) {
        close();
        return new Tag.Jump(since(start), kind);
    }

    private Tag definition(int start, String kind) {
        String name = in.name();
        List<Tag.Parameter> parameters = in.at("(") ? terms().parameters() : List.of();
        // Of a snapshot, a docs block or a materialization, only the name matters here.
        if (!kind.equals("macro") && !kind.endsWith("test")) {
            in.skip();
        }
        int mentioned = implied.size();
        List<Tag> body = block(start, kind);
        return new Tag.Definition(since(start), kind, name, parameters, impliedSince(mentioned), body);
    }

    private List<String> impliedSince(int mentioned) {
        return implied.subList(mentioned, implied.size()).stream().distinct().toList();
    }

    private Tag callBlock(int start) {
        List<Tag.Parameter> parameters = in.at("(") ? terms().parameters() : List.of();
        if (!(terms().postfix() instanceof Term.Call call)) {
            throw new DiagnosticException(source.position(start), "A call block calls a macro.", "");
        }
        int mentioned = implied.size();
        List<Tag> body = block(start, "call");
        return new Tag.CallBlock(since(start), parameters, impliedSince(mentioned), call, body);
    }

    /** A filter block is read as if its body were captured in a variable, and that were printed through the filters. */
    private Tag filterBlock(int start) {
        Span span = new Span(start, start);
        Term filtered = terms().filters(first(span));
        List<Tag> body = block(start, "filter");
        return new Tag.Scope(
                since(start),
                List.of(
                        new Tag.Capture(span, new Term.Variable(span, "filtered"), body),
                        new Tag.Output(span, filtered)));
    }

    private Tag withBlock(int start) {
        List<Term> targets = new ArrayList<>();
        List<Term> values = new ArrayList<>();
        while (!in.atClose()) {
            targets.add(terms().target());
            in.expect("=");
            values.add(terms().term());
            in.accept(",");
        }
        // One assignment, since no value sees the names that the same tag sets.
        Span span = new Span(start, start);
        List<Tag> body = new ArrayList<>();
        body.add(
                targets.size() == 1
                        ? new Tag.Assignment(span, targets.get(0), values.get(0))
                        : new Tag.Assignment(
                                span, new Term.Items(span, targets, true), new Term.Items(span, values, true)));
        body.addAll(block(start, "with"));
        return new Tag.Scope(since(start), body);
    }

    private Tag raw(int start) {
        close();
        Matcher end = RAW_END.matcher(text);
        if (!end.find(position)) {
            throw new DiagnosticException(source.position(start), "This tag has no {% endraw %}.", "");
        }
        Tag.Text raw = text(end.start(), end.group().startsWith("{%-"));
        position = end.end();
        return raw;
    }

    /** The first filter of a filter block, which has no bar before it. */
    private Term first(Span span) {
        Term written = terms().postfix();
        Term body = new Term.Variable(span, "filtered");
        if (written instanceof Term.Call call) {
            return new Term.Filter(span, body, call.target().path(), call.arguments());
        }
        return new Term.Filter(span, body, written.path(), List.of());
    }

    private Tag condition(int start) {
        Term condition = terms().tuple();
        close();
        List<Tag> then = body(start, "endif", "elif", "else");
        List<Tag> otherwise = word.equals("elif") ? List.of(condition(position)) : rest(start, "if");
        return new Tag.If(since(start), condition, then, otherwise);
    }

    private Tag loop(int start) {
        Term target = terms().target();
        in.expect("in");
        Term items = terms().plainTuple();
        Optional<Term> filter = in.accept("if") ? Optional.of(terms().term()) : Optional.empty();
        boolean recursive = in.accept("recursive");
        close();
        List<Tag> body = body(start, "endfor", "else");
        List<Tag> otherwise = rest(start, "for");
        return new Tag.For(since(start), target, items, filter, recursive, body, otherwise);
    }

    private List<Tag> rest(int start, String kind) {
        if (word.equals("else")) {
            return block(start, kind);
        }
        close();
        return List.of();
    }

    private Tag assignment(int start) {
        Term target = terms().target();
        if (in.accept("=")) {
            Term value = terms().tuple();
            close();
            return new Tag.Assignment(since(start), target, value);
        }
        Term filtered = terms().filters(target);
        List<Tag> body = block(start, "set");
        Tag capture = new Tag.Capture(since(start), target, body);
        return filtered instanceof Term.Filter
                ? new Tag.If(
                        since(start),
                        new Term.Literal(since(start), true),
                        List.of(capture, new Tag.Assignment(since(start), target, filtered)),
                        List.of())
                : capture;
    }

    private List<Tag> block(int start, String kind) {
        close();
        List<Tag> body = body(start, "end" + kind);
        in.skip();
        close();
        return body;
    }

    private TermParser terms() {
        return new TermParser(source, in, implied);
    }

    private void close() {
        in.accept(":");
        position = in.close("%}");
    }

    private Span since(int start) {
        return new Span(start, position);
    }
}
