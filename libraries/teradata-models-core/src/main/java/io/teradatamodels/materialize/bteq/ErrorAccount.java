package io.teradatamodels.materialize.bteq;

import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.sql.script.Condition;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.warehouse.RequestFailure;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** What a script knows of its errors, and which of them fail its node. */
final class ErrorAccount {
    private static final int USER_ERROR = 8;
    private static final int MOST_REPORTED = 10;

    private enum Standing {
        /** No .IF has looked at it. */
        UNSEEN,
        /** The script has taken it into account, and may end with the status 0 all the same. */
        SEEN
    }

    private static final class Entry {
        final Diagnostic diagnostic;
        final int code;
        final int severity;
        Standing standing;

        Entry(Diagnostic diagnostic, int code, int severity, Standing standing) {
            this.diagnostic = diagnostic;
            this.code = code;
            this.severity = severity;
            this.standing = standing;
        }
    }

    private final Map<Integer, Integer> severities = new HashMap<>();
    private final List<Entry> counted = new ArrayList<>();
    private int otherSeverity = USER_ERROR;
    private int maximum = Integer.MAX_VALUE;
    private boolean grading = true;
    private int code;
    private int level;
    private Optional<Entry> last = Optional.empty();

    void set(Instruction.Severities setting) {
        severities.putAll(setting.byCode());
        otherSeverity = setting.others().orElse(otherSeverity);
    }

    void grade(boolean on) {
        grading = on;
    }

    void allowUpTo(int severity) {
        maximum = severity;
    }

    /** ERRORCODE: that of the last request. */
    int code() {
        return code;
    }

    /** ERRORLEVEL: the highest severity so far. */
    int level() {
        return level;
    }

    boolean isPastMaximum() {
        return code != 0 && severity(code) > maximum;
    }

    void succeeded() {
        code = 0;
        last = Optional.empty();
    }

    /** Notes a request's error. Dropping what is missing leaves things as the script wants them, and so fails no node. */
    void failed(Position position, RequestFailure failure, List<Statement> statements) {
        Statement only = statements.size() == 1 ? statements.get(0) : null;
        boolean nothingToDrop = only instanceof Definition.Drop
                && failure.is(ErrorCode.NO_SUCH_OBJECT, ErrorCode.NO_SUCH_MACRO, ErrorCode.NO_SUCH_FUNCTION);
        boolean alreadyThere = only instanceof Definition.CreateTable create
                && failure.is(ErrorCode.TABLE_EXISTS)
                && create.source().filter(Definition.TableSource::withData).isEmpty();
        note(failure.code());
        if (!nothingToDrop) {
            count(position, String.valueOf(failure.getMessage()), alreadyThere ? Standing.SEEN : Standing.UNSEEN);
        }
    }

    /** Notes a record that does not fit its USING clause. */
    void failed(Position position, int errorCode, String message) {
        note(errorCode);
        count(position, message, Standing.UNSEEN);
    }

    private void note(int errorCode) {
        code = errorCode;
        level = Math.max(level, severity(errorCode));
        last = Optional.empty();
    }

    private void count(Position position, String message, Standing standing) {
        if (severity(code) > 0) {
            Entry entry = new Entry(Diagnostic.error(position, message, ""), code, severity(code), standing);
            counted.add(entry);
            last = Optional.of(entry);
        }
    }

    private int severity(int errorCode) {
        return grading ? severities.getOrDefault(errorCode, otherSeverity) : 0;
    }

    /** Evaluates an .IF. It has seen each error that it tells from success. */
    boolean test(Condition condition, long activityCount) {
        last.filter(entry -> condition.holds(code, 0, 0) != condition.holds(0, 0, 0))
                .ifPresent(entry -> entry.standing = Standing.SEEN);
        for (Entry entry : counted) {
            if (condition.holds(0, entry.severity, 0) != condition.holds(0, 0, 0)) {
                entry.standing = Standing.SEEN;
            }
        }
        return condition.holds(code, level, activityCount);
    }

    /** Whether an .IF would tell the last error from success. */
    boolean isToldBy(Condition condition) {
        return condition.holds(code, severity(code), 0) != condition.holds(0, 0, 0);
    }

    /** The errors that count. A script that ends with the status 0 forgives those that it has seen. */
    List<Diagnostic> problems(boolean forgiving) {
        List<Entry> open = counted.stream()
                .filter(entry -> !forgiving || entry.standing == Standing.UNSEEN)
                .toList();
        List<Diagnostic> problems = new ArrayList<>(open.stream()
                .limit(MOST_REPORTED)
                .map(entry -> entry.diagnostic)
                .toList());
        if (open.size() > MOST_REPORTED) {
            problems.add(
                    Diagnostic.error("There were " + Words.count(open.size() - MOST_REPORTED, "more error") + ".", ""));
        }
        return problems;
    }

    /** How a script says that the first of its errors does not count. */
    String howToForgive() {
        return counted.stream()
                .findFirst()
                .filter(entry -> entry.code > 0)
                .map(entry ->
                        "If the error does not count, write .SET ERRORLEVEL " + entry.code + " SEVERITY 0 before it.")
                .orElse("");
    }
}
