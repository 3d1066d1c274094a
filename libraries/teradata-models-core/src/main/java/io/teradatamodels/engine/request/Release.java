package io.teradatamodels.engine.request;

import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.ProjectFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.commons.lang3.Strings;

/**
 * One version of a project: a checkout, or a jar.
 *
 * @param coordinates group:artifact:version
 * @param dependencies all that it needs, however indirectly. Those that hold no project of ours are passed over.
 */
public record Release(String coordinates, Path location, List<Release> dependencies) {
    /** Finds released jars. */
    public interface Repository {
        Release resolve(String coordinates);

        /** The further place that the command told it to look in, which a retry is to remember. It holds no credentials. */
        default Optional<String> location() {
            return Optional.empty();
        }

        /** One that looks in such a place, unless this one was given its own. */
        default Repository orAt(String location) {
            return this;
        }
    }

    private static final String OURS = "META-INF/teradata-models/";

    /** Under this folder a jar has the layout of the project. The number is the version of that format. */
    public static final String FOLDER = OURS + "1/";

    /** The same for a project with dbt's files, which a release that cannot read those must refuse. */
    public static final String FOLDER_WITH_DBT = OURS + "2/";

    private static final long LARGEST_UNPACKED = 2L << 30;

    public String artifactId() {
        return coordinates.split(":")[1];
    }

    public boolean isJar() {
        return Files.isRegularFile(location);
    }

    /** The project's files, if it is one of ours. A jar's are unpacked below a folder, where messages can point to them. */
    public Optional<ProjectFolder> open(Path unpacked) {
        if (!isJar()) {
            return Optional.of(new ProjectFolder(artifactId(), location));
        }
        Path folder = unpacked.resolve(artifactId()).normalize();

        try (ZipFile jar = new ZipFile(location.toFile())) {
            List<? extends ZipEntry> entries = jar.stream()
                    .filter(entry -> entry.getName().startsWith(OURS) && !entry.isDirectory())
                    .toList();
            long room = LARGEST_UNPACKED;
            SortedMap<String, ZipEntry> files = new TreeMap<>();
            for (ZipEntry entry : entries) {
                if (!Strings.CS.startsWithAny(entry.getName(), FOLDER, FOLDER_WITH_DBT)) {
                    throw new DiagnosticException(
                            coordinates + " was packaged by a later release of this plugin.", "Use that release.");
                }
                Path file = folder.resolve(entry.getName().substring(FOLDER.length()))
                        .normalize();
                room -= entry.getSize();
                if (!file.startsWith(folder) || room < 0) {
                    throw new DiagnosticException(
                            coordinates + " has a file outside its project, or unpacks to more than 2 GB.",
                            "Package it again.");
                }
                files.put(SourceText.name(folder, file), entry);
            }
            return files.isEmpty()
                    ? Optional.empty()
                    : Optional.of(
                            new ProjectFolder(artifactId(), new UnpackedJar(jar, files).in(unpacked, artifactId())));
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot unpack " + location + ": " + failure + ".", "");
        }
    }
}
