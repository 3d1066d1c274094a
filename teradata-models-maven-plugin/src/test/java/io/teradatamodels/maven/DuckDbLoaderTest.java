package io.teradatamodels.maven;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.IOUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DuckDbLoaderTest {
    private static final String LIBRARY = "libduckdb_java.so_linux_amd64";

    @TempDir
    Path folder;

    private Path jar;

    @BeforeEach
    void writeJar() throws IOException {
        jar = folder.resolve("driver.jar");
        try (ZipOutputStream zip = new ZipOutputStream(Files.newOutputStream(jar))) {
            zip.putNextEntry(new ZipEntry(LIBRARY));
            zip.write("native code".getBytes(UTF_8));
        }
    }

    @Test
    void inflatesTheLibraryOnce() throws IOException {
        assertThat(library()).isEqualTo("file: native code");
        FileTime earlier = FileTime.fromMillis(0);
        Files.setLastModifiedTime(folder.resolve(LIBRARY), earlier);

        assertThat(library()).isEqualTo("file: native code");
        assertThat(Files.getLastModifiedTime(folder.resolve(LIBRARY))).isEqualTo(earlier);
    }

    @Test
    void replacesACopyThatIsDamaged() throws IOException {
        Files.writeString(folder.resolve(LIBRARY), "native c0de");

        assertThat(library()).isEqualTo("file: native code");
    }

    @Test
    void givesTheJarsOwnWhereNoCopyCanBeKept() throws IOException {
        Files.createDirectories(folder.resolve(LIBRARY).resolve("in the way"));

        assertThat(library()).isEqualTo("jar: native code");
        assertThat(folder.toFile().list()).containsExactlyInAnyOrder("driver.jar", LIBRARY);
    }

    private String library() throws IOException {
        try (DuckDbLoader loader = new DuckDbLoader(jar)) {
            URL found = loader.getResource(LIBRARY);
            return found.getProtocol() + ": " + IOUtils.toString(found, UTF_8);
        }
    }
}
