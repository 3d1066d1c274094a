package io.teradatamodels.spec;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a node and its columns were called before. There may be several names, since a target may have missed a release.
 *
 * @param columns the present name of each column, by an earlier one
 * @param isNew whether the node says, with an empty list, that it had no other name
 */
public record Renames(List<String> node, Map<Name, Name> columns, boolean isNew) {
    private static final String KEY = "renamed_from";

    static Renames read(Resource resource, Config config, BuildSpec spec, boolean managed) {
        Optional<Value> ofNode = written(resource, config);
        if (ofNode.isPresent() && !(managed && (spec.holdsRows() || spec.relationKind() == RelationKind.VIEW))) {
            throw new DiagnosticException(
                    ofNode.get().keyPosition(),
                    "renamed_from is for a table or a view that the project builds and manages.",
                    "Take it out, and rename the object in a migration.");
        }

        Map<Name, Name> columns = new LinkedHashMap<>();
        for (Resource.Column column : resource.details().columns()) {
            for (Value written : column.written().get(KEY).map(Value::list).orElse(List.of())) {
                Name earlier = new Name(written.text());
                boolean isDeclared = resource.details().columns().stream()
                        .anyMatch(other -> other.name().equals(earlier));
                if (isDeclared || columns.put(earlier, column.name()) != null) {
                    throw new DiagnosticException(
                            written.position(),
                            "The name " + earlier
                                    + " is still in use, so it cannot be told which column has its values.",
                            "Release the rename first. Then take out renamed_from, and use the name again.");
                }
                if (column.written().get("stamp").isPresent()) {
                    throw new DiagnosticException(
                            written.position(),
                            "The load's log knows its files' rows by this stamp, so it cannot be renamed.",
                            "Keep its name, and give it another in a model.");
                }
            }
        }
        return new Renames(
                ofNode.map(Value::texts).orElse(List.of()),
                columns,
                ofNode.filter(names -> names.texts().isEmpty()).isPresent());
    }

    private static Optional<Value> written(Resource resource, Config config) {
        return config.get(KEY).or(() -> resource.details().get(KEY));
    }

    /** Whether the node says that it had a name before. */
    public boolean wasCalled(String name) {
        return node.stream().anyMatch(name::equalsIgnoreCase);
    }

    /** The same for a node whose settings have not been read yet. */
    public static boolean wasCalled(Resource resource, Config config, String name) {
        List<String> earlier = written(resource, config).map(Value::texts).orElse(List.of());
        return new Renames(earlier, Map.of(), false).wasCalled(name);
    }

    /** The name that a column has now. */
    public Name present(Name column) {
        return columns.getOrDefault(column, column);
    }

    public List<Name> present(List<Name> names) {
        return names.stream().map(this::present).toList();
    }
}
