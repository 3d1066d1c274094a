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
import org.apache.commons.lang3.ArrayUtils;
import org.jspecify.annotations.Nullable;

/**
 * Presents an object as one of JDBC's interfaces. Those have hundreds of methods; the object has public methods for the
 * ones that we implement, and every other is refused by name. A getter that takes a column's label goes to the one that
 * takes its number.
 */
final class Facade implements InvocationHandler {
    private static final ClassValue<Map<Method, Optional<Method>>> TARGETS = new ClassValue<>() {
        @Override
        protected Map<Method, Optional<Method>> computeValue(Class<?> type) {
            return new ConcurrentHashMap<>();
        }
    };

    private final Object target;
    private final Map<Method, Optional<Method>> methods;

    private Facade(Object target) {
        this.target = target;
        this.methods = TARGETS.get(target.getClass());
    }

    static <T> T of(Class<T> type, Object target) {
        return type.cast(
                Proxy.newProxyInstance(Facade.class.getClassLoader(), new Class<?>[] {type}, new Facade(target)));
    }

    @Override
    public @Nullable Object invoke(Object proxy, Method called, Object[] given) throws Throwable {
        Object[] arguments = ArrayUtils.nullToEmpty(given);
        switch (called.getName()) {
            case "equals" -> {
                return Proxy.isProxyClass(arguments[0] == null ? Object.class : arguments[0].getClass())
                        && equals(Proxy.getInvocationHandler(arguments[0]));
            }
            case "getWarnings", "clearWarnings" -> {
                if (target instanceof LocalResultSet) {
                    return null;
                }
            }
            case "isWrapperFor" -> {
                return ((Class<?>) arguments[0]).isInstance(proxy);
            }
            case "unwrap" -> {
                if (((Class<?>) arguments[0]).isInstance(proxy)) {
                    return proxy;
                }
            }
            default -> {}
        }
        Method method = methods.computeIfAbsent(called, this::find).orElse(null);
        if (method == null) {
            return Optional.of(called)
                    .filter(any -> target instanceof ProductMetaData)
                    .flatMap(Capabilities::answer)
                    .orElseThrow(() -> Failure.unsupported(
                                    "JDBC's " + called.getDeclaringClass().getSimpleName() + "." + called.getName())
                            .toSqlException());
        }
        if (target instanceof LocalResultSet rows
                && arguments.length > 0
                && arguments[0] instanceof String label
                && method.getParameterTypes()[0] == int.class) {
            arguments[0] = rows.findColumn(label);
        }
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException thrown) {
            throw thrown.getCause() instanceof Failure failure
                    ? failure.toSqlException()
                    : requireNonNull(thrown.getCause());
        }
    }

    private Optional<Method> find(Method called) {
        Class<?>[] numbered = called.getParameterTypes();
        if (numbered.length > 0 && target instanceof LocalResultSet) {
            numbered[0] = int.class;
        }
        return Stream.of(called.getParameterTypes(), numbered)
                .flatMap(parameters -> Stream.of(target.getClass().getMethods())
                        .filter(method -> method.getName().equals(called.getName())
                                && Arrays.equals(method.getParameterTypes(), parameters)))
                .findFirst();
    }
}
