package io.teradatamodels.compile;

import io.teradatamodels.compile.check.KnownRelations;
import io.teradatamodels.compile.check.OfflineCheck;
import io.teradatamodels.compile.memory.Remembered;
import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Once;
import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.compile.render.NodeHost;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.render.Occasion;
import io.teradatamodels.compile.render.OfflineAnswers;
import io.teradatamodels.compile.render.StandaloneSql;
import io.teradatamodels.compile.text.QueryText;
import io.teradatamodels.diagnostic.Diagnostic;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.files.TypedFile;
import io.teradatamodels.project.Config;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.spec.SpecReader;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.plan.Scalar;
import io.teradatamodels.sql.syntax.Definition;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The second pass over one node: renders it again where the first pass had to guess, and checks its SQL. */
final class Finisher {
    /**
     * A finished node, with what the compiler must record before it goes on to the node's children.
     *
     * @param standaloneSql by the node's index, if it has been worked out
     */
    record Result(
            CompiledNode node,
            KnownRelations.Description description,
            List<RelationName> lookedUp,
            Map<Integer, Optional<String>> standaloneSql,
            Optional<Definition.Routine> routine,
            List<Diagnostic> problems,
            List<Diagnostic> faults,
            List<String> messages) {}

    /** Where a node's rows come from: a query, a file, or the files of an external source. */
    private record Content(Config config, Optional<Value> external, Optional<Sql> sql, Optional<TypedFile> file) {
        static Content ofQuery(Config config, Optional<Sql> sql) {
            return new Content(config, Optional.empty(), sql, Optional.empty());
        }
    }

    private final NodeTemplates templates;
    private final Map<Integer, CompiledNode> finished;
    private final KnownRelations known;
    private final Draft draft;
    private final Resource resource;
    private final Problems problems = new Problems();
    private final List<String> messages = new ArrayList<>();

    /** Jinja asks the target only when execute is true, so this pass may be the first to learn that a node does. */
    private boolean dynamic;

    /** {@code finished} and {@code known} hold at least the draft's ancestors. */
    Finisher(NodeTemplates templates, Map<Integer, CompiledNode> finished, KnownRelations known, Draft draft) {
        this.templates = templates;
        this.finished = finished;
        this.known = known;
        this.draft = draft;
        this.resource = draft.resource();
        this.dynamic = draft.dynamic();
    }

    /** A node with its config and its relation alone. Its problems are not reported. */
    static CompiledNode sketch(Draft draft, RelationName relation) {
        Content content =
                new Content(draft.config(), draft.config().get("external"), Optional.empty(), Optional.empty());
        return uncheckedNode(draft, relation, content, draft.dynamic(), SpecReader::spec, new Problems());
    }

    Result finish() {
        Content content = content();
        // A node whose template has failed has no SQL, so whatever asks for that must render it and meet the same
        // error.
        dynamic |= resource.isOfDbt()
                && resource.kind().hasQuery()
                && content.sql().isEmpty();
        CompiledNode unchecked =
                uncheckedNode(draft, templates.relation(draft.index()), content, dynamic, this::spec, problems);
        OfflineCheck check = new OfflineCheck(unchecked, templates, finished, known, problems);
        OfflineCheck.Findings found = check.firstRun();
        if (unchecked.sql().isPresent() && unchecked.spec() instanceof BuildSpec.Incremental) {
            render(host(true)).ifPresent(check::laterRun);
        }
        Lineage lineage = found.lineage();
        CompiledNode.Body body = new CompiledNode.Body(unchecked.sql(), unchecked.file(), () -> lineage);
        CompiledNode traced = unchecked.withColumns(found.description().likely(), Map.of(), () -> body);
        CompiledNode node =
                traced.withColumns(traced.columns(), ColumnGraph.descriptions(traced, parents()), traced.body());
        List<Diagnostic> reported = new ArrayList<>();
        List<Diagnostic> faults = new ArrayList<>();
        problems.all().forEach(problem -> (problem.isError() && resource.isOfDbt() ? faults : reported).add(problem));
        return new Result(
                node,
                found.description(),
                check.lookedUp(),
                Map.of(node.index(), standaloneSql(node, found.query())),
                check.routine(),
                reported,
                faults,
                messages);
    }

    /** The body of a node that has passed its checks before. Few commands ask what a test reads, so {@code lineage} works that out if one does. */
    CompiledNode.Body body(Supplier<Lineage> lineage) {
        if (resource.kind() != Kind.TEST) {
            return finish().node().body().get();
        }
        return new CompiledNode.Body(content().sql(), Optional.empty(), new Once<>(lineage));
    }

    /** The node as an earlier compilation found it. Its body comes from {@code again}, if it is ever needed. */
    Result recall(Remembered.Finished earlier, Supplier<CompiledNode.Body> again) {
        Content content = Content.ofQuery(draft.config(), Optional.empty());
        CompiledNode node = uncheckedNode(
                        draft, templates.relation(draft.index()), content, earlier.dynamic(), this::spec, problems)
                .withColumns(earlier.columns().likely(), earlier.descriptions(), new Once<>(again));
        return new Result(
                node,
                earlier.columns(),
                earlier.lookedUp(),
                Map.of(),
                Optional.empty(),
                earlier.warnings(),
                List.of(),
                List.of());
    }

    private Map<Integer, CompiledNode> parents() {
        Map<Integer, CompiledNode> parents = new TreeMap<>();
        for (Integer index : draft.parents()) {
            CompiledNode parent = finished.get(index);
            if (parent != null) {
                parents.put(index, parent);
            }
        }
        return parents;
    }

    /** A dbt project's own materialization takes the place of ours of the same name. */
    private BuildSpec spec(SpecReader reader) {
        String name = reader.materialization();
        boolean isJinja = resource.kind() == Kind.MODEL
                && templates.jinja().materialization(name).isPresent();
        BuildSpec spec = isJinja ? new BuildSpec.Custom(name) : reader.spec();
        if (spec instanceof BuildSpec.Custom && !isJinja) {
            List<String> known = Stream.concat(
                            SpecReader.BUILT_IN.stream(),
                            templates.engine().macros().stream()
                                    .filter(macro -> macro.startsWith("materialization_"))
                                    .map(macro -> macro.substring("materialization_".length())))
                    .toList();
            problems.check(() -> reader.config().get("materialized").ifPresent(written -> written.choice(known)));
        }
        return spec;
    }

    /** The check has already taken a query apart, so its result is used here. */
    private Optional<String> standaloneSql(CompiledNode node, Optional<QueryText> query) {
        StandaloneSql standalone = new StandaloneSql(templates, finished);
        return node.spec().isSentAsWritten() ? standalone.of(node) : query.flatMap(standalone::of);
    }

    private Content content() {
        Config config = draft.config();
        Optional<Value> external = config.get("external");
        if (external.isPresent() && !readsSample()) {
            Optional<Sql> query = problems.attempt(() -> ExternalSource.query(resource, external.get()));
            return new Content(config, external, query.filter(sql -> !draft.broken()), Optional.empty());
        }
        if (resource.kind() == Kind.SEED || resource.kind() == Kind.SOURCE) {
            DataFileReader reader = new DataFileReader(templates.project(), resource, config, problems);
            return new Content(
                    config,
                    Optional.empty(),
                    Optional.empty(),
                    problems.attempt(reader::survey).flatMap(Function.identity()));
        }
        if (draft.broken() || !resource.kind().hasQuery()) {
            return Content.ofQuery(config, Optional.empty());
        }
        return draft.sql().map(sql -> query(config, sql)).orElseGet(this::renderAgain);
    }

    /** On a local target, a source's sample stands in for its external files too. */
    private boolean readsSample() {
        Project project = templates.project();
        return project.target().local() && Files.isRegularFile(project.sample(resource, ".csv"));
    }

    private Content renderAgain() {
        NodeHost host = host(false);
        Optional<Sql> sql = render(host);
        Content content = sql.map(text -> query(
                        resource.isOfDbt() || (host.usedJinja() && resource.kind() == Kind.TEST)
                                ? draft.config()
                                : host.configured(resource, problems),
                        text))
                .orElse(Content.ofQuery(draft.config(), Optional.empty()));
        refuseLateReferences(host);
        return content;
    }

    private Content query(Config config, Sql sql) {
        return Content.ofQuery(config, Optional.of(templates.applyWhere(resource, config, sql)));
    }

    private static CompiledNode uncheckedNode(
            Draft draft,
            RelationName relation,
            Content content,
            boolean dynamic,
            Function<SpecReader, BuildSpec> specs,
            Problems problems) {
        SpecReader reader = new SpecReader(draft.resource(), content.config());
        Optional<BuildSpec> read = problems.attempt(
                () -> content.external().map(reader::externalSource).orElseGet(() -> specs.apply(reader)));
        // A config that cannot be read stops the compilation later. Until then, a custom spec assumes nothing.
        BuildSpec spec = read.orElse(new BuildSpec.Custom(reader.materialization()));
        Optional<Sql> sql = read.isPresent() ? content.sql() : Optional.empty();
        CompiledNode.Body body = new CompiledNode.Body(sql, content.file(), () -> Lineage.UNKNOWN);
        Catalog.Table unknownColumns = new Catalog.Table(relation, List.of(), false);
        return new CompiledNode(
                draft.index(),
                draft.resource(),
                content.config(),
                spec,
                reader.settings(spec),
                relation,
                dynamic,
                unknownColumns,
                Map.of(),
                () -> body);
    }

    private void refuseLateReferences(NodeHost host) {
        for (int index : host.references()) {
            // Jinja refuses such a ref where it stands.
            if (!draft.parents().contains(index) && !resource.isOfDbt()) {
                String name = templates.project().resources().get(index).name();
                problems.error(
                        resource.position(),
                        "The ref to '" + name
                                + "' appears only once the target has answered, so it cannot order the run.",
                        "Name it in plain text too: #if(false)#ref('name')#end.");
            }
        }
    }

    private NodeHost host(boolean incremental) {
        return new NodeHost(
                templates,
                Occasion.ofQuery(draft.index(), draft.config(), incremental),
                new OfflineAnswers(this::knownColumns, false));
    }

    /** The columns of a finished node, if analysis knows them all and knows their types. */
    private Optional<List<Catalog.Column>> knownColumns(String relation) {
        Optional<CompiledNode> node =
                Sql.of(resource.text(), relation).slots().stream().findFirst().map(finished::get);
        return node.map(CompiledNode::columns).filter(Finisher::isFullyKnown).map(Catalog.Table::columns);
    }

    private static boolean isFullyKnown(Catalog.Table table) {
        return table.complete()
                && table.columns().stream().noneMatch(column -> column.type().equals(Scalar.UNKNOWN));
    }

    /** Absent if the template fails, or must ask the target. */
    private Optional<Sql> render(NodeHost host) {
        try {
            return problems.attempt(() -> templates.render(resource, host));
        } catch (Introspection.Deferred needsTarget) {
            return Optional.empty();
        } finally {
            dynamic |= !host.occasion().incremental() && (host.usedDatabase() || host.askedForFullRefresh());
            // A final draft has logged its messages already, and a dynamic node logs them when it runs.
            if (!dynamic
                    && draft.sql().isEmpty()
                    && !(host.usedJinja() && host.occasion().incremental())) {
                messages.addAll(host.messages());
            }
        }
    }
}
