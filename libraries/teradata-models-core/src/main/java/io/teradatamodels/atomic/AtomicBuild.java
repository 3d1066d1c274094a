package io.teradatamodels.atomic;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.atomic.journal.Changeset;
import io.teradatamodels.atomic.journal.Heading;
import io.teradatamodels.atomic.journal.JournalRecovery;
import io.teradatamodels.atomic.journal.JournalledRun;
import io.teradatamodels.atomic.journal.StoredSource;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.materialize.Building;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.Materialization;
import io.teradatamodels.materialize.NodeBuilder;
import io.teradatamodels.materialize.job.Aside;
import io.teradatamodels.materialize.job.NodeLedger;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.WorkObjects;
import io.teradatamodels.materialize.relation.AccessView;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Journal.State;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Redirection;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.ShownTable;
import io.teradatamodels.warehouse.Warehouse;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * The candidates of one atomic run. Each node is built aside, then made ready, then all are published at once, and last each does what
 * had to wait for that. The run calls those steps in this order, the nodes' from several threads.
 */
public final class AtomicBuild implements Building {
    private final Compilation compilation;
    private final List<CompiledNode> nodes;
    private final Warehouse warehouse;
    private final JournalledRun record;
    private final OutsideViews outsideViews;
    private final Set<RelationName> ownViews;
    private final FollowUps followUps;
    private final int keepPrevious;
    private final List<LedgerEntry> notes;

    /** What earlier attempts of this very run have published. */
    private final List<LedgerEntry> publishedEarlier;

    private final Map<Integer, Candidate> candidates = new ConcurrentHashMap<>();
    private final Map<RelationName, Substitute> standIns = new ConcurrentHashMap<>();
    private final Map<Integer, Changeset> changes = new ConcurrentHashMap<>();

    /** While a node is being built, its candidate stands in only once it is there. Until then the node reads its published rows, as in any run. */
    private record Substitute(int node, RelationName name, boolean isBuilt) {}

    private AtomicBuild(
            Compilation compilation,
            List<CompiledNode> nodes,
            Warehouse warehouse,
            JournalledRun record,
            AtomicOptions options,
            List<LedgerEntry> publishedEarlier) {
        this.followUps = new FollowUps(record.id(), options.secrets());
        this.notes = options.notes();
        this.compilation = compilation;
        this.nodes = nodes;
        this.warehouse = warehouse;
        this.record = record;
        this.outsideViews = new OutsideViews(warehouse);
        this.ownViews = nodes.stream()
                .flatMap(node -> node.accessView(warehouse.target()).stream())
                .collect(toSet());
        this.keepPrevious = compilation.project().keepPrevious();
        this.publishedEarlier = publishedEarlier;
    }

    /**
     * Takes the leases of all the nodes, on a session that then stays logged on, and records the run.
     *
     * @param databases those in which the nodes make anything
     */
    public static AtomicBuild begin(
            Compilation compilation,
            List<CompiledNode> nodes,
            Set<Name> databases,
            AtomicOptions options,
            Warehouse warehouse,
            Session session) {
        warehouse.keepLoggedOn(session);
        List<RelationName> relations = nodes.stream()
                .filter(CompiledNode::isBuilt)
                .map(CompiledNode::relation)
                .toList();
        warehouse.leases().requireAll(session, relations);
        // Another run may have been at the relations since these were read.
        warehouse.dictionary().forget();
        warehouse.ledger().read(session);
        JournalRecovery.requireSettled(relations, warehouse, session);
        List<LedgerEntry> published = JournalledRun.all(warehouse, session).stream()
                .filter(run ->
                        run.state() == State.PUBLISHED && run.heading().origin().equals(options.origin()))
                .flatMap(run -> run.changes(session).entries().stream())
                .flatMap(entry -> Stream.ofNullable(entry.after()))
                .toList();
        Heading heading = new Heading(
                compilation.project().name(),
                NodeLedger.environment(warehouse.target()),
                options.origin(),
                compilation.run().date(),
                options.release(),
                List.copyOf(databases));
        return new AtomicBuild(
                compilation,
                nodes,
                warehouse,
                JournalledRun.begin(compilation.run().id(), heading, warehouse, session),
                options,
                published);
    }

    /** Does a node's work on a session that reaches the candidates of the node and of those above it, as soon as they are there. */
    public <T> T aside(CompiledNode node, Session session, Supplier<T> work) {
        Set<Integer> above = compilation.graph().withAncestors(List.of(node.index()), Integer.MAX_VALUE);
        Set<RelationName> named = new LinkedHashSet<>();
        Redirection redirection = new Redirection(
                relation -> {
                    named.add(relation);
                    return Optional.ofNullable(standIns.get(relation))
                            .filter(standIn -> above.contains(standIn.node())
                                    && (standIn.isBuilt() || exists(standIn.name(), session)))
                            .map(Substitute::name);
                },
                warehouse.target().schema());
        // What a routine writes, it writes when it is called.
        boolean runsItsSql = !(node.spec() instanceof BuildSpec.Routine);
        T result = session.aside(redirection, runsItsSql, work);
        Set<RelationName> unpublished = standIns.entrySet().stream()
                .filter(standIn -> above.contains(standIn.getValue().node())
                        && standIn.getValue().node() != node.index())
                .map(Map.Entry::getKey)
                .collect(toSet());
        if (runsItsSql && !unpublished.isEmpty()) {
            outsideViews.requireNoneOver(
                    unpublished,
                    named.stream().filter(relation -> !isOfTheRun(relation)).toList(),
                    node,
                    session);
        }
        return result;
    }

    /** Whether it is one of the run's own objects, an access view or an earlier name included. */
    private boolean isOfTheRun(RelationName relation) {
        return standIns.containsKey(relation)
                || WorkObjects.roleIn(record.id(), relation.name()).isPresent()
                || ownViews.contains(relation)
                || candidates.values().stream()
                        .anyMatch(candidate -> candidate.present().equals(Optional.of(relation)));
    }

    private boolean exists(RelationName relation, Session session) {
        return warehouse.dictionary().kind(session, relation).isPresent();
    }

    @Override
    public Outcome build(Job job, Materialization materialization) {
        return aside(job.node(), job.session(), () -> buildAside(job, materialization));
    }

    private Outcome buildAside(Job job, Materialization materialization) {
        CompiledNode node = job.node();
        if (NodeBuilder.isOnlyRead(job)) {
            return new Outcome.LeftAlone("");
        }
        Candidate candidate = new Candidate(
                new Aside(node, warehouse.target(), record.id()),
                HookPlacement.of(compilation, node, nodes),
                materialization);
        boolean vacated = candidates.values().stream()
                .anyMatch(other -> other.isRenamed() && other.present().equals(Optional.of(node.relation())));
        candidates.put(node.index(), candidate);
        Optional<Outcome> needless =
                isPublishedAlready(job) ? Optional.of(keepPublished(job)) : materialization.withoutCandidate(job);
        if (needless.isPresent()) {
            return needless.get();
        }
        candidate.prepare(job, vacated);
        Job aside = candidate.jobAside(job);
        RelationName name = aside.target().name();
        standIns.put(node.relation(), new Substitute(node.index(), name, false));
        Outcome outcome = new NodeBuilder(warehouse.leases()).build(aside, materialization);
        if (aside.target().exists()) {
            Stream.concat(Stream.of(node.relation()), node.accessView(warehouse.target()).stream())
                    .forEach(relation -> standIns.put(relation, new Substitute(node.index(), name, true)));
        }
        return outcome;
    }

    /** To publish it again would put this run in the place of what a rollback goes back to. */
    private boolean isPublishedAlready(Job job) {
        Optional<LedgerEntry> entry = job.ledger()
                .entry()
                .filter(own -> publishedEarlier.stream()
                        .anyMatch(earlier -> earlier.relation().equals(own.relation())
                                && earlier.runId().equals(own.runId())));
        if (entry.isEmpty()
                || !entry.get().fingerprint().equals(job.ledger().next().fingerprint())) {
            return false;
        }
        Set<Integer> above =
                compilation.graph().withAncestors(List.of(job.node().index()), Integer.MAX_VALUE);
        return standIns.values().stream().noneMatch(standIn -> above.contains(standIn.node()));
    }

    private Outcome keepPublished(Job job) {
        followUps.takeOver(job, job.ledger().entry().orElseThrow().runId());
        job.tests().testRelation(job.target().name());
        job.remarks()
                .note("The run that is retried has published " + job.target().name() + " already.");
        return new Outcome.LeftAlone("");
    }

    /** Gives a view that is not part of the run, and that lies between two nodes that are, a twin which reads the candidates. */
    public void passThrough(CompiledNode view, Session session) {
        RelationName twin = new Aside(view, warehouse.target(), record.id()).candidate();
        DataDictionary dictionary = warehouse.dictionary();
        if (dictionary.kind(session, view.relation()).isEmpty()) {
            return;
        }
        Changeset.Source source = StoredSource.read(view.relation(), twin, session, dictionary)
                .filter(found -> found.kind() == ObjectKind.VIEW)
                .orElseThrow(() -> new DiagnosticException(
                        view.position(),
                        "The run reads its own tables through " + view.relation()
                                + ", whose text as a view the target does not show.",
                        "Select " + view.name() + " too."));
        aside(view, session, () -> session.execute(source.sql()));
        dictionary.objects(session, twin.database()).put(twin.name(), ObjectKind.VIEW);
        standIns.put(view.relation(), new Substitute(view.index(), twin, true));
    }

    @Override
    public void cleanUp(Job job, int code, String message) {
        Candidate candidate = candidates.get(job.node().index());
        if (candidate != null) {
            candidate.materialization().afterFailureAside(job, candidate.jobAside(job));
        }
        job.hooks().onError(code, withRealNames(message));
    }

    /** A message as it would be for the relations themselves. */
    public String withRealNames(String message) {
        return WorkObjects.withoutCandidateMark(message, record.id());
    }

    /** Once every node is built and every test has passed, readies a node's candidate for the last phase. */
    public void makeReady(Job job) {
        Candidate candidate = candidates.get(job.node().index());
        if (candidate != null) {
            changes.put(job.node().index(), new CandidateChanges(candidate, job, keepPrevious > 0).workOut());
            followUps.store(candidate.jobOncePublished(job));
        }
    }

    /** Decides for the publication. Until it returns, readers see nothing new. */
    public void commit(Session session) {
        Changeset all = Changeset.empty();
        nodes.stream()
                .flatMap(node -> Stream.ofNullable(changes.get(node.index())))
                .forEach(all::addAll);
        requireNoKeyToACandidate(all, session);
        if (!all.isEmpty()) {
            notes.forEach(note -> all.entries().add(new Changeset.Entry(note.relation(), note.project(), null, note)));
            record.commit(all, session);
        }
    }

    /** A table that stays where it is leaves its candidate behind, and with it a foreign key that refers to that. */
    private void requireNoKeyToACandidate(Changeset all, Session session) {
        warehouse.dictionary().forgetDetails();
        for (Changeset.Rows rows : all.refills()) {
            if (warehouse.dictionary().dependents(session, rows.next()).isEmpty()) {
                continue;
            }
            for (Changeset.Exchange exchange : all.exchanges()) {
                RelationName next = exchange.next();
                if (next != null
                        && warehouse.dictionary().kind(session, next).equals(Optional.of(ObjectKind.TABLE))
                        && ShownTable.read(session, next)
                                .filter(table -> table.parents(next.database()).contains(rows.next()))
                                .isPresent()) {
                    throw new DiagnosticException(
                            exchange.relation() + " would get a foreign key to " + rows.relation()
                                    + ", whose new rows are not there yet. Nothing was published.",
                            "Build it once in a run that is not atomic.");
                }
            }
        }
    }

    public boolean isPublished() {
        return record.state() == State.PUBLISHED;
    }

    /** Whether the run was decided for, and readers may see a part of it. */
    public boolean isHalfway() {
        return record.state().isHalfway();
    }

    /** Finishes the publication if it is committed, and otherwise drops the candidates. */
    public void settle(Session session) {
        if (record.state() == State.BUILDING) {
            // A request whose reply was lost may have committed the run, or made what the dictionary does not list.
            record.readAgain(session);
            warehouse.dictionary().forget();
        }
        record.settle(session);
    }

    /** Does what had to wait until a node was published. */
    public void followUp(Job job) {
        Candidate candidate = candidates.get(job.node().index());
        if (candidate == null) {
            return;
        }
        Job published = candidate.jobOncePublished(job);
        if (published.target().exists()) {
            Changeset own = changes.getOrDefault(job.node().index(), Changeset.empty());
            if (own.exchanges().stream()
                    .noneMatch(exchange -> candidate.aside().candidate().equals(exchange.next()))) {
                published.metadata().collect(published.target());
                published.metadata().grantAndComment(published.target());
            }
            published.accessView().ifPresent(AccessView::update);
            published.ledger().enterCompanions(candidate.materialization().sideTables(published));
            if (!published.target().isTable()) {
                published.ledger().renew();
            }
        }
        candidate.materialization().afterPublication(published);
        followUps.run(published);
    }

    /** Drops what the project's earlier runs replaced, but for the last few. */
    public void expireEarlierRuns(Session session) {
        List<JournalledRun> kept = JournalledRun.all(warehouse, session).stream()
                .filter(run -> run.isOf(compilation.project().name()) && run.state() == State.PUBLISHED)
                .toList();
        for (JournalledRun run : kept.subList(0, Math.max(0, kept.size() - keepPrevious))) {
            if (run.claim(session)) {
                run.expire(session);
            }
        }
    }
}
