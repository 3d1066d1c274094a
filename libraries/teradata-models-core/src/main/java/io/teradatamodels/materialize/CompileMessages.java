package io.teradatamodels.materialize;

import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.syntax.ObjectName;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * Judges what a target says when it compiles a procedure. Teradata makes a procedure whose SQL is wrong, and only warns, since the objects may
 * be different by the time that it is called.
 *
 * @param madeByCallers whether something in the project makes a volatile table of a name
 */
record CompileMessages(RoutineText routine, Predicate<Name> madeByCallers) {

    /** One message, such as {@code SPL1027:E(L5), Missing/Invalid SQL statement}. */
    private static final Pattern COMPILED = Pattern.compile("SPL\\d+:([EW])\\(L(\\d{1,9})\\),? *(.*)");

    /** The error of an SQL statement inside a message, with the first name that it quotes. */
    private static final Pattern OF_SQL = Pattern.compile("E\\((\\d{1,9})\\):(?:[^']*'([^']*)')?");

    /** The errors that may be gone by the time of a call, with no change to the procedure. */
    private static final Set<ErrorCode> PASSING = Set.of(
            ErrorCode.NO_SUCH_DATABASE,
            ErrorCode.NO_SUCH_OBJECT,
            ErrorCode.NO_SUCH_PROCEDURE,
            ErrorCode.NO_SUCH_FUNCTION,
            ErrorCode.NO_SUCH_MACRO,
            ErrorCode.TABLE_EXISTS,
            ErrorCode.VIEW_EXISTS,
            ErrorCode.MACRO_EXISTS,
            ErrorCode.NO_SUCH_INDEX,
            ErrorCode.NO_STATISTICS,
            ErrorCode.NO_RIGHT_ON_DATABASE,
            ErrorCode.NO_RIGHT_ON_OBJECT,
            ErrorCode.NO_RIGHT_ON_COLUMN);

    /** The errors and the warnings, at their lines in the template. What is to be expected is left out. */
    List<Diagnostic> judge(List<String> messages) {
        return messages.stream()
                .flatMap(message -> COMPILED.matcher(message).results())
                .flatMap(found -> judge(found).stream())
                .toList();
    }

    private Optional<Diagnostic> judge(MatchResult found) {
        int line = Integer.parseInt(found.group(2));
        Optional<Position> position = Optional.of(routine.line(line));
        String text = found.group(3);
        if (found.group(1).equals("E")) {
            return Optional.of(new Diagnostic(Diagnostic.Severity.ERROR, position, text, ""));
        }
        Matcher ofSql = OF_SQL.matcher(text);
        if (!ofSql.find()) {
            return Optional.of(new Diagnostic(Diagnostic.Severity.WARNING, position, text, ""));
        }
        Optional<ErrorCode> passing =
                ErrorCode.of(Integer.parseInt(ofSql.group(1))).filter(PASSING::contains);
        Set<Name> own = routine.definedTables();
        if (passing.isPresent() && ofSql.group(2) != null && isMadeLater(ofSql.group(2), own)) {
            return Optional.empty();
        }
        if (passing.isPresent() || namesAt(line).anyMatch(own::contains)) {
            return Optional.of(new Diagnostic(
                    Diagnostic.Severity.WARNING,
                    position,
                    text,
                    "The statement fails if that is still so when the procedure is called."));
        }
        return Optional.of(new Diagnostic(
                Diagnostic.Severity.ERROR,
                position,
                text,
                "Mend the statement, or first change what it names. The procedure was not deployed."));
    }

    private boolean isMadeLater(String object, Set<Name> own) {
        Name name = new Name(object.substring(object.lastIndexOf('.') + 1));
        return own.contains(name) || madeByCallers.test(name);
    }

    /** The objects of the statements on a line. A target compiles them against tables that the procedure may be about to change. */
    private Stream<Name> namesAt(int line) {
        return routine.body().stream()
                .flatMap(body -> body.findAll(Statement.class).stream())
                .filter(statement -> lineOf(statement.span().start()) <= line
                        && line <= lineOf(statement.span().end()))
                .flatMap(statement -> statement.findAll(ObjectName.class).stream())
                .map(object -> object.name().name());
    }

    private int lineOf(int offset) {
        return 1 + StringUtils.countMatches(routine.text().substring(0, offset), '\n');
    }
}
