package io.teradatamodels.project;

import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Reads a project's files. In a program that stays running, an editor's unsaved text takes a file's place, and YAML is parsed once for each text. */
public final class FileTexts {
    private record Parsed(SourceText text, Value value) {}

    private final Map<Path, String> unsaved = new ConcurrentHashMap<>();
    private final Map<String, Parsed> parsed = new ConcurrentHashMap<>();

    public void edit(Path file, String text) {
        unsaved.put(file.toAbsolutePath().normalize(), text);
    }

    /** The file counts again. */
    public void close(Path file) {
        unsaved.remove(file.toAbsolutePath().normalize());
    }

    public SourceText text(Path root, Path file) {
        String edited =
                unsaved.isEmpty() ? null : unsaved.get(file.toAbsolutePath().normalize());
        return edited == null ? SourceText.read(root, file) : SourceText.of(root, file, edited);
    }

    Value yaml(SourceText text, Problems problems) {
        Parsed earlier = parsed.get(text.start().file());
        if (earlier != null && earlier.text().equals(text)) {
            return earlier.value();
        }
        Problems own = new Problems();
        try {
            Value value = YamlReader.read(text, own);
            if (own.all().isEmpty()) {
                parsed.put(text.start().file(), new Parsed(text, value));
            }
            return value;
        } finally {
            own.all().forEach(problems::add);
        }
    }
}
