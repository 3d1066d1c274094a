package io.teradatamodels.jinja.syntax;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;

/** Reads the expressions inside one tag. */
final class TermParser {
    static final int DEEPEST = 64;
    private static final int LONGEST_CHAIN = 200;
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
    private final JinjaTokens in;
    private final List<String> implied;
    private int depth;

    TermParser(SourceText source, JinjaTokens in, List<String> implied) {
        this.source = source;
        this.in = in;
        this.implied = implied;
    }

    List<Tag.Parameter> parameters() {
        in.expect("(");
        return list(")", () -> {
            int from = in.start();
            String name = in.name();
            // dbt lets a parameter have a type, which changes nothing.
            if (in.accept(":")) {
                skipType();
            }
            Optional<Term> otherwise = in.accept("=") ? Optional.of(term()) : Optional.empty();
            return new Tag.Parameter(in.since(from), name, otherwise);
        });
    }

    private void skipType() {
        enter();
        in.name();
        if (in.accept("[")) {
            list("]", () -> {
                skipType();
                return in.token();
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
        int from = in.start();
        Term first = element.get();
        if (!in.at(",")) {
            return first;
        }
        List<Term> items = new ArrayList<>(List.of(first));
        while (in.accept(",") && !in.atClose() && !in.at("=") && !in.at("in")) {
            items.add(element.get());
        }
        return new Term.Items(in.since(from), items, true);
    }

    Term term() {
        int from = in.start();
        enter();
        Term result = plainTerm();
        if (in.accept("if")) {
            Term condition = plainTerm();
            Optional<Term> otherwise = in.accept("else") ? Optional.of(term()) : Optional.empty();
            result = new Term.Choice(in.since(from), condition, result, otherwise);
        }
        depth--;
        return result;
    }

    /** A term with no {@code if} after it. */
    Term plainTerm() {
        return binary(0);
    }

    private Term binary(int level) {
        int from = in.start();
        if (level == LEVELS.size()) {
            return filters(signed());
        }
        if (level == COMPARISONS && in.accept("not")) {
            enter();
            Term operand = binary(level);
            depth--;
            return new Term.Not(in.since(from), operand);
        }
        Term left = binary(level + 1);
        Term last = left;
        for (int count = 0; LEVELS.get(level).contains(in.token()); count++) {
            limit(count);
            String operator = in.advance();
            if (operator.equals("not")) {
                in.expect("in");
            }
            Term right = binary(level + 1);
            Term first = level == COMPARISONS ? last : left;
            Term step = operator.equals("not")
                    ? new Term.Not(in.since(from), new Term.Binary(in.since(from), "in", first, right))
                    : new Term.Binary(in.since(from), operator, first, right);
            // As in Python, a < b < c compares b twice.
            left = level == COMPARISONS && count > 0 ? new Term.Binary(in.since(from), "and", left, step) : step;
            last = right;
        }
        return left;
    }

    private Term signed() {
        int from = in.start();
        if (!in.at("-") && !in.at("+")) {
            return postfix();
        }
        boolean negative = in.advance().equals("-");
        enter();
        Term operand = signed();
        depth--;
        if (!negative) {
            return operand;
        }
        return operand instanceof Term.Literal literal && literal.value() instanceof Number number
                ? new Term.Literal(in.since(from), Constants.negated(number))
                : new Term.Negative(in.since(from), operand);
    }

    Term filters(Term value) {
        int from = value.span().start();
        Term result = value;
        for (int count = 0; in.at("|") || in.at("is") || in.at("("); count++) {
            limit(count);
            if (in.at("(")) {
                List<Term.Argument> arguments = arguments();
                result = new Term.Call(in.since(from), result, arguments);
            } else if (in.advance().equals("|")) {
                String name = in.name();
                List<Term.Argument> arguments = in.at("(") ? arguments() : List.of();
                result = new Term.Filter(in.since(from), result, name, arguments);
            } else {
                boolean negated = in.accept("not");
                String name = in.name().toLowerCase(Locale.ROOT);
                List<Term.Argument> arguments = new ArrayList<>();
                if (in.at("(")) {
                    arguments.addAll(arguments());
                } else if (atTestArgument()) {
                    arguments.add(positional(postfix()));
                }
                result = new Term.Test(in.since(from), result, name, arguments);
                result = negated ? new Term.Not(in.since(from), result) : result;
            }
        }
        return result;
    }

    private boolean atTestArgument() {
        return in.atName()
                ? !KEYWORDS.contains(in.token())
                : in.atNumber() || in.atString() || in.at("[") || in.at("{");
    }

    Term postfix() {
        int from = in.start();
        Term result = primary();
        for (int count = 0; in.at(".") || in.at("[") || in.at("("); count++) {
            limit(count);
            if (in.at("(")) {
                List<Term.Argument> arguments = arguments();
                result = new Term.Call(in.since(from), result, arguments);
            } else if (in.advance().equals("[")) {
                result = subscript(from, result);
            } else if (in.atNumber()) {
                Term index = primary();
                result = new Term.Item(in.since(from), result, index);
            } else {
                String name = in.name();
                result = new Term.Member(in.since(from), result, name);
            }
        }
        return result;
    }

    private Term subscript(int from, Term target) {
        List<Term> bounds = new ArrayList<>();
        do {
            bounds.add(
                    in.at(":") || (in.at("]") && !bounds.isEmpty()) ? new Term.Literal(in.since(from), null) : tuple());
        } while (bounds.size() < 3 && in.accept(":"));
        in.expect("]");
        if (bounds.size() == 1) {
            return new Term.Item(in.since(from), target, bounds.get(0));
        }
        bounds.add(new Term.Literal(in.since(from), null));
        return new Term.Slice(in.since(from), target, bounds.get(0), bounds.get(1), bounds.get(2));
    }

    private Term primary() {
        int from = in.start();
        if (in.atString()) {
            StringBuilder joined = new StringBuilder();
            while (in.atString()) {
                joined.append(Constants.text(in.advance()));
            }
            return new Term.Literal(in.since(from), joined.toString());
        } else if (in.atNumber()) {
            Number number = Constants.number(in.advance());
            return new Term.Literal(in.since(from), number);
        } else if (in.accept("[")) {
            List<Term> items = list("]", this::term);
            return new Term.Items(in.since(from), items, false);
        } else if (in.accept("(")) {
            List<Term> items = list(")", this::term);
            return items.size() == 1
                            && !source.content()
                                    .substring(from, in.since(from).end() - 1)
                                    .strip()
                                    .endsWith(",")
                    ? items.get(0)
                    : new Term.Items(in.since(from), items, true);
        } else if (in.accept("{")) {
            List<Term> keys = new ArrayList<>();
            List<Term> values = list("}", () -> {
                keys.add(term());
                in.expect(":");
                return term();
            });
            return new Term.Entries(in.since(from), keys, values);
        }
        String name = in.name();
        if (IMPLIED.contains(name)) {
            implied.add(name);
        }
        return switch (name) {
            case "true", "True" -> new Term.Literal(in.since(from), true);
            case "false", "False" -> new Term.Literal(in.since(from), false);
            case "none", "None" -> new Term.Literal(in.since(from), null);
            default -> new Term.Variable(in.since(from), name);
        };
    }

    private List<Term.Argument> arguments() {
        in.expect("(");
        return list(")", () -> {
            int from = in.start();
            String spread = in.at("*") || in.at("**") ? in.advance() : "";
            Term first = term();
            if (first instanceof Term.Variable variable && in.accept("=")) {
                Term value = term();
                return new Term.Argument(in.since(from), variable.name(), value);
            }
            return new Term.Argument(in.since(from), spread, first);
        });
    }

    private static Term.Argument positional(Term value) {
        return new Term.Argument(value.span(), "", value);
    }

    private <T> List<T> list(String closer, Supplier<T> element) {
        List<T> elements = new ArrayList<>();
        while (!in.at(closer)) {
            elements.add(element.get());
            if (!in.accept(",")) {
                break;
            }
        }
        in.expect(closer);
        return elements;
    }

    private void enter() {
        if (++depth > DEEPEST) {
            throw in.error("This expression nests more than " + DEEPEST + " deep.");
        }
    }

    private void limit(int count) {
        if (count > LONGEST_CHAIN) {
            throw in.error("This expression chains more than " + LONGEST_CHAIN + " steps.");
        }
    }
}
