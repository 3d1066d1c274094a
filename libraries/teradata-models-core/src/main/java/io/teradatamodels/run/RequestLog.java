package io.teradatamodels.run;

import static java.util.stream.Collectors.joining;

import io.teradatamodels.artifact.OutputFiles;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.diagnostic.Topic;
import io.teradatamodels.materialize.job.Gate;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.sql.error.ErrorCode;
import io.teradatamodels.warehouse.RequestFailure;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Every request that one node sends, written under {@code run} so that a failure can point to it. */
public final class RequestLog implements Consumer<String> {
    /** A stream sends a few for each batch, without end. */
    private static final int MOST_REQUESTS = 5000;

    private static final int SHOWN_FRAMES = 8;

    private final Path file;
    private final String name;
    private final Secrets secrets;
    private final List<String> requests = new ArrayList<>();
    private Optional<RequestFailure> failure = Optional.empty();

    public RequestLog(Path root, Path file, Secrets secrets) {
        this.file = file;
        this.name = SourceText.name(root, file);
        this.secrets = secrets;
    }

    @Override
    public void accept(String sql) {
        if (requests.size() == MOST_REQUESTS) {
            requests.set(MOST_REQUESTS - 2, "/* Further requests are left out, up to the last. */");
            requests.remove(MOST_REQUESTS - 1);
        }
        requests.add(sql);
    }

    public List<String> requests() {
        return List.copyOf(requests);
    }

    /** The failed request that was last explained, if one was. */
    public Optional<RequestFailure> failure() {
        return failure;
    }

    public boolean isEmpty() {
        return requests.isEmpty();
    }

    /** Where the last request starts in the file. */
    public String place() {
        return name + ":"
                + (1
                        + requests.stream()
                                .limit(Math.max(0, requests.size() - 1L))
                                .mapToInt(sql -> StringUtils.countMatches(sql, '\n') + 3)
                                .sum());
    }

    /** What to tell the user of any failure. One that we did not foresee is our own fault, and says where it arose. */
    List<Diagnostic> problems(Position position, Throwable failure) {
        if (failure instanceof RequestFailure request) {
            return List.of(explain(position, request));
        }
        if (failure instanceof DiagnosticException own) {
            return own.diagnostics();
        }
        if (failure instanceof Gate.Rejected) {
            return List.of(Diagnostic.error(position, String.valueOf(failure.getMessage()), "")
                    .about(Topic.TEST_RESULT));
        }
        String frames = Stream.of(failure.getStackTrace())
                .limit(SHOWN_FRAMES)
                .map(frame -> "\n    at " + frame)
                .collect(joining());
        return List.of(Diagnostic.error(
                position,
                "Teradata Models failed unexpectedly: " + failure,
                "This is a bug of ours. Please report it, with these lines:" + frames));
    }

    public Diagnostic explain(Position position, RequestFailure failure) {
        this.failure = Optional.of(failure);
        String where = requests.isEmpty() ? "" : "The SQL that was sent is at " + place();
        return Diagnostic.error(position, String.valueOf(failure.getMessage()), (advice(failure) + " " + where).strip())
                .about(failure.topic());
    }

    private static String advice(RequestFailure failure) {
        if (failure.outcomeUnknown()) {
            return "The session was lost, so the request may or may not have been done; it was not repeated. The next run finishes the job.";
        }
        if (failure.is(ErrorCode.NO_SUCH_DATABASE)) {
            return "Correct the name, or have the database created: by its DBA, or with create_database_size in the profile.";
        }
        return "";
    }

    public void write() {
        if (!requests.isEmpty()) {
            OutputFiles.write(
                    file,
                    secrets.hide(requests.stream().map(sql -> sql + "\n;\n\n").collect(joining())));
        }
    }
}
