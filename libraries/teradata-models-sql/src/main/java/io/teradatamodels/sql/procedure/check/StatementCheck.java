package io.teradatamodels.sql.procedure.check;

import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Problem;
import io.teradatamodels.sql.analysis.RoutineKind;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.procedure.Calls;
import io.teradatamodels.sql.syntax.Attribute;
import io.teradatamodels.sql.syntax.Constraint;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.IndexClause;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.TableElement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Analyzes statements that will run one after another, so that each knows the tables that earlier ones create. */
public final class StatementCheck {
    private final CreatedTables catalog;
    private final Analyzer base;
    private final List<Problem> problems = new ArrayList<>();

    public StatementCheck(Analyzer analyzer) {
        this.catalog = new CreatedTables(analyzer.catalog());
        this.base = new Analyzer(
                catalog,
                analyzer.defaultDatabase(),
                analyzer.mode(),
                analyzer.parameters(),
                analyzer.namedParameters());
    }

    /** The problems of a macro's statements. */
    public static List<Problem> ofMacro(Analyzer analyzer, Definition.CreateMacro macro) {
        Map<Name, Scalar> parameters = new HashMap<>();
        macro.parameters()
                .forEach(parameter -> parameters.put(
                        parameter.name().name(), anyValue(parameter.type().orElse(Scalar.UNKNOWN), analyzer)));
        StatementCheck check = new StatementCheck(
                new Analyzer(analyzer.catalog(), analyzer.defaultDatabase(), analyzer.mode(), List.of(), parameters));
        macro.body().forEach(statement -> check.check(statement, Map.of()));
        return check.problems();
    }

    /** The problems of a function's expression. */
    public static List<Problem> ofFunction(Analyzer analyzer, Definition.CreateFunction function) {
        Map<Name, Scalar> parameters = new HashMap<>();
        function.parameters()
                .forEach(parameter -> parameters.put(
                        parameter.name().name(), anyValue(parameter.type().orElse(Scalar.UNKNOWN), analyzer)));
        return analyzer.withVariables(parameters)
                .assignments(
                        List.of(function.body()),
                        List.of(new Catalog.Column(function.name().name().name(), function.returns())))
                .problems();
    }

    /** Stands for a value that is known only by its type. */
    static Scalar anyValue(SqlType type, Analyzer analyzer) {
        return new Scalar.Call("UNKNOWN", List.of(), analyzer.stated(type));
    }

    public List<Problem> problems() {
        return problems.stream().distinct().toList();
    }

    Analyzer analyzer(Map<Name, Scalar> variables) {
        return base.withVariables(variables);
    }

    /** Makes a procedure known to its own calls. */
    void define(Definition.CreateProcedure procedure) {
        catalog.add(procedure.name().qualified(base.defaultDatabase()), procedure);
    }

    /** Takes a table that a later statement creates as one that may have any columns. */
    void expect(ObjectName table) {
        RelationName name = table.qualified(base.defaultDatabase());
        if (catalog.relation(name) instanceof Catalog.Absent) {
            catalog.forget(name);
        }
    }

    /** Checks a statement, and gives its columns if it is a query. There are no variables outside a procedure. */
    public Optional<Command.Rows> check(Statement statement, Map<Name, Scalar> variables) {
        Analyzer analyzer = analyzer(variables);
        if (statement instanceof Query query) {
            return Optional.of(noted(analyzer.query(query)));
        }
        if (statement instanceof Statement.Locking locking) {
            return locking.statement().flatMap(locked -> check(locked, variables));
        }
        if (statement instanceof Modification modification) {
            noted(analyzer.modification(modification));
        } else if (statement instanceof Definition.CreateTable create) {
            create(create, analyzer);
        } else if (statement instanceof Definition.CreateView view) {
            catalog.forget(view.name().qualified(base.defaultDatabase()));
        } else if (statement instanceof Definition.AlterTable alter) {
            catalog.forget(alter.name().qualified(base.defaultDatabase()));
        } else if (statement instanceof Definition.Rename rename) {
            catalog.forget(rename.to().qualified(base.defaultDatabase()));
        } else if (statement instanceof Statement.Call call) {
            call(call, analyzer);
        } else if (statement instanceof Statement.Execute execute) {
            execute(execute);
        }
        return Optional.empty();
    }

    private <T> T noted(Analysis<T> analysis) {
        problems.addAll(analysis.problems());
        return analysis.result();
    }

    private void create(Definition.CreateTable create, Analyzer analyzer) {
        List<TableElement.Column> written = create.elements().stream()
                .filter(TableElement.Column.class::isInstance)
                .map(TableElement.Column.class::cast)
                .toList();
        List<Catalog.Column> columns = written.stream()
                .map(column ->
                        new Catalog.Column(column.name().name(), column.type().orElse(Scalar.UNKNOWN)))
                .toList();
        boolean complete = create.source().isEmpty()
                && create.findAll(Attribute.Temporal.class).isEmpty()
                && written.size()
                        == create.elements().stream()
                                .filter(element -> !(element instanceof Constraint || element instanceof IndexClause))
                                .count();
        Optional<Query> query = create.source().flatMap(Definition.TableSource::query);
        if (query.isPresent()) {
            Command.Rows rows = noted(analyzer.definition(
                    query.get(), written.stream().map(TableElement.Column::name).toList()));
            columns = rows.variables().stream()
                    .map(column -> new Catalog.Column(column.name(), column.type()))
                    .toList();
            complete = rows.complete();
        }
        RelationName name = create.name().qualified(base.defaultDatabase());
        catalog.add(new Catalog.Table(
                name, columns, complete && !columns.isEmpty(), primaryIndex(create, columns), List.of()));
    }

    private static List<Name> primaryIndex(Definition.CreateTable create, List<Catalog.Column> columns) {
        Stream<List<Identifier>> indexes = create.findAll(IndexClause.Index.class).stream()
                .filter(index -> index.kind() == IndexClause.Index.Kind.PRIMARY)
                .map(IndexClause.Index::columns);
        Stream<List<Identifier>> keys =
                create.findAll(Constraint.Unique.class).stream().map(Constraint.Unique::columns);
        return Stream.concat(indexes, keys)
                .findFirst()
                .map(names -> names.stream().map(Identifier::name).toList())
                .orElseGet(() ->
                        columns.stream().limit(1).map(Catalog.Column::name).toList());
    }

    Optional<Definition.CreateProcedure> procedure(Statement.Call call) {
        return catalog.routine(call.procedure().qualified(base.defaultDatabase()))
                .filter(Definition.CreateProcedure.class::isInstance)
                .map(Definition.CreateProcedure.class::cast);
    }

    private void call(Statement.Call call, Analyzer analyzer) {
        Optional<Definition.CreateProcedure> procedure = procedure(call);
        if (procedure.isEmpty()
                && refusedAsOtherKind(call, call.procedure(), ErrorCode.NOT_A_PROCEDURE, "a procedure")) {
            return;
        }
        if (procedure.isEmpty()) {
            Catalog.Entry entry = catalog.relation(call.procedure().qualified(base.defaultDatabase()));
            // A source of which only the name is known may stand for a procedure.
            boolean isOnlyNamed =
                    entry instanceof Catalog.Table table && table.columns().isEmpty();
            if (entry != Catalog.Absent.UNKNOWN && entry != Catalog.Absent.UNSUPPORTED && !isOnlyNamed) {
                problems.add(new Problem(
                        Problem.Kind.CERTAIN,
                        call.span().start(),
                        ErrorCode.NO_SUCH_PROCEDURE,
                        "Stored Procedure '" + call.procedure().text() + "' does not exist.",
                        ""));
            }
            return;
        }
        Optional<Problem> mismatch =
                Calls.mismatch(call, procedure.get(), !analyzer.variables().isEmpty());
        mismatch.ifPresent(problems::add);
        for (int i = 0; mismatch.isEmpty() && i < call.arguments().size(); i++) {
            Definition.ProcedureParameter parameter =
                    procedure.get().parameters().get(i);
            if (parameter.isInput()) {
                noted(analyzer.assignments(
                        List.of(call.arguments().get(i)),
                        List.of(new Catalog.Column(parameter.name().name(), parameter.type()))));
            }
        }
    }

    private void execute(Statement.Execute execute) {
        if (catalog.routine(execute.macro().qualified(base.defaultDatabase())).orElse(null)
                instanceof Definition.CreateMacro macro) {
            Calls.mismatch(execute, macro).ifPresent(problems::add);
        } else {
            refusedAsOtherKind(execute, execute.macro(), ErrorCode.NOT_A_MACRO, "a macro");
        }
    }

    private boolean refusedAsOtherKind(Statement use, ObjectName name, ErrorCode code, String wanted) {
        Optional<RoutineKind> actual = RoutineKind.of(catalog, name.qualified(base.defaultDatabase()));
        actual.ifPresent(kind -> problems.add(
                new Problem(Problem.Kind.CERTAIN, use.span().start(), code, kind.isNot(name, wanted), kind.usage())));
        return actual.isPresent();
    }
}
