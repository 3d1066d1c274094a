package io.teradatamodels.local;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.sql.error.Failure;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Proxy;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Presents an object as one of JDBC's interfaces. Those have hundreds of methods; the object has public methods for the
 * ones that we implement, and every other is refused by name. A getter that takes a column's label goes to the one that
 * takes its number.
 */
final class Facade implements InvocationHandler {
    /** How one method of an interface is answered. Rows pass through here value by value, so that is worked out once. */
    private interface Answer {
        @Nullable
        Object give(Object proxy, Object target, Object[] arguments) throws Throwable;
    }

    private static final ClassValue<Map<Method, Answer>> ANSWERS = new ClassValue<>() {
        @Override
        protected Map<Method, Answer> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Object target;
    private final Map<Method, Answer> answers;

    private Facade(Object target) {
        this.target = target;
        this.answers = ANSWERS.get(target.getClass());
    }

    static <T> T of(Class<T> type, Object target) {
        return type.cast(
                Proxy.newProxyInstance(Facade.class.getClassLoader(), new Class<?>[] {type}, new Facade(target)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method called, Object[] arguments) throws Throwable {
        try {
            if (target instanceof Parameters parameters && setsValue(called, arguments)) {
                parameters.setObject((Integer) arguments[0], arguments[1]);
                return null;
            }
            Answer answer = answers.get(called);
            if (answer == null) {
                answer = answer(target.getClass(), called);
                answers.put(called, answer);
            }
            return answer.give(proxy, target, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof Failure failure
                    ? failure.toSqlException()
                    : requireNonNull(thrown.getCause());
        } catch (Failure failure) {
            throw failure.toSqlException();
        }
    }

    /** A batch makes one such call for each of its values, so these go straight to their method. */
    private static boolean setsValue(Method called, Object[] arguments) {
        return switch (called.getName()) {
            case "setObject", "setString", "setInt", "setLong", "setBigDecimal", "setDate" ->
                arguments.length == 2 && arguments[1] != null;
            default -> false;
        };
    }

    private static Answer answer(Class<?> type, Method called) {
        Answer own = find(type, called).map(method -> calling(method, called)).orElseGet(() -> refusing(type, called));
        return switch (called.getName()) {
            case "equals" -> (proxy, target, arguments) -> isSame(proxy, arguments[0]);
            case "getWarnings", "clearWarnings" ->
                type == LocalResultSet.class ? (proxy, target, arguments) -> null : own;
            case "isWrapperFor" -> (proxy, target, arguments) -> ((Class<?>) arguments[0]).isInstance(proxy);
            case "unwrap" ->
                (proxy, target, arguments) ->
                        ((Class<?>) arguments[0]).isInstance(proxy) ? proxy : own.give(proxy, target, arguments);
            default -> own;
        };
    }

    @SuppressWarnings("ReferenceEquality") // This is the proxy's own equals.
    private static boolean isSame(Object proxy, @Nullable Object other) {
        return proxy == other;
    }

    private static Answer calling(Method method, Method called) {
        // Otherwise each call checks again who may make it.
        method.trySetAccessible();
        if (Arrays.equals(method.getParameterTypes(), called.getParameterTypes())) {
            return (proxy, target, arguments) -> method.invoke(target, arguments);
        }
        return (proxy, target, arguments) -> {
            if (arguments[0] instanceof String label) {
                arguments[0] = ((LocalResultSet) target).findColumn(label);
            }
            return method.invoke(target, arguments);
        };
    }

    private static Answer refusing(Class<?> type, Method called) {
        return (proxy, target, arguments) -> Optional.of(called)
                .filter(any -> ProductMetaData.class.isAssignableFrom(type))
                .flatMap(Capabilities::answer)
                .orElseThrow(() -> Failure.unsupported(
                        "JDBC's " + called.getDeclaringClass().getSimpleName() + "." + called.getName()));
    }

    private static Optional<Method> find(Class<?> type, Method called) {
        Class<?>[] numbered = called.getParameterTypes();
        if (numbered.length > 0 && type == LocalResultSet.class) {
            numbered[0] = int.class;
        }
        return Stream.of(called.getParameterTypes(), numbered)
                .flatMap(parameters -> Stream.of(type.getMethods())
                        .filter(method -> method.getName().equals(called.getName())
                                && Arrays.equals(method.getParameterTypes(), parameters)))
                .findFirst();
    }
}
