package io.teradatamodels.engine.plan;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Macros;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.plan.PlannedChange.Risk;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.apache.commons.lang3.Strings;

/** Tells a failure that the real run would have too from one that comes of the rehearsal: it has no rows, and the local target lacks some of Teradata. */
record FailureJudge(Rehearsal rehearsal, RehearsalRunner.Played played) {
    /** The errors that depend only on names and columns. */
    private static final Set<ErrorCode> OF_STRUCTURE = EnumSet.of(
            ErrorCode.COLUMN_NOT_FOUND,
            ErrorCode.NO_SUCH_COLUMN,
            ErrorCode.UNRESOLVED_COLUMN,
            ErrorCode.AMBIGUOUS_COLUMN,
            ErrorCode.DUPLICATE_COLUMN,
            ErrorCode.TOO_FEW_VALUES,
            ErrorCode.TOO_MANY_VALUES,
            ErrorCode.NOT_NULL_COLUMN_NEEDS_VALUE,
            ErrorCode.NOT_IN_GROUP_BY,
            ErrorCode.BRANCH_TYPE_MISMATCH,
            ErrorCode.TABLE_EXISTS,
            ErrorCode.VIEW_EXISTS,
            ErrorCode.MACRO_EXISTS,
            ErrorCode.NOT_A_TABLE,
            ErrorCode.NOT_A_VIEW,
            ErrorCode.CANNOT_DROP_COLUMN,
            ErrorCode.CANNOT_ALTER_COLUMN,
            ErrorCode.RENAME_ACROSS_DATABASES);

    private static final String[] CALLS_THAT_READ_ROWS = {"db.query", "run_query", "load_result"};

    Risk of(CompiledNode node) {
        if (restsOnRows(node)) {
            return Risk.UNCHECKED;
        }
        // A script may quit for lack of rows, and the files of a load are on another machine.
        boolean refusalCounts =
                !node.spec().sendsOwnStatements() && !node.spec().readsFiles() && node.kind() != Kind.LOAD;
        return of(node.outputPath(), refusalCounts);
    }

    /** {@code refusalCounts} decides for a failure that is one of our own refusals, and not a request's. */
    Risk of(String logPath, boolean refusalCounts) {
        return played.failure(logPath).map(this::isCertain).orElse(refusalCounts) ? Risk.BOUND_TO_FAIL : Risk.UNCHECKED;
    }

    private boolean isCertain(RequestFailure failure) {
        if (!failure.is(ErrorCode.NO_SUCH_OBJECT, ErrorCode.NO_SUCH_DATABASE)) {
            return failure.errorCode().filter(OF_STRUCTURE::contains).isPresent();
        }
        // What is missing must be known to be missing from the target, and not just from its likeness.
        return rehearsal.emptyCopies().isEmpty()
                || rehearsal.surroundings().absent().stream()
                        .anyMatch(relation -> Strings.CI.containsAny(
                                failure.getMessage(),
                                "'" + relation + "'",
                                "'" + relation.name() + "'",
                                "'" + relation.database() + "'"));
    }

    /** Whether a template, the node's own or one above it, may write other columns where it finds rows. */
    boolean restsOnRows(CompiledNode node) {
        Compilation compilation = rehearsal.compilation();
        return compilation.graph().withAncestors(List.of(node.index()), Integer.MAX_VALUE).stream()
                .map(compilation::node)
                .filter(other -> other.dynamic() && played.results().containsKey(other.id()))
                .anyMatch(other -> Strings.CS.containsAny(templates(other), CALLS_THAT_READ_ROWS));
    }

    private String templates(CompiledNode node) {
        Macros.Reached macros = rehearsal.compilation().macros().reachedBy(node);
        return node.resource().text().content()
                + macros.ownText()
                + macros.builtIn().stream().map(SourceText::content).collect(joining());
    }
}
