package io.teradatamodels.template;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.PassesThrough;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Suggestions;
import java.util.ConcurrentModificationException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.exception.ExceptionUtils;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.velocity.exception.ExtendedParseException;
import org.apache.velocity.exception.VelocityException;
import org.apache.velocity.runtime.parser.ParseException;
import org.apache.velocity.runtime.parser.node.Node;

/**
 * Puts Velocity's errors into our words. We name each template after the position where it starts, so that a position
 * can be worked out from Velocity's message.
 */
final class TemplateErrors {

    private static final Pattern PLACE =
            Pattern.compile("(?s)(.*?)(?: at| in)? (\\S[^\\n]*?:\\d+:\\d+)\\[line (\\d+), column (\\d+)].*");
    private static final Pattern LINE = Pattern.compile("line (\\d+), column (\\d+)");
    private static final Pattern UNSET = Pattern.compile("Variable \\$(\\w+) has not been set");

    private static final Pattern NOT_A_NUMBER =
            Pattern.compile("side of math operation \\((.*)\\) is not a Number\\. (.*)\\[line (\\d+), column (\\d+)]");

    private TemplateErrors() {}

    static Position position(Node node) {
        return position(node.getTemplateName(), node.getLine(), node.getColumn());
    }

    static Position position(String template, int line, int column) {
        // A template is named by where it starts. Every call of a macro comes through here, which is too often for a
        // pattern.
        int second = template.lastIndexOf(':');
        int first = template.lastIndexOf(':', second - 1);
        int startLine = first < 0 ? -1 : NumberUtils.toInt(template.substring(first + 1, second), -1);
        int startColumn = startLine < 0 ? -1 : NumberUtils.toInt(template.substring(second + 1), -1);
        return startColumn < 0
                ? new Position(template, line, column)
                : new Position(template.substring(0, first), startLine, startColumn).shift(line, column);
    }

    static DiagnosticException ofSyntax(SourceText source, Throwable broken) {
        String message = String.valueOf(broken.getMessage());
        Matcher line = LINE.matcher(message);
        Position position = line.find()
                ? source.start().shift(Integer.parseInt(line.group(1)), Math.max(1, Integer.parseInt(line.group(2))))
                : source.start();
        if (broken instanceof StackOverflowError) {
            return new DiagnosticException(
                    position, "This template nests too deeply.", "Move its inner parts into macros.");
        }
        if (message.contains("<EOF>")) {
            return new DiagnosticException(
                    position,
                    "The template ends before a block does.",
                    "Close each #if, #foreach and #macro with #end.");
        }
        String found = unexpectedToken(broken);
        String hint = found.startsWith("#e")
                ? "Each #end closes one #if, #foreach or #macro."
                : "Arguments are quoted text, numbers, [lists], {'maps': 1} and $variables. For a relation as an argument, write $project.ref('name').";
        if (!found.isEmpty()) {
            return new DiagnosticException(
                    position, "The template does not expect '" + Placeholders.restore(found) + "' here.", hint);
        }
        String firstLine = Placeholders.restore(message.lines().findFirst().orElse(""));
        return new DiagnosticException(
                position, "The template cannot be read: " + firstLine.replaceFirst("\\s+(at|in) .*", "") + ".", hint);
    }

    /** The token at which parsing stopped, or nothing if Velocity does not say. */
    private static String unexpectedToken(Throwable broken) {
        if (broken instanceof ParseException parse && parse.currentToken != null && parse.currentToken.next != null) {
            return parse.currentToken.next.image.strip();
        }
        return "";
    }

    static List<Diagnostic> ofRun(Throwable failure, Position start, List<String> variables) {
        List<Throwable> chain = ExceptionUtils.getThrowableList(failure);
        Throwable cause = chain.stream()
                .filter(link -> !(link instanceof VelocityException))
                .findFirst()
                .orElse(chain.get(chain.size() - 1));
        if (cause instanceof PassesThrough own) {
            throw own;
        }
        Position where = innermostPosition(chain, start);
        if (cause instanceof DiagnosticException refused) {
            return placed(refused, where);
        }
        return List.of(explain(cause, where, variables));
    }

    /** The problems of a refusal as errors, each at {@code position} unless it has a position of its own. */
    static List<Diagnostic> placed(DiagnosticException refused, Position position) {
        return refused.diagnostics().stream()
                .map(found -> Diagnostic.error(found.position().orElse(position), found.message(), found.hint()))
                .toList();
    }

    private static Position innermostPosition(List<Throwable> chain, Position start) {
        Position position = start;
        for (Throwable link : chain) {
            Matcher place = PLACE.matcher(String.valueOf(link.getMessage()));
            if (link instanceof ExtendedParseException placed) {
                position = position(placed.getTemplateName(), placed.getLineNumber(), placed.getColumnNumber());
            } else if (link instanceof VelocityException && place.matches()) {
                position = position(
                        StringUtils.substringAfterLast(" at " + place.group(2), " at "),
                        Integer.parseInt(place.group(3)),
                        Integer.parseInt(place.group(4)));
            }
        }
        return position;
    }

    private static Diagnostic explain(Throwable cause, Position where, List<String> variables) {
        String message = String.valueOf(cause.getMessage());
        if (cause instanceof OutOfMemoryError) {
            return Diagnostic.error(
                    where,
                    "This template needs more memory than there is.",
                    "Look for a text or a list that keeps growing.");
        }
        if (cause instanceof ConcurrentModificationException) {
            return Diagnostic.error(
                    where,
                    "A loop changes the list or the map that it goes through.",
                    "Loop over $jinja.copy(...) of it.");
        }
        if (cause instanceof StackOverflowError) {
            return Diagnostic.error(where, "Macros call each other too deeply.", "");
        }
        if (message.contains("Block$Reference")) {
            return Diagnostic.error(
                    where,
                    "This block of #define uses itself, and so never ends.",
                    "Use #capture to keep its text once.");
        }
        Matcher unset = UNSET.matcher(message);
        if (unset.find()) {
            String name = unset.group(1);
            return Diagnostic.error(
                    where,
                    "There is no variable $" + name + ".",
                    Suggestions.hint(name, variables, "Set it with #set, or write \\$ for a plain $."));
        }
        Matcher math = NOT_A_NUMBER.matcher(message);
        if (math.find()) {
            return Diagnostic.error(
                    position(math.group(2), Integer.parseInt(math.group(3)), Integer.parseInt(math.group(4))),
                    math.group(1) + " is not a number.",
                    "To move a date, write $run.date.minusDays(1).");
        }
        String withoutPlace = message.replaceFirst("(?s) (at|in) \\S[^\\n]*?:\\d+:\\d+\\[line.*", "");
        String withoutPackages = withoutPlace.replaceAll("'(?:[a-z]+\\.)+(\\w+)'", "$1");
        String plain = withoutPackages.replace("VM #", "#");
        return Diagnostic.error(where, StringUtils.stripEnd(plain, ". ") + ".", hintFor(plain));
    }

    private static String hintFor(String message) {
        if (message.contains("null")) {
            return "Give it a value, or test for it with #if.";
        }
        if (message.matches(".*String does not contain \\w+ '?(plus|minus|start|end)(?!sWith).*")) {
            return "A date has plusDays(n), minusDays(n), the same for months and years, startOfMonth() and endOfMonth().";
        }
        return message.contains("does not contain") ? "To follow a value with a dot, write ${name}.rest." : "";
    }
}
