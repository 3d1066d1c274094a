package io.teradatamodels.engine.project;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.Json;
import io.teradatamodels.artifact.Manifest;
import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.NodeKeys;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.manifest.ManifestWriter;
import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.compile.memory.ContentKey;
import io.teradatamodels.compile.memory.Remembered;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Words;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.spec.BuildSpec;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What a compilation leaves on disk: each node's SQL, and the manifest. A node's part of them is worked out again only if it may differ. */
final class CompiledFiles {
    private final Compilation compilation;
    private final Secrets secrets;
    private final ManifestWriter manifest;
    private final CompileMemory memory;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Map<Integer, Remembered.Written> outputs = new HashMap<>();

    @SuppressWarnings("ThreadLocalUsage") // The buffers go with this object, and no state is static.
    private final ThreadLocal<StringBuilder> buffers = ThreadLocal.withInitial(StringBuilder::new);

    CompiledFiles(Compilation compilation, CompileMemory memory, Secrets secrets) {
        this.compilation = compilation;
        this.secrets = secrets;
        this.manifest = new ManifestWriter(compilation, secrets);
        this.memory = memory;
        List<Resource> resources = compilation.project().resources();
        for (int index = 0; index < resources.size(); index++) {
            indexes.put(resources.get(index).id(), index);
        }
        List<CompiledNode> nodes = List.copyOf(compilation.nodes().values());
        List<Remembered.Written> written = Workers.map(nodes, this::output);
        for (int i = 0; i < nodes.size(); i++) {
            outputs.put(nodes.get(i).index(), written.get(i));
        }
    }

    /** Files are compared with what they should hold, since another command or a person may have been at them. */
    void write(Path folder) {
        Map<Path, ByteBuffer> queries = new HashMap<>();
        Path compiled = folder.resolve("compiled");
        outputs.forEach((index, output) -> {
            if (output.sql().hasRemaining()) {
                queries.put(compiled.resolve(compilation.node(index).outputPath()), output.sql());
            }
        });

        // The two large files come first, so that they are written side by side.
        List<Runnable> writes = new ArrayList<>();
        writes.add(() -> writeManifest(folder));
        writes.add(() -> memory.save(folder, indexes.keySet()));
        writes.addAll(OutputFiles.mirror(compiled, queries));
        Workers.run(writes);
    }

    void writeManifest(Path folder) {
        manifest.json(node -> new Json.Encoded(
                        requireNonNull(outputs.get(node.index())).manifestEntry()))
                .write(folder.resolve(Manifest.FILE), secrets);
    }

    /** For each node's id, a key that changes with its files and with all that the manifest says of it, such as its SQL and its columns. */
    Map<String, Long> signatures() {
        Map<String, Long> signatures = new HashMap<>();
        outputs.forEach((index, output) -> signatures.put(
                compilation.node(index).id(),
                new ContentKey()
                        .add(compilation.keys().resources().of(index))
                        .add(output.manifestEntry())
                        .value()));
        return signatures;
    }

    static String summary(Compilation compilation) {
        Map<Kind, Long> counts = compilation.nodes().values().stream()
                .collect(groupingBy(CompiledNode::kind, TreeMap::new, Collectors.counting()));
        return counts.isEmpty()
                ? "Nothing to compile: there is no model in src/main/models."
                : counts.entrySet().stream()
                        .map(count ->
                                Words.count(count.getValue(), count.getKey().label()))
                        .collect(joining(", ", "Compiled ", "."));
    }

    private Remembered.Written output(CompiledNode node) {
        Optional<Remembered.Written> earlier = memory.written(node.id())
                .filter(written -> indexes.keySet().containsAll(written.restsOn()))
                .filter(written -> key(
                                node,
                                written.restsOn().stream().map(indexes::get).toList())
                        .equals(OptionalLong.of(written.key())));
        if (earlier.isPresent()) {
            return earlier.get();
        }
        String sql = compilation
                .renderer()
                .compiled(node)
                .map(text -> secrets.hide(text).concat("\n"))
                .orElse("");
        Json.Encoded entry = manifest.entry(node).encoded(secrets, buffers.get());
        Set<Integer> restsOn = manifest.restsOn(node);
        OptionalLong key = key(node, restsOn);
        List<String> ids = compilation.project().ids(restsOn);
        Remembered.Written written =
                new Remembered.Written(key.orElse(0), ids, ByteBuffer.wrap(sql.getBytes(UTF_8)), entry.bytes());
        if (key.isPresent()) {
            memory.remember(node.id(), written);
        }
        return written;
    }

    /** It is absent for a node that is compiled each time. */
    private OptionalLong key(CompiledNode node, Collection<Integer> restsOn) {
        NodeKeys keys = compilation.keys();
        Long finished = keys.finished().get(node.index());
        if (finished == null) {
            return OptionalLong.empty();
        }
        // A fingerprint holds all of a parent's where that is inlined, or where the node asks the target about it.
        Set<Integer> others = BreadthFirst.reach(restsOn, Integer.MAX_VALUE, other -> {
            CompiledNode parent = compilation.nodes().get(other);
            boolean countsWhole = parent != null && (node.dynamic() || parent.spec() instanceof BuildSpec.Ephemeral);
            return countsWhole ? compilation.graph().parents(other).stream() : Stream.empty();
        });
        ContentKey key = new ContentKey().add(finished);
        new TreeSet<>(others)
                .forEach(other ->
                        key.add(keys.resources().of(other)).add(keys.outlines().getOrDefault(other, 0L)));
        return OptionalLong.of(key.value());
    }
}
