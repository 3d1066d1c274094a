package io.teradatamodels.compile.render;

import io.teradatamodels.dbt.DbtContext;
import io.teradatamodels.dbt.JinjaMacros;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.jinja.CallArguments;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.template.Sql;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;
import org.jspecify.annotations.Nullable;

/** Calls the macro of a generic test, in whichever language it is written, with the arguments that the YAML gives. */
record GenericTestCall(NodeTemplates templates, Resource resource, Resource.GenericTest test, NodeHost host) {
    /** With it, a dbt project can apply a test's {@code where} in a way of its own. */
    static final String WHERE_MACRO = "get_where_subquery";

    Sql render() {
        RelationVariable subject = host.referTo(templates.references().subject(resource));
        Optional<PlainTest> plain = PlainTest.of(resource, templates);
        if (plain.isPresent()) {
            return Sql.of(resource.text(), plain.get().sql(subject.toString()));
        }
        // A name with no package means a Velocity macro of the project before any other.
        boolean isVelocity = !test.name().contains(".") && templates.engine().isOfProject(test.macro());
        return templates
                .jinja()
                .test(test.name(), resource.project())
                .filter(macro -> !isVelocity)
                .map(macro -> callJinja(macro, subject))
                .orElseGet(() -> callVelocity(subject));
    }

    private Sql callJinja(JinjaMacros.Macro macro, RelationVariable subject) {
        JinjaHost jinja = host.jinja();
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        arguments.put("model", filtered(subject).orElseGet(() -> jinja.context().relation(subject.index())));
        test.column().ifPresent(column -> arguments.put("column_name", column));
        test.arguments()
                .forEach((name, value) -> arguments.put(
                        name,
                        resource.isOfDbt() ? jinja.context().testArgument(value) : jinja.forJinja(asWritten(value))));
        return jinja.context()
                .asSql(
                        jinja.context().call(macro, new CallArguments(List.of(), arguments, resource.position())),
                        resource.text());
    }

    private Sql callVelocity(RelationVariable subject) {
        if (!templates.engine().macros().contains(test.macro())) {
            throw unknownTest();
        }
        Map<String, @Nullable Object> arguments = new LinkedHashMap<>();
        test.arguments()
                .forEach((name, value) -> arguments.put(
                        name,
                        isJinja(value)
                                ? host.jinja()
                                        .forVelocity(host.jinja().context().testArgument(value))
                                : asWritten(value)));
        Object model = filtered(subject).orElse(subject);
        String query = String.valueOf(templates
                .engine()
                .call(
                        test.macro(),
                        Arrays.asList(model, test.column().orElse(null), arguments),
                        resource.position(),
                        host));
        return host.usedJinja() ? host.jinja().context().asSql(query, resource.text()) : Sql.of(resource.text(), query);
    }

    private boolean isJinja(Value argument) {
        return resource.isOfDbt() && Strings.CS.containsAny(argument.unrendered(), "{", "(");
    }

    /** What the project's own macro makes of the tested relation, if it has that macro. */
    private Optional<Object> filtered(RelationVariable subject) {
        return templates.jinja().override(WHERE_MACRO, resource.project()).map(macro -> {
            DbtContext context = host.jinja().context();
            return context.call(
                    macro,
                    new CallArguments(List.of(context.relation(subject.index())), Map.of(), resource.position()));
        });
    }

    private DiagnosticException unknownTest() {
        List<String> known = Stream.concat(
                        templates.engine().macros().stream(),
                        templates.jinja().all().stream().map(JinjaMacros.Macro::name))
                .filter(name -> name.startsWith("test_"))
                .map(name -> name.substring("test_".length()))
                .toList();
        String fix = resource.isOfDbt()
                ? "Define it in a test block, or install the package that has it."
                : "Define #macro(" + test.macro() + " $model $column $args) in src/main/macros.";
        return new DiagnosticException(
                resource.position(),
                "There is no test '" + test.name() + "'.",
                Suggestions.hint(test.name(), known, fix));
    }

    /** An argument that is written as a ref or a source reaches the macro as that relation. */
    private @Nullable Object asWritten(Value value) {
        try {
            return Reference.parse(value.written()).map(host::relation).orElse(value.asWritten());
        } catch (DiagnosticException unknown) {
            Diagnostic first = unknown.diagnostics().get(0);
            throw new DiagnosticException(value.position(), first.message(), first.hint());
        }
    }
}
