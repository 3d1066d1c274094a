package io.teradatamodels.jinja.run;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.jinja.JinjaMacro;
import io.teradatamodels.jinja.JinjaObject;
import io.teradatamodels.jinja.Tuple;
import io.teradatamodels.jinja.Undefined;
import io.teradatamodels.jinja.syntax.Tag;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A macro or the body of a call block, with the scope in which it was defined. */
final class Macro implements JinjaMacro, JinjaObject {
    private static final String CALLER = "caller";

    private final Execution execution;
    private final String name;
    private final List<Tag.Parameter> declared;
    private final List<String> implied;
    private final List<Tag> body;
    private final Variables home;

    Macro(
            Execution execution,
            String name,
            List<Tag.Parameter> declared,
            List<String> implied,
            List<Tag> body,
            Variables home) {
        this.execution = execution;
        this.name = name;
        this.declared = declared;
        this.implied = implied;
        this.body = body;
        this.home = home;
    }

    @Override
    public List<String> parameters() {
        return declared.stream().map(Tag.Parameter::name).toList();
    }

    @Override
    public boolean takesAnyName() {
        return takes("kwargs");
    }

    private boolean takes(String special) {
        return implied.contains(special) && !parameters().contains(special);
    }

    @Override
    public @Nullable Object call(CallArguments given) {
        try {
            return execution.nested(given.position(), () -> execution.capture(body, bind(given)));
        } catch (Return returned) {
            // As in dbt, a call block's body does not return by itself: it ends the macro that called it.
            if (name.equals(CALLER)) {
                throw returned;
            }
            return returned.value();
        }
    }

    private Variables bind(CallArguments given) {
        Variables scope = home.inner();
        List<@Nullable Object> positional = given.positional();
        Map<String, @Nullable Object> named = new LinkedHashMap<>(given.named());
        List<Tag.Parameter> absent = new ArrayList<>();
        for (int i = 0; i < declared.size(); i++) {
            String parameter = declared.get(i).name();
            if (i < positional.size()) {
                scope.set(parameter, positional.get(i));
            } else if (named.containsKey(parameter)) {
                scope.set(parameter, named.remove(parameter));
            } else {
                scope.set(parameter, Undefined.because("The macro " + name + " was not given '" + parameter + "'."));
                absent.add(declared.get(i));
            }
        }
        bindImplied(scope, given, named);
        for (Tag.Parameter parameter : absent) {
            parameter
                    .otherwise()
                    .ifPresent(otherwise -> scope.set(parameter.name(), execution.evaluate(otherwise, scope)));
        }
        return scope;
    }

    private void bindImplied(Variables scope, CallArguments given, Map<String, @Nullable Object> unclaimed) {
        if (takes(CALLER)) {
            scope.set(
                    CALLER,
                    Objects.requireNonNullElse(
                            unclaimed.remove(CALLER), Undefined.because("The macro " + name + " has no caller.")));
        }
        if (takesAnyName()) {
            scope.set("kwargs", unclaimed);
        } else if (!unclaimed.isEmpty()) {
            String extra = unclaimed.keySet().iterator().next();
            throw parameters().contains(extra)
                    ? new DiagnosticException(
                            given.position(), "The macro " + name + " is given '" + extra + "' twice.", "")
                    : new DiagnosticException(
                            given.position(),
                            "The macro " + name + " has no parameter '" + extra + "'.",
                            Suggestions.hint(extra, parameters(), ""));
        }
        if (takes("varargs")) {
            scope.set("varargs", new Tuple(given.after(declared.size()).positional()));
        } else if (given.positional().size() > declared.size()) {
            throw new DiagnosticException(
                    given.position(),
                    "The macro " + name + " takes at most " + Words.count(declared.size(), "argument") + ".",
                    "");
        }
    }

    @Override
    public Object attribute(String attribute) {
        return switch (attribute) {
            case "name" -> name;
            case "arguments" -> new Tuple(parameters());
            case "catch_kwargs" -> takesAnyName();
            case "catch_varargs" -> takes("varargs");
            case CALLER -> implied.contains(CALLER);
            default -> Undefined.named(name + "." + attribute);
        };
    }

    @Override
    public String toString() {
        return "<Macro '" + name + "'>";
    }
}
