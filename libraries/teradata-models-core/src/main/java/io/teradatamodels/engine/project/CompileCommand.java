package io.teradatamodels.engine.project;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toMap;

import io.teradatamodels.artifact.FolderLock;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.Outline;
import io.teradatamodels.compile.Workers;
import io.teradatamodels.compile.manifest.Fingerprints;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Secrets;
import io.teradatamodels.report.Console;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The goal compile, where no goal follows that needs the compiled project. If only the text of some models has changed, it compiles
 * those and their ancestors. If their {@link Outline}s are then as they were, no other node can differ, and the work is done.
 */
public record CompileCommand(ProjectSource source, ProjectCompiler compiler, LocalDate date, Console console) {
    public CompileResult run() {
        // The cache keeps a warning's text, and not its name.
        boolean judgesWarnings = source.invocation().reporting().warnings().areGiven();
        if (compiler.isCompiled() || judgesWarnings || source.project().hasDbt()) {
            Compilation compilation = compiler.compile();
            if (!compilation.errors().isEmpty()) {
                throw new DiagnosticException(compilation.errors());
            }
            return CompileResult.of(compilation);
        }
        // The cache vouches for the files that are there, so no other command may write between reading it and writing
        // it.
        return FolderLock.call(source.invocation().folders().work(), this::runWithCache);
    }

    private CompileResult runWithCache() {
        // Before the project is read, so that a file saved meanwhile counts as changed next time.
        CompileInputs read = new CompileInputs(source, date);
        String inputs = read.digest();
        Map<Integer, String> texts = texts(read);
        Path folder = source.invocation().folders().work();
        Optional<CompileCache> updated = CompileCache.read(folder)
                .filter(cache -> fits(cache, inputs, texts))
                .flatMap(cache -> update(cache, texts));
        updated.or(() -> compileAll(inputs, texts)).ifPresent(cache -> cache.write(folder));
        return updated.map(CompileCache::result).orElseGet(() -> CompileResult.of(compiler.compile()));
    }

    /** Whether nothing but the text of some models has changed since the cache was written. */
    private boolean fits(CompileCache cache, String inputs, Map<Integer, String> texts) {
        return cache.inputs().equals(inputs)
                && cache.texts().keySet().equals(texts.keySet())
                && cache.outputs().equals(CompileInputs.digest(compiler.files()));
    }

    private Map<Integer, String> texts(CompileInputs inputs) {
        List<Resource> resources = source.project().resources();
        return IntStream.range(0, resources.size())
                .filter(index -> resources.get(index).kind() == Kind.MODEL)
                .boxed()
                .collect(toMap(index -> index, index -> inputs.digest(resources.get(index))));
    }

    private Optional<CompileCache> compileAll(String inputs, Map<Integer, String> texts) {
        Compilation compilation = compiler.compile();
        if (!compilation.renderer().isRepeatable()) {
            return Optional.empty();
        }
        return Optional.of(new CompileCache(
                CompileCache.FORMAT,
                inputs,
                CompileInputs.digest(compiler.files()),
                texts,
                relations(compilation),
                countingWhole(compilation),
                stored(compilation.warnings()),
                CompiledFiles.summary(compilation)));
    }

    private Optional<CompileCache> update(CompileCache cache, Map<Integer, String> texts) {
        Set<Integer> changed = texts.keySet().stream()
                .filter(index -> !Objects.equals(texts.get(index), cache.texts().get(index)))
                .collect(toCollection(TreeSet::new));
        if (!cache.relations().keySet().containsAll(changed)) {
            return Optional.empty();
        }
        Set<Integer> wanted = cache.withAncestors(changed);
        if (!Collections.disjoint(changed, cache.countingWhole())) {
            return Optional.empty();
        }
        return compiler.compileOnly(wanted)
                .filter(part -> standsForTheWhole(part, wanted, cache))
                .map(part -> rewrite(part, changed, cache, texts));
    }

    /** Brings the changed models' files and warnings up to date. */
    private CompileCache rewrite(
            Compilation part, Set<Integer> changed, CompileCache cache, Map<Integer, String> texts) {
        List<CompiledNode> models = changed.stream().map(part::node).toList();
        compiler.files().update(part, models);
        Predicate<Diagnostic> ofChanged = warning ->
                models.stream().anyMatch(model -> warning.isIn(model.position().file()));
        Problems warnings = new Problems();
        cache.result().warnings().stream().filter(ofChanged.negate()).forEach(warnings::add);
        part.warnings().stream().filter(ofChanged).forEach(warnings::add);
        warnings.all().forEach(console::report);
        console.info(cache.summary() + " " + models.size() + " had changed.");
        return new CompileCache(
                CompileCache.FORMAT,
                cache.inputs(),
                CompileInputs.digest(compiler.files()),
                texts,
                cache.relations(),
                cache.countingWhole(),
                stored(warnings.all()),
                cache.summary());
    }

    private static boolean standsForTheWhole(Compilation part, Set<Integer> wanted, CompileCache cache) {
        return part.renderer().isRepeatable()
                && part.nodes().keySet().equals(wanted)
                && part.outlines().values().stream().allMatch(Outline::isSelfContained)
                && cache.relations().entrySet().containsAll(relations(part).entrySet());
    }

    private static Map<Integer, CompileCache.Relation> relations(Compilation compilation) {
        List<CompiledNode> nodes = compilation.nodes().values().stream()
                .filter(node -> node.kind().isRelation())
                .toList();
        Fingerprints fingerprints = new Fingerprints(compilation);
        return Workers.map(
                        nodes,
                        node -> Map.entry(
                                node.index(),
                                new CompileCache.Relation(
                                        requireNonNull(compilation.outlines().get(node.index()))
                                                        .digest()
                                                + fingerprints.asParent(node),
                                        List.copyOf(compilation.graph().parents(node.index())))))
                .stream()
                .collect(toMap(Map.Entry::getKey, Map.Entry::getValue));
    }

    private static Set<Integer> countingWhole(Compilation compilation) {
        return compilation.nodes().values().stream()
                .filter(new Fingerprints(compilation)::countsWholeForAChild)
                .map(CompiledNode::index)
                .collect(toCollection(TreeSet::new));
    }

    private List<CompileCache.Warning> stored(List<Diagnostic> warnings) {
        Secrets secrets = source.secrets();
        return warnings.stream()
                .map(warning -> CompileCache.Warning.of(warning, secrets))
                .toList();
    }
}
