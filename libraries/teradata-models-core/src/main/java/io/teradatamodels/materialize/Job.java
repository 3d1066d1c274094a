package io.teradatamodels.materialize;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.export.NodeExports;
import io.teradatamodels.materialize.job.AppendOnce;
import io.teradatamodels.materialize.job.Aside;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.Gate;
import io.teradatamodels.materialize.job.Hooks;
import io.teradatamodels.materialize.job.JobTemplates;
import io.teradatamodels.materialize.job.NoTests;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.Remarks;
import io.teradatamodels.materialize.job.ReplacementGuard;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.materialize.job.TargetRelation;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.publish.Publication;
import io.teradatamodels.materialize.publish.Publisher;
import io.teradatamodels.materialize.publish.Refill;
import io.teradatamodels.materialize.publish.Reload;
import io.teradatamodels.materialize.publish.Replacer;
import io.teradatamodels.materialize.publish.RowReplacement;
import io.teradatamodels.materialize.publish.Swap;
import io.teradatamodels.materialize.publish.ViewPointer;
import io.teradatamodels.materialize.publish.ViewPublisher;
import io.teradatamodels.materialize.relation.AccessView;
import io.teradatamodels.materialize.relation.MetadataUpdate;
import io.teradatamodels.materialize.relation.RelationSwap;
import io.teradatamodels.materialize.schema.CandidateTables;
import io.teradatamodels.materialize.schema.TableCopy;
import io.teradatamodels.materialize.schema.TableDesign;
import io.teradatamodels.materialize.schema.TableSchemas;
import io.teradatamodels.materialize.schema.UnmanagedTable;
import io.teradatamodels.materialize.script.ScriptRunner;
import io.teradatamodels.materialize.stage.ResultCheck;
import io.teradatamodels.materialize.stage.Staging;
import io.teradatamodels.materialize.strategy.KnownStarts;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * One node's build: it makes the collaborators that the build's steps need, and joins them up. Only the classes that direct a whole
 * build see it: {@link NodeBuilder}, the materializations and a load's operators. Every other class takes just the collaborators that it uses.
 */
public final class Job {
    private final Compilation compilation;
    private final CompiledNode node;
    private final Warehouse warehouse;
    private final Session session;
    private final DataDictionary dictionary;
    private final Gate gate;
    private final BuildOptions options;
    private final Remarks remarks;
    private final TargetRelation target;
    private final JobTemplates templates;
    private final WorkObjects work;
    private final NodeLedger ledger;
    private final AppendOnce appendOnce;
    private final NodeExports exports;
    private final ScriptRunner scripts;
    private final Hooks hooks;
    private final Supplier<List<Map<String, @Nullable Object>>> results;
    private final Optional<Aside> aside;

    /** {@code results} gives what hooks see as {@code $results}: the nodes that have ended so far. */
    public Job(
            Compilation compilation,
            CompiledNode node,
            Warehouse warehouse,
            Session session,
            Gate gate,
            BuildOptions options,
            Supplier<List<Map<String, @Nullable Object>>> results,
            Remarks remarks) {
        this(compilation, node, warehouse, session, gate, options, results, remarks, Optional.empty());
    }

    private Job(
            Compilation compilation,
            CompiledNode node,
            Warehouse warehouse,
            Session session,
            Gate gate,
            BuildOptions options,
            Supplier<List<Map<String, @Nullable Object>>> results,
            Remarks remarks,
            Optional<Aside> aside) {
        this.results = results;
        this.aside = aside;
        this.compilation = compilation;
        this.node = node;
        this.warehouse = warehouse;
        this.session = session;
        this.dictionary = warehouse.dictionary();
        this.gate = gate;
        this.options = options;
        this.remarks = remarks;
        this.target = new TargetRelation(node, options, session, dictionary);
        this.templates = new JobTemplates(
                compilation.renderer(), target, new SessionIntrospection(session, dictionary), results);
        this.work = aside.map(own -> WorkObjects.of(compilation, node, own, warehouse, session))
                .orElseGet(() -> WorkObjects.of(compilation, node, warehouse, session));
        this.ledger = new NodeLedger(compilation, node, warehouse, session);
        this.appendOnce = new AppendOnce(target, ledger, compilation, options.retry());
        this.exports = new NodeExports(
                templates, warehouse, session, remarks, compilation.project().root(), options.exports());
        this.scripts = new ScriptRunner(node, session, dictionary, exports);
        this.hooks = new Hooks(
                target,
                templates,
                ledger,
                appendOnce,
                work,
                session,
                scripts::run,
                compilation.project().target().schema());
        ledger.expect(hooks::laterAlterations);
    }

    /** For a command that works on a node's tables without building it. */
    public static Job outsideAnyRun(Compilation compilation, CompiledNode node, Warehouse warehouse, Session session) {
        BuildOptions none = new BuildOptions(false, Set.of(), false, false, Optional.empty(), Optional.empty());
        return new Job(compilation, node, warehouse, session, new NoTests(), none, List::of, new Remarks());
    }

    /** The job of this node under another name, or with other hooks. */
    public Job of(CompiledNode variant) {
        return new Job(compilation, variant, warehouse, session, gate, options, results, remarks);
    }

    /** The job that builds a candidate in this node's place. It writes and moves no file. */
    public Job of(CompiledNode variant, Aside own) {
        return new Job(
                compilation,
                variant.at(own.candidate()),
                warehouse,
                session,
                gate,
                options.withoutFiles(),
                results,
                remarks,
                Optional.of(own));
    }

    public Optional<Aside> aside() {
        return aside;
    }

    public Compilation compilation() {
        return compilation;
    }

    public CompiledNode node() {
        return node;
    }

    public Warehouse warehouse() {
        return warehouse;
    }

    public Session session() {
        return session;
    }

    public DataDictionary dictionary() {
        return dictionary;
    }

    public BuildOptions options() {
        return options;
    }

    public Remarks remarks() {
        return remarks;
    }

    public TargetRelation target() {
        return target;
    }

    public JobTemplates templates() {
        return templates;
    }

    public WorkObjects work() {
        return work;
    }

    public NodeLedger ledger() {
        return ledger;
    }

    public Hooks hooks() {
        return hooks;
    }

    Gate gate() {
        return gate;
    }

    AppendOnce appendOnce() {
        return appendOnce;
    }

    NodeExports exports() {
        return exports;
    }

    ScriptRunner scripts() {
        return scripts;
    }

    public KnownStarts starts() {
        return new KnownStarts(target, ledger, work, session, dictionary);
    }

    public ResultCheck tests() {
        return new ResultCheck(gate, work, session);
    }

    public CandidateTables candidates() {
        return new CandidateTables(target, design(), work);
    }

    public TableCopy tableCopy() {
        return new TableCopy(target, design(), work, swap(), ledger, remarks, session, dictionary);
    }

    /** Publishes a whole table in the way that the node's config asks for. */
    public Publisher publisher() {
        return switch (Publication.of(node)) {
            case SWAP -> new Swap(target, tests(), hooks, replacer(), reload());
            case RELOAD -> reload();
            case VIEW_POINTER -> new ViewPointer(target, tests(), reload(), viewPublisher(), metadata(), work);
            case REFILL -> new Refill(target, tests(), staging(), schemas(), rowReplacement(), work);
        };
    }

    ViewPublisher viewPublisher() {
        return new ViewPublisher(target, replacementGuard(), replacer(), swap(), metadata(), hooks, work);
    }

    Staging staging() {
        return new Staging(target, templates, work, session, dictionary);
    }

    TableSchemas schemas() {
        return new TableSchemas(target, design(), tableCopy(), ledger, session, dictionary);
    }

    UnmanagedTable unmanagedTable() {
        return new UnmanagedTable(target, design(), work, remarks, warehouse, session);
    }

    public ReplacementGuard replacementGuard() {
        return new ReplacementGuard(target, ledger);
    }

    HistoryGuard historyGuard() {
        return new HistoryGuard(target, ledger, compilation, options, warehouse, session);
    }

    public MetadataUpdate metadata() {
        return new MetadataUpdate(session, dictionary);
    }

    public Optional<AccessView> accessView() {
        return node.accessView(warehouse.target())
                .filter(any -> aside.isEmpty())
                .map(view -> new AccessView(view, target, work, warehouse.ledger(), session, dictionary));
    }

    private TableDesign design() {
        return new TableDesign(node, templates);
    }

    public RelationSwap swap() {
        return new RelationSwap(target, work, ledger, remarks, session, dictionary);
    }

    private Replacer replacer() {
        return new Replacer(target, replacementGuard(), swap(), hooks, ledger, work);
    }

    private RowReplacement rowReplacement() {
        return new RowReplacement(target, hooks, session);
    }

    private Reload reload() {
        return new Reload(
                target,
                tests(),
                staging(),
                schemas(),
                tableCopy(),
                replacementGuard(),
                replacer(),
                rowReplacement(),
                work,
                remarks);
    }
}
