package io.teradatamodels.skip;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.engine.GeneratedProject;
import io.teradatamodels.engine.Interceptor;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.BuildRequest;
import io.teradatamodels.engine.request.Flags;
import io.teradatamodels.engine.request.Selection;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Counts the requests of a first and a second build of 1,000 models that skip what has not changed. */
class SkippingBenchmark {
    @TempDir
    Path root;

    @Test
    void aSecondRunSendsFewRequests() throws SQLException {
        new GeneratedProject(root).seed(1000).models(1000, 100);
        try (TestProject project = new TestProject(root)) {
            AtomicInteger requests = new AtomicInteger();
            project.connections = Interceptor.watching(sql -> requests.incrementAndGet());
            BuildRequest skipping = new BuildRequest(Selection.ALL, Flags.of(Flags.Flag.SKIP_UNCHANGED));
            assertThat(project.attempt(skipping).values()).containsOnly(Status.SUCCESS, Status.PASS);
            int first = requests.getAndSet(0);
            assertThat(project.attempt(skipping).values()).containsOnly(Status.UNCHANGED);
            System.out.println("Requests of the first run: " + first + ". Of the second: " + requests + ".");
            assertThat(requests.get() * 100).isLessThan(first);
        }
    }
}
