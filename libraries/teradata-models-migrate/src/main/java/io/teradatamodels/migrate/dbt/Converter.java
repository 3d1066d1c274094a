package io.teradatamodels.migrate.dbt;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.ImportReport;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Decides which files become Velocity. It translates those that it can, and keeps a translation only if it compiles to what the Jinja does. */
final class Converter {
    /** Each round takes back the translations that failed, which seldom makes others fail. */
    private static final int MOST_ROUNDS = 6;

    private static final Pattern READS_FILES = Pattern.compile("\\b(original_file_path|raw_code|raw_sql)\\b");
    private static final Map<Kind, String> FOLDERS =
            Map.of(Kind.MODEL, "src/main/models", Kind.SNAPSHOT, "src/main/snapshots", Kind.TEST, "src/test/sql");

    private final DbtCopy copy;
    private final TrialProject trial;
    private final ImportReport report;
    private final Map<String, Verdict> verdicts = new TreeMap<>();

    Converter(DbtCopy copy, TrialProject trial, ImportReport report) {
        this.copy = copy;
        this.trial = trial;
        this.report = report;
    }

    /** By the files' paths in the copy. It is empty if the project does not compile as it is. */
    Map<String, Verdict> verdicts() {
        Compilation before;
        try {
            before = trial.compile(Map.of());
        } catch (DiagnosticException broken) {
            Diagnostic first = firstError(broken);
            report.manual(
                    first.position()
                            .filter(place -> copy.files().containsKey(place.file()))
                            .orElse(copy.settings().position()),
                    "Every file stays Jinja, since the project must compile before a conversion can be checked. "
                            + first.message() + " " + first.hint());
            return Map.of();
        }
        translate(before);
        for (int round = 0; round < MOST_ROUNDS; round++) {
            if (converted().isEmpty() || holds(before)) {
                return verdicts;
            }
        }
        converted()
                .keySet()
                .forEach(path -> verdicts.put(path, new Verdict.Stays("Its conversion could not be checked.")));
        return verdicts;
    }

    private static Diagnostic firstError(DiagnosticException failure) {
        return failure.diagnostics().stream()
                .filter(Diagnostic::isError)
                .findFirst()
                .orElse(failure.diagnostics().get(0));
    }

    private void translate(Compilation before) {
        Map<String, CompiledNode> nodes = byId(before);
        Optional<String> readsFiles = copy.texts(false)
                .flatMap(text -> READS_FILES.matcher(text).results())
                .map(MatchResult::group)
                .findFirst();
        List<String> selectedPaths =
                before.project().selectors().stream().flatMap(Converter::paths).toList();
        for (Resource resource : before.project().resources()) {
            String path = resource.position().file();
            if (!resource.project().equals(before.project().name())
                    || !resource.isOfDbt()
                    || !FOLDERS.containsKey(resource.kind())
                    || !path.endsWith(".sql")) {
                continue;
            }
            Optional<String> objection = readsFiles
                    .map(attribute -> "The project reads " + attribute + ", which would change.")
                    .or(() -> selectedPaths.stream()
                            .filter(path::startsWith)
                            .findFirst()
                            .map(selected -> "selectors.yml selects it by its path."))
                    .or(() -> objection(nodes.get(resource.id()), before));
            verdicts.merge(
                    path,
                    objection.<Verdict>map(Verdict.Stays::new).orElseGet(() -> translate(resource, before)),
                    (one, another) -> new Verdict.Stays("The file defines several nodes."));
        }
    }

    /** The start of each word in a selector that may be a path. */
    private static Stream<String> paths(Value selector) {
        if (selector.isMap() || selector.isList()) {
            boolean byPath = selector.isMap()
                    && selector.get("method")
                            .filter(method -> method.written().equals("path"))
                            .isPresent();
            Optional<Value> path = selector.isMap() ? selector.get(byPath ? "value" : "path") : Optional.empty();
            return Stream.concat(
                    path.map(Value::written).map(Converter::fixedStart).stream(),
                    (selector.isMap() ? selector.map().values() : selector.list())
                            .stream().flatMap(Converter::paths));
        }
        return Stream.of(selector.written().split("[\\s,]+"))
                .filter(word -> word.contains("/") || word.contains("path:"))
                .map(Converter::fixedStart);
    }

    /** A path without the operators of a selection, as far as its first wildcard. */
    private static String fixedStart(String word) {
        return word.replaceFirst("^(@|\\d*\\+)?(path:)?(\\./)?", "").replaceFirst("[*?\\[+].*", "");
    }

    private static Optional<String> objection(@Nullable CompiledNode node, Compilation before) {
        if (node == null) {
            return Optional.of("It is disabled, so its SQL cannot be compared.");
        } else if (before.faults().containsKey(node.index())) {
            return Optional.of("It has an error, so its SQL cannot be compared. "
                    + before.faults().get(node.index()).get(0).message());
        } else if (node.spec().sendsOwnStatements()) {
            return Optional.of("Its materialization is the project's own.");
        }
        boolean isSource = before.nodes().values().stream()
                .anyMatch(
                        other -> other.kind() == Kind.SOURCE && other.relation().equals(node.relation()));
        return isSource ? Optional.of("Its relation is also declared as a source.") : Optional.empty();
    }

    private Verdict translate(Resource resource, Compilation before) {
        String path = destination(resource);
        try {
            if (copy.files().containsKey(path)) {
                return new Verdict.Stays("There is already a file " + path + ".");
            }
            String template =
                    VelocityWriter.file(copy.text(resource.position().file()).orElse(resource.text()), before);
            return new Verdict.Converted(resource.id(), path, template);
        } catch (DiagnosticException notPlain) {
            Diagnostic first = firstError(notPlain);
            return new Verdict.Stays(first.position().map(Position::line).orElse(1), first.message());
        }
    }

    /** A snapshot is named by its block, and its file's name counts as a folder. */
    private static String destination(Resource resource) {
        boolean snapshot = resource.kind() == Kind.SNAPSHOT;
        List<String> parts =
                new ArrayList<>(resource.folders().subList(0, resource.folders().size() - (snapshot ? 1 : 0)));
        parts.add(0, FOLDERS.get(resource.kind()));
        parts.add(
                snapshot
                        ? resource.name() + ".sql"
                        : StringUtils.substringAfterLast(
                                "/" + resource.position().file(), '/'));
        return String.join("/", parts);
    }

    private Map<String, Verdict.Converted> converted() {
        Map<String, Verdict.Converted> converted = new TreeMap<>();
        verdicts.forEach((path, verdict) -> {
            if (verdict instanceof Verdict.Converted file) {
                converted.put(path, file);
            }
        });
        return converted;
    }

    /** Whether all the translations that are left change nothing. It takes back those that do. */
    private boolean holds(Compilation before) {
        Map<String, Verdict.Converted> converted = converted();
        Compilation after;
        try {
            after = trial.compile(converted);
        } catch (DiagnosticException refused) {
            takeBack(converted, refused);
            return false;
        }
        Map<String, CompiledNode> oldNodes = byId(before);
        Map<String, CompiledNode> newNodes = byId(after);
        if (!oldNodes.keySet().equals(newNodes.keySet())
                || after.faults().size() > before.faults().size()) {
            converted
                    .keySet()
                    .forEach(path -> verdicts.put(
                            path, new Verdict.Stays("With Velocity, the project's other nodes would change.")));
            return false;
        }
        converted.forEach((path, file) -> Behaviour.difference(
                        before,
                        requireNonNull(oldNodes.get(file.node())),
                        after,
                        requireNonNull(newNodes.get(file.node())))
                .ifPresent(difference -> verdicts.put(path, new Verdict.Stays(difference))));
        return converted().size() == converted.size();
    }

    /** Takes back each translation that has an error. If the errors are all elsewhere, any may be the cause. */
    private void takeBack(Map<String, Verdict.Converted> converted, DiagnosticException refused) {
        converted.forEach((path, file) -> refused.diagnostics().stream()
                .filter(problem -> problem.isError() && problem.isIn(file.path()))
                .findFirst()
                .ifPresent(problem -> verdicts.put(
                        path, new Verdict.Stays("As Velocity it would not compile. " + problem.message()))));
        if (converted().size() == converted.size()) {
            converted
                    .keySet()
                    .forEach(path -> verdicts.put(
                            path,
                            new Verdict.Stays("With Velocity, the project would not compile. " + firstError(refused))));
        }
    }

    private static Map<String, CompiledNode> byId(Compilation compilation) {
        Map<String, CompiledNode> nodes = new HashMap<>();
        compilation.nodes().values().forEach(node -> nodes.put(node.id(), node));
        return nodes;
    }
}
