package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.sql.types.SqlText;
import io.teradatamodels.warehouse.Batch;
import io.teradatamodels.warehouse.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Calls a deployed routine with a test's arguments. One that is left out is null, or has a macro's default. */
record RoutineCall(Project project, CompiledNode node, Definition.Routine routine, Path scratch) {
    static final String VALUE = "value";

    static RoutineCall of(Compilation compilation, CompiledNode node, Introspection target, Path scratch) {
        Definition.Routine routine = compilation
                .renderer()
                .routine(node, target)
                .definition()
                .orElseThrow(() -> new DiagnosticException(
                        node.position(), node.name() + " is not written in SQL that the local target can run.", ""));
        return new RoutineCall(compilation.project(), node, routine, scratch);
    }

    /** The parameters that take a value. */
    List<Catalog.Column> inputs() {
        if (routine instanceof Definition.CreateProcedure procedure) {
            return procedure.parameters().stream()
                    .filter(Definition.ProcedureParameter::isInput)
                    .map(parameter -> new Catalog.Column(parameter.name().name(), parameter.type()))
                    .toList();
        }
        List<TableElement.Column> parameters = routine instanceof Definition.CreateMacro macro
                ? macro.parameters()
                : ((Definition.CreateFunction) routine).parameters();
        return parameters.stream()
                .map(parameter -> new Catalog.Column(
                        parameter.name().name(), parameter.type().orElseThrow()))
                .toList();
    }

    /** Reads the arguments, which are given by name or in the order of the parameters. */
    Batch request(Optional<Value> written) {
        Map<Name, @Nullable Object> values = new HashMap<>();
        written.ifPresent(arguments -> {
            Fixture fixture = new Fixture(Fixture.ofOneRow(byName(arguments)), project, scratch);
            fixture.requireRoom(inputs());
            Fixture.Typed typed = fixture.typed(new Catalog.Table(node.relation(), inputs(), false));
            typed.given()
                    .forEach(column ->
                            values.put(column.name(), typed.rows().get(0).get(values.size())));
        });
        List<Catalog.Column> bound = inputs().stream()
                .filter(input -> !(routine instanceof Definition.CreateMacro) || values.containsKey(input.name()))
                .toList();
        return new Batch(
                sql(bound),
                bound,
                List.of(bound.stream()
                        .<@Nullable Object>map(input -> values.get(input.name()))
                        .toList()));
    }

    Effect send(Session session, Batch request) {
        // The routine may leave a volatile table or a transaction behind.
        session.retire();
        List<Answer> answers = new ArrayList<>();
        session.request(request, () -> result -> {
            answers.add(Answer.read(result));
            return 0L;
        });
        boolean givesValues = routine instanceof Definition.CreateFunction
                || (routine instanceof Definition.CreateProcedure procedure
                        && procedure.parameters().stream().anyMatch(Definition.ProcedureParameter::isOutput));
        Optional<Answer> out = givesValues ? Optional.of(answers.remove(0)) : Optional.empty();
        return new Effect(answers.stream().findFirst(), out);
    }

    private Value byName(Value arguments) {
        List<String> names = inputs().stream().map(input -> input.name().text()).toList();
        Map<String, Value> named = arguments.isMap() ? arguments.map() : new LinkedHashMap<>();
        if (!arguments.isMap()) {
            if (arguments.list().size() > names.size()) {
                throw new DiagnosticException(
                        arguments.position(),
                        node.name() + " takes " + Words.count(names.size(), "value") + ".",
                        "Leave out its OUT parameters.");
            }
            arguments.list().forEach(value -> named.put(names.get(named.size()), value));
        }
        named.forEach((name, value) -> {
            if (names.stream().noneMatch(name::equalsIgnoreCase)) {
                throw new DiagnosticException(
                        value.keyPosition(),
                        node.name() + " takes no value named '" + name + "'.",
                        Suggestions.hint(name, names, "It takes " + names + "."));
            }
        });
        return arguments.holding(named);
    }

    private String sql(List<Catalog.Column> bound) {
        if (routine instanceof Definition.CreateProcedure procedure) {
            return call(
                    "CALL ${routine}(${arguments})",
                    procedure.parameters().stream()
                            .map(parameter -> parameter.isInput()
                                    ? "?"
                                    : parameter.name().name().quoted()));
        }
        if (routine instanceof Definition.CreateFunction) {
            return call(
                    "SELECT ${routine}(${arguments}) AS \"value\"",
                    bound.stream().map(input -> SqlText.cast("?", input.type())));
        }
        return bound.isEmpty()
                ? "EXEC " + node.relation().quoted()
                : call(
                        "EXEC ${routine}(${arguments})",
                        bound.stream().map(input -> input.name().quoted() + " = ?"));
    }

    private String call(String form, Stream<String> arguments) {
        return SqlTemplate.of(form)
                .with("routine", node.relation())
                .with("arguments", arguments.collect(joining(", ")))
                .sql();
    }
}
