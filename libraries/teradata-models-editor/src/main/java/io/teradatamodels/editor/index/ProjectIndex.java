package io.teradatamodels.editor.index;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.editor.text.Document;
import io.teradatamodels.editor.text.RefCall;
import io.teradatamodels.editor.text.TemplateTags;
import io.teradatamodels.editor.text.YamlPart;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Target;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** One compilation, with the files that it was made from. Each file is read, and each node bound, when it is first asked about. */
public final class ProjectIndex {
    private final Compilation compilation;
    private final DocumentSet documents;
    private final Map<RelationName, CompiledNode> relations = new HashMap<>();
    private final Map<Integer, List<BoundSql>> bound = new HashMap<>();
    private final Map<String, TemplateTags> tags = new HashMap<>();
    private final Map<String, Optional<YamlPart>> yaml = new HashMap<>();

    ProjectIndex(Compilation compilation, DocumentSet documents) {
        this.compilation = compilation;
        this.documents = documents;
    }

    public Compilation compilation() {
        return compilation;
    }

    public Project project() {
        return compilation.project();
    }

    public Target target() {
        return project().target();
    }

    public Collection<CompiledNode> nodes() {
        return compilation.nodes().values();
    }

    public CompiledNode node(int index) {
        return compilation.node(index);
    }

    public List<CompiledNode> children(CompiledNode node) {
        return compilation.graph().children(node.index()).stream()
                .flatMap(child -> Stream.ofNullable(compilation.nodes().get(child)))
                .toList();
    }

    public Document document(String file) {
        return documents.get(file);
    }

    public TemplateTags tags(String file) {
        return tags.computeIfAbsent(file, absent -> new TemplateTags(document(file)));
    }

    public Optional<YamlPart> yaml(String file) {
        return yaml.computeIfAbsent(
                file,
                absent -> Optional.of(document(file)).filter(Document::isYaml).flatMap(YamlPart::of));
    }

    public List<BoundSql> bound(CompiledNode node) {
        return bound.computeIfAbsent(node.index(), absent -> new NodeSql(this, node).bind());
    }

    /** Where a source names a table that another node builds, that node is meant. */
    public Optional<CompiledNode> nodeAt(RelationName relation) {
        if (relations.isEmpty()) {
            nodes().stream()
                    .filter(node -> node.kind().isRelation())
                    .forEach(node -> relations.merge(
                            node.relation(), node, (first, second) -> first.kind() == Kind.SOURCE ? second : first));
        }
        return Optional.ofNullable(relations.get(relation));
    }

    /** The node whose SQL a file holds. */
    public Optional<CompiledNode> nodeIn(String file) {
        return nodes().stream().filter(node -> sqlFiles(node).contains(file)).findFirst();
    }

    /** A node's template, or its script with the files which that runs. */
    public List<String> sqlFiles(CompiledNode node) {
        Resource resource = node.resource();
        if (resource.script().isPresent()) {
            return resource.script().get().texts().stream()
                    .map(text -> text.start().file())
                    .distinct()
                    .toList();
        }
        boolean hasTemplate = node.kind().hasQuery()
                && !resource.isImplied()
                && node.position().file().toLowerCase(Locale.ROOT).endsWith(".sql");
        return hasTemplate ? List.of(node.position().file()) : List.of();
    }

    /** The node that a ref or a source means in a file. */
    public Optional<CompiledNode> find(Reference reference, String file) {
        return compilation
                .renderer()
                .references()
                .find(reference, project().owner(Position.startOf(file)))
                .map(compilation.nodes()::get);
    }

    /** A file's refs and sources, less those in comments and SQL's strings. */
    public List<RefCall> refs(String file) {
        Document document = document(file);
        return RefCall.in(document).stream()
                .filter(call ->
                        document.isYaml() || tags(file).at(call.place().start()).isPresent())
                .toList();
    }

    /** Whether a file is this project's, and not a package's. */
    public boolean isOwn(String file) {
        return project().owner(Position.startOf(file)).equals(project().name());
    }

    /** The templates and YAML files of the project and its packages, those of disabled nodes among them. */
    public Set<String> files() {
        Set<String> files = new TreeSet<>(settingsFiles());
        for (Resource resource : project().resources()) {
            if (resource.kind() != Kind.SEED) {
                files.add(resource.position().file());
            }
            resource.details()
                    .written()
                    .forEach(written -> files.add(written.position().file()));
        }
        compilation
                .macros()
                .all()
                .forEach(macro -> files.add(macro.text().start().file()));
        files.addAll(migrationFiles());
        return files;
    }

    public List<String> settingsFiles() {
        return List.of("project.yml", "project.yaml", "dbt_project.yml");
    }

    public List<String> migrationFiles() {
        return project().migrations().stream()
                .map(migration -> migration.template().start().file())
                .toList();
    }
}
