package io.teradatamodels.project;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.apache.commons.lang3.Strings;

/** Reads a project's files. In a program that stays running, an editor's unsaved text takes a file's place, and YAML is parsed once for each text. */
public final class FileTexts {
    /** A YAML file that was read with no warning. */
    public record Parsed(SourceText text, Value value) {}

    private final Map<Path, String> unsaved = new ConcurrentHashMap<>();
    private final Set<Path> unwritten = ConcurrentHashMap.newKeySet();
    private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();
    private final Map<String, Parsed> recalled = new ConcurrentHashMap<>();

    public void edit(Path file, String text) {
        Path path = file.toAbsolutePath().normalize();
        if (unsaved.put(path, text) == null && Files.notExists(path)) {
            unwritten.add(path);
        }
    }

    /** Some saved files of a folder, and those of it that an editor has begun and never saved. Rows are only read from saved files. */
    List<Path> withUnwritten(List<Path> saved, Path folder, String... extensions) {
        unwritten.removeIf(Files::exists);
        if (unwritten.isEmpty()) {
            return saved;
        }
        Stream<Path> begun = unwritten.stream()
                .filter(file -> file.startsWith(folder)
                        && Strings.CI.endsWithAny(file.toString(), extensions)
                        && !Strings.CI.endsWith(file.toString(), ".csv"));
        return Stream.concat(saved.stream(), begun).distinct().sorted().toList();
    }

    /** The file counts again. */
    public void close(Path file) {
        unsaved.remove(file.toAbsolutePath().normalize());
        unwritten.remove(file.toAbsolutePath().normalize());
    }

    public SourceText text(Path root, Path file) {
        String edited =
                unsaved.isEmpty() ? null : unsaved.get(file.toAbsolutePath().normalize());
        return edited == null ? SourceText.read(root, file) : SourceText.of(root, file, edited);
    }

    /** Takes what an earlier command has parsed. It is used for a file whose text is still the same. */
    public void recall(Map<String, Parsed> earlier) {
        recalled.putAll(earlier);
    }

    /** The YAML files that have been read, by their names. */
    public Map<String, Parsed> parsed() {
        return Map.copyOf(parsed);
    }

    Value yaml(SourceText text, Problems problems) {
        String file = text.start().file();
        Parsed earlier = parsed.getOrDefault(file, recalled.get(file));
        if (earlier != null && earlier.text().equals(text)) {
            parsed.put(file, earlier);
            return earlier.value();
        }
        Problems own = new Problems();
        try {
            Value value = YamlReader.read(text, own);
            if (own.all().isEmpty()) {
                parsed.put(file, new Parsed(text, value));
            }
            return value;
        } finally {
            own.all().forEach(problems::add);
        }
    }
}
