package io.teradatamodels.compile;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.types.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Finds the node that a ref or a source names. */
final class Names {
    private final Project project;
    private final Map<Name, Integer> indexes = new HashMap<>();

    Names(Project project) {
        this.project = project;
        for (int i = 0; i < project.resources().size(); i++) {
            Resource resource = project.resources().get(i);
            if (resource.kind() != Kind.TEST) {
                indexes.put(new Name(resource.name()), i);
            }
            Optional<Resource.Version> version = resource.details().version();
            if (version.isPresent() && version.get().latest()) {
                indexes.put(new Name(version.get().family()), i);
            }
        }
    }

    int index(String name) {
        return requireNonNull(indexes.get(new Name(name)));
    }

    Optional<Integer> find(Reference reference) {
        boolean ours = reference.source()
                || reference.qualifier().isEmpty()
                || reference.qualifier().replace('-', '_').equalsIgnoreCase(project.name());
        return Optional.ofNullable(indexes.get(new Name(spelling(reference))))
                .filter(index -> ours
                        && reference.source() == (project.resources().get(index).kind() == Kind.SOURCE));
    }

    int require(Reference reference) {
        return find(reference).orElseThrow(() -> {
            List<String> known = project.resources().stream()
                    .filter(resource ->
                            resource.kind() != Kind.TEST && reference.source() == (resource.kind() == Kind.SOURCE))
                    .map(Resource::name)
                    .toList();
            if (reference.source()) {
                return new DiagnosticException(
                        "There is no source '" + spelling(reference) + "'.",
                        Suggestions.hint(spelling(reference), known, "Declare it under 'sources' in a YAML file."));
            }
            return indexes.containsKey(new Name(spelling(reference)))
                            && !reference.qualifier().isEmpty()
                    ? new DiagnosticException(
                            "There is no project '" + reference.qualifier() + "'.",
                            "This project is '" + project.name() + "'.")
                    : new DiagnosticException(
                            "There is no model, seed, load or snapshot '" + spelling(reference) + "'.",
                            Suggestions.hint(spelling(reference), known, "A model has the name of its file."));
        });
    }

    private static String spelling(Reference reference) {
        return reference.source()
                ? reference.qualifier() + "." + reference.name()
                : reference.name()
                        + (reference.version().isEmpty()
                                ? ""
                                : "_v" + reference.version().replace('.', '_'));
    }
}
