package io.teradatamodels.engine.project;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.diagnostic.Diagnostic;
import java.util.List;

/**
 * What {@code compile} found in a project that has no error.
 *
 * @param summary a sentence that counts the nodes
 */
public record CompileResult(String summary, List<Diagnostic> warnings) {
    static CompileResult of(Compilation compilation) {
        return new CompileResult(
                CompiledFiles.summary(compilation), compilation.run().warnings().apply(compilation.warnings()));
    }
}
