package io.teradatamodels.diagnostic;

import static java.util.stream.Collectors.joining;

import java.util.List;

/** Stops a command for a reason that the user can mend. It has no stack trace, because none would help them. */
public final class DiagnosticException extends RuntimeException {
    private final transient List<Diagnostic> diagnostics;

    public DiagnosticException(List<Diagnostic> diagnostics) {
        super(diagnostics.stream().map(Diagnostic::toString).collect(joining("\n")), null, false, false);
        this.diagnostics = List.copyOf(diagnostics);
    }

    public DiagnosticException(Position position, String message, String hint) {
        this(List.of(Diagnostic.error(position, message, hint)));
    }

    public DiagnosticException(String message, String hint) {
        this(List.of(Diagnostic.error(message, hint)));
    }

    public List<Diagnostic> diagnostics() {
        return diagnostics;
    }

    /** The same problems, with a topic for those that have none. */
    public DiagnosticException about(Topic topic) {
        return new DiagnosticException(diagnostics.stream()
                .map(problem -> problem.topic() == Topic.OTHER ? problem.about(topic) : problem)
                .toList());
    }
}
