package io.teradatamodels.engine;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.local.LocalDriver;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Properties;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HeldDatabaseTest {
    @TempDir
    Path root;

    private static FileChannel guardOf(Path database) throws IOException {
        Files.createDirectories(database.getParent());
        return FileChannel.open(Path.of(database + ".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    }

    @Test
    void aBuildSaysThatTheDatabaseIsHeld() throws IOException {
        TestProject project = new TestProject(root).model("m", "SELECT 1 AS x");
        try (FileChannel guard = guardOf(root.resolve("target/teradata/local.duckdb"))) {
            assertThat(guard.tryLock()).isNotNull();
            assertThatThrownBy(() -> project.models().build(Selection.ALL, Flags.NONE))
                    .hasMessageContaining("The local database is open in another");
        }
    }

    @Test
    void aLogonThatFailsReleasesTheDatabase() throws IOException, SQLException {
        Path database = root.resolve("local.duckdb");
        Properties properties = new Properties();
        properties.setProperty("DATABASE", "refused");
        new LocalDriver()
                .connect(LocalDriver.URL_PREFIX + database, new Properties())
                .close();
        // The first request records the new default database, and now cannot.
        try (Connection raw = DriverManager.getConnection("jdbc:duckdb:" + database);
                Statement statement = raw.createStatement()) {
            statement.execute("DROP TABLE IF EXISTS redo; CREATE VIEW redo AS SELECT 1 AS id");
        }
        assertThatThrownBy(() -> new LocalDriver().connect(LocalDriver.URL_PREFIX + database, properties))
                .isInstanceOf(SQLException.class);
        try (FileChannel guard = guardOf(database)) {
            assertThat(guard.tryLock()).isNotNull();
        }
    }
}
