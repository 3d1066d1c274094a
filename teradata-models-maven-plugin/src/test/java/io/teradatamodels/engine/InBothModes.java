package io.teradatamodels.engine;

import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/** Runs each test of a subclass on a fresh project in ANSI mode, and again in TERA mode. */
@ParameterizedClass
@EnumSource(TransactionMode.class)
public abstract class InBothModes {
    @Parameter
    protected TransactionMode mode;

    @TempDir
    protected Path root;

    protected TestProject project;

    @BeforeEach
    void createProject() {
        project = new TestProject(root, mode);
    }

    @AfterEach
    void closeProject() throws SQLException {
        project.close();
    }
}
