package io.teradatamodels.compile.memory;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.stream.Stream;

/** The keys of a project's resources, as their files give them. A line number does not count, so an edit to a YAML file changes only the nodes that it is about. */
public final class ResourceKeys {
    private final Project project;

    /** All the tables of a source share its YAML. */
    private final IdentityHashMap<Value, Long> ofValues = new IdentityHashMap<>();

    private final Map<Name, ContentKey> ofNames = new HashMap<>();
    private final long[] keys;

    public ResourceKeys(Project project) {
        this.project = project;
        this.keys = project.resources().stream().mapToLong(this::digest).toArray();
        for (Resource resource : project.resources()) {
            if (resource.kind().isRelation()) {
                ContentKey key = ofNames.computeIfAbsent(family(resource), absent -> new ContentKey());
                key.add(resource.id()).add(String.join("/", resource.folders()));
                key.add(resource.details().relation().map(RelationName::quoted).orElse(""));
                key.add(resource.details()
                        .version()
                        .map(Resource.Version::toString)
                        .orElse(""));
                resource.config().get("enabled").ifPresent(enabled -> key.add(enabled.written()));
                resource.overrides().forEach(override -> add(key, override));
            }
        }
    }

    public long of(int resource) {
        return keys[resource];
    }

    /** What decides that a ref means this resource and no other of its name, and all that a template sees of it before it is compiled. */
    public long asReferred(int resource) {
        ContentKey key = ofNames.get(family(project.resources().get(resource)));
        return key == null ? 0 : key.value();
    }

    /** What every template may read besides the run's date and the environment. It holds the target's secrets, so it is a cryptographic digest. */
    public static String ofSurroundings(Project project, String more) {
        ContentKey files = new ContentKey();
        StringBuilder text = new StringBuilder(more).append(project.root()).append(project.name());
        text.append(project.target().visible())
                .append(project.target().settings().plainMap());
        project.packages().forEach((name, declared) -> {
            text.append(name)
                    .append(declared.home().prefix())
                    .append(declared.home().isDbt())
                    .append(declared.home().upstream());
            text.append(declared.hashCase()).append(declared.vars());
            declared.writtenVars()
                    .forEach((variable, value) -> text.append(variable).append(value.unrendered()));
            Stream.concat(declared.macros().stream(), declared.jinjaMacros().stream())
                    .forEach(macro -> files.add(macro.start().file()).add(macro.content()));
        });
        project.functions().forEach(function -> files.add(function.content()));
        return Checksums.of(text.append(files.value()).toString());
    }

    private static Name family(Resource resource) {
        return new Name(
                resource.details().version().map(Resource.Version::family).orElse(resource.name()));
    }

    private long digest(Resource resource) {
        ContentKey key = new ContentKey()
                .add(resource.id())
                .add(resource.position().file())
                .add(resource.text().content());
        resource.folders().forEach(key::add);
        add(key, resource.config().values());
        resource.overrides().forEach(override -> add(key, override));
        Resource.Details details = resource.details();
        key.add(details.description());
        details.written().forEach(written -> key.add(of(written)));
        details.columns().forEach(column -> key.add(of(column.written())));
        details.relation().ifPresent(relation -> key.add(relation.quoted()));
        details.version().ifPresent(version -> key.add(version.toString()));
        details.test()
                .ifPresent(test -> add(
                        key.add(test.name())
                                .add(test.subject())
                                .add(test.column().orElse("")),
                        test.arguments()));
        if (resource.kind() == Kind.SEED) {
            key.add(project.root().resolve(resource.position().file()));
        } else if (resource.kind() == Kind.SOURCE) {
            key.add(project.sample(resource, ".csv")).add(project.sample(resource, ".yml"));
        }
        return key.value();
    }

    private void add(ContentKey key, Map<String, Value> entries) {
        key.add(entries.size());
        entries.forEach((name, value) -> key.add(name).add(of(value)));
    }

    private long of(Value value) {
        Long known = ofValues.get(value);
        if (known != null) {
            return known;
        }
        Object content = value.content();
        ContentKey key = new ContentKey().add(value.position().file());
        if (value.isMap()) {
            add(key.add("{"), value.map());
        } else if (value.isList()) {
            key.add("[");
            value.list().forEach(element -> key.add(of(element)));
        } else {
            key.add(content == null ? "" : content.getClass().getName())
                    .add(value.written())
                    .add(value.template());
        }
        ofValues.put(value, key.value());
        return key.value();
    }
}
