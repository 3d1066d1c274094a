package io.teradatamodels.migrate;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toList;

import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.diagnostic.Words;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** What became of each part of the input: the content of IMPORT.md. */
public final class ImportReport {
    public enum Outcome {
        CONVERTED("converted"),
        KEPT("kept"),
        DROPPED("dropped"),
        MANUAL("needs a person");

        private final String words;

        Outcome(String words) {
            this.words = words;
        }
    }

    private record Entry(Position position, Outcome outcome, String text) {}

    private final Set<Entry> entries = new LinkedHashSet<>();
    private final Set<String> files = new HashSet<>();
    private final Map<String, Set<String>> changes = new LinkedHashMap<>();

    public void converted(Position position, String text) {
        add(position, Outcome.CONVERTED, text);
    }

    public void kept(Position position, String text) {
        add(position, Outcome.KEPT, text);
    }

    public void dropped(Position position, String why) {
        add(position, Outcome.DROPPED, why);
    }

    public void manual(Position position, String whatToDo) {
        add(position, Outcome.MANUAL, whatToDo);
    }

    /** A change of behaviour, and the nodes or files that it concerns. */
    public void changed(String change, String... subjects) {
        changes.computeIfAbsent(change, absent -> new LinkedHashSet<>()).addAll(List.of(subjects));
    }

    private void add(Position position, Outcome outcome, String text) {
        entries.add(new Entry(position, outcome, text));
        files.add(position.file());
    }

    public boolean mentions(String file) {
        return files.contains(file);
    }

    public long count(Outcome outcome) {
        return entries.stream().filter(entry -> entry.outcome() == outcome).count();
    }

    public String summary() {
        return Words.count(files.size(), "file") + ": " + Words.count(count(Outcome.CONVERTED), "part") + " converted, "
                + count(Outcome.KEPT) + " kept, " + count(Outcome.DROPPED) + " dropped, and " + count(Outcome.MANUAL)
                + " for a person.";
    }

    /** {@code findings} are what compiling the new project gave. */
    String markdown(String goal, List<Diagnostic> findings) {
        List<Entry> sorted =
                entries.stream().sorted(Comparator.comparing(Entry::position)).toList();
        StringBuilder page = new StringBuilder(heading(goal) + summary()
                + " Nothing was run, and nothing has been compared with the original's rows.\n");
        section(
                page,
                "Needs a person",
                sorted.stream()
                        .filter(entry -> entry.outcome() == Outcome.MANUAL)
                        .map(entry ->
                                entry.position().file() + ":" + entry.position().line() + ": " + entry.text()));
        section(page, "What mvn compile reports", findings.stream().map(Diagnostic::toString));
        section(
                page,
                "Changes of behaviour",
                changes.entrySet().stream().map(change -> withSubjects(change.getKey(), change.getValue())));
        page.append("\n## Files\n");
        sorted.stream()
                .collect(groupingBy(entry -> entry.position().file(), LinkedHashMap::new, toList()))
                .forEach((file, parts) -> {
                    page.append("\n### ")
                            .append(escaped(file))
                            .append("\n\n| Line | Outcome | Part |\n|---|---|---|\n");
                    parts.forEach(part -> page.append("| " + part.position().line() + " | " + part.outcome().words
                            + " | " + escaped(part.text()) + " |\n"));
                });
        return page.toString();
    }

    static String heading(String goal) {
        return "# Import\n\nBy " + goal + ". ";
    }

    private static String withSubjects(String change, Set<String> subjects) {
        return subjects.isEmpty() ? change : change + " (" + String.join(", ", subjects) + ")";
    }

    private static void section(StringBuilder page, String title, Stream<String> items) {
        String list = items.map(item -> "- " + escaped(item) + "\n").collect(joining());
        page.append(list.isEmpty() ? "" : "\n## " + title + "\n\n" + list);
    }

    /** Escapes Markdown and HTML, so that names from the input stay plain text. */
    private static String escaped(String text) {
        return StringUtils.normalizeSpace(text).replaceAll("[\\\\`*\\[|]|<(?=[A-Za-z/!?])", "\\\\$0");
    }
}
