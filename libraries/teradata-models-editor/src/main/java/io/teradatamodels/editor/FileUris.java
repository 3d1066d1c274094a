package io.teradatamodels.editor;

import io.teradatamodels.diagnostic.SourceText;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns an editor's URIs into the names that the compiler gives to files, and back. */
final class FileUris {
    private final Path root;

    /** An editor knows a file only by its own spelling of the URI, which may go through a link. */
    private final Map<String, String> spellings = new HashMap<>();

    FileUris(Path root) {
        this.root = root;
    }

    /** Absent for what is no file, such as a new tab or an old revision. */
    Optional<String> name(String uri) {
        if (!uri.startsWith("file:")) {
            return Optional.empty();
        }
        Path file = Path.of(URI.create(
                        URI.create(uri.replace(" ", "%20").replace("[", "%5B").replace("]", "%5D"))
                                .toASCIIString()))
                .normalize();
        Path real = real(file);
        String name = file.startsWith(root) || !real.startsWith(real(root))
                ? SourceText.name(root, file)
                : SourceText.name(real(root), real);
        spellings.put(name, uri);
        return Optional.of(name);
    }

    String uri(String name) {
        return spellings.getOrDefault(name, root.resolve(name).toUri().toString());
    }

    /** The project's folder as the editor spells it, if the editor has opened that one. */
    static Path asOpened(Path root, Stream<String> folders) {
        return folders.flatMap(uri -> new FileUris(root.getRoot()).name(uri).stream())
                .map(root.getRoot()::resolve)
                .filter(folder -> real(folder).equals(real(root)))
                .findFirst()
                .orElse(root);
    }

    private static Path real(Path file) {
        try {
            return file.toRealPath();
        } catch (IOException notSavedYet) {
            return file;
        }
    }
}
