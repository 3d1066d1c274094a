package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Steps from tag to tag of a file, past comments, raw text and strings, to find its {@link Block}s. */
final class BlockFinder {
    private static final Set<String> KINDS =
            Set.of("macro", "test", "data_test", "snapshot", "materialization", "docs");
    private static final Pattern HEADER = Pattern.compile("\\{%[-+]?\\s*+(\\w++)\\s*+(\\w*+)");
    private static final Pattern RAW_END = Pattern.compile("\\{%[-+]?\\s*+endraw\\s*+[-+]?%}");
    private static final Pattern ADAPTER = Pattern.compile("\\badapter\\s*=\\s*['\"]([^'\"]*)");

    private record Header(String word, String name, int start, int end) {}

    private final String text;
    private final Lines lines;
    private int position;

    BlockFinder(SourceText file) {
        this.text = file.content();
        this.lines = new Lines(file);
    }

    List<Block> blocks() {
        List<Block> blocks = new ArrayList<>();
        for (Header tag = next(); tag != null; tag = next()) {
            if (KINDS.contains(tag.word())) {
                blocks.add(block(tag, closer(tag)));
            }
        }
        return blocks;
    }

    private Header closer(Header opener) {
        int depth = 1;
        for (Header tag = next(); tag != null; tag = next()) {
            if (tag.word().equals(opener.word())) {
                depth++;
            } else if (tag.word().equals("end" + opener.word()) && --depth == 0) {
                return tag;
            }
        }
        throw refuse(opener.start(), "This tag has no {% end" + opener.word() + " %}.");
    }

    private Block block(Header opener, Header closer) {
        if (opener.name().isEmpty()) {
            throw refuse(opener.start(), "This " + opener.word() + " has no name.");
        }
        int from = opener.end();
        int to = closer.start();
        if (text.startsWith("-%}", from - 3)) {
            from = to - text.substring(from, to).stripLeading().length();
        }
        if (text.startsWith("{%-", to)) {
            to = from + text.substring(from, to).stripTrailing().length();
        }
        return new Block(
                opener.word(), opener.name(), options(opener), part(opener.start(), closer.end()), part(from, to));
    }

    private Map<String, String> options(Header opener) {
        if (!opener.word().equals("materialization")) {
            return Map.of();
        }
        Matcher adapter = ADAPTER.matcher(text).region(opener.start(), opener.end());
        return Map.of("adapter", adapter.find() ? adapter.group(1) : "default");
    }

    private SourceText part(int from, int to) {
        return new SourceText(lines.position(from), text.substring(from, to));
    }

    /** The next statement, or null at the end of the file. */
    private @Nullable Header next() {
        for (int start = text.indexOf('{', position); start >= 0; start = text.indexOf('{', position)) {
            position = start + 1;
            if (text.startsWith("{#", start)) {
                position = endOfComment(start);
            } else if (text.startsWith("{{", start)) {
                position = endOfTag(start, "}}");
            } else if (text.startsWith("{%", start)) {
                position = endOfTag(start, "%}");
                Matcher header = HEADER.matcher(text).region(start, position);
                if (!header.lookingAt()) {
                    continue;
                }
                if (!header.group(1).equals("raw")) {
                    return new Header(header.group(1), header.group(2), start, position);
                }
                position = endOfRaw(start);
            }
        }
        return null;
    }

    private int endOfComment(int start) {
        int end = text.indexOf("#}", start + 2);
        if (end < 0) {
            throw refuse(start, "This comment is never closed.");
        }
        return end + 2;
    }

    private int endOfRaw(int start) {
        Matcher end = RAW_END.matcher(text);
        if (!end.find(position)) {
            throw refuse(start, "This tag has no {% endraw %}.");
        }
        return end.end();
    }

    private int endOfTag(int start, String closer) {
        int at = start + 2;
        while (at < text.length() && !text.startsWith(closer, at)) {
            at = text.charAt(at) == '\'' || text.charAt(at) == '"' ? endOfString(at) : at + 1;
        }
        if (at >= text.length()) {
            throw refuse(start, "This tag has no " + closer + ".");
        }
        return at + 2;
    }

    /** A quote that is never closed counts as one character, and is reported if the block is ever parsed. */
    private int endOfString(int start) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != text.charAt(start)) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        return at < text.length() ? at + 1 : start + 1;
    }

    private DiagnosticException refuse(int offset, String message) {
        return new DiagnosticException(lines.position(offset), message, "");
    }
}
