package io.teradatamodels.editor.index;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.editor.text.Document;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The project's files at one moment, with unsaved text in the place of what is saved. A file that cannot be read is empty. */
public final class DocumentSet {
    private final Path root;
    private final Map<String, String> unsaved;
    private final Map<String, Document> read = new HashMap<>();

    DocumentSet(Path root, Map<String, String> unsaved) {
        this.root = root;
        this.unsaved = Map.copyOf(unsaved);
    }

    public Document get(String file) {
        return read.computeIfAbsent(
                file,
                absent -> new Document(
                        file, Optional.ofNullable(unsaved.get(file)).orElseGet(() -> saved(file))));
    }

    private String saved(String file) {
        try {
            return new String(Files.readAllBytes(root.resolve(file)), UTF_8);
        } catch (IOException | InvalidPathException builtInOrGone) {
            return "";
        }
    }
}
