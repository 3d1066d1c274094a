package io.teradatamodels.maven;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.maven.reactor.SharedOutput;
import io.teradatamodels.project.Value;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.apache.maven.plugins.annotations.Mojo;
import org.apache.maven.plugins.annotations.Parameter;
import org.jspecify.annotations.Nullable;

/** Lists the selected nodes. */
@Mojo(name = "list", threadSafe = true)
public final class ListMojo extends SelectingMojo {
    /** What each line holds: "name", or "json" for an object with the node's parents. JSON goes to standard output without Maven's prefix. */
    @Parameter(property = "teradata.format", defaultValue = "name")
    @Nullable
    String format;

    /** A file to write the lines to, instead of printing them. Modules that are given the same file share it. */
    @Parameter(property = "teradata.outputFile")
    @Nullable
    String outputFile;

    @Override
    Reach reach() {
        return Reach.RUNS;
    }

    @Override
    void run(TeradataModels models) {
        boolean json = Value.of(Position.startOf("teradata.format"), format)
                .choice(List.of("name", "json"))
                .equals("json");
        List<String> lines = json
                ? models.listNodes(selection()).stream()
                        .map(models.project()::json)
                        .toList()
                : models.list(selection());
        String text = lines.stream().map(line -> line + "\n").collect(joining());
        Optional<Path> file = given(outputFile).map(models.project().folders().root()::resolve);
        if (file.isPresent()) {
            new SharedOutput(requireNonNull(session)).write(file.get(), text);
        } else if (json) {
            // Maven's log would put a prefix before each line, and -q would hide it.
            // Some builds of Maven start their output with a colour code, which must not share the first node's line.
            String lead = getLog().isInfoEnabled() ? "" : "\n";
            System.out.writeBytes((lead + text).getBytes(StandardCharsets.UTF_8));
            System.out.flush();
        } else {
            lines.forEach(models.project().console()::info);
        }
    }
}
