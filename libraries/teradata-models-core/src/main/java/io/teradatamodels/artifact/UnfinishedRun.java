package io.teradatamodels.artifact;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toMap;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.project.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import org.apache.commons.lang3.StringUtils;

/**
 * A run that still has work to do. Its file says what it was to do, and a journal beside it what has been done since, by it or by
 * another run. The journal is only added to, so it is true whenever a process dies, and runs that overlap can share it.
 */
public final class UnfinishedRun {
    public static final String FOLDER = "unfinished";

    /** The id that stands for the work outside any node: the run's hooks, and reaching its end. */
    public static final String END = "operation.end";

    private static final int FORMAT = 1;
    private static final String DONE = "done";
    private static final String OWED = "owed";
    private static final String HOLDS = "holds.";

    /** How far the run got. */
    public enum Stage {
        /** Its own options were refused, most often for a typing mistake. */
        REFUSED,
        /** It did not get as far as choosing its nodes. */
        REQUESTED,
        PLANNED
    }

    /** What the journal says of the run, besides which nodes are done. */
    public enum Note {
        /** The present name of each node, by an earlier one that the run's ids no longer use. */
        RENAMED,
        /** A digest of what each node, by its id, says of its earlier names and those of its columns. */
        DECLARED,
        /** The name of each node, by its id, that gets a date's rows from that date's run alone. */
        DATED,
        /** The jar and the repository that the run had, by the release and the date of the run that took it over. */
        TAKEN,
        /** The ids of the runs whose rollback it has taken into account. */
        UNDONE,
        /** Since when each model, by its id, has lacked the run's rows in what later runs built of it. */
        SHORT,
        /** The name of each table or view, by its id, that a later run has built and whose file for this run's date is missing. */
        UNWRITTEN;

        private String prefix() {
            return name().toLowerCase(Locale.ROOT) + ".";
        }
    }

    private final Path file;
    private final Instant startedAt;
    private Map<String, String> arguments;
    private Stage stage;
    private List<String> nodes;

    /** The latest entry for each id: done, owed, or the date of another run that did it. */
    private final Map<String, String> journal;

    private UnfinishedRun(
            Path file,
            Instant startedAt,
            Map<String, String> arguments,
            Stage stage,
            List<String> nodes,
            Map<String, String> journal) {
        this.journal = journal;
        this.file = file;
        this.startedAt = startedAt;
        this.arguments = arguments;
        this.stage = stage;
        this.nodes = nodes;
    }

    /** The arguments are stored as they are, so they must hold no secret. */
    public static UnfinishedRun create(Path results, String id, Instant startedAt, Map<String, String> arguments) {
        Path file = results.resolve(FOLDER).resolve(id.replaceAll("[^\\w-]", "_") + ".json");
        UnfinishedRun run = new UnfinishedRun(file, startedAt, arguments, Stage.REQUESTED, List.of(), new HashMap<>());
        run.write();
        return run;
    }

    /** Takes over a run of which there are only results, and perhaps the list of finished nodes that the first release kept. */
    public static void adopt(Path results, RunResults last) {
        if (last.areOfAStart()) {
            create(results, last.runId(), last.startedAt(), last.arguments());
            return;
        }
        Path list = results.resolve("finished.txt");
        List<String> finished = new ArrayList<>();
        if (Files.exists(list)) {
            finished.addAll(SourceText.read(results, list).content().lines().toList());
        }
        last.entries().stream()
                .filter(entry -> !entry.status().isUnfinished())
                .forEach(entry -> finished.add(entry.id()));
        if (last.entries().stream().noneMatch(RunResults.Entry::isOperation)) {
            finished.add(END);
        }
        UnfinishedRun run = create(results, last.runId(), last.startedAt(), last.arguments());
        run.plan(last.entries().stream()
                .filter(entry -> !entry.isOperation())
                .map(RunResults.Entry::id)
                .toList());
        run.note(finished, DONE);
        OutputFiles.delete(list);
    }

    public static List<UnfinishedRun> readAll(Path results) {
        return OutputFiles.list(results.resolve(FOLDER), name -> name.endsWith(".json")).stream()
                .flatMap(file -> read(file).stream())
                .toList();
    }

    private static Optional<UnfinishedRun> read(Path file) {
        return Json.read(file, root -> {
            if (root.get("format").getAsInt() > FORMAT) {
                throw new DiagnosticException(
                        Position.startOf(file.toString()),
                        "A later release of this plugin left this unfinished run.",
                        "Finish it with that release, or delete the file.");
            }
            JsonObject given = Json.object(root, "args");
            return new UnfinishedRun(
                    file,
                    Instant.parse(Json.text(root, "started_at")),
                    given.keySet().stream().collect(toMap(key -> key, key -> Json.text(given, key))),
                    Stage.valueOf(Json.text(root, "stage").toUpperCase(Locale.ROOT)),
                    root.getAsJsonArray("nodes").asList().stream()
                            .map(JsonElement::getAsString)
                            .toList(),
                    readJournal(file));
        });
    }

    private static Map<String, String> readJournal(Path file) {
        Map<String, String> journal = new HashMap<>();
        String text;
        try {
            text = Files.readString(journalOf(file));
        } catch (NoSuchFileException noneYetOrAnyMore) {
            return journal;
        } catch (IOException failure) {
            throw new DiagnosticException("Cannot read " + journalOf(file) + ": " + failure + ".", "");
        }
        for (String line : text.lines().toList()) {
            int tab = line.lastIndexOf('\t');
            if (tab >= 0) {
                journal.put(line.substring(0, tab), line.substring(tab + 1));
            }
        }
        return journal;
    }

    public Path file() {
        return file;
    }

    public Instant startedAt() {
        return startedAt;
    }

    /** What it was given, by the names of the properties. */
    public Map<String, String> arguments() {
        return arguments;
    }

    public Stage stage() {
        return stage;
    }

    /** The ids of all that it set out to build or test, once it is planned. */
    public List<String> nodes() {
        return nodes;
    }

    public List<String> owedNodes() {
        return nodes.stream().filter(this::isOpen).toList();
    }

    /** Whether a node has been done neither by this run nor by another. It need not be one of this run's nodes. */
    public boolean isOpen(String id) {
        return journal.getOrDefault(id, OWED).equals(OWED);
    }

    /** The date of the other run that did a node in this one's place, if one did. */
    public Optional<String> doneElsewhereFor(String id) {
        return Optional.ofNullable(journal.get(id)).filter(word -> !word.equals(DONE) && !word.equals(OWED));
    }

    public boolean isFinished() {
        return stage == Stage.PLANNED && !isOpen(END) && owedNodes().isEmpty() && !hasLooseEnds();
    }

    /** Whether something is left to do that no build for a later date does. */
    public boolean hasLooseEnds() {
        return !notes(Note.SHORT).isEmpty() || !notes(Note.UNWRITTEN).isEmpty();
    }

    /** Whether a command is at work on it now. */
    public boolean isRunning() {
        return Presence.isTaken(results(), id());
    }

    /** Keeps other commands from retrying it. Nothing if one of them has it, or has just finished it. */
    public Optional<Presence> take() {
        return FolderLock.call(
                results(),
                () -> isRunning() || !Files.exists(file)
                        ? Optional.empty()
                        : Optional.of(Presence.take(results(), id())));
    }

    private Path results() {
        return requireNonNull(requireNonNull(file.getParent()).getParent());
    }

    /** The same for a run and its retries. */
    public String id() {
        return StringUtils.substringBeforeLast(String.valueOf(file.getFileName()), ".");
    }

    public void refuse() {
        stage = Stage.REFUSED;
        write();
    }

    public void plan(List<String> ids) {
        stage = Stage.PLANNED;
        nodes = ids;
        write();
    }

    public void done(String id) {
        note(List.of(id), DONE);
    }

    public void doneElsewhere(String id, String date) {
        note(List.of(id), date);
    }

    /** The date and vars of another run, if that has since filled a node with other rows than this run needs. */
    public Optional<String> movedOn(String id) {
        return Optional.ofNullable(journal.get(HOLDS + id)).filter(inputs -> !inputs.isEmpty());
    }

    public void noteMovedOn(String id, Optional<String> inputs) {
        if (!inputs.equals(movedOn(id))) {
            note(List.of(HOLDS + id), inputs.orElse(""));
        }
    }

    public Map<String, String> notes(Note kind) {
        return journal.entrySet().stream()
                .filter(entry -> entry.getKey().startsWith(kind.prefix())
                        && !entry.getValue().isEmpty())
                .collect(toMap(entry -> entry.getKey().substring(kind.prefix().length()), Map.Entry::getValue));
    }

    /** An empty value takes a note back. */
    public void note(Note kind, Map<String, String> values) {
        append(values.entrySet().stream().collect(toMap(entry -> kind.prefix() + entry.getKey(), Map.Entry::getValue)));
    }

    public void forget(Note kind, String id) {
        if (!journal.getOrDefault(kind.prefix() + id, "").isEmpty()) {
            note(kind, Map.of(id, ""));
        }
    }

    /** Puts a node in another's place, owed or done as that one is. */
    public void replace(String id, String successor) {
        Map<String, String> carried = new HashMap<>(Map.of(successor, journal.getOrDefault(id, OWED)));
        for (String prefix : List.of(HOLDS, Note.DATED.prefix(), Note.SHORT.prefix(), Note.UNWRITTEN.prefix())) {
            carried.put(prefix + successor, journal.getOrDefault(prefix + id, ""));
        }
        append(carried);
        plan(nodes.stream()
                .map(own -> own.equals(id) ? successor : own)
                .distinct()
                .toList());
    }

    /** Has a retry run it with other arguments. */
    public void amend(Map<String, String> changed) {
        arguments = new HashMap<>(arguments);
        arguments.putAll(changed);
        if (Files.exists(file)) {
            write();
        }
    }

    public void owe(Collection<String> ids) {
        note(ids, OWED);
    }

    public void delete() {
        OutputFiles.delete(file);
        OutputFiles.delete(journalFile());
    }

    private void note(Collection<String> ids, String word) {
        Map<String, String> entries = new LinkedHashMap<>();
        ids.forEach(id -> entries.put(id, word));
        append(entries);
    }

    private void append(Map<String, String> entries) {
        journal.putAll(entries);
        // Without its file, it has been finished since it was read.
        if (entries.isEmpty() || !Files.exists(file)) {
            return;
        }
        String lines = entries.entrySet().stream()
                .map(entry -> entry.getKey() + "\t" + entry.getValue() + "\n")
                .collect(joining());
        try {
            Files.writeString(journalFile(), lines, StandardOpenOption.CREATE, StandardOpenOption.APPEND);
        } catch (IOException failure) {
            throw OutputFiles.cannotWrite(journalFile(), failure);
        }
    }

    private Path journalFile() {
        return journalOf(file);
    }

    private static Path journalOf(Path file) {
        return file.resolveSibling(StringUtils.substringBeforeLast(String.valueOf(file.getFileName()), ".") + ".txt");
    }

    private void write() {
        new Json()
                .put("format", FORMAT)
                .put("started_at", startedAt)
                .put("stage", stage.name().toLowerCase(Locale.ROOT))
                .put("args", new TreeMap<>(arguments))
                .put("nodes", nodes)
                .write(file, Secrets.NONE);
    }
}
