package io.teradatamodels.compile.render;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.Suggestions;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the node that a ref or a source names. If the reference names no project, it is looked for in the project that
 * asks, then in the root project, and then in the one package that has it. As in dbt, a dbt package looks in the root project first.
 */
public final class ReferenceResolver {
    private final Project project;
    private final Map<Name, List<Integer>> indexes = new HashMap<>();

    ReferenceResolver(Project project) {
        this.project = project;
        for (int i = 0; i < project.resources().size(); i++) {
            Resource resource = project.resources().get(i);
            if (resource.kind().isRelation()) {
                add(resource.name(), i);
            }
            Optional<Resource.Version> version = resource.details().version();
            if (version.isPresent() && version.get().latest()) {
                add(version.get().family(), i);
            }
        }
    }

    /** The node that a generic test is on. */
    public int subject(Resource test) {
        Name subject = new Name(test.details().test().orElseThrow().subject());
        return inProject(test.project(), requireNonNull(indexes.get(subject))).orElseThrow();
    }

    public Optional<Integer> find(Reference reference, String asker) {
        List<Integer> named = named(reference);
        if (!reference.source() && !reference.qualifier().isEmpty()) {
            return inProject(reference.qualifier().replace('-', '_'), named);
        }
        if (named.size() == 1) {
            return Optional.of(named.get(0));
        }
        // A project replaces a package's node by disabling it, and giving its own the same name.
        List<Integer> enabled = named.stream().filter(this::isEnabledByYaml).toList();
        List<Integer> candidates = enabled.isEmpty() ? named : enabled;
        boolean rootFirst = project.declarations(asker).dbt().isPresent();
        return inProject(rootFirst ? project.rootFor(asker) : asker, candidates)
                .or(() -> inProject(rootFirst ? asker : project.rootFor(asker), candidates))
                .or(() -> candidates.stream().findFirst().filter(only -> candidates.size() == 1));
    }

    private boolean isEnabledByYaml(int index) {
        Resource resource = project.resources().get(index);
        Config config = resource.config();
        for (Map<String, Value> override : resource.overrides()) {
            config = config.with(resource.kind(), override, new Problems());
        }
        return config.flag("enabled", true);
    }

    int require(Reference reference, String asker) {
        return find(reference, asker).orElseThrow(() -> notFound(reference));
    }

    private DiagnosticException notFound(Reference reference) {
        List<String> owners = named(reference).stream()
                .map(index -> project.resources().get(index).project())
                .toList();
        if (owners.isEmpty()) {
            return unknown(reference);
        }
        if (reference.source() || reference.qualifier().isEmpty()) {
            return ambiguous(reference, owners);
        }
        return new DiagnosticException(
                "There is no project '" + reference.qualifier() + "' that has '" + spelling(reference) + "'.",
                "It is in '" + owners.get(0) + "'.");
    }

    private static DiagnosticException ambiguous(Reference reference, List<String> owners) {
        String fix = reference.source()
                ? "Declare it in this project too."
                : "Write #ref('" + owners.get(0) + "', '" + reference.name() + "').";
        return new DiagnosticException(
                "'" + spelling(reference) + "' is in " + String.join(" and ", owners) + ".", fix);
    }

    private DiagnosticException unknown(Reference reference) {
        String name = spelling(reference);
        List<String> known = project.resources().stream()
                .filter(resource ->
                        resource.kind().isRelation() && reference.source() == (resource.kind() == Kind.SOURCE))
                .map(Resource::name)
                .toList();
        if (reference.source()) {
            return new DiagnosticException(
                    "There is no source '" + name + "'.",
                    Suggestions.hint(name, known, "Declare it under 'sources' in a YAML file."));
        }
        String fix = reference.qualifier().isEmpty()
                ? "A model has the name of its file."
                : "Another project is a dependency in the POM.";
        return new DiagnosticException(
                "There is no model, seed, load or snapshot '" + name + "'.", Suggestions.hint(name, known, fix));
    }

    private void add(String name, int index) {
        indexes.computeIfAbsent(new Name(name), absent -> new ArrayList<>()).add(0, index);
    }

    private List<Integer> named(Reference reference) {
        List<Integer> named = new ArrayList<>(indexes.getOrDefault(new Name(spelling(reference)), List.of()));
        named.removeIf(
                index -> reference.source() != (project.resources().get(index).kind() == Kind.SOURCE));
        return named;
    }

    private Optional<Integer> inProject(String owner, List<Integer> named) {
        for (Integer index : named) {
            if (project.resources().get(index).project().equalsIgnoreCase(owner)) {
                return Optional.of(index);
            }
        }
        return Optional.empty();
    }

    private static String spelling(Reference reference) {
        if (reference.source()) {
            return reference.qualifier() + "." + reference.name();
        }
        if (reference.version().isEmpty()) {
            return reference.name();
        }
        return reference.name() + "_v" + reference.version().replace('.', '_');
    }
}
