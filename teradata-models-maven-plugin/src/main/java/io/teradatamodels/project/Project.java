package io.teradatamodels.project;

import static java.util.Objects.requireNonNullElse;

import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * A project as its files give it.
 *
 * @param functions the files that declare stand-ins for the site's own functions
 */
public record Project(
        Path root,
        String name,
        Target target,
        Map<String, @Nullable Object> vars,
        List<Resource> resources,
        List<SourceText> macros,
        List<SourceText> functions,
        List<Hook> onRunStart,
        List<Hook> onRunEnd,
        Set<String> groups,
        String overview) {
    /** The file of rows that stands in for a source on a local target. Its folder and name may be in any case. */
    public Path sample(Resource source, String extension) {
        Path path = root.resolve("src/test/sources");
        for (String part : List.of(
                StringUtils.substringBefore(source.name(), '.'),
                StringUtils.substringAfter(source.name(), '.') + extension)) {
            path = path.resolve(Stream.of(requireNonNullElse(path.toFile().list(), new String[0]))
                    .filter(part::equalsIgnoreCase)
                    .findFirst()
                    .orElse(part));
        }
        return path;
    }
}
