package io.teradatamodels.engine.backlog;

import static java.util.stream.Collectors.toSet;

import com.google.gson.Gson;
import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.Ledger;
import io.teradatamodels.warehouse.LedgerEntry;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.text.translate.JavaUnicodeEscaper;

/**
 * The ledger's note of one attempt at a run. A relation's entry tells only the date of its last build. The notes tell what that run was
 * given, and which runs came before it. A node is known here by a digest of its name, since every run reads these.
 *
 * @param origin the same for a run and its retries
 * @param startedAt when the run first began, which orders the runs of one date
 * @param done the histories and scripts that it has built
 * @param begun those that it may have changed, as when it was killed
 * @param renames a digest of what each of its nodes said of earlier names, if it said anything
 */
record NotedRun(
        String runId,
        String origin,
        Instant startedAt,
        Instant attemptedAt,
        RunArguments arguments,
        Set<String> done,
        Set<String> begun,
        Set<String> renames) {
    /** How long a note stays at least. */
    static final Duration KEPT = Duration.ofDays(100);
    /** As many as the ledger's list of columns has room for. */
    static final int MOST_NODES = 900;

    private static final String PREFIX = "tdm_run_";
    private static final String BEGUN = "?";
    private static final int DIGEST_LENGTH = 12;
    private static final Gson JSON = new Gson();

    /** It is stored under the names of its members, so none of those may change. */
    private record Stored(String origin, String startedAt, String attemptedAt, Map<String, String> arguments) {}

    /** Whether the notes name a node. Of any other, only its last build matters, and its entry tells that. */
    static boolean lists(CompiledNode node) {
        return node.isBuilt() && (node.spec().keepsRows() || node.spec().sendsOwnStatements());
    }

    static String digest(CompiledNode node, String name) {
        return Checksums.of((node.project() + "." + name).toLowerCase(Locale.ROOT))
                .substring(0, DIGEST_LENGTH);
    }

    static Optional<String> renamesOf(CompiledNode node) {
        return Optional.of(node)
                .filter(RenamedNodes::declaresARename)
                .map(own -> digest(own, own.name() + RenamedNodes.digest(own)));
    }

    /** The entries that are notes of a project's runs on its target. */
    static List<LedgerEntry> entries(Ledger ledger, Project project) {
        String environment = NodeLedger.environment(project.target());
        return ledger.runs().stream()
                .filter(entry -> entry.project().equalsIgnoreCase(project.name())
                        && entry.environment().equals(environment))
                .toList();
    }

    static NotedRun of(LedgerEntry entry) {
        Stored stored = JSON.fromJson(entry.batches(), Stored.class);
        List<String> nodes = entry.columns().stream().map(Name::key).toList();
        return new NotedRun(
                entry.runId(),
                stored.origin(),
                Instant.parse(stored.startedAt()),
                Instant.parse(stored.attemptedAt()),
                new RunArguments(stored.arguments()),
                nodes.stream().filter(node -> !node.startsWith(BEGUN)).collect(toSet()),
                nodes.stream()
                        .filter(node -> node.startsWith(BEGUN))
                        .map(node -> node.substring(BEGUN.length()))
                        .collect(toSet()),
                entry.key().stream().map(Name::key).collect(toSet()));
    }

    /** A run with many nodes has several notes, which {@code part} tells apart. */
    LedgerEntry entry(Project project, int part) {
        String text = text(arguments);
        if (text.length() > Ledger.LONGEST_BATCHES) {
            // A retry asks for such vars, as it does for those that held a secret.
            text = text(arguments.with(Map.of("vars", Secrets.MASK)));
        }
        List<Name> nodes = Stream.concat(done.stream(), begun.stream().map(BEGUN::concat))
                .sorted()
                .map(Name::new)
                .toList();
        Target target = project.target();
        return new LedgerEntry(
                new RelationName(target.schema(), new Name(PREFIX + runId + "_" + part)),
                project.name(),
                "",
                NodeLedger.environment(target),
                RelationKind.RUN,
                true,
                "",
                runId,
                arguments.date().orElseThrow(),
                "",
                List.of(),
                nodes,
                renames.stream().sorted().map(Name::new).toList(),
                text);
    }

    /** With JSON's own escapes the text fits any character set. */
    private String text(RunArguments given) {
        Stored stored = new Stored(
                origin,
                startedAt.toString(),
                attemptedAt.toString(),
                given.withoutSelection().values());
        return JavaUnicodeEscaper.above('~').translate(JSON.toJson(stored));
    }

    /** Whether it tells all that an earlier note does, as when a project is built several times a day. */
    boolean replaces(NotedRun other) {
        return attemptedAt.isAfter(other.attemptedAt)
                && !startedAt.isBefore(other.startedAt)
                && arguments.equals(other.arguments)
                && done.containsAll(other.done)
                && done.containsAll(other.begun);
    }
}
