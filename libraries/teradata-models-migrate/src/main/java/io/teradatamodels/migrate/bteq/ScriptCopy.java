package io.teradatamodels.migrate.bteq;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.batch.input.WholeScript;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.apache.commons.lang3.Strings;

/** One file of a script as it is copied into the project, with the few places that must change. */
final class ScriptCopy {
    private record Change(Span span, WholeScript.Piece piece) {}

    private final String text;
    private final NavigableMap<Integer, Change> changes = new TreeMap<>();
    private Position position;
    private int offset;

    ScriptCopy(SourceText source) {
        this.text = source.content();
        this.position = source.start();
    }

    String text() {
        return text;
    }

    /** Parts must come in the order of the text, so that lines are not counted from the start each time. */
    Position position(Part part) {
        int next = part.span().start();
        position = position.advance(text.substring(offset, next), next - offset);
        offset = next;
        return position;
    }

    void replace(Part part, WholeScript.Piece piece) {
        changes.put(part.span().start(), new Change(part.span(), piece));
    }

    /** Replaces the name of a command's file, with its quotes. */
    void replaceFile(Part.Command command, String file, WholeScript.Piece piece) {
        int start = text.lastIndexOf(file, command.span().end() - file.length());
        if (start > command.span().start()) {
            int quotes = "'\"".indexOf(text.charAt(start - 1)) < 0 ? 0 : 1;
            changes.put(start - quotes, new Change(new Span(start - quotes, start + file.length() + quotes), piece));
        }
    }

    /** Whether an .EXPORT after a command names a file. */
    boolean exportsAfter(Part.Command command, String file) {
        return text.substring(command.span().end())
                .lines()
                .anyMatch(line -> Strings.CI.startsWith(line.strip(), ".EXPORT") && line.contains(file));
    }

    List<WholeScript.Piece> pieces() {
        List<WholeScript.Piece> pieces = new ArrayList<>();
        int copied = 0;
        for (Change change : changes.values()) {
            pieces.add(new WholeScript.Text(text.substring(copied, change.span().start())));
            pieces.add(change.piece());
            copied = change.span().end();
        }
        pieces.add(new WholeScript.Text(text.substring(copied)));
        return pieces;
    }
}
