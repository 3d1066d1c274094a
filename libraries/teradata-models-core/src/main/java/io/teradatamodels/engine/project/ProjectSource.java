package io.teradatamodels.engine.project;

import com.google.gson.GsonBuilder;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.engine.request.Folders;
import io.teradatamodels.engine.request.Invocation;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.ProjectFolder;
import io.teradatamodels.project.ProjectReader;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.project.Value;
import io.teradatamodels.project.YamlReader;
import io.teradatamodels.report.Console;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A project's files and its profile. Each is read when it is first needed, so that a run can be recorded even if they cannot be read. */
public final class ProjectSource {
    private final Invocation invocation;
    private final Problems problems = new Problems();
    private final ProjectReader reader;
    private final LocalDate runDate;
    private final boolean hasProfile;
    private volatile Secrets secrets;
    private Set<String> needlessVars = Set.of();
    private @Nullable ProjectFolder files;
    private @Nullable Target target;
    private @Nullable Project project;

    public ProjectSource(Invocation invocation) {
        this(invocation, Optional.empty(), Secrets.of(invocation.environment()));
    }

    private ProjectSource(Invocation invocation, Optional<Target> chosen, Secrets secrets) {
        this.invocation = invocation;
        this.runDate = invocation.runDate().orElseGet(() -> LocalDate.now(ZoneId.systemDefault()));
        this.reader = new ProjectReader(
                invocation.folders().root(),
                invocation.environment(),
                runDate,
                invocation.live().texts(),
                problems);
        this.hasProfile = chosen.isEmpty();
        this.target = chosen.orElse(null);
        this.secrets = secrets;
    }

    /** Another project, which has no profile of its own and works on a target that is already chosen. */
    public ProjectSource forProject(Release other, Target chosen) {
        return new ProjectSource(
                invocation.withProject(other, Folders.of(other.location())), Optional.of(chosen), secrets());
    }

    public Invocation invocation() {
        return invocation;
    }

    public LocalDate runDate() {
        return runDate;
    }

    public Target target() {
        if (target == null) {
            secrets = secrets.and(reader.secrets(files(), invocation.profile(), vars()));
            hideLogonPasswords();
            Target read = reader.target(files(), invocation.profile(), vars());
            problems.stopOnErrors();
            target = read;
        }
        return target;
    }

    /** The target, unless the profile lacks it or cannot be read. */
    public Optional<Target> readableTarget() {
        try {
            return Optional.of(target());
        } catch (DiagnosticException unreadable) {
            // Whatever needs the target reports why.
            return Optional.empty();
        }
    }

    public Optional<String> targetName() {
        return readableTarget().map(Target::name).or(invocation.profile()::target);
    }

    public Secrets secrets() {
        // The profile is read with the target.
        target();
        return secrets;
    }

    /** The secrets that could be read, even from a profile with errors. */
    public Secrets readableSecrets() {
        readableTarget();
        return secrets;
    }

    public String hide(String text) {
        return readableSecrets().hide(text);
    }

    /** The vars of the command line as a run's records keep them. A retry needs no password of a script's logon, so those are left out. */
    public String varsToRecord() {
        readableTarget();
        if (needlessVars.isEmpty()) {
            return hide(invocation.vars());
        }
        Map<String, @Nullable Object> kept = vars().mapAsWritten();
        kept.keySet().removeAll(needlessVars);
        return hide(new GsonBuilder()
                .disableHtmlEscaping()
                .serializeNulls()
                .create()
                .toJson(kept));
    }

    private void hideLogonPasswords() {
        if (invocation.vars().isBlank()) {
            return;
        }
        Map<String, Value> passwords = vars().map();
        passwords.keySet().retainAll(reader.passwordVars(files()));
        // One that the profile reads too is a secret already, and a retry must be given it again.
        Set<String> needless = new HashSet<>(needlessVars);
        passwords.forEach((name, value) -> {
            if (!secrets.values().contains(value.written())) {
                needless.add(name);
            }
        });
        needlessVars = needless;
        secrets = secrets.and(passwords.values().stream().map(Value::written).toList());
    }

    /** A console that shows no secret that has been read by the time a line is printed. */
    public Console hiding(Console console) {
        return console.hiding(() -> secrets);
    }

    public Project project() {
        if (project == null) {
            project = Workers.deep(() -> reader.read(files(), packages(), target(), vars()));
        }
        return project;
    }

    /** The protected outputs of the profile that are on this target's server. */
    public List<Target> protectedOutputs() {
        return hasProfile ? reader.protectedOutputs(files(), invocation.profile(), vars(), target()) : List.of();
    }

    /** The project as another output reads it. Files that only that output's environment can fill in are taken as they are here. */
    Project projectOn(Target output, Problems found) {
        Project own = project();
        ProjectReader other = new ProjectReader(
                invocation.folders().root(),
                invocation.environment(),
                runDate,
                invocation.live().texts(),
                found);
        return found.attempt(() -> Workers.deep(() -> other.read(files(), packages(), output, vars())))
                .filter(read -> !found.hasErrors())
                .orElse(new Project(
                        own.root(),
                        own.name(),
                        output,
                        own.packages(),
                        own.resources(),
                        own.functions(),
                        own.selectors()));
    }

    /** What reading has found so far. Compilation adds to it, so that all are reported together. */
    Problems problems() {
        return problems;
    }

    private ProjectFolder files() {
        if (files == null) {
            Release release = invocation.project();
            files = release.open(invocation.folders().work().resolve("release"))
                    .orElseThrow(() -> new DiagnosticException(
                            release.coordinates() + " holds no project of models.",
                            "Name an artifact whose packaging is teradata-models."));
        }
        return files;
    }

    private List<ProjectFolder> packages() {
        Path unpacked = invocation.folders().work().resolve("packages");
        return invocation.project().dependencies().stream()
                .flatMap(dependency -> dependency.open(unpacked).stream())
                .toList();
    }

    private Value vars() {
        Position start = Position.startOf("teradata.vars");
        Value vars = invocation.vars().isBlank()
                ? Value.of(start, null)
                : YamlReader.read(new SourceText(start, invocation.vars()));
        if (!invocation.vars().isBlank() && !vars.isMap()) {
            throw new DiagnosticException(
                    "teradata.vars is not a YAML map.",
                    "Write it as -Dteradata.vars='{start: 2024-01-01, region: north}'.");
        }
        return vars;
    }
}
