package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import java.util.List;

/** A parsed template. It never changes, so threads can share it. */
public final class JinjaFile {
    private final SourceText source;
    private final List<Tag> tags;
    private final Lines lines;

    private JinjaFile(SourceText source, List<Tag> tags) {
        this.source = source;
        this.tags = tags;
        this.lines = new Lines(source);
    }

    public static JinjaFile parse(SourceText source) {
        try {
            return new JinjaFile(source, List.copyOf(JinjaParser.parse(source)));
        } catch (StackOverflowError tooDeep) {
            throw new DiagnosticException(source.start(), "This template nests too deeply.", "Split it into macros.");
        }
    }

    public SourceText source() {
        return source;
    }

    public List<Tag> tags() {
        return tags;
    }

    /** As {@link SourceText#position}, without reading the text again. */
    public Position position(int offset) {
        return lines.position(offset);
    }
}
