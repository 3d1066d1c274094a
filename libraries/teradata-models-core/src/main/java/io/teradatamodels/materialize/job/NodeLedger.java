package io.teradatamodels.materialize.job;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.Fingerprints;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.materialize.design.DesignDigest;
import io.teradatamodels.materialize.design.OwnDesign;
import io.teradatamodels.project.Target;
import io.teradatamodels.spec.RelationKind;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.LedgerEntry;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;

/** One node's entry in the ledger: what it says before the build, and what it will say once the build has committed. */
public final class NodeLedger {
    private final Compilation compilation;
    private final CompiledNode node;
    private final Warehouse warehouse;
    private final Session session;
    private Optional<String> batches = Optional.empty();
    private List<Name> columns = List.of();
    private Supplier<List<String>> hookAlterations = List::of;
    private Optional<OwnDesign> ofNewTable = Optional.empty();
    private boolean designKnown = true;
    private boolean written;
    private boolean readAgain;

    public NodeLedger(Compilation compilation, CompiledNode node, Warehouse warehouse, Session session) {
        this.compilation = compilation;
        this.node = node;
        this.warehouse = warehouse;
        this.session = session;
    }

    /** This project's entry. One for a relation that has since been dropped says nothing. */
    public Optional<LedgerEntry> entry() {
        return recorded()
                .filter(any ->
                        warehouse.dictionary().kind(session, node.relation()).isPresent());
    }

    /** This project's entry, whether or not the relation is still there. */
    public Optional<LedgerEntry> recorded() {
        return warehouse.ledger().of(node.relation(), node.project());
    }

    public FormerNames formerNames() {
        return new FormerNames(node, compilation.run().date(), warehouse, session);
    }

    /** Whether the relation was last built on this very target, and not by its own project on another. */
    public boolean isBuiltOnThisTarget() {
        return entry().filter(entry -> entry.environment().equals(environment()))
                .isPresent();
    }

    /** Whether the table that is there was built from a sample, and so holds no history. */
    public boolean holdsSample() {
        if (entry().filter(SampledInputs::isMarked).isEmpty()) {
            return false;
        }
        confirm();
        return entry().filter(SampledInputs::isMarked)
                .filter(entry -> !isOlderThanTheTable(entry))
                .isPresent();
    }

    /** An input of which this build would read only a sample. */
    public Optional<CompiledNode> sampledInput() {
        return new SampledInputs(compilation, warehouse.ledger(), session).of(node);
    }

    /** A copy of another table reads none of the node's inputs. */
    private boolean willHoldSample() {
        return designKnown && node.spec().holdsRows() && sampledInput().isPresent();
    }

    List<LedgerEntry> entriesOfAllProjects() {
        return warehouse.ledger().of(node.relation());
    }

    /** Whether the table was made after an entry, and so by someone else. */
    boolean isOlderThanTheTable(LedgerEntry entry) {
        return warehouse.ledger().isOlderThanItsTable(session, entry);
    }

    /** Makes sure of the entry before acting on it, since another run may have written it after this one began. */
    public void confirm() {
        if (!readAgain) {
            warehouse.ledger().readAgain(session, node.relation());
            readAgain = true;
        }
    }

    /** What the table holds, in the form of the node's own kind: empty if another kind of node wrote the entry. */
    public String batches() {
        return batches.or(() -> entry().filter(
                                entry -> entry.kind() == node.spec().relationKind())
                        .map(LedgerEntry::batches))
                .orElse("");
    }

    /** Sets what the table will hold after the next commit. */
    public void hold(String held) {
        batches = Optional.of(held);
    }

    /** The batches of a script's entry, which needs no relation under its name. */
    public String recordedBatches() {
        return recorded()
                .filter(entry -> entry.kind() == node.spec().relationKind())
                .map(LedgerEntry::batches)
                .orElse("");
    }

    /** Writes the entry at once, with these batches. */
    public void record(String held) {
        hold(held);
        warehouse.ledger().write(session, next());
    }

    /** Sets the columns that the next commit gives values for. */
    public void give(List<Name> given) {
        columns = given;
    }

    /** Records that the table is a copy of another, so that nothing is known of its design or its batches. */
    public void startAfresh() {
        designKnown = false;
        hold("");
    }

    /** Sets what gives the statements by which the post-hooks will alter or index the table. */
    public void expect(Supplier<List<String>> alterations) {
        hookAlterations = alterations;
    }

    /** The indexes and constraints that the project asks for now. */
    public OwnDesign declaredDesign() {
        return node.spec().holdsRows() ? OwnDesign.declared(node, hookAlterations.get()) : OwnDesign.NONE;
    }

    /** Who gave the table that is there its CHECKs, its foreign keys and each NOT NULL. */
    public OwnDesign presentDesign() {
        return OwnDesign.recorded(entry()).orElseGet(() -> declaredDesign().presumed(entry(), List.of()));
    }

    /** Sets who gave which index and constraint to the table that is about to be published. */
    public void publishing(OwnDesign design) {
        ofNewTable = Optional.of(design);
    }

    /** An entry of a table in the configured design, with what this build knows of who gave it its indexes and constraints. */
    public LedgerEntry withOwnDesign(LedgerEntry entry) {
        return new DesignDigest(node).describes(entry) ? designed(entry) : entry;
    }

    /** An entry of a table that has just been given the configured design. */
    public LedgerEntry designed(LedgerEntry entry) {
        DesignDigest digest = new DesignDigest(node);
        return entry.designed(digest.text(ofNewTable.orElseGet(this::ofKeptTable)), digest.secondaryIndexes());
    }

    private OwnDesign ofKeptTable() {
        OwnDesign declared = declaredDesign();
        return OwnDesign.recorded(entry())
                .map(earlier -> declared.withHooksOf(earlier).borrowing(earlier.borrowed()))
                .orElse(declared);
    }

    /** Sends a request that changes rows, with the entry in the same transaction. */
    List<Long> commit(List<String> request) {
        LedgerEntry entry = next();
        List<String> all = new ArrayList<>(request);
        all.addAll(warehouse.ledger().statements(entry));
        List<Long> counts = all.isEmpty() ? List.of() : session.execute(all);
        warehouse.ledger().note(entry);
        written = true;
        return counts;
    }

    /** Writes the entry ahead of a rename, so that the next run knows what the table holds if this one dies just after it. */
    public void announce(RelationName candidate) {
        if (node.spec().relationKind().holdsHistory() || willHoldSample()) {
            warehouse.ledger().announce(session, next(), entry(), candidate);
        }
    }

    /** Takes back what was announced for a candidate that was not published. */
    public void withdraw(RelationName candidate) {
        warehouse.ledger().withdraw(session, node.relation(), candidate);
    }

    /** Writes the entry after a build, unless it went with the rows. Where losing it would cost nothing, it waits for the next lease's request. */
    public void finish() {
        if (written) {
            return;
        }
        LedgerEntry entry = next();
        if (entry.kind().holdsHistory() || SampledInputs.isMarked(entry)) {
            warehouse.ledger().write(session, entry);
        } else {
            warehouse.leases().sendLater(warehouse.ledger().statements(entry));
            warehouse.ledger().note(entry);
        }
        written = true;
    }

    /** Writes this run's entry again, for an object that was made after it. An entry only vouches for an object that is older than itself. */
    public void renew() {
        entry().filter(entry -> entry.runId().equals(compilation.run().id()))
                .ifPresent(
                        entry -> warehouse.leases().sendLater(warehouse.ledger().statements(entry)));
    }

    /** Enters what the node keeps beside its relation, so that a prune can find it once the node is gone. Such an entry is of no one run. */
    public void enterCompanions(List<RelationName> loadRecords) {
        Target target = warehouse.target();
        Map<RelationName, RelationKind> companions = new LinkedHashMap<>();
        node.accessView(target).ifPresent(view -> companions.put(view, RelationKind.ACCESS_VIEW));
        loadRecords.forEach(table -> companions.put(table, RelationKind.LOAD_RECORD));
        for (String earlierName : node.settings().renames().node()) {
            warehouse.ledger().goneCompanions(node.project(), warehouse.dictionary(), session).stream()
                    .filter(entry -> entry.node().equalsIgnoreCase(earlierName))
                    .forEach(entry -> warehouse
                            .leases()
                            .sendLater(List.of(warehouse.ledger().removal(entry))));
        }
        companions.forEach((relation, kind) -> {
            LedgerEntry entry = new LedgerEntry(
                    relation,
                    node.project(),
                    node.name(),
                    environment(),
                    kind,
                    true,
                    "",
                    "",
                    compilation.run().date(),
                    "",
                    List.of(),
                    List.of(),
                    List.of(),
                    "");
            warehouse.leases().sendLater(warehouse.ledger().statements(entry));
        });
    }

    /** Changes the stored entry in a request of its own, for work that commits apart from any rows. */
    public void revise(UnaryOperator<LedgerEntry> change) {
        entry().map(change).ifPresent(entry -> warehouse.ledger().write(session, entry));
    }

    /** The statements that store an entry's other batches. Whoever sends them then calls {@link #noteAmended}. */
    List<String> amendment(LedgerEntry entry) {
        return warehouse.ledger().statements(entry);
    }

    void noteAmended(LedgerEntry entry) {
        hold(entry.batches());
        warehouse.ledger().note(entry);
    }

    /** The entry for a build that commits now. */
    public LedgerEntry next() {
        boolean managed = node.settings().isManaged();
        boolean hasDesign = managed && designKnown && node.spec().holdsRows();

        LedgerEntry entry = new LedgerEntry(
                node.relation(),
                node.project(),
                node.name(),
                environment(),
                node.spec().relationKind(),
                managed,
                fingerprint(new Fingerprints(compilation), node),
                compilation.run().id(),
                compilation.run().date(),
                "",
                List.of(),
                columns,
                node.spec().matchingKey(),
                batches());
        LedgerEntry marked =
                willHoldSample() ? entry.bare(node.relation(), RelationKind.TABLE, SampledInputs.MARK) : entry;
        return hasDesign ? designed(marked) : marked;
    }

    /** What the entry of a node says of its definition, once it has been built as it is now. */
    public static String fingerprint(Fingerprints fingerprints, CompiledNode node) {
        return Checksums.of(new TreeMap<>(fingerprints.of(node)).toString());
    }

    /** Whether an entry is that of a table which was built from a sample. */
    public static boolean isOfSample(LedgerEntry entry) {
        return SampledInputs.isMarked(entry);
    }

    public String environment() {
        return environment(warehouse.target());
    }

    /** What tells a target's entries from those of others that share its ledger. */
    public static String environment(Target target) {
        return Checksums.of(target.name() + "\n" + target.schema().key());
    }
}
