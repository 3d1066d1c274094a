package io.teradatamodels.migrate.batch.step;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.SqlTokens;
import io.teradatamodels.migrate.batch.input.ScriptAction;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.script.Condition;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Modification;
import io.teradatamodels.sql.syntax.Query;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.syntax.Token;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Follows the path that a script takes when nothing fails, and works out what its .IF commands do about each step's
 * result.
 */
public final class ControlFlow {
    private static final Map<String, String> OPPOSITES =
            Map.of("=", "<>", "<>", "=", "<", ">=", ">=", "<", ">", "<=", "<=", ">");
    private static final String EXISTENCE_NOTE = "A build finds out for itself whether a table exists.";

    /**
     * The path through a script on which nothing fails.
     *
     * @param notes what became of each .IF, by its position
     */
    public record MainPath(List<ScriptStep> steps, Map<Position, String> notes) {
        public List<ScriptStep> errorSteps() {
            return steps.stream()
                    .flatMap(step -> step.handling.onError().stream())
                    .toList();
        }
    }

    /** What runs from some place to the script's end, and the status that it ends with. */
    private record Ending(List<ScriptStep> steps, String status) {
        boolean fails() {
            return isFailure(status);
        }
    }

    /**
     * One .IF.
     *
     * @param next where the script goes on if the condition is false
     * @param taken where it goes on after a .GOTO, and otherwise the script's end
     */
    private record Branch(ScriptAction.If test, Condition condition, int next, int taken) {
        boolean goesTo() {
            return test.action().isCommand("GOTO");
        }

        boolean quits() {
            return test.action().isCommand("QUIT");
        }

        boolean jumps() {
            return goesTo() || quits();
        }

        boolean isTakenOnSuccess() {
            return condition.holds(0, 0, 0);
        }
    }

    private final List<ScriptAction> actions;
    private final Function<ScriptAction.Request, List<ScriptStep>> parsed;
    private final List<ScriptStep> main = new ArrayList<>();
    private final Map<ScriptStep, ScriptStep.Handling> handlings = new HashMap<>();

    /** The steps that create a table only if it is missing, and so never fail because it is there. */
    private final Set<ScriptStep> ifMissing = new HashSet<>();

    private final Map<Position, String> notes = new LinkedHashMap<>();

    private ControlFlow(List<ScriptAction> actions, Function<ScriptAction.Request, List<ScriptStep>> parsed) {
        this.actions = actions;
        this.parsed = parsed;
    }

    /**
     * Follows a script.
     *
     * @throws CannotSplitException if it branches for any reason but to stop, or to create or drop a table that may exist
     */
    public static MainPath follow(ParsedScript parsed) {
        return new ControlFlow(parsed.script.actions(), parsed::steps).mainPath();
    }

    private MainPath mainPath() {
        int at = 0;
        while (at < actions.size()) {
            at = perform(actions.get(at), at + 1);
        }
        List<ScriptStep> steps = main.stream()
                .map(step -> step.with(ifMissing.contains(step) ? handling(step).stopping(false) : handling(step)))
                .toList();
        MainPath path = new MainPath(steps, notes);
        if (path.errorSteps().stream().anyMatch(step -> main.contains(step) || step.fills())) {
            throw new CannotSplitException("it carries on with its work after an error");
        }
        return path;
    }

    /** Gives the place where the script goes on. */
    private int perform(ScriptAction action, int next) {
        if (action instanceof ScriptAction.Request request) {
            main.addAll(parsed.apply(request));
            return next;
        }
        if (action instanceof ScriptAction.If test) {
            return branch(test, next);
        }
        if (action instanceof ScriptAction.Unfinished) {
            throw new CannotSplitException("line " + action.position().line() + " needs a person");
        }
        if (action.isCommand("QUIT")) {
            if (isFailure(argument(action))) {
                throw new CannotSplitException(
                        "it ends with a failure at line " + action.position().line());
            }
            return actions.size();
        }
        if (action.isCommand("GOTO") && label(action, next) == actions.size()) {
            throw new CannotSplitException(
                    "the jump at line " + action.position().line() + " has no label");
        }
        return action.isCommand("GOTO") ? label(action, next) : next;
    }

    private int branch(ScriptAction.If test, int next) {
        Condition condition = test.test().condition().orElseThrow(() -> branches(test));
        int taken = test.action().isCommand("GOTO") ? label(test.action(), next) : actions.size();
        Branch branch = new Branch(test, condition, next, taken);
        if (main.isEmpty()) {
            return checkOfLogon(branch);
        }
        ScriptStep last = main.get(main.size() - 1);
        List<ScriptStep> conditional = conditionalSteps(branch);
        if (guardsDdl(branch, last, conditional)) {
            notes.put(test.position(), EXISTENCE_NOTE);
            conditional.stream().filter(ScriptStep::createsEmptyTable).forEach(ifMissing::add);
            if (!branch.jumps()) {
                main.addAll(conditional);
            }
            return next;
        }
        if (!branch.jumps()) {
            throw branches(test);
        }
        if (createsIfDeleteFails(branch, last, conditional)) {
            // That is the same as creating the table if it is missing, and then emptying it.
            notes.put(test.position(), EXISTENCE_NOTE);
            main.add(main.size() - 1, conditional.get(0));
            ifMissing.add(conditional.get(0));
            return taken;
        }
        return condition.isOnErrorsAlone() ? checkOfError(branch, last) : checkOfRowCount(branch, last);
    }

    /** The steps that a jump skips, or those of a request that stands after THEN. */
    private List<ScriptStep> conditionalSteps(Branch branch) {
        List<ScriptAction> conditional =
                branch.jumps() ? skipped(branch) : List.of(branch.test().action());
        return conditional.stream()
                .filter(ScriptAction.Request.class::isInstance)
                .flatMap(action -> parsed.apply((ScriptAction.Request) action).stream())
                .toList();
    }

    private List<ScriptAction> skipped(Branch branch) {
        return actions.subList(branch.next(), branch.taken());
    }

    private int checkOfLogon(Branch branch) {
        if (!branch.condition().isOnErrorsAlone() || !branch.jumps()) {
            throw branches(branch.test());
        }
        notes.put(branch.test().position(), "A failed logon stops the run.");
        return branch.isTakenOnSuccess() ? branch.taken() : branch.next();
    }

    /** Whether the branch only drops or creates tables, after a DROP or a look in the dictionary. */
    private boolean guardsDdl(Branch branch, ScriptStep last, List<ScriptStep> conditional) {
        boolean probes = readsOnlyTheDictionary(last) && asksWhetherTheyExist(branch, last, conditional);
        if (branch.quits() || !(probes || last.is(Definition.Drop.class))) {
            return false;
        }
        boolean plain =
                branch.jumps() ? skipped(branch).stream().noneMatch(ControlFlow::isJump) : !conditional.isEmpty();
        return plain
                && conditional.stream()
                        .allMatch(step -> step.is(Definition.Drop.class) || (probes && step.createsEmptyTable()))
                && (probes || conditional.isEmpty());
    }

    /** Whether a probe names the one table of some steps, which then drop it if it is found, or create it if it is not. */
    private static boolean asksWhetherTheyExist(Branch branch, ScriptStep probe, List<ScriptStep> conditional) {
        boolean byError = branch.condition().isOnErrorsAlone();
        boolean runsIfFound = branch.condition().holds(0, 0, 1) != branch.jumps();
        boolean runsIfMissing =
                branch.condition().holds(byError ? ErrorCode.NO_SUCH_OBJECT.number() : 0, 0, 0) != branch.jumps();
        List<String> words =
                SqlTokens.of(probe.request.sql()).stream().map(Token::text).toList();
        return runsIfFound != runsIfMissing
                && conditional.stream()
                        .allMatch(step -> step.is(Definition.Drop.class) == runsIfFound
                                && step.target()
                                        .filter(table -> words.stream().anyMatch(table.name()::equalsIgnoreCase))
                                        .isPresent());
    }

    /** Statements such as HELP and SHOW are parsed as {@link Statement.Other}. */
    private static boolean readsOnlyTheDictionary(ScriptStep step) {
        return (step.is(Query.class) && step.reads().isEmpty())
                || step.as(Statement.Other.class)
                        .filter(Statement.Other::onlyDescribes)
                        .isPresent();
    }

    private static boolean createsIfDeleteFails(Branch branch, ScriptStep last, List<ScriptStep> conditional) {
        boolean skipsOnSuccess = branch.goesTo() && branch.condition().isOnErrorsAlone() && branch.isTakenOnSuccess();
        if (!skipsOnSuccess || !last.is(Modification.Delete.class) || conditional.size() != 1) {
            return false;
        }
        ScriptStep skipped = conditional.get(0);
        return skipped.createsEmptyTable() && skipped.target().equals(last.target());
    }

    private int checkOfError(Branch branch, ScriptStep last) {
        boolean takenOnSuccess = branch.isTakenOnSuccess();
        List<ScriptStep> onError = (takenOnSuccess ? ending(branch.next()) : endingIfTaken(branch)).steps();
        for (ScriptStep step : main) {
            if (step.request.equals(last.request)) {
                handlings.put(step, handling(step).stopping(true).runningOnError(onError));
            }
        }
        String note =
                onError.isEmpty() ? "An error fails its node." : "An error fails its node, whose on_error then runs.";
        notes.put(branch.test().position(), note);
        return takenOnSuccess ? branch.taken() : branch.next();
    }

    private int checkOfRowCount(Branch branch, ScriptStep last) {
        Condition condition = branch.condition();
        if (condition.comparisons().size() > 1) {
            throw branches(branch.test());
        }
        boolean failsIfTaken = endingIfTaken(branch).fails();
        Ending failure = failsIfTaken ? endingIfTaken(branch) : ending(branch.next());
        if (!failure.fails()) {
            throw branches(branch.test());
        }
        Condition.Comparison comparison = condition.comparisons().get(0);
        boolean failsIfMet = failsIfTaken != condition.negated();
        String operator = failsIfMet ? comparison.operator() : OPPOSITES.get(comparison.operator());
        ScriptStep.Check check =
                new ScriptStep.Check(branch.test().position(), operator + " " + comparison.limit(), failure.status());
        handlings.put(last, handling(last).checking(check).runningOnError(failure.steps()));
        notes.put(branch.test().position(), "The check of ACTIVITYCOUNT fails the build.");
        return failsIfTaken ? branch.next() : branch.taken();
    }

    private ScriptStep.Handling handling(ScriptStep step) {
        return handlings.getOrDefault(step, ScriptStep.Handling.NONE);
    }

    private Ending endingIfTaken(Branch branch) {
        return branch.quits() ? new Ending(List.of(), argument(branch.test().action())) : ending(branch.taken());
    }

    /** Follows the script from a place to its end, passing over the checks for errors on the way. */
    private Ending ending(int from) {
        List<ScriptStep> steps = new ArrayList<>();
        int at = from;
        while (at < actions.size()) {
            ScriptAction action = actions.get(at++);
            if (action instanceof ScriptAction.Request request) {
                steps.addAll(parsed.apply(request));
            } else if (action.isCommand("QUIT")) {
                return new Ending(steps, argument(action));
            } else if (action.isCommand("GOTO")) {
                at = label(action, at);
            } else if (action instanceof ScriptAction.If test && !isTakenOnlyOnError(test)) {
                // From here the script may do anything. Counting the main steps in makes sure that this ending is
                // never taken for a plain error handler.
                steps.addAll(main);
                break;
            }
        }
        return new Ending(steps, "");
    }

    private static boolean isTakenOnlyOnError(ScriptAction.If test) {
        return test.test()
                .condition()
                .filter(condition -> condition.isOnErrorsAlone() && !condition.holds(0, 0, 0))
                .isPresent();
    }

    /** The place of a jump's label. BTEQ skips to the end if no such label follows. */
    private int label(ScriptAction jump, int from) {
        return IntStream.range(from, actions.size())
                .filter(at -> actions.get(at).isLabel(argument(jump)))
                .findFirst()
                .orElse(actions.size());
    }

    private static boolean isJump(ScriptAction action) {
        return action.isCommand("QUIT") || action.isCommand("GOTO");
    }

    private static boolean isFailure(String status) {
        return !status.matches("|0+|(?i:ERRORCODE|ERRORLEVEL)");
    }

    private static String argument(ScriptAction command) {
        return ((ScriptAction.Command) command).command().arguments();
    }

    private static CannotSplitException branches(ScriptAction.If test) {
        return new CannotSplitException("it branches at line " + test.position().line());
    }
}
