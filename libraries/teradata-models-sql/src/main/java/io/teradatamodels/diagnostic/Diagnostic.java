package io.teradatamodels.diagnostic;

import java.util.Optional;
import java.util.function.UnaryOperator;

/** One problem: where it is, what is wrong and how to fix it. The hint may be empty. */
public record Diagnostic(Severity severity, Optional<Position> position, String message, String hint, Topic topic) {
    public enum Severity {
        WARNING,
        ERROR
    }

    public Diagnostic(Severity severity, Optional<Position> position, String message, String hint) {
        this(severity, position, message, hint, Topic.OTHER);
    }

    public static Diagnostic error(Position position, String message, String hint) {
        return new Diagnostic(Severity.ERROR, Optional.of(position), message, hint);
    }

    /** A problem that no file holds, such as a bad command-line property. */
    public static Diagnostic error(String message, String hint) {
        return new Diagnostic(Severity.ERROR, Optional.empty(), message, hint);
    }

    public static Diagnostic warning(Position position, String message, String hint) {
        return new Diagnostic(Severity.WARNING, Optional.of(position), message, hint);
    }

    public static Diagnostic warning(String message, String hint) {
        return new Diagnostic(Severity.WARNING, Optional.empty(), message, hint);
    }

    public Diagnostic about(Topic other) {
        return new Diagnostic(severity, position, message, hint, other);
    }

    public Diagnostic reworded(UnaryOperator<String> change) {
        return new Diagnostic(severity, position, change.apply(message), change.apply(hint), topic);
    }

    public boolean isIn(String file) {
        return position.filter(place -> place.file().equals(file)).isPresent();
    }

    public boolean isError() {
        return severity == Severity.ERROR;
    }

    @Override
    public String toString() {
        return position.map(place -> place + ": ").orElse("") + message + (hint.isEmpty() ? "" : "\n    " + hint);
    }
}
