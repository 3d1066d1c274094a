package io.teradatamodels.load.arrival;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.load.file.InputFile;
import io.teradatamodels.load.log.LogEntry;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.project.ExportFile;
import io.teradatamodels.project.NaturalOrder;
import io.teradatamodels.spec.LoadSpec;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;
import org.apache.commons.io.file.PathUtils;

/** The place where a load's files arrive. */
public final class LandingArea {

    private static final Pattern USES_THE_RUN = Pattern.compile("\\$!?\\{?run\\b");

    /** A marker that is so much older than its file was left by an earlier one of that name. */
    private static final Duration OLDEST_MARKER = Duration.ofHours(1);

    /** The files that are ready, in the order in which they apply; the names of those that still lack their marker; and the patterns with no file. */
    public record Found(List<InputFile> ready, List<String> waiting, List<String> unmatched) {}

    private final TargetRelation target;
    private final JobTemplates templates;
    private final LocalDate today;
    private final LoadSpec.Landing settings;
    private final Path root;
    private final List<String> patterns;
    private final Optional<Path> archive;

    /** {@code root} is the project's folder, at which paths start. */
    public LandingArea(
            LoadSpec.Landing settings, TargetRelation target, JobTemplates templates, Path root, LocalDate today) {
        this.target = target;
        this.templates = templates;
        this.today = today;
        this.settings = settings;
        this.root = root;
        this.patterns = settings.patterns().stream().map(this::render).toList();
        this.archive =
                settings.archive().map(folder -> root.resolve(render(folder)).normalize());
    }

    public Optional<Path> archive() {
        return archive;
    }

    /** A path as messages and the log give it. */
    String nameOf(Path path) {
        return SourceText.name(root, path);
    }

    Path pathOf(String name) {
        return root.resolve(name);
    }

    void markReady(Path file) throws IOException {
        if (!isReady(file)) {
            PathUtils.touch(file.resolveSibling(
                    file.getFileName() + settings.readySuffix().orElseThrow()));
        }
    }

    public Found find() {
        Map<String, InputFile> files = new TreeMap<>(new NaturalOrder());
        List<String> waiting = new ArrayList<>();
        List<String> unmatched = new ArrayList<>();
        for (int i = 0; i < patterns.size(); i++) {
            boolean fixed = !FilePattern.hasWildcard(patterns.get(i))
                    && !USES_THE_RUN
                            .matcher(settings.patterns().get(i).content())
                            .find();
            List<Path> paths = matching(patterns.get(i));
            if (paths.isEmpty()) {
                unmatched.add(patterns.get(i));
            }
            for (Path path : paths) {
                String name = SourceText.name(root, path);
                if (!isReady(path)) {
                    waiting.add(name);
                    continue;
                }
                InputFile twin = files.put(InputFile.unpacked(name), InputFile.read(path, name, fixed));
                if (twin != null && !twin.name().equals(name)) {
                    throw target.failure(
                            "Both " + twin.name() + " and " + name + " match, and they may hold the same rows.",
                            "Remove one of them.");
                }
            }
        }
        waiting.sort(new NaturalOrder());
        return new Found(List.copyOf(files.values()), waiting, unmatched);
    }

    /** Fails unless every file is there and ready. A load that builds its table anew would lose the rows of a file that is late. */
    public void requireAll(Found found) {
        if (!found.waiting().isEmpty()) {
            throw target.failure(
                            found.waiting().get(0) + " has no marker yet, so " + target.name()
                                    + " would be replaced without its rows. Nothing was changed.",
                            "Run again when it is ready.")
                    .about(Topic.MISSING_FILE);
        }
        if (!found.unmatched().isEmpty() && !settings.allowsNoFiles()) {
            throw target.failure(
                            "No file matches " + found.unmatched().get(0) + ", so " + target.name()
                                    + " would be replaced without its rows. Nothing was changed.",
                            "If a day may have no such file, set allow_no_files: true.")
                    .about(Topic.MISSING_FILE);
        }
    }

    /** The next run would take the export for a delivery, and load the table into itself. */
    public void refuseOwnExports() {
        for (ExportFile export : target.settings().exports()) {
            Path file = root.resolve(render(export.path()).strip()).normalize();
            for (String pattern : patterns) {
                if (new FilePattern(root, pattern).matches(file)) {
                    throw target.failure(
                            "This load exports to " + SourceText.name(root, file) + ", which its own pattern " + pattern
                                    + " matches.",
                            "Export to another folder.");
                }
            }
        }
    }

    /** The file that the log knows by a name, whether or not today's patterns match it. */
    Optional<InputFile> logged(String name) {
        return Stream.of(name, InputFile.unpacked(name), InputFile.unpacked(name) + ".gz")
                .filter(candidate -> Files.isRegularFile(root.resolve(candidate)))
                .findFirst()
                .map(found -> InputFile.read(root.resolve(found), found, false));
    }

    /** An entry's file, if it is in the archive as it was loaded. */
    Optional<InputFile> archived(LogEntry entry) {
        return archive.stream()
                .flatMap(folder -> Stream.of(folder, onDate(folder, entry.date()), onDate(folder, entry.lastDate())))
                .distinct()
                .flatMap(folder -> FileArchiver.places(folder, FilenameUtils.getName(entry.file()))
                        .takeWhile(Files::isRegularFile))
                .map(path -> InputFile.read(path, SourceText.name(root, path), false))
                .filter(file -> file.checksum().equals(entry.checksum()))
                .findFirst();
    }

    /** An archive may have a folder for each run date. */
    private Path onDate(Path folder, LocalDate date) {
        return Path.of(folder.toString().replace(today.toString(), date.toString()));
    }

    boolean isReady(Path file) {
        return settings.readySuffix().isEmpty()
                || markers(file).stream()
                        .anyMatch(marker -> marker.toFile().lastModified() + OLDEST_MARKER.toMillis()
                                >= file.toFile().lastModified());
    }

    /** The markers that say a file is complete: its name and the suffix, with or without its extension. */
    List<Path> markers(Path file) {
        if (settings.readySuffix().isEmpty()) {
            return List.of();
        }
        String name = String.valueOf(file.getFileName());
        return Stream.of(name, InputFile.unpacked(name), FilenameUtils.removeExtension(InputFile.unpacked(name)))
                .distinct()
                .map(stem -> file.resolveSibling(stem + settings.readySuffix().get()))
                .filter(Files::isRegularFile)
                .toList();
    }

    public DiagnosticException noFile(Found found) {
        if (!found.waiting().isEmpty()) {
            return target.failure(
                            "No file is ready: there is no marker "
                                    + found.waiting().get(0)
                                    + settings.readySuffix().orElseThrow()
                                    + ", or it is over an hour older than its file.",
                            "Run again when it is there. If a day may have no file, set allow_no_files: true.")
                    .about(Topic.MISSING_FILE);
        }
        return target.failure(
                        "No file matches " + String.join(", ", patterns) + ".",
                        "Paths start at the project's root. If a day may have none, set allow_no_files: true.")
                .about(Topic.MISSING_FILE);
    }

    private String render(SourceText template) {
        return templates.render(template).replace('\\', '/');
    }

    private List<Path> matching(String pattern) {
        try {
            FilePattern files = new FilePattern(root, pattern);
            if (archive.filter(files.folder()::startsWith).isPresent()) {
                throw target.failure(
                        "The files " + pattern + " lie in the archive.", "Give the archive a folder of its own.");
            }
            return files.find().stream().filter(this::mayHoldRows).toList();
        } catch (IOException | UncheckedIOException | IllegalArgumentException failure) {
            throw target.failure("Cannot read " + pattern + ": " + failure + ".", "");
        }
    }

    /** False for hidden files, a spreadsheet's locks, markers and what was archived. */
    private boolean mayHoldRows(Path path) {
        String name = String.valueOf(path.getFileName());
        return Files.isRegularFile(path)
                && !name.startsWith(".")
                && !name.startsWith("~$")
                && settings.readySuffix().filter(name::endsWith).isEmpty()
                && archive.filter(path::startsWith).isEmpty();
    }
}
