package io.teradatamodels.migrate.dbt;

import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Turns Jinja's named arguments into Velocity's, which go by position. */
final class NamedArguments {
    private NamedArguments() {}

    /** Each argument under its parameter's name. An argument beyond the last parameter is under its number. */
    static Map<String, Term> bind(Term.Call call, List<String> parameters) {
        return bind(call.arguments(), parameters);
    }

    static Map<String, Term> bind(List<Term.Argument> arguments, List<String> parameters) {
        Map<String, Term> given = new LinkedHashMap<>();
        for (Term.Argument argument : arguments) {
            if (argument.name().startsWith("*")) {
                throw new NoCounterpartException("an argument that is spread with " + argument.name());
            }
            String key = argument.name().isEmpty() ? keyAt(given.size(), parameters) : argument.name();
            given.put(key, argument.value());
        }
        return given;
    }

    private static String keyAt(int place, List<String> parameters) {
        return place < parameters.size() ? parameters.get(place) : String.valueOf(place);
    }

    /**
     * The arguments by position. The list stops at the last parameter that is given or has no default, unless {@code
     * all} are wanted. One that is skipped takes its default, or none.
     */
    static List<Term> inOrder(Map<String, Term> given, List<Tag.Parameter> parameters, boolean all) {
        int count = IntStream.range(0, parameters.size())
                        .filter(i -> all
                                || given.containsKey(parameters.get(i).name())
                                || parameters.get(i).otherwise().isEmpty())
                        .max()
                        .orElse(-1)
                + 1;
        return parameters.stream()
                .limit(count)
                .map(parameter -> given.getOrDefault(
                        parameter.name(),
                        parameter
                                .otherwise()
                                .filter(NamedArguments::isConstant)
                                .orElse(new Term.Literal(parameter.span(), null))))
                .toList();
    }

    static boolean isConstant(Term term) {
        return term.findAll(Term.class).stream()
                .allMatch(part ->
                        part instanceof Term.Literal || part instanceof Term.Items || part instanceof Term.Entries);
    }
}
