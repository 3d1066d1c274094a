package io.teradatamodels.load;

import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** Gives each test a project of its own, with a feed in it. */
abstract class WithFeed {
    @TempDir
    Path root;

    TestProject project;
    Feed feed;

    @BeforeEach
    void createProject() {
        project = new TestProject(root);
        feed = new Feed(project);
    }

    @AfterEach
    void closeProject() throws SQLException {
        project.close();
    }
}
