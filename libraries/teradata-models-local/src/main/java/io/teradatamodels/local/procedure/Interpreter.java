package io.teradatamodels.local.procedure;

import static io.teradatamodels.sql.error.Failure.failIf;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.local.dictionary.StoredObject;
import io.teradatamodels.local.workspace.Workspace;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.error.Failure;
import io.teradatamodels.sql.procedure.BlockDeclaration;
import io.teradatamodels.sql.procedure.BlockDeclaration.Match;
import io.teradatamodels.sql.procedure.DiagnosticItem;
import io.teradatamodels.sql.procedure.Step;
import io.teradatamodels.sql.syntax.Identifier;
import io.teradatamodels.sql.types.Name;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs one call of a procedure: its blocks, branches and loops, and its handlers. */
final class Interpreter {
    /** Where control goes after a step. */
    private sealed interface Flow {
        Flow NEXT = new Next();

        record Next() implements Flow {}

        record Jump(Name label, boolean again) implements Flow {}

        /** Out of the block whose EXIT handler has run. */
        record Exit(Activation block) implements Flow {}
    }

    private final Workspace workspace;
    private final StoredObject procedure;
    private final Procedures procedures;
    private final Activation outermost;
    private final StatusArea status;
    private final SqlSteps sql;

    Interpreter(
            Workspace workspace,
            RoutineHost host,
            Procedures procedures,
            StoredObject procedure,
            Activation parameters) {
        this.workspace = workspace;
        this.procedure = procedure;
        this.procedures = procedures;
        this.outermost = parameters;
        this.status = new StatusArea(parameters);
        this.sql = new SqlSteps(workspace, host, procedure.text(), status);
    }

    /** Gives the cursors that are left open to be returned. */
    List<RowCursor> run(Step body, int resultSets) throws SQLException {
        step(body, outermost);
        return sql.returned(resultSets);
    }

    private Flow steps(List<Step> steps, Activation scope) throws SQLException {
        for (Step step : steps) {
            Flow flow = step(step, scope);
            if (!(flow instanceof Flow.Next)) {
                return flow;
            }
        }
        return Flow.NEXT;
    }

    private Flow step(Step step, Activation scope) throws SQLException {
        workspace.transaction().checkCancelled();
        try {
            return perform(step, scope);
        } catch (Failure failure) {
            // A handler must not hide a gap of ours, nor keep a cancelled call going.
            if (!failure.isTeradatas() || failure.code() == ErrorCode.ABORTED_BY_USER) {
                throw failure;
            }
            return raise(Raised.of(failure, place(step)), scope);
        }
    }

    private String place(Step step) {
        return procedure.name().name() + ", line "
                + Position.startOf("")
                        .advance(procedure.text(), step.span().start())
                        .line();
    }

    private Flow perform(Step step, Activation scope) throws SQLException {
        if (step instanceof Step.Block block) {
            return block(block, scope.inner(block.label()));
        }
        if (step instanceof Step.Choice choice) {
            return choice(choice, scope);
        }
        if (step instanceof Step.Loop loop) {
            return loop(loop, scope);
        }
        if (step instanceof Step.ForEach loop) {
            return forEach(loop, scope);
        }
        if (step instanceof Step.Jump jump) {
            return new Flow.Jump(jump.label().name(), jump.again());
        }
        if (step instanceof Step.Signal signal) {
            return raise(signalled(signal, scope), scope);
        }
        if (step instanceof Step.Invoke invoke) {
            return invoke(invoke, scope);
        }
        sql.run(step, scope);
        return Flow.NEXT;
    }

    private Flow block(Step.Block block, Activation scope) throws SQLException {
        for (BlockDeclaration declared : block.declarations()) {
            declare(declared, scope);
        }
        Flow flow = steps(block.steps(), scope);
        boolean endsHere = flow.equals(new Flow.Exit(scope)) || isJump(flow, block.label(), false);
        return endsHere ? Flow.NEXT : flow;
    }

    private void declare(BlockDeclaration declared, Activation scope) throws SQLException {
        if (declared instanceof BlockDeclaration.Variables variables) {
            Datum empty = new Datum(workspace.analyzer().stated(variables.type()), variables.format(), null);
            Datum initial = variables.initial().isPresent()
                    ? sql.assigned(variables.initial().get(), empty, scope)
                    : empty;
            variables.names().forEach(name -> scope.variables.put(name.name(), initial));
        } else if (declared instanceof BlockDeclaration.Condition condition) {
            scope.conditions.put(condition.name().name(), condition);
        } else if (declared instanceof BlockDeclaration.Cursor cursor) {
            scope.cursors.put(cursor.name().name(), new RowCursor(cursor, scope));
        } else {
            scope.handlers.add((BlockDeclaration.Handler) declared);
        }
    }

    private Flow choice(Step.Choice choice, Activation scope) throws SQLException {
        for (Step.Branch branch : choice.branches()) {
            if (sql.holds(branch.condition(), scope)) {
                return steps(branch.steps(), scope);
            }
        }
        return steps(
                choice.otherwise()
                        .orElseThrow(() -> new Failure(ErrorCode.CASE_NOT_FOUND, "Case not found for CASE statement.")),
                scope);
    }

    private Flow loop(Step.Loop loop, Activation scope) throws SQLException {
        while (loop.condition().isEmpty() || sql.holds(loop.condition().get(), scope)) {
            workspace.transaction().checkCancelled();
            Optional<Flow> end = afterTurn(steps(loop.steps(), scope), loop.label());
            if (end.isPresent()) {
                return end.get();
            }
            if (loop.until().isPresent() && sql.holds(loop.until().get(), scope)) {
                break;
            }
        }
        return Flow.NEXT;
    }

    private Flow forEach(Step.ForEach loop, Activation scope) throws SQLException {
        HeldRows found = sql.query(loop.query(), scope);
        for (List<Datum> row : found.rows()) {
            Activation turn = scope.inner(Optional.empty());
            for (int i = 0; i < row.size(); i++) {
                turn.variables.put(
                        new Name(loop.row().text() + "."
                                + found.columns().get(i).variable().name()),
                        row.get(i));
            }
            Optional<Flow> end = afterTurn(steps(loop.steps(), turn), loop.label());
            if (end.isPresent()) {
                return end.get();
            }
        }
        return Flow.NEXT;
    }

    /** Where control goes, if a turn of a loop has ended the loop. */
    private static Optional<Flow> afterTurn(Flow flow, Optional<Identifier> label) {
        if (flow instanceof Flow.Next || isJump(flow, label, true)) {
            return Optional.empty();
        }
        return Optional.of(isJump(flow, label, false) ? Flow.NEXT : flow);
    }

    private static boolean isJump(Flow flow, Optional<Identifier> label, boolean again) {
        return label.isPresent() && flow.equals(new Flow.Jump(label.get().name(), again));
    }

    private Flow invoke(Step.Invoke invoke, Activation scope) throws SQLException {
        try {
            sql.passOn(procedures.callFrom(invoke.call(), scope));
        } catch (Unhandled unhandled) {
            return raise(unhandled.condition.withoutName(), scope);
        }
        status.succeeded(0);
        return Flow.NEXT;
    }

    private Raised signalled(Step.Signal signal, Activation scope) throws SQLException {
        Optional<Raised> original = signal.again() ? scope.handled() : Optional.empty();
        failIf(
                signal.again() && original.isEmpty(),
                ErrorCode.RESIGNAL_OUTSIDE_HANDLER,
                "RESIGNAL can only stand in a handler.");
        Map<DiagnosticItem, String> information =
                new HashMap<>(original.map(Raised::information).orElse(Map.of()));
        for (Step.Information item : signal.information()) {
            information.put(item.item(), sql.text(item.value(), scope));
        }
        if (signal.condition().isEmpty()) {
            Raised same = original.orElseThrow();
            return new Raised(same.code(), same.state(), same.name(), information, same.place());
        }
        Match match = signal.condition().get();
        String state = scope.state(match).orElse(Raised.USER_DEFINED);
        Optional<Name> name = Optional.of(new Name(match.text())).filter(text -> match.kind() == Match.Kind.NAME);
        return new Raised(Raised.codeOf(state), state, name, information, place(signal));
    }

    private Flow raise(Raised condition, Activation scope) throws SQLException {
        status.raised(condition);
        Optional<Activation.Found> found = scope.handlerFor(condition);
        if (found.isEmpty()) {
            if (condition.isException()) {
                throw new Unhandled(condition);
            }
            return Flow.NEXT;
        }
        Activation block = found.get().block();
        Flow flow = step(found.get().handler().action(), block.handling(condition));
        status.succeeded(0);
        return flow instanceof Flow.Next && found.get().handler().exits() ? new Flow.Exit(block) : flow;
    }
}
