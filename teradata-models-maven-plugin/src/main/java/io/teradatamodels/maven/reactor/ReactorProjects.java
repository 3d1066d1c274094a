package io.teradatamodels.maven.reactor;

import io.teradatamodels.api.Configuration;
import io.teradatamodels.api.ProjectView;
import io.teradatamodels.api.TeradataModels;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Siblings;
import io.teradatamodels.project.Profiles;
import io.teradatamodels.report.Console;
import java.io.File;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.maven.project.MavenProject;

/** Opens a module's project with the options of a goal, and those of its siblings when it must ask them something. */
public final class ReactorProjects {
    public record Options(
            Profiles.Choice profile,
            String vars,
            Optional<LocalDate> runDate,
            Optional<String> results,
            Optional<String> release,
            UnaryOperator<Configuration> reporting) {}

    /** A module on the target that it is compiled for, and on the one that the command names. */
    private record Opened(TeradataModels models, TeradataModels asAsked) {}

    private final Reactor reactor;
    private final Options options;
    private final Function<MavenProject, MavenRepository> repositories;
    private final Console console;
    private final Map<MavenProject, Opened> opened = new HashMap<>();

    public ReactorProjects(
            Reactor reactor, Options options, Function<MavenProject, MavenRepository> repositories, Console console) {
        this.reactor = reactor;
        this.options = options;
        this.repositories = repositories;
        this.console = console;
    }

    public TeradataModels own() {
        return of(reactor.project()).models();
    }

    /** Whether the module is only a package for others, which is compiled for the local target whichever the command names. */
    public boolean hasNoTarget() {
        return !own().equals(of(reactor.project()).asAsked());
    }

    /** Fails, and says why, if the module has not the target that the command names. */
    public void requireTarget() {
        of(reactor.project()).asAsked().project().target();
    }

    /** Whether this module lacks something that another of the same command has. */
    public boolean leavesToSiblings(String subject, Predicate<ProjectView> has) {
        return siblings().map(TeradataModels::project).haveInsteadOf(own().project(), subject, has);
    }

    private Siblings<TeradataModels> siblings() {
        return options.release().isPresent()
                ? Siblings.none()
                : reactor.siblings(other -> of(other).models());
    }

    private Opened of(MavenProject module) {
        return opened.computeIfAbsent(module, this::open);
    }

    private Opened open(MavenProject module) {
        Configuration configuration = configure(module);
        TeradataModels asked = configuration.load();
        if (!module.getPackaging().equals(Reactor.PACKAGING)
                || options.release().isPresent()
                || has(module, "profiles.yml", "profiles.yaml")) {
            return new Opened(asked, asked);
        }
        TeradataModels local = configuration.target(null).profilesFolder(null).load();
        Reactor place = new Reactor(reactor.session(), module);
        boolean lacksTarget = asked.project().readableTarget().isEmpty();
        if (lacksTarget && place.isPackageOfAnother()) {
            return new Opened(local, asked);
        }
        // On its own, a library that has a target can still run its macros there.
        boolean mayBeLibrary = (lacksTarget || !place.others().isEmpty())
                && !has(
                        module,
                        "src/main/models",
                        "src/main/seeds",
                        "models",
                        "seeds",
                        "src/main/snapshots",
                        "src/main/routines",
                        "src/main/loads",
                        "src/main/scripts");
        return new Opened(mayBeLibrary && hasNothingToRun(local) ? local : asked, asked);
    }

    private static boolean hasNothingToRun(TeradataModels models) {
        try {
            return models.project().hasNothingToRun();
        } catch (DiagnosticException unreadable) {
            // The goal meets the same error, and reports it.
            return false;
        }
    }

    private static boolean has(MavenProject module, String... paths) {
        return Stream.of(paths).anyMatch(path -> new File(module.getBasedir(), path).exists());
    }

    private Configuration configure(MavenProject module) {
        MavenRepository releases = repositories.apply(module);
        boolean hasPom = module.getFile() != null;
        Path root = hasPom
                ? module.getBasedir().toPath()
                : Path.of(reactor.session().getExecutionRootDirectory());
        Path output = hasPom ? Path.of(module.getBuild().getDirectory()) : root.resolve("target");
        Optional<Path> results = options.results().map(root::resolve);
        Release release = options.release()
                .map(releases::resolve)
                .orElseGet(() -> hasPom ? releases.checkout() : new Release("none:none:0", root, List.of()));
        Profiles.Choice profile = options.profile();
        Configuration configuration = options.reporting()
                .apply(TeradataModels.configure(root))
                .release(release)
                .repository(releases)
                .target(profile.target().orElse(null))
                .profilesFolder(profile.folder().orElse(null))
                .threads(profile.threads().orElse(null))
                .servers(profile.servers())
                .vars(options.vars())
                .runDate(options.runDate().orElse(null));
        if (module.equals(reactor.project())) {
            return configuration
                    .buildFolder(output)
                    .resultsFolder(results.orElse(null))
                    .console(console)
                    .siblings(siblings());
        }
        // The sibling may be building at this moment, so nothing is written to its folder.
        return configuration
                .buildFolder(
                        own().project().folders().work().resolve("siblings").resolve(module.getArtifactId()))
                .resultsFolder(results.orElse(output.resolve("teradata")));
    }
}
