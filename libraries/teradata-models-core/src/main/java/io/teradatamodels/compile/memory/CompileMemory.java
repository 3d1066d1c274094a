package io.teradatamodels.compile.memory;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.project.FileTexts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/**
 * What earlier compilations have learnt, by the nodes' ids. Each entry says what it was worked out from, so an entry that is out of date is only
 * not used. Several threads may use it at once.
 */
public final class CompileMemory {
    public static final String FILE = "compile-cache.bin";

    final Map<String, Remembered.Drafted> drafted = new ConcurrentHashMap<>();
    final Map<String, Remembered.Finished> finished = new ConcurrentHashMap<>();
    final Map<String, Remembered.Written> written = new ConcurrentHashMap<>();
    final Map<String, FileTexts.Parsed> yaml = new ConcurrentHashMap<>();

    /** The build of this product that parsed the YAML. Another may refuse what that one took. */
    volatile String yamlParser = "";

    private volatile boolean changed;

    /** What a build folder holds. A file that is missing, damaged or of another format gives an empty memory. */
    public static CompileMemory read(Path folder) {
        try {
            return MemoryReader.read(Files.readAllBytes(folder.resolve(FILE)));
        } catch (IOException unusable) {
            return new CompileMemory();
        }
    }

    /** Keeps what it knows of some nodes for the next process. */
    public void save(Path folder, Set<String> ids) {
        Path file = folder.resolve(FILE);
        for (Map<String, ?> entries : List.of(drafted, finished, written)) {
            if (entries.keySet().retainAll(ids)) {
                changed = true;
            }
        }
        if (changed || !Files.exists(file)) {
            OutputFiles.replace(file, partial -> MemoryWriter.write(this, partial));
            changed = false;
        }
    }

    public Map<String, FileTexts.Parsed> yaml(String product) {
        return product.equals(yamlParser) ? Map.copyOf(yaml) : Map.of();
    }

    /** Keeps those of some files that can be kept, and forgets all others. */
    public void rememberYaml(String product, Map<String, FileTexts.Parsed> files, Storable storable) {
        Map<String, FileTexts.Parsed> earlier = yaml(product);
        Map<String, FileTexts.Parsed> kept = new HashMap<>(files);
        kept.values().removeIf(file -> !storable.yaml(file));
        if (!kept.equals(earlier)) {
            yaml.clear();
            yaml.putAll(kept);
            yamlParser = product;
            changed = true;
        }
    }

    public Optional<Remembered.Drafted> drafted(String id) {
        return Optional.ofNullable(drafted.get(id));
    }

    public Optional<Remembered.Finished> finished(String id) {
        return Optional.ofNullable(finished.get(id));
    }

    public Optional<Remembered.Written> written(String id) {
        return Optional.ofNullable(written.get(id));
    }

    public void remember(String id, Remembered.Drafted first, Optional<Remembered.Finished> second) {
        drafted.put(id, first);
        second.ifPresent(entry -> finished.put(id, entry));
        changed = true;
    }

    public void remember(String id, Remembered.Written output) {
        written.put(id, output);
        changed = true;
    }
}
