package io.teradatamodels.jinja.velocity;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.sql.syntax.Node;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Runs the Jinja that a YAML value may hold: expressions and {@code if}. */
public record Evaluator(Evaluator.Context context) {
    /** The methods of {@link Operators} for the operators that have one. */
    public static final Map<String, String> OPERATORS = Map.of(
            "+",
            "plus",
            "-",
            "minus",
            "*",
            "times",
            "/",
            "divide",
            "//",
            "quotient",
            "%",
            "remainder",
            "**",
            "power",
            "~",
            "concat",
            "==",
            "equal");

    private static final Set<String> FUNCTIONS = Set.of("env_var", "var", "doc");
    private static final Pattern NATIVE = Pattern.compile("as_(number|bool|native)");

    /** What the text is filled from. */
    public interface Context {
        /** {@code env_var}, {@code var}, {@code doc}, or {@code target} for one of its keys. */
        @Nullable
        Object lookUp(String function, String name, List<@Nullable Object> otherwise);

        /** Text as the number, Boolean or list that it spells. */
        @Nullable
        Object read(String text);
    }

    /** Whether it can run these tags. */
    public static boolean takes(List<Tag> tags) {
        return tags.stream().flatMap(tag -> tag.findAll(Node.class).stream()).allMatch(Evaluator::canRun);
    }

    private static boolean canRun(Node node) {
        if (node instanceof Tag) {
            return node instanceof Tag.Text
                    || node instanceof Tag.Comment
                    || node instanceof Tag.Output
                    || node instanceof Tag.If;
        }
        if (node instanceof Term.Call call) {
            return FUNCTIONS.contains(call.target().path()) || callsKnownMethod(call);
        }
        if (node instanceof Term.Variable variable) {
            return variable.name().equals("target") || FUNCTIONS.contains(variable.name());
        }
        return true;
    }

    private static boolean callsKnownMethod(Term.Call call) {
        return call.target() instanceof Term.Member method
                && Jinja.methodName(method.name(), call.arguments().size() + 1).isPresent();
    }

    /** A value that is one expression keeps its kind; any other is text. */
    public @Nullable Object render(List<Tag> tags) {
        return tags.size() == 1 && tags.get(0) instanceof Tag.Output only ? evaluate(only.value()) : text(tags);
    }

    private String text(List<Tag> tags) {
        StringBuilder text = new StringBuilder();
        for (Tag tag : tags) {
            if (tag instanceof Tag.If choice) {
                text.append(text(Operators.isTrue(evaluate(choice.condition())) ? choice.then() : choice.otherwise()));
            } else if (tag instanceof Tag.Output output) {
                text.append(evaluate(output.value()));
            } else if (tag instanceof Tag.Text plain) {
                text.append(plain.text());
            } else if (!(tag instanceof Tag.Comment)) {
                throw unknown();
            }
            Sizes.checkText(text.length());
        }
        return text.toString();
    }

    private @Nullable Object evaluate(Term term) {
        Object value = compute(term);
        Sizes.weigh(value);
        return value;
    }

    private @Nullable Object compute(Term term) {

        if (term instanceof Term.Literal literal) {
            return literal.value() instanceof Undefined ? "" : literal.value();
        } else if (term instanceof Term.Items items) {
            return evaluate(items.items());
        } else if (term instanceof Term.Entries entries) {
            Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
            IntStream.range(0, entries.keys().size())
                    .forEach(i -> map.put(
                            evaluate(entries.keys().get(i)),
                            evaluate(entries.values().get(i))));
            return map;
        } else if (term instanceof Term.Member member) {
            return member.target().path().equals("target")
                    ? context.lookUp("target", member.name(), List.of())
                    : Operators.get(evaluate(member.target()), member.name());
        } else if (term instanceof Term.Item item) {
            return Operators.get(evaluate(item.target()), evaluate(item.index()));
        } else if (term instanceof Term.Not not) {
            return !Operators.isTrue(evaluate(not.operand()));
        } else if (term instanceof Term.Choice choice) {
            return evaluate(Operators.isTrue(evaluate(choice.condition())) ? choice.then() : choice.otherwise());
        } else if (term instanceof Term.Binary binary) {
            return binary(binary);
        } else if (term instanceof Term.Filter filter) {
            return filter(filter);
        } else if (term instanceof Term.Call call && call.target() instanceof Term.Member method) {
            return Jinja.apply(method.name(), evaluate(method.target()), arguments(call.arguments()));
        } else if (term instanceof Term.Call call
                && FUNCTIONS.contains(call.target().path())
                && !call.arguments().isEmpty()) {
            return lookUp(call);
        }
        throw unknown();
    }

    private @Nullable Object filter(Term.Filter filter) {
        Object value = evaluate(filter.value());
        if (!NATIVE.matcher(filter.name()).matches()) {
            return Jinja.apply(filter.name(), value, arguments(filter.arguments()));
        }
        return value instanceof String text ? context.read(text) : value;
    }

    private @Nullable Object lookUp(Term.Call call) {
        List<@Nullable Object> given = evaluate(call.arguments().stream()
                .map(argument -> bareNameAsText(argument.value()))
                .toList());
        return context.lookUp(call.target().path(), Operators.string(given.get(0)), given.subList(1, given.size()));
    }

    /** The name in {@code env_var(NAME)} may go without its quotes. */
    private static Term bareNameAsText(Term argument) {
        return argument instanceof Term.Variable bare ? new Term.Literal(bare.span(), bare.name()) : argument;
    }

    private @Nullable Object binary(Term.Binary binary) {
        Object left = evaluate(binary.left());
        String operator = binary.operator();
        if (operator.equals("and") || operator.equals("or")) {
            return Operators.isTrue(left) == operator.equals("or") ? left : evaluate(binary.right());
        }
        Object right = evaluate(binary.right());
        return OPERATORS.containsKey(operator)
                ? Jinja.apply(OPERATORS.get(operator), left, Collections.singletonList(right))
                : ValueTests.is(left, operator, right);
    }

    private List<@Nullable Object> arguments(List<Term.Argument> arguments) {
        return evaluate(arguments.stream().map(Term.Argument::value).toList());
    }

    private List<@Nullable Object> evaluate(List<Term> terms) {
        List<@Nullable Object> values = new ArrayList<>();
        long weight = 0;
        for (Term term : terms) {
            Object value = compute(term);
            weight = Sizes.checkWeight(weight + Sizes.weigh(value));
            values.add(value);
        }
        return values;
    }

    private static DiagnosticException unknown() {
        return new DiagnosticException(
                "Between {{ and }}, YAML takes only env_var(...), var(...), doc(...) and target.name, with Jinja's operators and filters.",
                "A hook is a Velocity template: write $this, #ref('name') or #my_macro().");
    }
}
