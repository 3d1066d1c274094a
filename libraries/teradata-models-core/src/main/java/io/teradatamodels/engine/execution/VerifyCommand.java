package io.teradatamodels.engine.execution;

import io.teradatamodels.artifact.RunResults;
import io.teradatamodels.engine.backlog.ResultFiles;
import io.teradatamodels.engine.backlog.RunArguments;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/** {@code verify}: why the last build in the build folder counts as failed, if it does. */
public record VerifyCommand(ResultFiles files) {
    public Optional<String> run() {
        Optional<RunResults> results = files.lastResults();
        if (results.filter(RunResults::areOfAStart).isPresent()) {
            return results.map(last -> StringUtils.capitalize(new RunArguments(last.arguments()).describe())
                    + " stopped before its first node.");
        }
        return results.flatMap(last -> RunResult.failureOf(last.entries()));
    }
}
