package io.teradatamodels.bteq;

import static java.util.stream.Collectors.toCollection;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** A cursor over the arguments of a command. They are not SQL: a file's name needs no quotes, and commas and equals signs are optional. */
final class CommandWords {
    private static final Pattern WORD = Pattern.compile("'(?:[^']++|'')*+'|\"(?:[^\"]++|\"\")*+\"|[^\\s,=]++");

    private final String command;
    private final Position position;
    private final Deque<String> words;

    CommandWords(String command, String arguments, Position position) {
        this.command = command;
        this.position = position;
        this.words = WORD.matcher(arguments).results().map(MatchResult::group).collect(toCollection(ArrayDeque::new));
    }

    boolean atEnd() {
        return words.isEmpty();
    }

    /** The next word in upper case, or nothing at the end. */
    String peek() {
        return words.isEmpty() ? "" : words.element().toUpperCase(Locale.ROOT);
    }

    boolean accept(String... choices) {
        boolean found = List.of(choices).contains(peek());
        if (found) {
            words.remove();
        }
        return found;
    }

    boolean atNumber() {
        return peek().matches("\\d{1,18}");
    }

    long number() {
        if (!atNumber()) {
            throw expected("a number");
        }
        return Long.parseLong(words.remove());
    }

    int smallNumber() {
        return (int) Math.min(number(), Integer.MAX_VALUE);
    }

    /** The next word as it is written, without its quotes. */
    String text() {
        if (words.isEmpty()) {
            throw expected("more");
        }
        String word = words.remove();
        String quote = word.substring(0, 1);
        boolean quoted = word.length() > 1 && "'\"".contains(quote) && word.endsWith(quote);
        return quoted ? word.substring(1, word.length() - 1).replace(quote + quote, quote) : word;
    }

    /** ON or OFF. A switch with neither is turned on. */
    boolean isOn() {
        return accept("ON") || !accept("OFF");
    }

    void end() {
        if (!atEnd()) {
            throw new DiagnosticException(
                    position,
                    "." + command + " does not take '" + words.element() + "'.",
                    "A name with a blank or a comma needs quotes.");
        }
    }

    DiagnosticException expected(String what) {
        return new DiagnosticException(
                position,
                "This ." + command + " needs " + what + (atEnd() ? "." : ", and has '" + words.element() + "'."),
                "");
    }
}
