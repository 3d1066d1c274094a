package io.teradatamodels.editor.index;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.LiveProject;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.project.Inspection;
import io.teradatamodels.project.Profiles;
import io.teradatamodels.project.Target;
import io.teradatamodels.warehouse.Connections;
import java.io.File;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.Driver;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The project with an editor's unsaved text. It is compiled when it is asked about after a change. One thread at a time may call it. */
public final class EditorWorkspace {
    /** The project as of the last edit. It has no index if its files cannot even be read. */
    public record Checked(List<Diagnostic> problems, DocumentSet documents, Optional<ProjectIndex> index) {}

    private final Path root;
    private final Configuration configuration;
    private final Optional<String> preferredTarget;
    private final LiveProject live;
    private final Map<String, String> unsaved = new HashMap<>();
    private @Nullable Checked checked;
    private Optional<ProjectIndex> lastReadable = Optional.empty();
    private volatile UnaryOperator<String> hiding = UnaryOperator.identity();

    /** The preferred target, or else the profile's own, is used only if it is local. */
    public EditorWorkspace(Path root, Configuration configuration, Optional<String> preferredTarget) {
        this.root = root;
        this.configuration =
                configuration.connections(EditorWorkspace::connectLocally).servers(id -> Map.of());
        this.preferredTarget = preferredTarget;
        this.live = configuration.live();
        chooseTarget();
    }

    private static Connection connectLocally(Driver driver, String url, Properties properties) throws SQLException {
        if (url.startsWith("jdbc:teradata:")) {
            throw new DiagnosticException("The language server never logs on to a server.", "");
        }
        return Connections.DIRECT.open(driver, url, properties);
    }

    private void chooseTarget() {
        configuration.target(preferredTarget.orElse(null));
        if (live.models().project().readableTarget().filter(Target::local).isEmpty()) {
            configuration.target(Profiles.LOCAL);
        }
        hiding = live.models().project().secrets()::hide;
    }

    public void edit(String file, String text) {
        unsaved.put(file, text);
        live.edit(root.resolve(file), text);
        checked = null;
    }

    public void close(String file) {
        unsaved.remove(file);
        live.close(root.resolve(file));
        checked = null;
    }

    /** Any saved file may have changed, the profile too. */
    public void refresh() {
        chooseTarget();
        checked = null;
    }

    public Checked checked() {
        if (checked == null) {
            Inspection inspection = live.inspect();
            DocumentSet documents = new DocumentSet(root, unsaved);
            inspection
                    .compilation()
                    .ifPresent(compilation -> lastReadable = Optional.of(new ProjectIndex(compilation, documents)));
            checked = new Checked(
                    inspection.problems(),
                    documents,
                    lastReadable.filter(index -> inspection.compilation().isPresent()));
        }
        return checked;
    }

    /** While a YAML file is half typed, this has the nodes of the last compilation, and the text as it is now. */
    public Optional<ProjectIndex> index() {
        Checked now = checked();
        return now.index()
                .or(() -> lastReadable.map(earlier -> new ProjectIndex(earlier.compilation(), now.documents())));
    }

    /** The project as it would be if some files had other texts. */
    public Checked trial(Map<String, String> texts) {
        Map<String, String> before = new HashMap<>(unsaved);
        Optional<ProjectIndex> readable = lastReadable;
        try {
            texts.forEach(this::edit);
            return checked();
        } finally {
            texts.keySet().forEach(file -> {
                if (before.containsKey(file)) {
                    edit(file, before.get(file));
                } else {
                    close(file);
                }
            });
            lastReadable = readable;
        }
    }

    /** Whether there is such a file. A position may also name a property, or a built-in macro's file. */
    public boolean has(String file) {
        return unsaved.containsKey(file) || new File(root.toFile(), file).isFile();
    }

    public TeradataModels models() {
        return live.models();
    }

    /** Some text without the profile's and the environment's secrets. */
    public String hide(String text) {
        return hiding.apply(text);
    }
}
