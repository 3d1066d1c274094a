package io.teradatamodels.diagnostic;

import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Gathers diagnostics, so that a user sees all that is wrong at once. */
public final class Problems {
    private final Set<Diagnostic> found = new LinkedHashSet<>();
    private final Consumer<Diagnostic> listener;

    public Problems() {
        this(diagnostic -> {});
    }

    private Problems(Consumer<Diagnostic> listener) {
        this.listener = listener;
    }

    /** A gatherer that passes its errors on to this one. */
    public Problems withoutWarnings() {
        return new Problems(diagnostic -> {
            if (diagnostic.isError()) {
                add(diagnostic);
            }
        });
    }

    public synchronized void add(Diagnostic diagnostic) {
        found.add(diagnostic);
        listener.accept(diagnostic);
    }

    public void error(Position position, String message, String hint) {
        add(Diagnostic.error(position, message, hint));
    }

    public void warning(Position position, String message, String hint) {
        add(Diagnostic.warning(position, message, hint));
    }

    public void warning(Topic topic, Position position, String message, String hint) {
        add(Diagnostic.warning(position, message, hint).about(topic));
    }

    /** Does some work, and keeps its diagnostics if it stops. */
    public <T> Optional<T> attempt(Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (DiagnosticException stopped) {
            stopped.diagnostics().forEach(this::add);
            return Optional.empty();
        }
    }

    public void check(Runnable work) {
        attempt(() -> {
            work.run();
            return this;
        });
    }

    /** In the order of their files and lines. */
    public synchronized List<Diagnostic> all() {
        return found.isEmpty()
                ? List.of()
                : found.stream()
                        .sorted(Comparator.comparing(
                                diagnostic -> diagnostic.position().orElse(Position.startOf(""))))
                        .toList();
    }

    public synchronized boolean hasErrors() {
        return !found.isEmpty() && found.stream().anyMatch(Diagnostic::isError);
    }

    public void stopOnErrors() {
        if (hasErrors()) {
            throw new DiagnosticException(all());
        }
    }
}
