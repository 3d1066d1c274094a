package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.jinja.RegexLimits;
import io.teradatamodels.jinja.Sizes;
import io.teradatamodels.jinja.WorkBudget;
import io.teradatamodels.jinja.velocity.Jinja;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.apache.commons.lang3.math.NumberUtils;
import org.apache.velocity.util.introspection.VelMethod;
import org.jspecify.annotations.Nullable;

/** A Java method that a template calls, charged to the budget of the run that calls it. */
record MeteredMethod(VelMethod method, ThreadLocal<WorkBudget> budgets) implements VelMethod {
    /** The methods of lists and maps that keep their arguments. */
    private static final Set<String> KEEPING =
            Set.of("add", "addAll", "addFirst", "addLast", "set", "put", "putAll", "putIfAbsent", "replace");

    /** The methods that take constant time and make no new value. */
    private static final Set<String> QUICK =
            Set.of("get", "getOrDefault", "containsKey", "size", "isEmpty", "length", "charAt");

    private static final Set<String> SEARCHING = Set.of("replaceAll", "replaceFirst", "split");

    /** How many times longer a search or a Jinja filter takes than copying the same text. */
    private static final int SLOWNESS = 4;

    private static final Pattern WIDE_FORMAT = Pattern.compile("%[^a-zA-Z%]{0,20}\\d{7}");

    @Override
    public @Nullable Object invoke(Object target, Object[] arguments)
            throws IllegalAccessException, InvocationTargetException {
        WorkBudget budget = budgets.get();
        String name = getMethodName();
        try {
            budget.steps(1);
            boolean quick = QUICK.contains(name);
            long given = budget.weigh(arguments);
            if ((target instanceof Collection || target instanceof Map) && KEEPING.contains(name)) {
                budget.hold(given);
                // Adding before the end moves all that follows.
                budget.spend(arguments.length > 1 && target instanceof Collection<?> items ? items.size() : 0);
                return method.invoke(target, arguments);
            }
            if (!quick) {
                budget.spend(SLOWNESS * (target instanceof Jinja ? given : Sizes.weigh(target)));
                refuseRunaway(target, name, arguments);
            }
            Object result = method.invoke(target, arguments);
            if (!quick) {
                budget.weigh(result);
            }
            return result;
        } catch (DiagnosticException | PatternSyntaxException refused) {
            throw new InvocationTargetException(refused);
        }
    }

    /** Refuses the calls that could fill the heap, or take minutes, before they return. */
    private static void refuseRunaway(Object target, String name, Object[] arguments) {
        String first = arguments.length == 0 || arguments[0] instanceof Collection ? "" : String.valueOf(arguments[0]);
        if (target instanceof String text) {
            if (SEARCHING.contains(name)) {
                RegexLimits.checkFind(text, Pattern.compile(first));
            }
            switch (name) {
                case "matches" -> RegexLimits.checkMatch(text, Pattern.compile(first));
                case "repeat" -> Sizes.checkText(NumberUtils.toLong(first) * text.length());
                case "indent" ->
                    Sizes.checkText(NumberUtils.toLong(first) * text.lines().count());
                case "replace" ->
                    Sizes.checkReplacement(text, Pattern.compile(first, Pattern.LITERAL), String.valueOf(arguments[1]));
                case "replaceAll" -> Sizes.checkReplacement(text, Pattern.compile(first), String.valueOf(arguments[1]));
                case "split" -> Sizes.checkSplit(text, Pattern.compile(first));
                case "formatted", "format" ->
                    Sizes.checkText(WIDE_FORMAT.matcher(text + first).find() ? Long.MAX_VALUE : 0);
                case "join" ->
                    Sizes.checkText(Sizes.weigh(arguments[arguments.length - 1]) / Sizes.ITEM * first.length());
                default -> {}
            }
        } else if ((target instanceof BigDecimal || target instanceof BigInteger)
                && name.matches("pow|setScale|setBit|flipBit|shift.*|movePoint.*|scaleBy.*")) {
            long factor = name.equals("pow") ? target.toString().length() : 1;
            Sizes.checkDigits(Math.abs(NumberUtils.toLong(first)) * factor);
        }
    }

    @Override
    public boolean isCacheable() {
        return method.isCacheable();
    }

    @Override
    public String getMethodName() {
        return method.getMethodName();
    }

    @Override
    public Method getMethod() {
        return method.getMethod();
    }

    @Override
    public Class<?> getReturnType() {
        return method.getReturnType();
    }
}
