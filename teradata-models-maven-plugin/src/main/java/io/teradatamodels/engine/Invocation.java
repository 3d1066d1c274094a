package io.teradatamodels.engine;

import io.teradatamodels.project.Profiles;
import java.nio.file.Path;
import java.sql.Connection;
import java.time.LocalDate;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;

/**
 * What every command is given.
 *
 * @param output Maven's build folder
 * @param vars a YAML map, or empty
 * @param connections wraps each connection to the target; tests use it to count requests and to make them fail
 */
public record Invocation(
        Path root,
        Path output,
        String artifactId,
        Profiles.Choice profile,
        String vars,
        Optional<LocalDate> runDate,
        Map<String, String> environment,
        UnaryOperator<Connection> connections) {}
