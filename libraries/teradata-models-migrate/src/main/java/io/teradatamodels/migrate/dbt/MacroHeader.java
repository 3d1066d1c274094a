package io.teradatamodels.migrate.dbt;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.jinja.syntax.Tag;
import io.teradatamodels.jinja.syntax.Term;
import io.teradatamodels.migrate.TemplateText;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Writes a macro's first line, and the #set that some of its parameters need. */
record MacroHeader(MacroIndex.Macro macro, TermTranslator terms, TemplateText out) {
    void write() {
        if (macro.isTest()) {
            writeForTest();
        } else {
            writeForMacro();
        }
    }

    /** Our tests take a model, a column and a map of the other arguments. */
    private void writeForTest() {
        JinjaVariables variables = terms.variables;
        String arguments = variables.fresh("args");
        writeLine(List.of(
                variables.assign("model", VelocityCode.Type.ANY),
                variables.assign("column_name", VelocityCode.Type.MAYBE),
                arguments));
        for (Tag.Parameter parameter : macro.definition().parameters()) {
            if (parameter.name().equals("model") || parameter.name().equals("column_name")) {
                continue;
            }
            VelocityCode otherwise = defaultOf(parameter);
            String key = TemplateText.literal(parameter.name());
            String value = otherwise.equals(VelocityCode.NONE)
                    ? "%s.get(%s)".formatted(arguments, key)
                    : "%s.getOrDefault(%s, %s)".formatted(arguments, key, otherwise.text());
            writeSet(variableOf(parameter, otherwise), value);
        }
        if (macro.reads("kwargs")) {
            variables.define("kwargs", VelocityCode.of(arguments, VelocityCode.Type.MAP));
            out.sql("\n").code("#do(" + arguments + ".put('column_name', $column_name))");
        }
    }

    /** Velocity's defaults are constants, so one that is computed is set in the macro's body. */
    private void writeForMacro() {
        List<Tag.Parameter> parameters = macro.definition().parameters();
        List<String> declarations = new ArrayList<>();
        parameters.forEach(parameter -> declarations.add(declaration(parameter)));
        special("varargs", VelocityCode.list(List.of()), declarations);
        special("kwargs", VelocityCode.map(List.of()), declarations);
        special("caller", VelocityCode.literal(""), declarations);
        writeLine(declarations);
        for (Tag.Parameter parameter : parameters) {
            if (parameter
                    .otherwise()
                    .filter(term -> !NamedArguments.isConstant(term))
                    .isPresent()) {
                VelocityCode otherwise = defaultOf(parameter);
                String variable = variableOf(parameter, otherwise);
                writeSet(variable, "$jinja.otherwise(%s, %s)".formatted(variable, otherwise.text()));
            }
        }
    }

    private String declaration(Tag.Parameter parameter) {
        if (parameter.otherwise().isEmpty()) {
            return terms.variables.assign(
                    parameter.name(), isTested(parameter) ? VelocityCode.Type.MAYBE : VelocityCode.Type.ANY);
        }
        Optional<VelocityCode> constant =
                parameter.otherwise().filter(NamedArguments::isConstant).map(terms::code);
        VelocityCode.Type type =
                constant.equals(Optional.of(VelocityCode.NONE)) ? VelocityCode.Type.MAYBE : VelocityCode.Type.ANY;
        return terms.variables.assign(parameter.name(), type) + "="
                + constant.orElse(VelocityCode.NONE).argument();
    }

    /** A parameter that the body tests, as with {@code is defined}, may well be left out. */
    private boolean isTested(Tag.Parameter parameter) {
        return JinjaVariables.all(macro.definition().body(), Term.Filter.class)
                .anyMatch(filter ->
                        filter.name().equals("is") && filter.value().path().equals(parameter.name()));
    }

    private VelocityCode defaultOf(Tag.Parameter parameter) {
        return terms.withoutHoisting(
                () -> parameter.otherwise().map(terms::code).orElse(VelocityCode.NONE));
    }

    private String variableOf(Tag.Parameter parameter, VelocityCode otherwise) {
        return terms.variables.assign(
                parameter.name(),
                otherwise.equals(VelocityCode.NONE) ? VelocityCode.Type.MAYBE : VelocityCode.Type.ANY);
    }

    private void writeLine(List<String> parameters) {
        out.code(Stream.concat(Stream.of(macro.name()), parameters.stream()).collect(joining(" ", "#macro(", ")")));
    }

    private void writeSet(String variable, String value) {
        out.sql("\n").code("#set(" + variable + " = " + value + ")");
    }

    private void special(String name, VelocityCode otherwise, List<String> header) {
        if (macro.reads(name)) {
            header.add(terms.variables.assign(name, otherwise.type()) + "=" + otherwise.text());
        }
    }
}
