package io.teradatamodels.template;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.jinja.velocity.Jinja;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Optional;
import org.apache.velocity.util.introspection.Info;
import org.apache.velocity.util.introspection.SecureUberspector;
import org.apache.velocity.util.introspection.VelMethod;
import org.jspecify.annotations.Nullable;

/**
 * Finds the Java method for a call in a template. It adds to Velocity's guarded look-up every macro as a method of
 * {@code $macros}, every filter as a method of {@code $jinja}, and the methods of dates.
 */
public final class MethodFinder extends SecureUberspector {
    /** {@code $macros}, whose properties are the Jinja packages. */
    public record Macros(Rendering rendering) {
        public JinjaPackage get(String owner) {
            return new JinjaPackage(rendering, owner);
        }
    }

    record JinjaPackage(Rendering rendering, String owner) {}

    private record Call(String getMethodName, Position position) implements VelMethod {
        @Override
        public @Nullable Object invoke(Object target, Object[] arguments) throws InvocationTargetException {
            try {
                if (target instanceof JinjaPackage jinja) {
                    return jinja.rendering()
                            .callJinja(jinja.owner(), getMethodName, Arrays.asList(arguments), position);
                }
                return ((Macros) target).rendering().call(getMethodName, Arrays.asList(arguments));
            } catch (DiagnosticException refused) {
                throw new InvocationTargetException(refused);
            }
        }

        @Override
        public boolean isCacheable() {
            return true;
        }

        @Override
        public @Nullable Method getMethod() {
            return null;
        }

        @Override
        public Class<?> getReturnType() {
            return Object.class;
        }
    }

    @Override
    public @Nullable VelMethod getMethod(Object target, String name, Object[] arguments, Info info) {
        if (target instanceof Macros || target instanceof JinjaPackage) {
            return new Call(name, TemplateErrors.position(info.getTemplateName(), info.getLine(), info.getColumn()));
        }
        Optional<VelMethod> ofDate = DateMethod.find(target, name);
        if (ofDate.isPresent()) {
            return ofDate.get();
        }
        // Given a class, Velocity looks among its static methods.
        Object owner = target instanceof Jinja
                ? Jinja.classWithMethod(name).map(Object.class::cast).orElse(target)
                : target;
        VelMethod method = super.getMethod(owner, name, arguments, info);
        return method == null ? null : new MeteredMethod(method, ((ScopedMacro.Runtime) rsvc).budgets);
    }
}
