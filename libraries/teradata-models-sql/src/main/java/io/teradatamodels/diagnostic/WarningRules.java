package io.teradatamodels.diagnostic;

import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/**
 * Which warnings count as errors, and which are not shown.
 *
 * @param errors a topic that is also {@code silenced} is not one
 */
public record WarningRules(Set<Topic> errors, Set<Topic> silenced) {
    public static final WarningRules NONE = new WarningRules(Set.of(), Set.of());

    public boolean fails(Topic topic) {
        return errors.contains(topic) && !silences(topic);
    }

    public boolean silences(Topic topic) {
        return silenced.contains(topic);
    }

    /** The same problems, less the warnings that are silenced, and with errors for those that fail. */
    public List<Diagnostic> apply(List<Diagnostic> problems) {
        return problems.stream()
                .filter(problem -> problem.isError() || !silences(problem.topic()))
                .map(problem -> !problem.isError() && fails(problem.topic()) ? asError(problem) : problem)
                .toList();
    }

    /** Shows the warnings that are left, or throws them all if one is an error. */
    public void enforce(List<Diagnostic> warnings, Consumer<Diagnostic> show) {
        List<Diagnostic> judged = apply(warnings);
        if (judged.stream().anyMatch(Diagnostic::isError)) {
            throw new DiagnosticException(judged);
        }
        judged.forEach(show);
    }

    private static Diagnostic asError(Diagnostic warning) {
        String reason =
                "(teradata.warnError makes the warning " + warning.topic().warningName() + " an error.)";
        return new Diagnostic(
                Diagnostic.Severity.ERROR,
                warning.position(),
                warning.message(),
                (warning.hint() + " " + reason).strip(),
                warning.topic());
    }
}
