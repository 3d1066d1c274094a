package io.teradatamodels.local.session;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.local.database.Locks;
import io.teradatamodels.local.definition.Definitions;
import io.teradatamodels.local.describe.Descriptions;
import io.teradatamodels.local.describe.Explanation;
import io.teradatamodels.local.describe.QueryColumns;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.duckdb.ResultStream;
import io.teradatamodels.local.procedure.Procedures;
import io.teradatamodels.local.procedure.RoutineHost;
import io.teradatamodels.local.procedure.Triggers;
import io.teradatamodels.local.rows.FastLoad;
import io.teradatamodels.local.rows.ParameterBatch;
import io.teradatamodels.local.rows.RowChanges;
import io.teradatamodels.local.translate.DictionaryQuery;
import io.teradatamodels.local.translate.Translator;
import io.teradatamodels.local.workspace.ResultColumn;
import io.teradatamodels.local.workspace.SqlWork;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.local.workspace.StoredRows;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analysis;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Command;
import io.teradatamodels.sql.plan.Plan;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.plan.Variable;
import io.teradatamodels.sql.syntax.Control;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Select;
import io.teradatamodels.sql.syntax.Span;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.TransactionMode;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Runs each statement of a request, within the rules for what may follow a definition. */
final class Statements implements RoutineHost {
    private static final int MAXIMUM_MACRO_DEPTH = 16;
    private static final String CREATE_USER = "CREATE USER";

    private final Workspace workspace;
    private final Requests requests;
    private final boolean fastExport;
    private final Procedures procedures;
    private final Triggers triggers;
    private int macroDepth;

    /** Whose rights the running statement has. */
    private Name holder;

    Statements(Workspace workspace, Requests requests, boolean fastExport) {
        this.workspace = workspace;
        this.requests = requests;
        this.fastExport = fastExport;
        this.procedures = new Procedures(workspace, this);
        this.triggers = new Triggers(workspace, this);
        this.holder = workspace.user();
    }

    @Override
    public <T> T request(SqlWork<T> work) throws SQLException {
        return requests.ofProcedure(work);
    }

    @Override
    public <T> T actingAs(Name other, SqlWork<T> work) throws SQLException {
        Name before = holder;
        holder = other;
        try {
            return work.run();
        } finally {
            holder = before;
        }
    }

    @Override
    public <T> T triggered(SqlWork<T> work) throws SQLException {
        requests.triggerDepth++;
        try {
            return work.run();
        } finally {
            requests.triggerDepth--;
        }
    }

    @Override
    public void authorize(Statement statement) {
        // A macro and a trigger run with their owner's rights.
        if (workspace.limited() && macroDepth == 0 && requests.triggerDepth == 0) {
            new Authority(workspace, holder).check(statement);
        }
    }

    @Override
    public List<StatementResult> run(
            String sql, List<Statement> request, List<Scalar> parameters, Map<Name, Scalar> variables)
            throws SQLException {
        return run(sql, request, parameters, Map.of(), variables);
    }

    private List<StatementResult> run(
            String sql,
            List<Statement> request,
            List<Scalar> parameters,
            Map<Name, Scalar> named,
            Map<Name, Scalar> variables)
            throws SQLException {
        failIf(
                request.size() > 1 && request.stream().anyMatch(Statement.Call.class::isInstance),
                ErrorCode.SYNTAX_ERROR,
                "CALL must be the only statement of its request.");
        if (request.isEmpty()) {
            return List.of(new StatementResult.Count(0));
        }
        List<Statement> work =
                request.stream().filter(statement -> !isBoundary(statement)).toList();
        if (work.size() > 1 && work.stream().anyMatch(Statements::isDefinition)) {
            throw new Failure(ErrorCode.DEFINITION_NOT_SOLITARY, "Data definition not valid unless solitary.");
        }
        List<StatementResult> outcomes = new ArrayList<>();
        for (Statement statement : request) {
            outcomes.addAll(run(
                    sql,
                    statement,
                    new Analyzer(
                            workspace.catalog(),
                            workspace.defaultDatabase(),
                            workspace.mode(),
                            parameters,
                            named,
                            variables)));
        }
        return outcomes;
    }

    List<ResultColumn> describe(String sql, Statement statement, List<Scalar> parameters) {
        if (statement instanceof Statement.Locking locking) {
            return locking.statement()
                    .map(inner -> describe(sql, inner, parameters))
                    .orElse(List.of());
        }
        Analyzer analyzer =
                new Analyzer(workspace.catalog(), workspace.defaultDatabase(), workspace.mode(), parameters, Map.of());
        authorize(statement);
        return statement instanceof Query query
                ? QueryColumns.of(
                        workspace,
                        sql,
                        query,
                        Workspace.checked(analyzer.query(query)).result())
                : List.of();
    }

    /** On a FastLoad connection {@code fastLoad} is present, and is given the reason if a batch is inserted in the ordinary way. */
    void insertAll(Modification.InsertValues insert, ParameterBatch batch, Optional<Consumer<String>> fastLoad)
            throws SQLException {
        admit(insert);
        Analyzer analyzer = new Analyzer(
                workspace.catalog(), workspace.defaultDatabase(), workspace.mode(), batch.parameters(), Map.of());
        Analysis<Command> analysis = analyze(insert, analyzer);
        RowChanges changes = new RowChanges(
                workspace,
                new Translator(
                        workspace.surroundings(), batch.stage(workspace.transaction(), workspace.timeSettings())),
                analysis.namedQueries());
        StoredObject table =
                workspace.find(RowChanges.target(analysis.result())).orElseThrow();
        Optional<String> obstacle = insert.values().stream().allMatch(Expression.Parameter.class::isInstance)
                ? FastLoad.obstacle(table.table())
                : Optional.of("FastLoad was not used, because a value is not a bare parameter.");
        if (!workspace.dictionary().triggersOn(table.name()).isEmpty()) {
            obstacle = Optional.of("FastLoad was not used, because the table has a trigger.");
        }
        if (fastLoad.isEmpty() || obstacle.isPresent()) {
            fastLoad.ifPresent(obstacle::ifPresent);
            changes.apply(analysis.result(), triggers);
            return;
        }
        FastLoad load = requests.load;
        if (load != null && !load.loads(table)) {
            throw Failure.unsupported("Loading two tables on one FastLoad connection");
        }
        requests.load = load == null ? FastLoad.begin(workspace, table) : load;
        changes.append(table.table(), (Command.Insert) analysis.result());
        // FastLoad keeps no journal, so neither do we.
        workspace.commit();
    }

    private static boolean isBoundary(Statement statement) {
        return statement instanceof Control.Commit
                || statement instanceof Control.BeginTransaction
                || statement instanceof Control.EndTransaction;
    }

    private static boolean isDefinition(Statement statement) {
        return statement instanceof Definition
                || (statement instanceof Statement.Other other && other.kind().equals(CREATE_USER))
                || statement instanceof Control.Database
                || statement instanceof Control.SetSession
                || (statement instanceof Control.SetQueryBand band && band.forSession());
    }

    private void admit(Statement statement) {
        authorize(statement);
        failIf(
                requests.triggerDepth > 0 && (isBoundary(statement) || isDefinition(statement)),
                ErrorCode.NOT_ALLOWED_IN_PROCEDURE,
                "A trigger's procedure cannot define objects or end the transaction.");
        if (requests.defining
                && !(statement instanceof Control.Commit
                        || statement instanceof Control.EndTransaction
                        || statement instanceof Control.Rollback)) {
            throw workspace.mode() == TransactionMode.ANSI
                    ? new Failure(
                            ErrorCode.ONLY_COMMIT_AFTER_DEFINITION,
                            "Only a COMMIT WORK or null statement is legal after a DDL statement.")
                    : new Failure(
                            ErrorCode.ONLY_END_AFTER_DEFINITION,
                            "Only an ET or null statement is legal after a DDL statement.");
        }
        requests.defining |= isDefinition(statement);
    }

    private List<StatementResult> run(String sql, Statement statement, Analyzer analyzer) throws SQLException {
        admit(statement);
        if (statement instanceof Query query) {
            Analysis<Command.Rows> analysis = workspace.analyze(
                    () -> analyzer.query(query), found -> Workspace.locks(found.relations(), Locks.Mode.ACCESS));
            return List.of(new StatementResult.Rows(
                    QueryColumns.of(workspace, sql, query, analysis.result()), rows(analysis)));
        }
        if (statement instanceof Modification modification) {
            Analysis<Command> analysis = analyze(modification, analyzer);
            return List.of(new StatementResult.Count(
                    new RowChanges(workspace, new Translator(workspace.surroundings()), analysis.namedQueries())
                            .apply(analysis.result(), triggers)));
        }
        if (statement instanceof Statement.Locking locking) {
            lock(locking);
            return locking.statement().isPresent()
                    ? run(sql, locking.statement().get(), analyzer)
                    : List.of(new StatementResult.Count(0));
        }
        if (statement instanceof Statement.Execute execute) {
            return macro(execute, analyzer);
        }
        if (statement instanceof Statement.Call call) {
            return procedures.call(call, analyzer);
        }
        if (statement instanceof Definition definition) {
            return List.of(new StatementResult.Count(new Definitions(workspace, sql, analyzer).run(definition)));
        }
        if (statement instanceof Control control) {
            control(sql, control, analyzer);
            return List.of(new StatementResult.Count(0));
        }
        if (statement instanceof Statement.Explain explain) {
            return List.of(workspace.rows(new Explanation(analyzer).of(explain.statement())));
        }
        if (statement instanceof Statement.Other other) {
            return List.of(other(sql, other));
        }
        throw Failure.unsupported(statement.getClass().getSimpleName().toUpperCase(Locale.ROOT));
    }

    private StoredRows rows(Analysis<Command.Rows> query) throws SQLException {
        Optional<List<List<@Nullable String>>> listed = query.namedQueries().isEmpty()
                ? new DictionaryQuery(workspace.surroundings()).rows(query.result())
                : Optional.empty();
        if (listed.isPresent()) {
            return new StoredRows.Listed(listed.get());
        }
        Translator translator = new Translator(workspace.surroundings());
        String sql = translator.with(query.namedQueries()) + translator.rows(query.result());
        Optional<ResultStream> stream =
                fastExport && onlyReadsColumns(query.result().plan())
                        ? workspace.transaction().stream(sql)
                        : Optional.empty();
        return stream.isPresent()
                ? new StoredRows.Streamed(stream.get())
                : new StoredRows.OfDuckDb(workspace.transaction().query(sql));
    }

    /** Any other query must run to its end within its request, where it can fail with its own error and can be cancelled. */
    private static boolean onlyReadsColumns(Plan plan) {
        if (plan instanceof Plan.Project project) {
            return project.columns().stream().allMatch(column -> column.value() instanceof Variable)
                    && onlyReadsColumns(project.source());
        }
        return plan instanceof Plan.Scan;
    }

    private StatementResult other(String sql, Statement.Other statement) throws SQLException {
        if (statement.kind().equals(CREATE_USER)) {
            new Definitions(workspace, sql, workspace.analyzer()).createUser(statement);
            return new StatementResult.Count(0);
        }
        // The query log has no cache to flush.
        return statement.kind().equals("FLUSH QUERY")
                ? new StatementResult.Count(0)
                : workspace.rows(new Descriptions(workspace).answer(statement, sql));
    }

    private Analysis<Command> analyze(Modification modification, Analyzer analyzer) throws SQLException {
        return workspace.analyze(() -> analyzer.modification(modification), analysis -> {
            Map<RelationName, Locks.Mode> locks = Workspace.locks(analysis.relations(), Locks.Mode.READ);
            RelationName target = RowChanges.target(analysis.result());
            workspace.requireDatabase(target.database());
            if (workspace
                    .find(target)
                    .map(StoredObject::shape)
                    .filter(table -> table.lifetime() == Definition.CreateTable.Lifetime.FOREIGN)
                    .isPresent()) {
                throw new Failure(
                        ErrorCode.SYNTAX_ERROR,
                        "The rows of the foreign table " + target.name() + " cannot be changed.");
            }
            locks.put(target, Locks.Mode.WRITE);
            return locks;
        });
    }

    private void lock(Statement.Locking locking) throws SQLException {
        for (Statement.Lock lock : locking.locks()) {
            if (lock.target().isPresent() && !lock.database()) {
                RelationName name = workspace.qualify(lock.target().get());
                if (workspace.catalog().relation(name) instanceof Catalog.Absent
                        && workspace.catalog().volatileTable(name.name()).isEmpty()) {
                    throw new Failure(
                            ErrorCode.NO_SUCH_OBJECT,
                            "Object '" + lock.target().get().text() + "' does not exist.");
                }
                workspace.transaction().lock(Map.of(name, modeOf(lock)));
            }
        }
    }

    /** Readers never wait for a writer here, so READ is as weak as ACCESS. */
    private static Locks.Mode modeOf(Statement.Lock lock) {
        return switch (lock.severity()) {
            case "EXCL", "EXCLUSIVE" -> Locks.Mode.EXCLUSIVE;
            case "WRITE" -> Locks.Mode.WRITE;
            default -> Locks.Mode.ACCESS;
        };
    }

    private List<StatementResult> macro(Statement.Execute execute, Analyzer analyzer) throws SQLException {
        StoredObject stored = workspace
                .find(workspace.qualify(execute.macro()))
                .filter(object -> object.kind() == StoredObject.Kind.MACRO)
                .orElseThrow(() -> new Failure(
                        ErrorCode.NO_SUCH_MACRO, "Macro '" + execute.macro().text() + "' does not exist."));
        Definition.CreateMacro macro =
                (Definition.CreateMacro) workspace.dictionary().definition(stored);
        failIf(macroDepth > MAXIMUM_MACRO_DEPTH, ErrorCode.TOO_MANY_PARAMETERS, "The macro calls itself.");
        Map<Name, Scalar> values = new MacroArguments(execute, macro).values(analyzer);
        macroDepth++;
        try {
            return run(stored.text(), macro.body(), List.of(), values, Map.of());
        } finally {
            macroDepth--;
        }
    }

    private void control(String sql, Control control, Analyzer analyzer) throws SQLException {
        boolean ansi = workspace.mode() == TransactionMode.ANSI;
        if (isBoundary(control) && ansi != (control instanceof Control.Commit)) {
            throw new Failure(
                    ErrorCode.SYNTAX_ERROR,
                    ansi ? "BT and ET are not allowed in ANSI mode." : "COMMIT is not allowed in Teradata mode.");
        }
        if (control instanceof Control.BeginTransaction) {
            requests.explicitDepth++;
        } else if (control instanceof Control.EndTransaction && requests.explicitDepth == 0) {
            throw new Failure(ErrorCode.TOO_MANY_END_TRANSACTIONS, "Too many END TRANSACTION statements.");
        } else if (control instanceof Control.EndTransaction) {
            requests.explicitDepth--;
            requests.commitIfImplicit();
        } else if (control instanceof Control.Commit) {
            requests.commit();
        } else if (control instanceof Control.Rollback rollback) {
            abort(sql, rollback, analyzer);
        } else if (control instanceof Control.Database use) {
            if (!Workspace.isSystem(use.name().name())) {
                workspace.requireDatabase(use.name().name());
            }
            workspace.useDatabase(use.name().name());
        } else if (control instanceof Control.SetQueryBand band) {
            Optional<Scalar> text = band.band()
                    .map(value -> Workspace.checked(analyzer.expression(value, workspace.user(), List.of()))
                            .result());
            String pairs = text.orElse(null) instanceof Scalar.Literal literal ? literal.text() : "";
            workspace.queryBands().set(band.forSession(), pairs, band.update());
        } else {
            workspace.settings().set(((Control.SetSession) control).setting().words(), workspace.analyzer());
        }
    }

    private void abort(String sql, Control.Rollback rollback, Analyzer analyzer) throws SQLException {
        Span span = rollback.span();
        Select probe = new Select(
                span,
                false,
                Optional.empty(),
                Optional.empty(),
                List.of(new Select.Column(span, new Expression.NullLiteral(span), Optional.empty())),
                rollback.from(),
                rollback.where(),
                List.of(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                Optional.empty(),
                List.of());
        if (rollback.where().isPresent()) {
            try (StoredRows rows = ((StatementResult.Rows)
                            run(sql, new Query(span, Optional.empty(), probe, List.of()), analyzer)
                                    .get(0))
                    .stored()) {
                if (!rows.next()) {
                    return;
                }
            }
        }
        if (workspace.mode() == TransactionMode.ANSI
                && rollback.message().isEmpty()
                && rollback.where().isEmpty()
                && requests.triggerDepth == 0) {
            requests.rollBack();
            return;
        }
        throw rollback.message()
                .map(message -> new Failure(ErrorCode.ABORTED_WITH_MESSAGE, message))
                .orElseGet(() -> new Failure(ErrorCode.ABORTED_BY_STATEMENT, "User-generated transaction ABORT."));
    }
}
