package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.sql.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the inside of one tag. */
final class TermParser {
    static final int DEEPEST = 64;
    private static final int LONGEST_CHAIN = 200;
    private static final Pattern NUMBER = Pattern.compile(
            "0[xX][\\p{XDigit}_]++|0[oO][0-7_]++|0[bB][01_]++|\\d[\\d_]*+(?:\\.\\d[\\d_]*+)?+(?:[eE][-+]?\\d++)?+");
    private static final List<String> CLOSERS = List.of("%}", "-%}", "+%}", "}}", "-}}");
    private static final List<String> LONG_SYMBOLS =
            List.of("%}", "-%}", "+%}", "}}", "-}}", "==", "!=", "<=", ">=", "//", "**");
    private static final Set<String> KEYWORDS = Set.of("and", "or", "else", "if", "is", "in", "not");
    private static final Set<String> IMPLIED = Set.of("varargs", "kwargs", "caller");
    private static final List<Set<String>> LEVELS = List.of(
            Set.of("or"),
            Set.of("and"),
            Set.of("==", "!=", "<", ">", "<=", ">=", "in", "not"),
            Set.of("+", "-"),
            Set.of("~"),
            Set.of("*", "/", "//", "%"),
            Set.of("**"));
    private static final int COMPARISONS = 2;

    private final SourceText source;
    private final String text;
    private final List<String> implied;
    private String token = "";
    private int start;
    private int end;
    private int previousEnd;
    private int depth;
    private int braces;

    TermParser(SourceText source, int from, List<String> implied) {
        this.source = source;
        this.text = source.content();
        this.implied = implied;
        this.end = from;
        advance();
    }

    /** Moves to the next token, and gives the one that was current. */
    private String advance() {
        String taken = token;
        previousEnd = end;
        start = end;
        while (start < text.length() && Character.isWhitespace(text.charAt(start))) {
            start++;
        }
        end = endOfToken();
        token = text.substring(start, end);
        if (token.equals("{")) {
            braces++;
        } else if (token.equals("}") && braces > 0) {
            braces--;
        }
        return taken;
    }

    private int endOfToken() {
        if (start == text.length()) {
            return start;
        }
        char first = text.charAt(start);
        // Inside a map, "}}" is two closing braces and not the end of the tag.
        if (first == '}' && braces > 0) {
            return start + 1;
        }
        if (first == '\'' || first == '"') {
            return endOfString(first);
        }
        if (first >= '0' && first <= '9') {
            return endOfNumber();
        }
        if (isNameStart(first)) {
            int at = start + 1;
            while (at < text.length() && (text.charAt(at) == '_' || Character.isLetterOrDigit(text.charAt(at)))) {
                at++;
            }
            return at;
        }
        for (String symbol : LONG_SYMBOLS) {
            if (text.startsWith(symbol, start)) {
                return start + symbol.length();
            }
        }
        return start + 1;
    }

    private int endOfNumber() {
        Matcher number = NUMBER.matcher(text).region(start, text.length());
        int last = number.lookingAt() ? number.end() : start + 1;
        // In rows.0.1, the digits are two places and not one real number.
        int point = text.substring(start, last).indexOf('.');
        return point > 0 && token.equals(".") ? start + point : last;
    }

    private static boolean isNameStart(char first) {
        return first == '_' || Character.isLetter(first);
    }

    private boolean atName() {
        return !token.isEmpty() && isNameStart(token.charAt(0));
    }

    private boolean atNumber() {
        return !token.isEmpty() && token.charAt(0) >= '0' && token.charAt(0) <= '9';
    }

    private boolean atString() {
        return token.startsWith("'") || token.startsWith("\"");
    }

    private int endOfString(char quote) {
        int at = start + 1;
        while (at < text.length() && text.charAt(at) != quote) {
            at += text.charAt(at) == '\\' ? 2 : 1;
        }
        if (at >= text.length()) {
            throw error("This quote is never closed.");
        }
        return at + 1;
    }

    boolean at(String wanted) {
        return token.equals(wanted);
    }

    boolean atClose() {
        return CLOSERS.contains(token);
    }

    boolean accept(String wanted) {
        boolean found = at(wanted);
        if (found) {
            advance();
        }
        return found;
    }

    void expect(String wanted) {
        if (!accept(wanted)) {
            throw expected("'" + wanted + "'");
        }
    }

    /** Where the tag ends, which must be here. */
    int close(String closer) {
        if (!atClose() || !token.endsWith(closer)) {
            throw expected("'" + closer + "'");
        }
        return end;
    }

    String name() {
        if (!atName()) {
            throw expected("a name");
        }
        return advance();
    }

    /** Steps to the end of the tag. */
    void skip() {
        while (!atClose() && !token.isEmpty()) {
            advance();
        }
    }

    List<Tag.Parameter> parameters() {
        expect("(");
        return list(")", () -> {
            int from = start;
            String name = name();
            // dbt lets a parameter have a type, which changes nothing.
            if (accept(":")) {
                skipType();
            }
            Optional<Term> otherwise = accept("=") ? Optional.of(term()) : Optional.empty();
            return new Tag.Parameter(since(from), name, otherwise);
        });
    }

    private void skipType() {
        enter();
        name();
        if (accept("[")) {
            list("]", () -> {
                skipType();
                return token;
            });
        }
        depth--;
    }

    /** Terms with commas between are a tuple, even without parentheses. */
    Term tuple() {
        return tuple(this::term);
    }

    /** As {@link #tuple()}, with no {@code if} after an item. */
    Term plainTuple() {
        return tuple(this::plainTerm);
    }

    /** What {@code set} or {@code for} assigns to. */
    Term target() {
        Term target = tuple(this::postfix);
        if (!isAssignable(target)) {
            throw new DiagnosticException(
                    source.position(target.span().start()),
                    "Jinja cannot assign to this.",
                    "To change a dict, write {% do name.update({key: value}) %}.");
        }
        return target;
    }

    private static boolean isAssignable(Term target) {
        if (target instanceof Term.Items tuple) {
            return tuple.items().stream().allMatch(TermParser::isAssignable);
        }
        return (target instanceof Term.Member member ? member.target() : target) instanceof Term.Variable;
    }

    private Term tuple(Supplier<Term> element) {
        int from = start;
        Term first = element.get();
        if (!at(",")) {
            return first;
        }
        List<Term> items = new ArrayList<>(List.of(first));
        while (accept(",") && !atClose() && !at("=") && !at("in")) {
            items.add(element.get());
        }
        return new Term.Items(since(from), items, true);
    }

    Term term() {
        int from = start;
        enter();
        Term result = plainTerm();
        if (accept("if")) {
            Term condition = plainTerm();
            Optional<Term> otherwise = accept("else") ? Optional.of(term()) : Optional.empty();
            result = new Term.Choice(since(from), condition, result, otherwise);
        }
        depth--;
        return result;
    }

    /** A term with no {@code if} after it. */
    Term plainTerm() {
        return binary(0);
    }

    private Term binary(int level) {
        int from = start;
        if (level == LEVELS.size()) {
            return filters(signed());
        }
        if (level == COMPARISONS && accept("not")) {
            enter();
            Term operand = binary(level);
            depth--;
            return new Term.Not(since(from), operand);
        }
        Term left = binary(level + 1);
        Term last = left;
        for (int count = 0; LEVELS.get(level).contains(token); count++) {
            limit(count);
            String operator = advance();
            if (operator.equals("not")) {
                expect("in");
            }
            Term right = binary(level + 1);
            Term first = level == COMPARISONS ? last : left;
            Term step = operator.equals("not")
                    ? new Term.Not(since(from), new Term.Binary(since(from), "in", first, right))
                    : new Term.Binary(since(from), operator, first, right);
            // As in Python, a < b < c compares b twice.
            left = level == COMPARISONS && count > 0 ? new Term.Binary(since(from), "and", left, step) : step;
            last = right;
        }
        return left;
    }

    private Term signed() {
        int from = start;
        if (!at("-") && !at("+")) {
            return postfix();
        }
        boolean negative = advance().equals("-");
        enter();
        Term operand = signed();
        depth--;
        if (!negative) {
            return operand;
        }
        return operand instanceof Term.Literal literal && literal.value() instanceof Number number
                ? new Term.Literal(since(from), Constants.negated(number))
                : new Term.Negative(since(from), operand);
    }

    Term filters(Term value) {
        int from = value.span().start();
        Term result = value;
        for (int count = 0; at("|") || at("is") || at("("); count++) {
            limit(count);
            if (at("(")) {
                List<Term.Argument> arguments = arguments();
                result = new Term.Call(since(from), result, arguments);
            } else if (advance().equals("|")) {
                String name = name();
                List<Term.Argument> arguments = at("(") ? arguments() : List.of();
                result = new Term.Filter(since(from), result, name, arguments);
            } else {
                boolean negated = accept("not");
                String name = name().toLowerCase(Locale.ROOT);
                List<Term.Argument> arguments = new ArrayList<>();
                if (at("(")) {
                    arguments.addAll(arguments());
                } else if (atTestArgument()) {
                    arguments.add(positional(postfix()));
                }
                result = new Term.Test(since(from), result, name, arguments);
                result = negated ? new Term.Not(since(from), result) : result;
            }
        }
        return result;
    }

    private boolean atTestArgument() {
        return atName() ? !KEYWORDS.contains(token) : atNumber() || atString() || at("[") || at("{");
    }

    Term postfix() {
        int from = start;
        Term result = primary();
        for (int count = 0; at(".") || at("[") || at("("); count++) {
            limit(count);
            if (at("(")) {
                List<Term.Argument> arguments = arguments();
                result = new Term.Call(since(from), result, arguments);
            } else if (advance().equals("[")) {
                result = subscript(from, result);
            } else if (atNumber()) {
                Term index = primary();
                result = new Term.Item(since(from), result, index);
            } else {
                String name = name();
                result = new Term.Member(since(from), result, name);
            }
        }
        return result;
    }

    private Term subscript(int from, Term target) {
        List<Term> bounds = new ArrayList<>();
        do {
            bounds.add(at(":") || (at("]") && !bounds.isEmpty()) ? new Term.Literal(since(from), null) : tuple());
        } while (bounds.size() < 3 && accept(":"));
        expect("]");
        if (bounds.size() == 1) {
            return new Term.Item(since(from), target, bounds.get(0));
        }
        bounds.add(new Term.Literal(since(from), null));
        return new Term.Slice(since(from), target, bounds.get(0), bounds.get(1), bounds.get(2));
    }

    private Term primary() {
        int from = start;
        if (atString()) {
            StringBuilder joined = new StringBuilder();
            while (atString()) {
                joined.append(Constants.text(advance()));
            }
            return new Term.Literal(since(from), joined.toString());
        } else if (atNumber()) {
            Number number = Constants.number(advance());
            return new Term.Literal(since(from), number);
        } else if (accept("[")) {
            List<Term> items = list("]", this::term);
            return new Term.Items(since(from), items, false);
        } else if (accept("(")) {
            List<Term> items = list(")", this::term);
            return items.size() == 1
                            && !text.substring(from, previousEnd - 1).strip().endsWith(",")
                    ? items.get(0)
                    : new Term.Items(since(from), items, true);
        } else if (accept("{")) {
            List<Term> keys = new ArrayList<>();
            List<Term> values = list("}", () -> {
                keys.add(term());
                expect(":");
                return term();
            });
            return new Term.Entries(since(from), keys, values);
        }
        String name = name();
        if (IMPLIED.contains(name)) {
            implied.add(name);
        }
        return switch (name) {
            case "true", "True" -> new Term.Literal(since(from), true);
            case "false", "False" -> new Term.Literal(since(from), false);
            case "none", "None" -> new Term.Literal(since(from), null);
            default -> new Term.Variable(since(from), name);
        };
    }

    private List<Term.Argument> arguments() {
        expect("(");
        return list(")", () -> {
            int from = start;
            String spread = at("*") || at("**") ? advance() : "";
            Term first = term();
            if (first instanceof Term.Variable variable && accept("=")) {
                Term value = term();
                return new Term.Argument(since(from), variable.name(), value);
            }
            return new Term.Argument(since(from), spread, first);
        });
    }

    private static Term.Argument positional(Term value) {
        return new Term.Argument(value.span(), "", value);
    }

    private <T> List<T> list(String closer, Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        while (!at(closer)) {
            elements.add(element.get());
            if (!accept(",")) {
                break;
            }
        }
        expect(closer);
        return elements;
    }

    private void enter() {
        if (++depth > DEEPEST) {
            throw error("This expression nests more than " + DEEPEST + " deep.");
        }
    }

    private void limit(int count) {
        if (count > LONGEST_CHAIN) {
            throw error("This expression chains more than " + LONGEST_CHAIN + " steps.");
        }
    }

    private Span since(int from) {
        return new Span(from, previousEnd);
    }

    private DiagnosticException expected(String wanted) {
        return error("Jinja expects " + wanted + " here" + (token.isEmpty() ? ", where the text ends." : "."));
    }

    private DiagnosticException error(String message) {
        return new DiagnosticException(source.position(start), message, "");
    }
}
