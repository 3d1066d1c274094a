package io.teradatamodels.artifact;

import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What an earlier manifest.json says of each node, by its id. */
public record Manifest(Map<String, Entry> entries, List<String> migrations) {
    /** The key under the metadata's {@code env} that lists the ids of the project's migrations, with commas between. */
    public static final String MIGRATIONS = "teradata_models_migrations";

    public static final String FILE = "manifest.json";

    /** The key under each node's {@code meta} that holds our own details. */
    public static final String DETAILS = "teradata_models";

    /** The version of those details. */
    public static final int FORMAT = 2;

    /**
     * One node.
     *
     * @param format the version of our details, or 0 in a manifest of dbt's
     * @param relation absent if nothing is built for it
     * @param columns the type of each, which may be empty
     * @param reads the parents' columns that it uses, each as an id, a colon and a name in lower case; absent if unknown
     */
    public record Entry(
            int format,
            String name,
            Optional<RelationName> relation,
            Map<String, String> fingerprints,
            Map<Name, String> columns,
            List<String> parents,
            Optional<Set<String>> reads) {}

    public static Manifest read(Path folder) {
        return Json.read(folder.resolve(FILE), Manifest::of)
                .orElseThrow(() -> new DiagnosticException(
                                "There is no " + FILE + " in " + folder + ".",
                                "Set teradata.state to a copy of an earlier run's target/teradata, or to group:artifact:version.")
                        .about(Topic.MISSING_FILE));
    }

    public static Manifest of(String json) {
        return of(JsonParser.parseString(json).getAsJsonObject());
    }

    private static Manifest of(JsonObject root) {
        Map<String, Entry> entries = new LinkedHashMap<>();
        JsonObject parents = root.getAsJsonObject("parent_map");
        Stream.of("nodes", "sources", "exposures", "unit_tests")
                .forEach(section -> Json.object(root, section)
                        .asMap()
                        .forEach((id, node) -> entries.put(
                                id,
                                entry(node.getAsJsonObject(), parents.has(id) ? texts(parents.get(id)) : List.of()))));
        String migrations = Json.text(Json.object(Json.object(root, "metadata"), "env"), MIGRATIONS);
        return new Manifest(entries, List.of(StringUtils.split(migrations, ',')));
    }

    private static Entry entry(JsonObject node, List<String> parents) {
        JsonObject details =
                Json.object(Json.object(node.has("meta") ? node : Json.object(node, "config"), "meta"), DETAILS);
        int format = details.has("format") ? details.get("format").getAsInt() : 0;
        if (format > FORMAT) {
            throw new DiagnosticException(
                    "The state was written by a later release of this plugin.", "Use that release.");
        }
        JsonObject fingerprints = Json.object(details, "fingerprints");
        Map<Name, String> columns = new LinkedHashMap<>();
        Json.object(node, "columns")
                .asMap()
                .forEach((name, column) ->
                        columns.put(new Name(name), Json.text(column.getAsJsonObject(), "data_type")));
        return new Entry(
                format,
                Json.text(node, "name"),
                Optional.of(RelationName.of(
                                Json.text(node, "schema"), Json.text(node, node.has("alias") ? "alias" : "identifier")))
                        .filter(relation -> !Json.text(node, "relation_name").isEmpty()),
                fingerprints.keySet().stream()
                        .collect(toMap(aspect -> aspect, aspect -> Json.text(fingerprints, aspect))),
                columns,
                parents,
                Optional.ofNullable(details.get("reads"))
                        .filter(JsonElement::isJsonArray)
                        .map(reads -> Set.copyOf(texts(reads))));
    }

    private static List<String> texts(JsonElement array) {
        return array.getAsJsonArray().asList().stream()
                .map(JsonElement::getAsString)
                .toList();
    }
}
