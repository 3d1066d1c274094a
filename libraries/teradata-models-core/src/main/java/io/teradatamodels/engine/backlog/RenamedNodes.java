package io.teradatamodels.engine.backlog;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.artifact.UnfinishedRun;
import io.teradatamodels.artifact.UnfinishedRun.Note;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.QueryInputs;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.spec.Renames;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.apache.commons.lang3.Strings;

/** Keeps what an unfinished run owes with its node, when the release at hand is from before or after a rename of that node. */
public final class RenamedNodes {
    private final Compilation compilation;
    /** By their project and name, which is all that a rename knows of the earlier node. */
    private final Map<String, CompiledNode> built;

    public RenamedNodes(Compilation compilation) {
        this.compilation = compilation;
        this.built = compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .collect(toMap(node -> label(node.id()), node -> node, (first, second) -> first));
    }

    /** Notes, for a run of this release, what another release will need to know. */
    public void describeTo(UnfinishedRun run) {
        QueryInputs inputs = new QueryInputs(compilation);
        run.note(Note.RENAMED, successors());
        run.note(Note.DECLARED, declarations());
        run.note(
                Note.DATED,
                built.values().stream()
                        .filter(node -> isFilledByDate(node) && inputs.dependsOnTheDate(node))
                        .collect(toMap(CompiledNode::id, CompiledNode::name)));
    }

    private static boolean isFilledByDate(CompiledNode node) {
        RelationKind kind = node.spec().relationKind();
        return node.spec().keepsRows() && kind != RelationKind.SNAPSHOT && kind != RelationKind.MICROBATCH;
    }

    /** Gives a run's nodes the ids that they have in this release. */
    public void follow(UnfinishedRun run) {
        Map<String, String> known = run.notes(Note.RENAMED);
        successors().forEach((earlier, present) -> {
            if (!present.equals(known.get(earlier)) && replace(run, earlier, requireNonNull(built.get(present)))) {
                run.note(Note.RENAMED, Map.of(earlier, present, present, ""));
            }
        });
        Map<String, String> followed = run.notes(Note.RENAMED);
        for (String earlier : new TreeSet<>(followed.keySet())) {
            CompiledNode node = built.get(earlier);
            Optional<String> later = lostSuccessor(earlier, followed);
            if (node != null && later.isPresent() && replace(run, later.get(), node)) {
                run.note(Note.RENAMED, Map.of(earlier, ""));
            }
        }
    }

    /** The last name in a line of renames, if this release has none of the later ones. */
    private Optional<String> lostSuccessor(String earlier, Map<String, String> renames) {
        Set<String> seen = new HashSet<>();
        String name = earlier;
        while (renames.containsKey(name) && seen.add(name)) {
            name = requireNonNull(renames.get(name));
            if (built.containsKey(name)) {
                return Optional.empty();
            }
        }
        return Optional.of(name);
    }

    private boolean replace(UnfinishedRun run, String label, CompiledNode successor) {
        Optional<String> id =
                run.nodes().stream().filter(own -> label(own).equals(label)).findFirst();
        boolean isKnownToTheRun =
                run.nodes().contains(successor.id()) && !run.notes(Note.RENAMED).containsKey(label(successor.id()));
        if (id.isEmpty() || isKnownToTheRun) {
            return false;
        }
        run.replace(id.get(), successor.id());
        replaceTests(run, StringUtils.substringAfter(label, '.'), successor);
        return true;
    }

    /** A generic test's id has the name of its node in it. */
    private void replaceTests(UnfinishedRun run, String earlierName, CompiledNode successor) {
        Set<String> ids =
                compilation.nodes().values().stream().map(CompiledNode::id).collect(toSet());
        Pattern ofTheNode = Pattern.compile("(?i)test\\..*_" + Pattern.quote(earlierName) + "([._].*)?");
        List<String> lost = run.nodes().stream()
                .filter(id -> !ids.contains(id))
                .filter(ofTheNode.asMatchPredicate())
                .toList();
        if (lost.isEmpty()) {
            return;
        }
        boolean anyIsOwed = lost.stream().anyMatch(run::isOpen);
        Stream<String> tests = compilation.children(successor).stream()
                .filter(child -> child.isTest() && anyIsOwed)
                .map(CompiledNode::id);
        run.plan(Stream.concat(run.nodes().stream().filter(id -> !lost.contains(id)), tests)
                .distinct()
                .toList());
    }

    /** A jar from before a rename can no longer build the node, so the release that has just built it finishes that jar's run. */
    void takeOver(UnfinishedRun other, CompiledNode node, RunArguments own) {
        RunArguments theirs = Backlog.arguments(other);
        boolean isOfAnotherJar = theirs.get("artifact").isPresent() && !own.agreesWith(theirs, "artifact");
        if (isOfAnotherJar
                && own.standsInFor(theirs)
                && declaresARename(node)
                && !other.isRunning()
                && !digest(node).equals(other.notes(Note.DECLARED).get(node.id()))) {
            other.note(
                    Note.TAKEN,
                    Map.of(
                            own.get("artifact").orElse("") + " "
                                    + compilation.run().date(),
                            theirs.get("artifact").orElseThrow() + " "
                                    + theirs.get("repository").orElse("")));
            other.amend(Map.of(
                    "artifact",
                    own.get("artifact").orElse(""),
                    "repository",
                    own.get("repository").orElse("")));
            other.note(Note.DECLARED, declarations());
        }
    }

    /** Gives a run its own jar again, once the run that took it over has been rolled back. */
    static void handBack(UnfinishedRun run, String release, LocalDate date) {
        String taker = release + " " + date;
        String own = run.notes(Note.TAKEN).get(taker);
        if (own != null) {
            run.amend(Map.of(
                    "artifact",
                    StringUtils.substringBefore(own, ' '),
                    "repository",
                    StringUtils.substringAfter(own, ' ')));
            run.note(Note.TAKEN, Map.of(taker, ""));
            run.note(Note.DECLARED, run.notes(Note.DECLARED).keySet().stream().collect(toMap(id -> id, id -> "")));
        }
    }

    /** The names of the nodes that lack a run's date, and that this release does not have. */
    List<String> lostHistories(UnfinishedRun run) {
        Map<String, String> dated = run.notes(Note.DATED);
        return run.owedNodes().stream()
                .filter(id -> !built.containsKey(label(id)))
                .flatMap(id -> Stream.ofNullable(dated.get(id)))
                .sorted()
                .toList();
    }

    /** A name that a node of the same kind still has is not renamed. */
    private Map<String, String> successors() {
        Map<String, String> successors = new TreeMap<>();
        built.forEach((label, node) -> {
            for (String name : node.settings().renames().node()) {
                String earlier = label(node.project(), name);
                CompiledNode heir = built.get(earlier);
                if (heir == null || heir.spec().relationKind() != node.spec().relationKind()) {
                    successors.put(earlier, label);
                }
            }
        });
        return successors;
    }

    private Map<String, String> declarations() {
        return built.values().stream()
                .filter(RenamedNodes::declaresARename)
                .collect(toMap(CompiledNode::id, RenamedNodes::digest));
    }

    static boolean declaresARename(CompiledNode node) {
        Renames renames = node.settings().renames();
        return !renames.node().isEmpty() || !renames.columns().isEmpty();
    }

    static String digest(CompiledNode node) {
        Renames renames = node.settings().renames();
        return Checksums.of(renames.node() + " " + renames.columns());
    }

    /** A test keeps its id, so that it is never taken for a node of the same name. */
    private static String label(String id) {
        String[] parts = id.split("\\.", 3);
        if (parts.length < 3 || parts[0].equals("test")) {
            return id;
        }
        return label(parts[1], parts[0].equals("source") ? Strings.CS.removeStart(parts[2], "loads.") : parts[2]);
    }

    private static String label(String project, String name) {
        return (project + "." + name).toLowerCase(Locale.ROOT);
    }
}
