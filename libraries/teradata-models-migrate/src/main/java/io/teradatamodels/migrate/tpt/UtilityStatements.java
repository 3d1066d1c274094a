package io.teradatamodels.migrate.tpt;

import io.teradatamodels.bteq.LogonLines;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.batch.input.VariableMarks;
import io.teradatamodels.sql.syntax.SqlScanner;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.Strings;

/** Splits a script of MultiLoad, TPump or FastExport into its commands and its SQL, and fills in their {@code &variables}. */
final class UtilityStatements {
    /** A command's text has no comments, and starts with its dot. */
    record Entry(Position position, String text, String comments) {
        boolean isCommand() {
            return text.startsWith(".");
        }

        /** Its words with their quotes, which a file's name may lack. */
        List<String> words() {
            return WORD.matcher(text.substring(1))
                    .results()
                    .map(MatchResult::group)
                    .toList();
        }
    }

    private static final Pattern WORD = Pattern.compile("'(?:[^']++|'')*+'|\"[^\"]*+\"|[^\\s,]++");
    private static final Pattern END = Pattern.compile(";|\\n(?=[ \\t]*\\.[A-Za-z]+[\\s;])");
    private static final Pattern VARIABLE = Pattern.compile("&([A-Za-z]\\w*+)(?:\\.(?=[.\\w]))?");

    private final Map<Name, String> values = new HashMap<>();

    static List<Entry> split(SourceText source) {
        String text = LogonLines.remove(source.content()).replaceAll("(?m)^(\\.LOG(?:ON ,|DATA))", "$1;") + ";";
        List<Entry> entries = new ArrayList<>();
        StringBuilder comments = new StringBuilder();
        StringBuilder statement = new StringBuilder();
        Position position = source.start();
        int counted = 0;
        for (SqlScanner.Segment segment : SqlScanner.segments(text)) {
            if (!segment.closed() && segment.kind() != SqlScanner.Kind.LINE_COMMENT) {
                throw new DiagnosticException(
                        source.start().advance(text, segment.start()), "This quote or comment is never closed.", "");
            }
            if (segment.kind().isComment()) {
                appendComment(segment.of(text), statement, comments);
                continue;
            }
            Matcher end = END.matcher(text).region(segment.start(), segment.end());
            for (int from = segment.start(); from < segment.end(); ) {
                boolean ends = !segment.kind().isQuoted() && end.find();
                String piece = text.substring(from, ends ? end.start() : segment.end());
                if (statement.isEmpty() && !piece.isBlank()) {
                    int start = from + piece.length() - piece.stripLeading().length();
                    position = position.advance(text.substring(counted, start), start - counted);
                    counted = start;
                }
                statement.append(statement.isEmpty() ? piece.stripLeading() : piece);
                if (ends && !statement.isEmpty()) {
                    entries.add(new Entry(position, statement.toString().strip(), comments.toString()));
                    statement.setLength(0);
                    comments.setLength(0);
                }
                from = ends ? end.end() : segment.end();
            }
        }
        return entries;
    }

    private static void appendComment(String comment, StringBuilder statement, StringBuilder comments) {
        if (statement.isEmpty()) {
            comments.append(comment.strip()).append('\n');
        } else {
            statement.append(statement.charAt(0) == '.' ? " " : comment);
        }
    }

    void set(String name, String value) {
        values.put(new Name(name), value);
    }

    /** A variable that the script has not set becomes a var. Inside quotes, only the utility's own count as such, since text may hold an ampersand. */
    Entry filled(Entry entry) {
        StringBuilder text = new StringBuilder();
        for (SqlScanner.Segment segment : SqlScanner.segments(entry.text())) {
            text.append(VARIABLE.matcher(segment.of(entry.text())).replaceAll(found -> {
                String name = found.group(1);
                boolean isVariable = segment.kind() == SqlScanner.Kind.CODE || Strings.CI.startsWith(name, "SYS");
                return Matcher.quoteReplacement(
                        values.getOrDefault(new Name(name), isVariable ? VariableMarks.of(name) : found.group()));
            }));
        }
        return new Entry(entry.position(), text.toString(), entry.comments());
    }
}
