package io.teradatamodels.engine.project;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.Diagnostic;
import java.util.List;
import java.util.Optional;

/**
 * A project as far as it can be compiled, whatever its errors.
 *
 * @param problems the errors and warnings that {@code compile} would report
 * @param compilation for looking at, and never for running. It is absent if the project's files cannot even be read.
 */
public record Inspection(List<Diagnostic> problems, Optional<Compilation> compilation) {}
