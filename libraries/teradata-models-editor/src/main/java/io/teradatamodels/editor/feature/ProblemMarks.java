package io.teradatamodels.editor.feature;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.editor.index.EditorWorkspace;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.Place;
import io.teradatamodels.editor.text.TemplateTags;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.eclipse.lsp4j.DiagnosticSeverity;

/** Puts the compiler's problems on the text that they concern. */
public record ProblemMarks(EditorWorkspace workspace) {
    /** A problem as the protocol has it, and the word to put right if the compiler has guessed what was meant. */
    public record Mark(Place place, org.eclipse.lsp4j.Diagnostic diagnostic, Optional<Correction> correction) {}

    public record Correction(Place place, String meant) {}

    private static final Pattern GUESS = Pattern.compile("Did you mean '?[#$]?([^'?]+)'?\\?");

    public List<Mark> all() {
        EditorWorkspace.Checked checked = workspace.checked();
        return checked.problems().stream()
                .distinct()
                .map(problem -> {
                    // A problem of no file, such as a bad var, is the POM's.
                    Position position = problem.position()
                            .filter(place -> !checked.documents()
                                            .get(place.file())
                                            .text()
                                            .isEmpty()
                                    || workspace.has(place.file()))
                            .orElse(Position.startOf("pom.xml"));
                    return mark(problem, checked.documents().get(position.file()), position);
                })
                .toList();
    }

    private Mark mark(Diagnostic problem, Document document, Position position) {
        Place place = extent(document, document.offset(position));
        String message = workspace.hide((problem.message() + "\n" + problem.hint()).strip());
        DiagnosticSeverity severity = problem.isError() ? DiagnosticSeverity.Error : DiagnosticSeverity.Warning;
        return new Mark(
                place,
                new org.eclipse.lsp4j.Diagnostic(document.range(place), message, severity, "teradata"),
                correction(problem, document, place));
    }

    /** The compiler gives only a start. What starts there is a tag, a word, or a single sign. */
    private static Place extent(Document document, int start) {
        int endOfLine = document.endOfLine(start);
        int afterFirst = start < endOfLine ? document.text().offsetByCodePoints(start, 1) : start;
        Optional<Place> tag = document.isYaml()
                ? Optional.empty()
                : new TemplateTags(document)
                        .at(start)
                        .map(TemplateTags.Tag::place)
                        .filter(place -> place.start() == start);
        return tag.orElseGet(() -> document.place(
                start, Math.max(afterFirst, document.wordAt(afterFirst).end())));
    }

    /** The misspelt word is the first from the problem's start that its message names, and that is close to the guess. */
    private static Optional<Correction> correction(Diagnostic problem, Document document, Place place) {
        Matcher guess = GUESS.matcher(problem.hint());
        if (!guess.find()) {
            return Optional.empty();
        }
        Place reach = document.place(place.start(), document.endOfLine(place.end()));
        // A source is guessed with its table, and a name may have a plus or a hyphen in it.
        List<String> parts = List.of(guess.group(1).split("\\."));
        String quoted = StringUtils.defaultString(StringUtils.substringBetween(problem.message(), "'"));
        Stream<Place> whole = quoted.isEmpty() ? Stream.empty() : document.occurrences(quoted, reach).stream();
        return whole.filter(word -> isClose(document.text(word), guess.group(1)))
                .map(word -> new Correction(word, guess.group(1)))
                .findFirst()
                .or(() -> document.words(reach)
                        .filter(word -> Document.mentions(problem.message(), document.text(word))
                                && !parts.contains(document.text(word)))
                        .flatMap(word ->
                                Suggestions.closest(document.text(word), parts)
                                        .map(meant -> new Correction(word, meant))
                                        .stream())
                        .findFirst());
    }

    private static boolean isClose(String written, String meant) {
        return !written.equals(meant)
                && Suggestions.closest(written, List.of(meant)).isPresent();
    }
}
