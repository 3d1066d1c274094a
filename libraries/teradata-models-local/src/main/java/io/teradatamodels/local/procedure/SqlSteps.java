package io.teradatamodels.local.procedure;

import static io.teradatamodels.sql.error.Failure.failIf;
import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.local.workspace.RequestText;
import io.teradatamodels.local.workspace.StatementResult;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.analysis.Analyzer;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.procedure.BlockDeclaration;
import io.teradatamodels.sql.procedure.Calls;
import io.teradatamodels.sql.procedure.Step;
import io.teradatamodels.sql.syntax.Expression;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs the steps of a procedure that compute or send SQL. Each is a request of its own. Finding no row is thrown like any other condition. */
final class SqlSteps {
    private final Workspace workspace;
    private final RoutineHost host;
    private final String source;
    private final StatusArea status;
    private final Computation computation;
    private final Map<Name, String> prepared = new HashMap<>();
    private final Set<RowCursor> opened = new LinkedHashSet<>();
    private final List<RowCursor> forClient = new ArrayList<>();

    SqlSteps(Workspace workspace, RoutineHost host, String source, StatusArea status) {
        this.workspace = workspace;
        this.host = host;
        this.source = source;
        this.status = status;
        this.computation = new Computation(workspace, host);
    }

    void run(Step step, Activation scope) throws SQLException {
        if (step instanceof Step.Assign assign) {
            scope.set(
                    assign.target().name(),
                    assigned(assign.value(), scope.get(assign.target().name()), scope));
        } else if (step instanceof Step.Request request) {
            send(source, request.statements(), List.of(), scope.values());
        } else if (step instanceof Step.SelectInto select) {
            List<List<Datum>> rows = query(select.query(), scope).rows();
            failIf(rows.size() > 1, ErrorCode.SELECT_INTO_GAVE_SEVERAL_ROWS, "SELECT INTO returned more than one row.");
            into(rows.stream().findFirst(), select.targets(), scope);
        } else if (step instanceof Step.Dynamic dynamic) {
            dynamic(text(dynamic.text(), scope), List.of());
        } else if (step instanceof Step.Prepare prepare) {
            prepare(prepare, scope);
        } else if (step instanceof Step.ExecutePrepared execute) {
            dynamic(preparedText(execute.name()), values(execute.values(), scope));
        } else if (step instanceof Step.Open open) {
            open(scope.cursor(open.cursor()), values(open.values(), scope));
        } else if (step instanceof Step.Fetch fetch) {
            into(scope.cursor(fetch.cursor()).fetch(fetch.first()), fetch.targets(), scope);
        } else if (step instanceof Step.Close close) {
            scope.cursor(close.cursor()).close();
            opened.remove(scope.cursor(close.cursor()));
            status.succeeded(0);
        } else if (step instanceof Step.Diagnostics diagnostics) {
            diagnostics(diagnostics, scope);
        } else {
            throw Failure.unsupported(((Step.Unread) step).construct());
        }
    }

    private Analyzer analyzer(Activation scope) {
        return workspace.analyzer().withVariables(scope.values());
    }

    boolean holds(Expression condition, Activation scope) throws SQLException {
        return host.request(() -> computation.holds(condition, analyzer(scope)));
    }

    Datum assigned(Expression value, Datum variable, Activation scope) throws SQLException {
        return host.request(() -> computation.assigned(List.of(value), List.of(variable), analyzer(scope)))
                .get(0);
    }

    /** A null counts as no text. */
    String text(Expression value, Activation scope) throws SQLException {
        return requireNonNullElse(
                host.request(() -> computation.value(value, analyzer(scope))).stored(), "");
    }

    private List<Scalar> values(List<Expression> written, Activation scope) throws SQLException {
        List<Scalar> values = new ArrayList<>();
        for (Expression value : written) {
            values.add(host.request(() -> computation.value(value, analyzer(scope)))
                    .scalar());
        }
        return values;
    }

    HeldRows query(Statement query, Activation scope) throws SQLException {
        return query(source, query, List.of(), scope.values());
    }

    private HeldRows query(String sql, Statement query, List<Scalar> parameters, Map<Name, Scalar> variables)
            throws SQLException {
        HeldRows found = host.request(() -> HeldRows.read((StatementResult.Rows)
                host.run(sql, List.of(query), parameters, variables).get(0)));
        status.succeeded(found.rows().size());
        return found;
    }

    private void send(String sql, List<Statement> statements, List<Scalar> parameters, Map<Name, Scalar> variables)
            throws SQLException {
        List<StatementResult> results = host.request(() -> host.run(sql, statements, parameters, variables));
        long rows = results.stream()
                .mapToLong(result -> result instanceof StatementResult.Count count ? count.rows() : 0)
                .sum();
        status.succeeded(rows);
        failIf(rows == 0 && statements.size() == 1 && searches(statements.get(0)), ErrorCode.NO_DATA, "No data found.");
    }

    private static boolean searches(Statement statement) {
        if (statement instanceof Statement.Locking locking) {
            return locking.statement().filter(SqlSteps::searches).isPresent();
        }
        return statement instanceof Modification.Update || statement instanceof Modification.Delete;
    }

    private void into(Optional<List<Datum>> found, List<Identifier> targets, Activation scope) throws SQLException {
        List<Datum> row = found.orElseThrow(() -> new Failure(ErrorCode.NO_DATA, "No data found."));
        failIf(
                row.size() != targets.size(),
                ErrorCode.TARGETS_DO_NOT_MATCH,
                "The row has " + Words.count(row.size(), "column") + ", and INTO names " + targets.size() + ".");
        store(row, targets, scope);
        status.succeeded(1);
    }

    private void store(List<Datum> values, List<Identifier> targets, Activation scope) throws SQLException {
        List<Datum> variables =
                targets.stream().map(target -> scope.get(target.name())).toList();
        List<Datum> converted = host.request(() -> computation.converted(values, variables));
        for (int i = 0; i < targets.size(); i++) {
            scope.set(targets.get(i).name(), converted.get(i));
        }
    }

    private List<Statement> parse(String text) throws SQLException {
        return host.request(() -> RequestText.parseNotEmpty(text));
    }

    /** Text sees none of the procedure's variables. */
    private void dynamic(String text, List<Scalar> parameters) throws SQLException {
        List<Statement> statements = parse(text);
        for (Statement statement : statements) {
            Optional<String> forbidden = Calls.forbidden(statement);
            failIf(
                    forbidden.isPresent(),
                    ErrorCode.NOT_ALLOWED_IN_PROCEDURE,
                    "SQL statement is not supported within a stored procedure. " + forbidden.orElse("")
                            + " cannot be run as text.");
        }
        send(text, statements, parameters, Map.of());
    }

    private void prepare(Step.Prepare prepare, Activation scope) throws SQLException {
        prepared.remove(prepare.name().name());
        if (prepare.text().isPresent()) {
            String text = text(prepare.text().get(), scope);
            failIf(parse(text).size() > 1, ErrorCode.NOT_ALLOWED_IN_PROCEDURE, "PREPARE takes one statement.");
            prepared.put(prepare.name().name(), text);
        }
        status.succeeded(0);
    }

    private String preparedText(Identifier name) {
        return Optional.ofNullable(prepared.get(name.name()))
                .orElseThrow(() -> new Failure(
                        ErrorCode.STATEMENT_NOT_PREPARED, "The statement " + name.text() + " has not been prepared."));
    }

    private void open(RowCursor cursor, List<Scalar> parameters) throws SQLException {
        BlockDeclaration.Cursor declared = cursor.declared;
        failIf(
                cursor.isOpen(),
                ErrorCode.CURSOR_ALREADY_OPEN,
                "The cursor " + declared.name().text() + " is already open.");
        if (declared.query().isPresent()) {
            cursor.open(query(declared.query().get(), cursor.block));
        } else {
            String text = preparedText(declared.prepared().orElseThrow());
            Statement query = parse(text).get(0);
            failIf(
                    Calls.query(query).isEmpty(),
                    ErrorCode.NOT_ALLOWED_IN_PROCEDURE,
                    "The statement of a cursor must be a SELECT.");
            cursor.open(query(text, query, parameters, Map.of()));
        }
        opened.add(cursor);
    }

    private void diagnostics(Step.Diagnostics diagnostics, Activation scope) throws SQLException {
        Optional<String> number = diagnostics.condition().isPresent()
                ? Optional.of(text(diagnostics.condition().get(), scope))
                : Optional.empty();
        List<Datum> values = diagnostics.readings().stream()
                .map(reading -> number.isPresent()
                        ? status.ofCondition(number.get(), reading.item(), scope)
                        : status.ofStatement(reading.item()))
                .toList();
        store(values, diagnostics.readings().stream().map(Step.Reading::target).toList(), scope);
    }

    /** Takes what a called procedure has left open. Only the cursors that are meant for the client go further. */
    void passOn(List<RowCursor> cursors) {
        cursors.stream()
                .filter(cursor -> cursor.declared.returned() == BlockDeclaration.Return.CLIENT)
                .forEach(forClient::add);
    }

    /** Those of called procedures, and then at most so many of the procedure's own, in the order in which they were opened. */
    List<RowCursor> returned(int limit) {
        Stream<RowCursor> own = opened.stream()
                .filter(cursor -> cursor.declared.returned() != BlockDeclaration.Return.NOBODY)
                .limit(limit);
        return Stream.concat(forClient.stream(), own).toList();
    }
}
