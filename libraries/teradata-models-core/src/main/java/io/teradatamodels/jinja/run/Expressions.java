package io.teradatamodels.jinja.run;

import static io.teradatamodels.jinja.Python.error;
import static io.teradatamodels.jinja.Python.isTrue;
import static io.teradatamodels.jinja.Python.str;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaFunction;
import io.teradatamodels.jinja.Python;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.filter.Filter;
import io.teradatamodels.jinja.filter.Tests;
import io.teradatamodels.jinja.python.Comparisons;
import io.teradatamodels.jinja.python.Keys;
import io.teradatamodels.jinja.python.Members;
import io.teradatamodels.jinja.python.ValueOperations;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.sql.syntax.Span;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Works out the values of expressions, and charges the run for them. */
final class Expressions {
    /** The filters and methods whose time does not grow with their value. */
    private static final Set<String> QUICK = Set.of(
            "length",
            "count",
            "default",
            "d",
            "first",
            "last",
            "get",
            "append",
            "add",
            "update",
            "extend",
            "setdefault",
            "pop",
            "startswith",
            "endswith");

    private final WorkBudget budget;
    private final Memory memory;
    private final boolean lenient;

    Expressions(WorkBudget budget, Memory memory, boolean lenient) {
        this.budget = budget;
        this.memory = memory;
        this.lenient = lenient;
    }

    @Nullable
    Object evaluate(Term term, Variables scope) {
        try {
            return compute(term, scope);
        } catch (DiagnosticException failure) {
            throw scope.locate(failure, term.span());
        }
    }

    private @Nullable Object compute(Term term, Variables scope) {
        if (term instanceof Term.Literal literal) {
            return literal.value();
        }
        budget.steps(1);
        if (term instanceof Term.Variable variable) {
            return scope.get(variable.name());
        } else if (term instanceof Term.Member member) {
            Object owner = evaluate(member.target(), scope);
            return isExcused(owner) ? owner : Members.attribute(owner, member.name());
        } else if (term instanceof Term.Item item) {
            Object owner = evaluate(item.target(), scope);
            Object key = evaluate(item.index(), scope);
            return isExcused(owner) ? owner : Members.item(owner, key);
        } else if (term instanceof Term.Call call) {
            return call(call, scope, null);
        } else if (term instanceof Term.Filter filter) {
            return filter(filter, scope);
        } else if (term instanceof Term.Binary binary) {
            return binary(binary, scope);
        } else if (term instanceof Term.Not not) {
            return !isTrue(evaluate(not.operand(), scope));
        } else if (term instanceof Term.Choice choice) {
            return choose(choice, scope);
        } else if (term instanceof Term.Test test) {
            return Tests.passes(
                    evaluate(test.value(), scope), test.name(), arguments(test.arguments(), test.span(), scope, null));
        } else if (term instanceof Term.Slice slice) {
            return slice(slice, scope);
        } else if (term instanceof Term.Negative negative) {
            return ValueOperations.negated(evaluate(negative.operand(), scope));
        } else if (term instanceof Term.Items items) {
            List<@Nullable Object> values = values(items.items(), scope);
            return memory.made(items.tuple() ? new Tuple(values) : values);
        }
        return memory.made(dict((Term.Entries) term, scope));
    }

    /** While dbt parses, whatever is asked of an undefined value is undefined too. */
    private boolean isExcused(@Nullable Object value) {
        return lenient && value instanceof Undefined;
    }

    private @Nullable Object choose(Term.Choice choice, Variables scope) {
        if (isTrue(evaluate(choice.condition(), scope))) {
            return evaluate(choice.then(), scope);
        }
        return choice.otherwise().isPresent()
                ? evaluate(choice.otherwise().get(), scope)
                : Undefined.because("This 'if' is false and has no 'else'.");
    }

    private @Nullable Object slice(Term.Slice slice, Variables scope) {
        Object whole = evaluate(slice.target(), scope);
        List<@Nullable Object> bounds = values(List.of(slice.from(), slice.to(), slice.step()), scope);
        return isExcused(whole)
                ? whole
                : memory.made(Members.slice(whole, bounds.get(0), bounds.get(1), bounds.get(2)));
    }

    private List<@Nullable Object> values(List<Term> terms, Variables scope) {
        List<@Nullable Object> values = new ArrayList<>(terms.size());
        memory.enter(values);
        try {
            terms.forEach(term -> values.add(evaluate(term, scope)));
        } finally {
            memory.leave();
        }
        return values;
    }

    private Map<@Nullable Object, @Nullable Object> dict(Term.Entries entries, Variables scope) {
        List<@Nullable Object> keys = values(entries.keys(), scope);
        List<@Nullable Object> values = values(entries.values(), scope);
        Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            Keys.put(map, keys.get(i), values.get(i));
        }
        return map;
    }

    private @Nullable Object binary(Term.Binary binary, Variables scope) {
        String operator = binary.operator();
        Object left = evaluate(binary.left(), scope);
        if (operator.equals("and") || operator.equals("or")) {
            return isTrue(left) == operator.equals("or") ? left : evaluate(binary.right(), scope);
        }
        Object right = evaluate(binary.right(), scope);
        return switch (operator) {
            case "~" -> memory.made(ValueOperations.apply("+", str(left), str(right)));
            case "+", "-", "*", "/", "//", "%", "**" -> memory.made(ValueOperations.apply(operator, left, right));
            default -> {
                budget.spend(right instanceof Map || right instanceof Set ? 0 : Sizes.surface(right));
                yield Comparisons.holds(operator, left, right);
            }
        };
    }

    private @Nullable Object filter(Term.Filter filter, Variables scope) {
        Object value = evaluate(filter.value(), scope);
        CallArguments given = arguments(filter.arguments(), filter.span(), scope, null);
        Object result = Filter.named(filter.name()).apply(value, given);
        return charged(filter.name(), value, result);
    }

    private @Nullable Object charged(String name, @Nullable Object value, @Nullable Object result) {
        if (QUICK.contains(name)) {
            return result;
        }
        budget.spend(Sizes.surface(value));
        return memory.made(result);
    }

    @Nullable
    Object call(Term.Call call, Variables scope, @Nullable JinjaFunction caller) {
        Object target = evaluate(call.target(), scope);
        CallArguments given = arguments(call.arguments(), call.span(), scope, caller);
        if (isExcused(target)) {
            return target;
        } else if (target instanceof Members.Method method) {
            long before = Sizes.surface(method.owner());
            Object result = method.call(given);
            memory.grew(Math.max(0, Sizes.surface(method.owner()) - before));
            return charged(method.name(), method.owner(), result);
        } else if (target instanceof JinjaFunction function) {
            return memory.made(function.call(given));
        }
        Undefined.refuse(target);
        String name = call.target().path();
        throw error(
                name.isEmpty()
                        ? Python.describe(target) + " cannot be called."
                        : "'" + name + "' is " + StringUtils.uncapitalize(Python.describe(target))
                                + ", which cannot be called.");
    }

    private CallArguments arguments(
            List<Term.Argument> written, Span call, Variables scope, @Nullable JinjaFunction caller) {
        List<@Nullable Object> positional = new ArrayList<>(written.size());
        Map<String, @Nullable Object> named = new LinkedHashMap<>();
        for (Term.Argument argument : written) {
            Object value = evaluate(argument.value(), scope);
            switch (argument.name()) {
                case "" -> positional.add(value);
                case "*" -> positional.addAll(Python.list(value));
                case "**" -> spread(value, named);
                default -> name(argument.name(), value, named);
            }
        }
        if (caller != null) {
            named.put("caller", caller);
        }
        return new CallArguments(positional, named, scope.position(call));
    }

    private void spread(@Nullable Object value, Map<String, @Nullable Object> named) {
        if (value instanceof Map<?, ?> map) {
            map.forEach((key, item) -> name(str(key), item, named));
        } else if (!isExcused(value)) {
            throw error(Python.describe(Undefined.refuse(value)) + " is not a dict, so ** cannot spread it.");
        }
    }

    private static void name(String name, @Nullable Object value, Map<String, @Nullable Object> named) {
        if (named.containsKey(name)) {
            throw error("The argument '" + name + "' is given twice.");
        }
        named.put(name, value);
    }
}
