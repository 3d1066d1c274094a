package io.teradatamodels.engine.project;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.DiagnosticException;

/** The goal compile. */
public record CompileCommand(ProjectCompiler compiler) {
    public CompileResult run() {
        Compilation compilation = compiler.compile();
        if (!compilation.errors().isEmpty()) {
            throw new DiagnosticException(compilation.errors());
        }
        return CompileResult.of(compilation);
    }
}
