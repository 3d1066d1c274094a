package io.teradatamodels.jinja.velocity;

import static io.teradatamodels.jinja.velocity.Operators.invoke;
import static io.teradatamodels.jinja.velocity.Operators.refuse;
import static java.util.stream.Collectors.groupingBy;

import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * {@code $jinja}: Jinja's filters and tests as methods, whose first argument is the value before the bar. The methods
 * themselves are in the {@link #FAMILIES}, and this class finds them by name.
 */
public final class Jinja {

    /** The filters and methods that have another name here. */
    private static final Map<String, String> RENAMED = Map.ofEntries(
            Map.entry("strip", "trim"),
            Map.entry("int", "integer"),
            Map.entry("float", "number"),
            Map.entry("count", "length"),
            Map.entry("default", "otherwise"),
            Map.entry("d", "otherwise"),
            Map.entry("as_text", "string"),
            Map.entry("safe", "value"),
            Map.entry("as_native", "value"),
            Map.entry("as_bool", "value"),
            Map.entry("as_number", "value"),
            Map.entry("isnumeric", "isdigit"),
            Map.entry("attr", "get"));

    /** The classes whose public static methods are the methods of {@code $jinja}. No two have a method of one name. */
    private static final List<Class<?>> FAMILIES = List.of(
            Operators.class,
            TextFilters.class,
            NumberFilters.class,
            ListFilters.class,
            ValueTests.class,
            DbtFunctions.class);

    private static final Map<String, List<Method>> METHODS = FAMILIES.stream()
            .flatMap(family -> Stream.of(family.getMethods()))
            .filter(method -> Modifier.isStatic(method.getModifiers()))
            .collect(groupingBy(Method::getName));

    /** {@code $jinja.none}, since Velocity has no literal for null. */
    public @Nullable Object getNone() {
        return null;
    }

    /** The class that has a method of {@code $jinja} as a static method. */
    public static Optional<Class<?>> classWithMethod(String name) {
        return Optional.ofNullable(METHODS.get(name))
                .map(overloads -> overloads.get(0).getDeclaringClass());
    }

    private static Optional<Method> method(String filter, int arguments) {
        String name = RENAMED.getOrDefault(filter, filter);
        return METHODS.getOrDefault(name, List.of()).stream()
                .filter(method -> method.isVarArgs()
                        ? arguments >= method.getParameterCount() - 1
                        : arguments == method.getParameterCount())
                .findFirst();
    }

    static @Nullable Object apply(String filter, @Nullable Object value, List<? extends @Nullable Object> more) {
        List<@Nullable Object> arguments = new ArrayList<>(more);
        arguments.add(0, value);
        Method method = method(filter, arguments.size())
                .orElseThrow(() -> refuse("There is no filter '" + filter + "' with " + more.size() + " arguments."));
        if (method.isVarArgs()) {
            List<@Nullable Object> rest = arguments.subList(method.getParameterCount() - 1, arguments.size());
            Object[] gathered = rest.toArray();
            rest.clear();
            arguments.add(gathered);
        }
        return invoke(method, null, arguments.toArray());
    }
}
