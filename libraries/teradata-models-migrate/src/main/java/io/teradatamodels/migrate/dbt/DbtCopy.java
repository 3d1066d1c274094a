package io.teradatamodels.migrate.dbt;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.migrate.Originals;
import io.teradatamodels.project.DbtSettings;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import java.nio.file.Path;
import java.util.Collections;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The files of the new project before any is converted, by their paths in it. */
final class DbtCopy {

    private static final Pattern TEXT = Pattern.compile("(?i).*\\.(sql|ya?ml|md|vm)");

    /** A file is copied byte for byte unless it has a {@code text} of its own. One that the import makes has no original. */
    record Copied(Optional<Path> original, Optional<String> text, boolean ofPackage) {}

    private final Originals originals;
    private final Map<String, Copied> files = new TreeMap<>();

    DbtCopy(Originals originals) {
        this.originals = originals;
    }

    /** A template in another encoding than the new project's gets its text here. */
    void add(String path, Path original, boolean ofPackage) {
        boolean recoded =
                !originals.encoding().equals(UTF_8) && TEXT.matcher(path).matches();
        Optional<String> text = recoded ? read(original).map(SourceText::content) : Optional.empty();
        files.putIfAbsent(path, new Copied(Optional.of(original), text, ofPackage));
    }

    Map<String, Copied> files() {
        return Collections.unmodifiableMap(files);
    }

    Value settings() {
        return yaml(DbtSettings.FILE);
    }

    Position startOf(Path original) {
        return Position.startOf(SourceText.name(originals.root(), original));
    }

    /** Adds a file, or gives another text to one that is there. */
    void write(String path, String text) {
        Copied old = files.getOrDefault(path, new Copied(Optional.empty(), Optional.empty(), false));
        files.put(path, new Copied(old.original(), Optional.of(text), old.ofPackage()));
    }

    /** The text of a template or of YAML, unless it is absent or cannot be read. */
    Optional<SourceText> text(String path) {
        Copied file = files.get(path);
        if (file == null || !TEXT.matcher(path).matches()) {
            return Optional.empty();
        }
        Position start = file.original().map(this::startOf).orElse(Position.startOf(path));
        return file.text()
                .map(text -> new SourceText(start, text))
                .or(() -> file.original().flatMap(this::read));
    }

    /** The texts of all the templates and YAML files. */
    Stream<String> texts(boolean withPackages) {
        return files.entrySet().stream()
                .filter(entry -> withPackages || !entry.getValue().ofPackage())
                .flatMap(entry -> text(entry.getKey()).stream())
                .map(SourceText::content);
    }

    /** A YAML file. One that is absent or broken is empty here, and compiling the new project says what is wrong with it. */
    Value yaml(String path) {
        return parse(text(path));
    }

    /** A YAML file where it lies now. */
    Value yaml(Path original) {
        return parse(read(original));
    }

    /** Whether a file holds dbt's logons. One of that name may as well describe a model that is named profiles. */
    boolean isProfiles(Path original) {
        return String.valueOf(original.getFileName()).matches("profiles\\.ya?ml")
                && Stream.of("models", "sources", "seeds", "snapshots")
                        .noneMatch(section -> yaml(original)
                                .get(section)
                                .filter(Value::isList)
                                .isPresent());
    }

    private static Value parse(Optional<SourceText> text) {
        Problems ignored = new Problems();
        return text.flatMap(source -> ignored.attempt(() -> YamlReader.read(source, ignored)))
                .filter(Value::isMap)
                .orElse(Value.of(Position.startOf(""), null));
    }

    private Optional<SourceText> read(Path file) {
        return originals.readable(file.toString());
    }
}
