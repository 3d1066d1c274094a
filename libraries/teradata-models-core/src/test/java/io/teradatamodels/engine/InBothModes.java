package io.teradatamodels.engine;

import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.api.parallel.ResourceLock;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;

/**
 * The behavioural suite. Each test of a subclass runs on a fresh project in ANSI mode, on the local target, and again in TERA mode, by the
 * path that a server takes. With {@code -Dsuite.profiles}, both go to that server.
 */
@ResourceLock(providers = SuiteTarget.OneAtATime.class)
@ParameterizedClass
@EnumSource(TransactionMode.class)
public abstract class InBothModes {
    @Parameter
    protected TransactionMode mode;

    @TempDir
    protected Path root;

    protected TestProject project;

    /** Keeps the database behind a forwarding driver open. */
    private Connection owner;

    @BeforeEach
    void createProject(TestInfo test) throws SQLException {
        project = new TestProject(root, mode);
        if (getClass().isAnnotationPresent(NeedsLocalTarget.class)
                || test.getTestMethod().orElseThrow().isAnnotationPresent(NeedsLocalTarget.class)) {
            return;
        }
        if (SuiteTarget.isNamed()) {
            project.environment.putAll(System.getenv());
            project.moveTo(SuiteTarget.named());
        } else if (mode == TransactionMode.TERA) {
            ForwardingDriver driver = new ForwardingDriver();
            owner = driver.furnish("scratch");
            project.moveTo(new SuiteTarget(ForwardingDriver.output("scratch"), driver));
        } else {
            project.inMemory();
        }
    }

    @AfterEach
    void closeProject() throws SQLException {
        project.close();
        if (owner != null) {
            owner.close();
        }
    }
}
