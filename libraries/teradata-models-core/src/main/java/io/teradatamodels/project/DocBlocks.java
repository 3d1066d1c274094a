package io.teradatamodels.project;

import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** The doc blocks of a project and its packages, which YAML reads with {@code doc(...)}. */
final class DocBlocks {
    private static final Pattern BLOCK =
            Pattern.compile("\\{%-?\\s*docs\\s+([\\w-]+)\\s*-?%}(.*?)\\{%-?\\s*enddocs\\s*-?%}", Pattern.DOTALL);
    private static final Pattern RAW_MARK = Pattern.compile("\\{%-?\\s*(end)?raw\\s*-?%}");

    private final Map<String, Map<String, String>> byProject = new LinkedHashMap<>();

    /** The root project comes last. */
    DocBlocks(Collection<ProjectFiles> projects) {
        projects.forEach(project -> byProject.put(project.projectName(), read(project)));
    }

    /** What one project can read: each block as {@code project.name}, and by its name alone, where its own blocks win. */
    Map<String, String> seenFrom(String reader) {
        Map<String, String> docs = new HashMap<>();
        byProject.forEach((project, blocks) -> {
            blocks.forEach((name, text) -> docs.put(project + "." + name, text));
            docs.putAll(blocks);
        });
        docs.putAll(byProject.getOrDefault(reader, Map.of()));
        return docs;
    }

    private static Map<String, String> read(ProjectFiles project) {
        Set<Path> files = new LinkedHashSet<>(project.files("src/main", ".md"));
        project.dbt().ifPresent(dbt -> dbt.docs().forEach(folder -> files.addAll(project.dbtFiles(folder, ".md"))));
        Map<String, String> docs = new HashMap<>();
        for (SourceText text : project.texts(List.copyOf(files))) {
            BLOCK.matcher(text.content()).results().forEach(block -> {
                if (docs.put(
                                block.group(1),
                                RAW_MARK.matcher(block.group(2)).replaceAll("").strip())
                        != null) {
                    project.problems()
                            .error(
                                    text.position(block.start()),
                                    "There are two doc blocks named " + block.group(1) + ".",
                                    "Rename one.");
                }
            });
        }
        return docs;
    }
}
