package io.teradatamodels.maven.reactor;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.request.Release;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.maven.RepositoryUtils;
import org.apache.maven.execution.MavenSession;
import org.apache.maven.project.MavenProject;
import org.eclipse.aether.RepositorySystem;
import org.eclipse.aether.artifact.Artifact;
import org.eclipse.aether.artifact.DefaultArtifact;
import org.eclipse.aether.collection.CollectRequest;
import org.eclipse.aether.graph.Dependency;
import org.eclipse.aether.repository.RemoteRepository;
import org.eclipse.aether.resolution.ArtifactResult;
import org.eclipse.aether.resolution.DependencyRequest;
import org.eclipse.aether.resolution.DependencyResolutionException;

/** Finds packages and releases. A sibling module is read from its checkout, so it need not be packaged first. */
public record MavenRepository(
        RepositorySystem system, MavenSession session, Modules modules, MavenProject project, Optional<String> extra)
        implements Release.Repository {
    /** The project that is being built, with all that it depends on. */
    Release checkout() {
        Map<String, Release> found = new LinkedHashMap<>();
        gather(project, found);
        return new Release(Modules.coordinates(project), project.getBasedir().toPath(), List.copyOf(found.values()));
    }

    @Override
    public Release resolve(String coordinates) {
        if (!coordinates.matches("[^: ]+:[^: ]+:[^: ]+")) {
            throw new DiagnosticException(
                    "'" + coordinates + "' does not name a release.", "Write group:artifact:version.");
        }
        List<Release> all = resolve(
                new CollectRequest(new Dependency(new DefaultArtifact(coordinates), "compile"), repositories()));
        return new Release(all.get(0).coordinates(), all.get(0).location(), all.subList(1, all.size()));
    }

    @Override
    public Optional<String> location() {
        return extra.map(text -> text.replaceFirst("//[^/]*@", "//"));
    }

    @Override
    public Release.Repository orAt(String location) {
        return extra.isPresent() ? this : new MavenRepository(system, session, modules, project, Optional.of(location));
    }

    private void gather(MavenProject user, Map<String, Release> found) {
        List<Dependency> released = new ArrayList<>();
        for (org.apache.maven.model.Dependency dependency : user.getDependencies()) {
            String coordinates =
                    dependency.getGroupId() + ":" + dependency.getArtifactId() + ":" + dependency.getVersion();
            Optional<MavenProject> sibling = modules.find(coordinates);
            if (sibling.isEmpty()) {
                released.add(RepositoryUtils.toDependency(
                        dependency, session.getRepositorySession().getArtifactTypeRegistry()));
            } else if (sibling.get().getPackaging().equals(Reactor.PACKAGING)) {
                gather(sibling.get(), found);
                found.put(
                        withoutVersion(coordinates),
                        new Release(coordinates, sibling.get().getBasedir().toPath(), List.of()));
            }
        }
        if (!released.isEmpty()) {
            List<Dependency> managed = Stream.ofNullable(user.getDependencyManagement())
                    .flatMap(management -> management.getDependencies().stream())
                    .map(dependency -> RepositoryUtils.toDependency(
                            dependency, session.getRepositorySession().getArtifactTypeRegistry()))
                    .toList();
            resolve(new CollectRequest(released, managed, user.getRemoteProjectRepositories()))
                    .forEach(release -> found.put(withoutVersion(release.coordinates()), release));
        }
    }

    private List<Release> resolve(CollectRequest request) {
        try {
            return system
                    .resolveDependencies(session.getRepositorySession(), new DependencyRequest(request, null))
                    .getArtifactResults()
                    .stream()
                    .map(ArtifactResult::getArtifact)
                    .filter(artifact -> artifact.getExtension().equals("jar"))
                    .map(this::release)
                    .toList();
        } catch (DependencyResolutionException failure) {
            throw new DiagnosticException(
                    String.valueOf(failure.getMessage()),
                    "Check the coordinates. If neither the POM nor Maven's settings name the repository, give -Dteradata.repository.");
        }
    }

    private Release release(Artifact artifact) {
        String coordinates = artifact.getGroupId() + ":" + artifact.getArtifactId() + ":" + artifact.getBaseVersion();
        return new Release(coordinates, artifact.getFile().toPath(), List.of());
    }

    /** A project's releases are where it deploys them. */
    private List<RemoteRepository> repositories() {
        Stream<RemoteRepository> deployedTo = Stream.ofNullable(project.getDistributionManagement())
                .flatMap(management -> Stream.of(management.getRepository(), management.getSnapshotRepository()))
                .filter(Objects::nonNull)
                .map(repository ->
                        new RemoteRepository.Builder(repository.getId(), "default", repository.getUrl()).build());
        Stream<RemoteRepository> named = extra.stream()
                .map(text -> text.contains("::") ? text : "releases::" + text)
                .map(text -> new RemoteRepository.Builder(
                                StringUtils.substringBefore(text, "::"),
                                "default",
                                StringUtils.substringAfter(text, "::"))
                        .build());
        List<RemoteRepository> own = Stream.concat(named, deployedTo).toList();
        return Stream.concat(
                        system.newResolutionRepositories(session.getRepositorySession(), own).stream(),
                        project.getRemoteProjectRepositories().stream())
                .toList();
    }

    private static String withoutVersion(String coordinates) {
        return StringUtils.substringBeforeLast(coordinates, ":");
    }
}
