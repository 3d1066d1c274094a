package io.teradatamodels.local.procedure;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.workspace.ResultColumn;
import io.teradatamodels.local.workspace.SqlWork;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.procedure.Calls;
import io.teradatamodels.sql.procedure.ProcedureParser;
import io.teradatamodels.sql.procedure.Step;
import io.teradatamodels.sql.syntax.Definition.CreateProcedure;
import io.teradatamodels.sql.syntax.Definition.ProcedureParameter;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.WeakHashMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Runs a session's CALL statements: finds the procedure, passes its arguments, and takes back what it gives. */
public final class Procedures {
    private static final int MAXIMUM_DEPTH = 15;

    private record Returned(List<Integer> places, List<Datum> values, List<RowCursor> cursors) {}

    private final Workspace workspace;
    private final RoutineHost host;
    private final Computation computation;
    private final Map<String, Step> bodies = new WeakHashMap<>();
    private int depth;

    public Procedures(Workspace workspace, RoutineHost host) {
        this.workspace = workspace;
        this.host = host;
        this.computation = new Computation(workspace, host);
    }

    /** A call from a client, a macro or a trigger. It gives one row of the OUT values, if there are any, and then the result sets. */
    public List<StatementResult> call(Statement.Call call, Analyzer analyzer) throws SQLException {
        StoredObject stored = find(call);
        Returned returned;
        try {
            returned = run(call, stored, analyzer, false);
        } catch (Unhandled unhandled) {
            throw unhandled.condition.failure();
        }
        List<StatementResult> results = new ArrayList<>();
        if (!returned.places().isEmpty()) {
            results.add(outputs(call, definition(stored), returned));
        }
        for (RowCursor cursor : returned.cursors()) {
            results.add(cursor.rest().result(workspace));
        }
        return results.isEmpty() ? List.of(new StatementResult.Count(0)) : results;
    }

    private StatementResult outputs(Statement.Call call, CreateProcedure procedure, Returned returned)
            throws SQLException {
        List<ResultColumn> columns = new ArrayList<>();
        Map<Integer, Integer> columnByMarker = new HashMap<>();
        for (int place : returned.places()) {
            Datum value = returned.values().get(columns.size());
            columns.add(new ResultColumn(
                    new Variable(0, procedure.parameters().get(place).name().name(), value.type(), value.format()),
                    Optional.empty()));
            call.arguments()
                    .get(place)
                    .findAll(Expression.Parameter.class)
                    .forEach(marker -> columnByMarker.put(marker.index() + 1, columns.size()));
        }
        return new StatementResult.Outputs(
                new HeldRows(columns, List.of(returned.values())).result(workspace), columnByMarker);
    }

    /** A call from a procedure, whose variables take the OUT values. It gives the cursors that were left open. */
    List<RowCursor> callFrom(Statement.Call call, Activation caller) throws SQLException {
        StoredObject stored = host.request(() -> {
            host.authorize(call);
            return find(call);
        });
        Returned returned = run(call, stored, workspace.analyzer().withVariables(caller.values()), true);
        List<Name> targets = returned.places().stream()
                .map(place -> Calls.variable(call.arguments().get(place)).orElseThrow())
                .toList();
        List<Datum> values = host.request(() -> computation.converted(
                returned.values(), targets.stream().map(caller::get).toList()));
        for (int i = 0; i < targets.size(); i++) {
            caller.set(targets.get(i), values.get(i));
        }
        return returned.cursors();
    }

    private StoredObject find(Statement.Call call) {
        RelationName name = workspace.qualify(call.procedure());
        Optional<StoredObject> found = workspace.find(name);
        if (found.isEmpty() && (Workspace.isSystem(name.database()) || Workspace.isLibrary(name.database()))) {
            throw Failure.unsupported("The procedure " + name);
        }
        StoredObject stored = found.orElseThrow(() -> new Failure(
                ErrorCode.NO_SUCH_PROCEDURE,
                "Stored Procedure '" + call.procedure().text() + "' does not exist."));
        stored.requireKind("PROCEDURE");
        failIf(
                stored.mode() != workspace.mode(),
                ErrorCode.CALL_IN_OTHER_MODE,
                "Invalid session mode for procedure execution. " + name + " was created in " + stored.mode()
                        + " mode.");
        failIf(
                depth >= MAXIMUM_DEPTH,
                ErrorCode.CALLS_NEST_TOO_DEEPLY,
                "Procedure calls nest more than " + MAXIMUM_DEPTH + " deep.");
        return stored;
    }

    private CreateProcedure definition(StoredObject stored) {
        return (CreateProcedure) workspace.dictionary().definition(stored);
    }

    private Returned run(Statement.Call call, StoredObject stored, Analyzer caller, boolean nested)
            throws SQLException {
        CreateProcedure procedure = definition(stored);
        Calls.mismatch(call, procedure, nested).ifPresent(problem -> {
            throw new Failure(problem.code(), problem.message() + " " + problem.hint());
        });
        Activation parameters = host.request(() -> arguments(call, procedure, caller));
        Step body = bodies.computeIfAbsent(stored.text(), text -> ProcedureParser.parse(text, procedure));
        SqlWork<List<RowCursor>> work =
                () -> new Interpreter(workspace, host, this, stored, parameters).run(body, procedure.resultSets());
        List<RowCursor> cursors;
        depth++;
        try {
            cursors = switch (procedure.security()) {
                case INVOKER -> work.run();
                case DEFINER -> runAs(stored.name().database(), stored.defaultDatabase(), work);
                case OWNER -> runAs(stored.name().database(), stored.name().database(), work);
                case CREATOR -> runAs(stored.notes().creator(), stored.defaultDatabase(), work);
            };
        } finally {
            depth--;
        }
        List<Integer> outputs = places(procedure, ProcedureParameter::isOutput);
        List<Datum> values = outputs.stream()
                .map(place ->
                        parameters.get(procedure.parameters().get(place).name().name()))
                .toList();
        return new Returned(outputs, values, cursors);
    }

    private <T> T runAs(Name holder, Name database, SqlWork<T> work) throws SQLException {
        return host.actingAs(holder, () -> workspace.inDatabase(database, work));
    }

    private Activation arguments(Statement.Call call, CreateProcedure procedure, Analyzer caller) throws SQLException {
        Activation scope = Activation.outermost();
        procedure
                .parameters()
                .forEach(parameter -> scope.variables.put(
                        parameter.name().name(), new Datum(caller.stated(parameter.type()), Optional.empty(), null)));
        List<Integer> inputs = places(procedure, ProcedureParameter::isInput);
        List<Name> names = inputs.stream()
                .map(place -> procedure.parameters().get(place).name().name())
                .toList();
        List<Datum> values = computation.assigned(
                inputs.stream().map(call.arguments()::get).toList(),
                names.stream().map(scope::get).toList(),
                caller);
        for (int i = 0; i < names.size(); i++) {
            scope.set(names.get(i), values.get(i));
        }
        return scope;
    }

    private static List<Integer> places(CreateProcedure procedure, Predicate<ProcedureParameter> wanted) {
        return IntStream.range(0, procedure.parameters().size())
                .filter(place -> wanted.test(procedure.parameters().get(place)))
                .boxed()
                .toList();
    }
}
