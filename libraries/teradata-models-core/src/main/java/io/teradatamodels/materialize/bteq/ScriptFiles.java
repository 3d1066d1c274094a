package io.teradatamodels.materialize.bteq;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.Instruction;
import io.teradatamodels.bteq.RecordForm;
import io.teradatamodels.bteq.ReportLayout;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The files that one run of a script reads and writes. Paths start at the project's root. */
final class ScriptFiles implements AutoCloseable {
    private final Path root;
    private final boolean enabled;
    private final Map<Path, ExportedFile> written = new LinkedHashMap<>();

    /** Those that were started since the script last jumped, and so belong to the branch that it ends in. */
    private final Set<ExportedFile> ofLastBranch = new HashSet<>();

    private final Set<ExportedFile> incomplete = new HashSet<>();
    private boolean hasJumped;
    private Optional<ImportedFile> input = Optional.empty();
    private Optional<ExportedFile> output = Optional.empty();
    private Optional<Charset> encoding = Optional.empty();
    private RecordForm form = RecordForm.REPORT;
    private ReportLayout layout = ReportLayout.DEFAULT;
    private long limit = Long.MAX_VALUE;

    /** A rehearsal is not {@code enabled}: it writes no file, and takes each import for empty. */
    ScriptFiles(Path root, boolean enabled) {
        this.root = root;
        this.enabled = enabled;
    }

    boolean enabled() {
        return enabled;
    }

    /** Refuses to start a script that would empty a table and then find no file to fill it from. */
    void requireImports(BteqScript script) {
        Set<Path> exported = script.exportedFiles().stream().map(this::path).collect(toSet());
        for (Instruction instruction : script.instructions()) {
            boolean mayBeSkipped = instruction instanceof Instruction.When test
                    && (!test.condition().isOnErrorsAlone() || test.condition().holds(0, 0, 0));
            if (mayBeSkipped
                    || instruction instanceof Instruction.Jump
                    || instruction instanceof Instruction.Quit
                    || !enabled) {
                return;
            }
            if (instruction instanceof Instruction.OpenImport file
                    && !exported.contains(path(file.file()))
                    && !Files.exists(path(file.file()))) {
                throw new DiagnosticException(
                                file.position(),
                                "There is no file " + file.file() + ", so the script was not started.",
                                "A path starts at the project's root.")
                        .about(Topic.MISSING_FILE);
            }
        }
    }

    /** Follows a command that concerns files, and passes over any other. */
    void follow(Instruction instruction) {
        if (instruction instanceof Instruction.OpenImport file && enabled) {
            closeInput();
            input = Optional.of(new ImportedFile(file, readable(file.file()), encoding));
        } else if (instruction instanceof Instruction.CloseImport) {
            closeInput();
        } else if (instruction instanceof Instruction.OpenExport file && enabled) {
            open(file);
        } else if (instruction instanceof Instruction.CloseExport) {
            output = Optional.empty();
        } else if (instruction instanceof Instruction.ResponseForm response) {
            form = response.form();
        } else if (instruction instanceof Instruction.Layout setting) {
            layout = setting.change().apply(layout);
        } else if (instruction instanceof Instruction.Encoding setting) {
            encoding = Optional.of(setting.charset());
        }
    }

    private void open(Instruction.OpenExport command) {
        boolean isNew = !written.containsKey(path(command.file()));
        ExportedFile file = written.computeIfAbsent(path(command.file()), ExportedFile::new);
        if (isNew && hasJumped) {
            ofLastBranch.add(file);
        }
        output = Optional.of(file);
        form = command.form();
        limit = command.limit();
    }

    void noteJump() {
        hasJumped = true;
        ofLastBranch.clear();
    }

    /** Notes that a query which was to add to the open file has failed. */
    void noteGap() {
        output.ifPresent(incomplete::add);
    }

    Optional<ImportedFile> input() {
        return input;
    }

    Optional<ExportedFile> output() {
        return output;
    }

    ExportedFile.Shape shape(Position request) {
        return new ExportedFile.Shape(form, layout, limit, encoding, request);
    }

    /** The text of a file that the script has written, for .RUN. */
    SourceText text(String file) {
        return new SourceText(
                Position.startOf(file),
                SourceText.read(root, readable(file), encoding.orElse(StandardCharsets.UTF_8))
                        .content());
    }

    boolean hasWritten(String file) {
        return written.containsKey(path(file));
    }

    private Path readable(String file) {
        ExportedFile own = written.get(path(file));
        return own == null ? path(file) : own.partial();
    }

    private Path path(String file) {
        return root.resolve(file).normalize();
    }

    /** Gives a line for each file. */
    List<String> publishAll() {
        return written.values().stream().map(file -> file.publish(root)).toList();
    }

    /** A script that fails leaves the earlier files as they were, but for what it wrote on its way out, such as a list of bad rows. */
    List<String> publishAfterFailure() {
        return written.values().stream()
                .filter(file -> ofLastBranch.contains(file) && !incomplete.contains(file))
                .map(file -> file.publish(root))
                .toList();
    }

    private void closeInput() {
        input.ifPresent(ImportedFile::close);
        input = Optional.empty();
    }

    @Override
    public void close() {
        written.values().forEach(ExportedFile::close);
        closeInput();
    }
}
