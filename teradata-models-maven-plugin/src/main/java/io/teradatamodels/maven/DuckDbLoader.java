package io.teradatamodels.maven;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.MalformedURLException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.UUID;
import java.util.zip.CRC32;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.maven.plugin.descriptor.PluginDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * Loads DuckDB's driver, and gives it its native library already inflated. The driver would inflate those 70 MB at the
 * start of every command. The copy is kept beside the driver's jar, where it is no more open to others than the jar is.
 */
final class DuckDbLoader extends URLClassLoader {
    private static final String PACKAGE = "org.duckdb";
    private static final String LIBRARY = "libduckdb_java.";

    static {
        registerAsParallelCapable();
    }

    private final Path jar;

    DuckDbLoader(Path jar) {
        super(new URL[] {url(jar)}, getPlatformClassLoader());
        this.jar = jar;
    }

    /** Must come before the plugin's first use of DuckDB. A class realm keeps the first loader that it is given for a package. */
    static void serve(PluginDescriptor plugin) {
        plugin.getArtifacts().stream()
                .filter(artifact -> artifact.getGroupId().equals(PACKAGE))
                .findFirst()
                .ifPresent(driver -> plugin.getClassRealm()
                        .importFrom(new DuckDbLoader(driver.getFile().toPath()), PACKAGE));
    }

    @Override
    public @Nullable URL findResource(String name) {
        URL packed = super.findResource(name);
        if (packed == null || !name.startsWith(LIBRARY)) {
            return packed;
        }
        try {
            return url(inflated(name));
        } catch (IOException readOnlyRepository) {
            return packed;
        }
    }

    private Path inflated(String name) throws IOException {
        Path copy = jar.resolveSibling(name);
        try (ZipFile zip = new ZipFile(jar.toFile())) {
            ZipEntry entry = zip.getEntry(name);
            if (!Files.isRegularFile(copy) || checksum(copy) != entry.getCrc()) {
                // Several builds may share the repository, so each writes a file of its own.
                Path partial = jar.resolveSibling(name + "." + UUID.randomUUID());
                try (InputStream bytes = zip.getInputStream(entry)) {
                    Files.copy(bytes, partial);
                    Files.move(partial, copy, StandardCopyOption.ATOMIC_MOVE);
                } finally {
                    Files.deleteIfExists(partial);
                }
            }
        }
        return copy;
    }

    private static long checksum(Path file) throws IOException {
        try (FileChannel bytes = FileChannel.open(file)) {
            CRC32 checksum = new CRC32();
            checksum.update(bytes.map(FileChannel.MapMode.READ_ONLY, 0, bytes.size()));
            return checksum.getValue();
        }
    }

    private static URL url(Path file) {
        try {
            return file.toUri().toURL();
        } catch (MalformedURLException impossible) {
            throw new UncheckedIOException(impossible);
        }
    }
}
