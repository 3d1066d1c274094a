package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.jinja.velocity.Evaluator;
import io.teradatamodels.jinja.velocity.Jinja;
import io.teradatamodels.migrate.TemplateText;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Translates Jinja's expressions. Velocity's own operators are used where they mean the same, and {@code $jinja} elsewhere. */
final class TermTranslator {
    /** What dbt gives every template and we do not. Any other unknown name is undefined there too. */
    private static final Set<String> ABSENT = Set.of(
            "graph",
            "flags",
            "builtins",
            "context",
            "selected_resources",
            "schemas",
            "database_schemas",
            "dbt_version",
            "invocation_args_dict",
            "modules",
            "api",
            "adapter",
            "thread_id",
            "sql",
            "compiled_code",
            "dbt_metadata_envs");

    private static final Set<String> COMPARISONS = Set.of("in", "==", "!=", "<", "<=", ">", ">=");
    private static final Set<VelocityCode.Type> SIMPLE_TYPES =
            Set.of(VelocityCode.Type.NUMBER, VelocityCode.Type.TEXT, VelocityCode.Type.FLAG);
    private static final Pattern PLAIN_REFERENCE = Pattern.compile("\\$[\\w.]+");

    final JinjaVariables variables;
    private final TemplateText out;
    private final CallTranslator calls;
    private final Translation translation;
    /**
     * Whether a part of the expression may be moved into a #set before it. It may not if that part is sometimes
     * skipped.
     */
    private boolean mayHoist = true;

    TermTranslator(
            Translation translation, SourceText source, String owner, JinjaVariables variables, TemplateText out) {
        this.translation = translation;
        this.variables = variables;
        this.out = out;
        this.calls = new CallTranslator(translation, source, owner, this);
    }

    CallTranslator calls() {
        return calls;
    }

    List<VelocityCode> codes(Collection<Term> terms) {
        return terms.stream().map(this::code).toList();
    }

    VelocityCode code(Term term) {
        if (term instanceof Term.Literal literal) {
            return VelocityCode.literal(literal.value() instanceof Undefined ? "" : literal.value());
        } else if (term instanceof Term.Variable variable) {
            return variables.find(variable.name()).orElseGet(() -> global(variable.name()));
        } else if (term instanceof Term.Items items) {
            return items.tuple()
                    ? VelocityCode.helper("tuple", VelocityCode.list(codes(items.items())))
                    : VelocityCode.list(codes(items.items()));
        } else if (term instanceof Term.Entries entries) {
            return VelocityCode.map(IntStream.range(0, entries.keys().size())
                    .mapToObj(i -> code(entries.keys().get(i)).argument() + ": "
                            + code(entries.values().get(i)).argument())
                    .toList());
        } else if (term instanceof Term.Member member) {
            return member(member);
        } else if (term instanceof Term.Item item) {
            VelocityCode target = code(item.target());
            // Brackets would fail on a text, or past a list's end, where Jinja gives a character or nothing.
            return target.type() == VelocityCode.Type.MAP
                    ? VelocityCode.call(
                            target.reference() + ".get", VelocityCode.Type.MAYBE, List.of(code(item.index())))
                    : VelocityCode.helper("get", target, code(item.index()));
        } else if (term instanceof Term.Call call) {
            return calls.value(call);
        } else if (term instanceof Term.Filter filter) {
            return filter(filter);
        } else if (term instanceof Term.Not not) {
            return condition(not.operand()).not();
        } else if (term instanceof Term.Choice choice) {
            return choice(choice.condition(), choice.then(), choice.otherwise());
        }
        return binary((Term.Binary) term);
    }

    /** For a place where only its truth counts. Velocity, like Jinja, takes none, zero and anything empty for false. */
    VelocityCode condition(Term term) {
        if (term instanceof Term.Binary binary && binary.operator().matches("and|or")) {
            return VelocityCode.operation(
                    condition(binary.left()),
                    binary.operator().equals("and") ? "&&" : "||",
                    withoutHoisting(() -> condition(binary.right())),
                    VelocityCode.Type.FLAG);
        }
        return propertyOrNone(term);
    }

    /** For a place where Jinja allows a property to be missing. In Velocity that is an error, except on a map. */
    private VelocityCode propertyOrNone(Term term) {
        VelocityCode code = code(term);
        return term instanceof Term.Member member
                        && code.type() == VelocityCode.Type.MAYBE
                        && variables.find(member.path()).isEmpty()
                ? VelocityCode.helper("get", code(member.target()), VelocityCode.literal(member.name()))
                : code;
    }

    /** Translates an expression that may never be evaluated, so that no #set for it may be written before the whole. */
    <T> T withoutHoisting(Supplier<T> work) {
        boolean before = mayHoist;
        mayHoist = false;
        try {
            return work.get();
        } finally {
            mayHoist = before;
        }
    }

    private VelocityCode global(String name) {
        return switch (name) {
            case "this", "target", "config" -> VelocityCode.of("$" + name, VelocityCode.Type.ANY);
            case "execute" -> VelocityCode.of("$db.ready", VelocityCode.Type.FLAG);
            case "invocation_id" -> VelocityCode.of("$run.id", VelocityCode.Type.TEXT);
            case "run_started_at" ->
                VelocityCode.helper("moment", VelocityCode.of("$run.startedAt", VelocityCode.Type.TEXT));
            case "project_name" -> VelocityCode.literal(translation.macros.project());
            case "schema", "database" -> VelocityCode.of("$this.schema", VelocityCode.Type.TEXT);
            case "model" ->
                VelocityCode.map(List.of(
                        "'name': $this.node.name",
                        "'unique_id': $this.node.unique_id",
                        "'alias': $this.name",
                        "'schema': $this.schema",
                        "'config': $config"));
            case "results" -> {
                translation.report.changed(
                        "A hook's result has status, message, execution_time, failures, adapter_response.rows_affected, and its node's name, unique_id and resource_type. Anything else is none.");
                yield VelocityCode.call(
                        "$jinja.results",
                        VelocityCode.Type.LIST,
                        List.of(VelocityCode.of("$results", VelocityCode.Type.LIST)));
            }
            default -> {
                if (ABSENT.contains(name)) {
                    throw new NoCounterpartException("dbt's " + name);
                }
                yield VelocityCode.NONE;
            }
        };
    }

    private VelocityCode member(Term.Member member) {
        Optional<VelocityCode> known = variables.find(member.path());
        if (known.isPresent()) {
            return known.get();
        } else if (variables
                .find(StringUtils.substringBefore(member.path(), '.'))
                .isEmpty()) {
            if (member.path().equals("target.type")) {
                return VelocityCode.literal("teradata");
            } else if (member.path().equals("flags.FULL_REFRESH")) {
                return VelocityCode.FULL_REFRESH;
            } else if (member.path().equals("target.profile_name")) {
                return global("project_name");
            } else if (member.path()
                    .matches(
                            "target\\.(name|schema|database|user|host)|this\\.(name|identifier|table|schema|database)|model\\.(alias|schema)")) {
                return VelocityCode.of(
                        "$" + member.path().replace("model.", "this.").replace("alias", "name"),
                        VelocityCode.Type.TEXT);
            } else if (member.path().matches("model\\.(name|unique_id|resource_type|package_name|fqn)")) {
                return VelocityCode.of("$this.node." + member.name(), VelocityCode.Type.ANY);
            } else if (member.path().matches("model\\.(?!config).*|loop\\..*")) {
                throw new NoCounterpartException("dbt's " + member.path());
            }
        }
        return VelocityCode.of(code(member.target()).reference() + "." + member.name(), VelocityCode.Type.MAYBE);
    }

    /**
     * Translates {@code a if c else b}. A call of {@code $jinja.pick} evaluates both sides, so if one could fail or
     * have an effect, an #if is written before the expression instead.
     */
    private VelocityCode choice(Term condition, Term then, Term otherwise) {
        if (!mayHoist
                || Stream.of(then, otherwise)
                        .allMatch(side -> side instanceof Term.Variable
                                || NamedArguments.isConstant(side)
                                || side.equals(condition))) {
            return withoutHoisting(() -> then.equals(condition)
                    ? VelocityCode.helper("either", code(then), code(otherwise))
                    : VelocityCode.helper("pick", condition(condition), code(then), code(otherwise)));
        }
        String test = condition(condition).text();
        List<VelocityCode> sides = withoutHoisting(() -> codes(List.of(then, otherwise)));
        String chosen = variables.fresh("choice");
        out.code("#if(" + test + ")#set(" + chosen + " = " + sides.get(0).text() + ")#{else}#set(" + chosen + " = "
                + sides.get(1).text() + ")#{end}");
        return VelocityCode.of(chosen, VelocityCode.Type.MAYBE);
    }

    private VelocityCode binary(Term.Binary binary) {
        String operator = binary.operator();
        if (isLogical(binary)) {
            return logical(binary);
        }
        if (operator.equals("~")
                || (operator.equals("+")
                        && joined(binary, "+").anyMatch(part -> part.text().isPresent()))) {
            return concatenation(joined(binary, operator).toList());
        }
        VelocityCode left = code(binary.left());
        VelocityCode right = code(binary.right());
        return switch (operator) {
            case "in" -> VelocityCode.helper("contains", right, left);
            case "==", "!=" -> equality(binary, left, right);
            case "<", "<=", ">", ">=" -> ordering(left, operator, right);
            default -> arithmetic(left, operator, right);
        };
    }

    private static boolean isLogical(Term.Binary binary) {
        return binary.operator().equals("and") || binary.operator().equals("or");
    }

    /** In Jinja, {@code and} and {@code or} give one of their operands, where Velocity gives true or false. */
    private VelocityCode logical(Term.Binary binary) {
        if (isFlag(binary)) {
            return condition(binary);
        }
        if (binary.operator().equals("or")) {
            return choice(binary.left(), binary.left(), binary.right());
        }
        return choice(binary.left(), binary.right(), binary.left());
    }

    /**
     * Velocity compares values of different kinds by their text, so its operator is used only where that is harmless.
     */
    private static VelocityCode equality(Term.Binary binary, VelocityCode left, VelocityCode right) {
        boolean sameKind = left.type() == right.type() && SIMPLE_TYPES.contains(left.type());
        if (sameKind || isPlainWord(binary.left()) || isPlainWord(binary.right())) {
            return VelocityCode.operation(left, binary.operator(), right, VelocityCode.Type.FLAG);
        }
        VelocityCode equal = VelocityCode.helper("equal", left, right);
        return binary.operator().equals("==") ? equal : equal.not();
    }

    /** Whether a term is a literal text that no number and no flag prints as. */
    private static boolean isPlainWord(Term term) {
        return term.text()
                .filter(text -> text.matches("[A-Za-z_][\\w .+-]*") && !text.matches("true|false"))
                .isPresent();
    }

    private static VelocityCode ordering(VelocityCode left, String operator, VelocityCode right) {
        if (left.type() == VelocityCode.Type.NUMBER || right.type() == VelocityCode.Type.NUMBER) {
            return VelocityCode.operation(left, operator, right, VelocityCode.Type.FLAG);
        }
        return VelocityCode.operation(
                VelocityCode.helper("compare", left, right), operator, VelocityCode.literal(0), VelocityCode.Type.FLAG);
    }

    private static VelocityCode arithmetic(VelocityCode left, String operator, VelocityCode right) {
        boolean leftIsNumber = left.type() == VelocityCode.Type.NUMBER;
        boolean rightIsNumber = right.type() == VelocityCode.Type.NUMBER;
        boolean sameInVelocity = switch (operator) {
            case "+", "-" -> leftIsNumber || rightIsNumber;
            case "*" -> leftIsNumber && rightIsNumber;
            default -> false;
        };
        if (sameInVelocity) {
            return VelocityCode.operation(left, operator, right, VelocityCode.Type.NUMBER);
        }
        return VelocityCode.helper(requireNonNull(Evaluator.OPERATORS.get(operator)), left, right);
    }

    /** Whether a term is sure to be true or false. */
    private static boolean isFlag(Term term) {
        if (term instanceof Term.Binary binary) {
            return isLogical(binary)
                    ? isFlag(binary.left()) && isFlag(binary.right())
                    : COMPARISONS.contains(binary.operator());
        }
        return term instanceof Term.Not
                || (term instanceof Term.Filter filter && filter.name().equals("is"))
                || (term instanceof Term.Call call && call.target().path().equals("is_incremental"));
    }

    private static Stream<Term> joined(Term term, String operator) {
        return term instanceof Term.Binary binary && binary.operator().equals(operator)
                ? Stream.concat(joined(binary.left(), operator), Stream.of(binary.right()))
                : Stream.of(term);
    }

    /** A string with references inside where that is safe, and otherwise a call. */
    private VelocityCode concatenation(List<Term> parts) {
        List<VelocityCode> codes = codes(parts);
        StringBuilder text = new StringBuilder();
        for (int i = 0; i < parts.size(); i++) {
            VelocityCode code = codes.get(i);
            Optional<String> literal = parts.get(i)
                    .text()
                    .filter(plain -> !Strings.CS.containsAny(plain, "\"", "$", "#", "\\", "--", "/*"));
            if (literal.isEmpty()
                    && !(PLAIN_REFERENCE.matcher(code.text()).matches()
                            && List.of(VelocityCode.Type.TEXT, VelocityCode.Type.NUMBER, VelocityCode.Type.ANY)
                                    .contains(code.type()))) {
                return VelocityCode.helper("concat", codes.toArray(VelocityCode[]::new));
            }
            text.append(literal.orElseGet(() -> "${" + code.text().substring(1) + "}"));
        }
        return VelocityCode.of("\"" + text + "\"", VelocityCode.Type.TEXT);
    }

    private VelocityCode filter(Term.Filter filter) {
        String name = filter.name();
        List<String> parameters = switch (name) {
            case "sort" -> List.of("reverse", "case_sensitive", "attribute");
            case "join" -> List.of("d", "attribute");
            default -> List.of();
        };
        Map<String, Term> given = NamedArguments.bind(filter.arguments(), parameters);
        // Velocity cannot tell an undefined variable from one that is none, so where we know the answer it is written
        // as a constant.
        boolean defined = filter.value() instanceof Term.Variable variable
                && variables
                        .find(variable.name())
                        .filter(found -> found.type() != VelocityCode.Type.MAYBE)
                        .isPresent();
        if (name.equals("is")
                && defined
                && filter.arguments().get(0).value().text().orElse("").matches("(un)?defined")) {
            return VelocityCode.literal(
                    filter.arguments().get(0).value().text().orElse("").equals("defined"));
        }
        VelocityCode value = name.matches("is|default|d") ? propertyOrNone(filter.value()) : code(filter.value());
        if (name.equals("sort") && !given.isEmpty()) {
            return VelocityCode.helper(
                    "sort",
                    value,
                    code(given.getOrDefault("reverse", new Term.Literal(filter.span(), false))),
                    code(given.getOrDefault("attribute", new Term.Literal(filter.span(), null))));
        }
        Term attribute = given.remove("attribute");
        if (attribute != null) {
            if (!name.matches("map|join|sum") || (name.equals("map") && !given.isEmpty())) {
                throw new NoCounterpartException("the filter " + name + " with an attribute");
            }
            value = VelocityCode.helper("pluck", value, code(attribute));
        }
        if ((name.equals("map") && attribute != null)
                || name.matches("safe|as_native|as_bool|as_number|as_text")
                || (name.equals("list")
                        && value.type() == VelocityCode.Type.LIST
                        && filter.value() instanceof Term.Filter)) {
            return value;
        }
        List<VelocityCode> arguments =
                Stream.concat(Stream.of(value), codes(given.values()).stream()).toList();
        return method(name, arguments)
                .orElseThrow(() -> new NoCounterpartException(
                        "the filter " + name + (given.isEmpty() ? "" : " with these arguments")));
    }

    static Optional<VelocityCode> method(String name, List<VelocityCode> arguments) {
        return Jinja.methodName(name, arguments.size())
                .map(method -> VelocityCode.helper(method, arguments.toArray(VelocityCode[]::new)));
    }
}
