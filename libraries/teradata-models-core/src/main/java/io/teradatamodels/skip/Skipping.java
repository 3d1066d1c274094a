package io.teradatamodels.skip;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.materialize.Job;
import io.teradatamodels.materialize.job.BuildOptions;
import io.teradatamodels.materialize.job.Outcome;
import io.teradatamodels.materialize.job.Refresh;
import io.teradatamodels.project.Kind;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.BuildRecord;
import io.teradatamodels.warehouse.BuildRecord.Basis;
import io.teradatamodels.warehouse.BuildRecords;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/**
 * One run's knowledge of what is unchanged. Each relation has a stamp, which is replaced whenever its rows may have changed, and a node's record
 * holds the stamps of the inputs that it was built from. A record is spoilt before its node is built, and completed when the run ends.
 * Several threads may use an instance, each for a node whose inputs have ended.
 */
public final class Skipping {
    private static final int DIGITS_OF_AN_INPUT = 24;

    private record Key(RelationName relation, String keptFor) {}

    private final Compilation compilation;
    private final Warehouse warehouse;
    private final BuildOptions options;
    private final BuildRecords records;
    private final Recipes recipes;
    private final String run;
    private final Map<RelationName, CompiledNode> builders = new HashMap<>();

    /** The records as the run found them, whether or not they were still true. */
    private final Map<Key, BuildRecord> found = new HashMap<>();

    /** The states of the relations as the run found them. */
    private final Map<Integer, String> states = new HashMap<>();

    /** What is true now, by the nodes' indexes. */
    private final Map<Integer, BuildRecord> current = new ConcurrentHashMap<>();

    private final Map<Integer, Recipe> knownRecipes = new ConcurrentHashMap<>();

    /** The relations that a view's rows come from, or nothing if its record does not show that. */
    private final Map<Integer, Optional<Set<RelationName>>> behindViews = new ConcurrentHashMap<>();

    private final Set<Integer> succeeded = ConcurrentHashMap.newKeySet();

    /** The loads that found no file. */
    private final Set<Integer> idleLoads = ConcurrentHashMap.newKeySet();

    /** Reads the records and the states of all that some nodes touch, and stamps each relation that has no true record. */
    public Skipping(
            Compilation compilation,
            List<CompiledNode> planned,
            Warehouse warehouse,
            BuildOptions options,
            Session session) {
        this.compilation = compilation;
        this.warehouse = warehouse;
        this.options = options;
        this.records = warehouse.buildRecords();
        this.recipes = new Recipes(compilation);
        this.run = compilation.run().id();
        compilation.nodes().values().stream()
                .filter(CompiledNode::isBuilt)
                .forEach(node -> builders.put(node.relation(), node));
        read(session);
        Set<Integer> indexes = planned.stream().map(CompiledNode::index).collect(toSet());
        List<CompiledNode> touched = touched(indexes);
        states.putAll(new RelationStates(compilation, warehouse, session).of(touched));
        List<BuildRecord> stamped = new ArrayList<>();
        for (CompiledNode node : touched) {
            String state = states.getOrDefault(node.index(), "");
            BuildRecord record = found.get(key(node));
            if (record == null || state.isEmpty() || !record.state().equals(state)) {
                boolean willBeBuilt = indexes.contains(node.index());
                if (!willBeBuilt && state.isEmpty()) {
                    continue;
                }
                record = record(node, run, willBeBuilt ? "" : state, Basis.UNKNOWN);
                stamped.add(record);
            }
            current.put(node.index(), record);
        }
        records.write(session, stamped);
    }

    /** Two runs that overlapped may each have left a record, and then neither counts. */
    private void read(Session session) {
        records.open(session)
                .forEach(record -> found.merge(
                        new Key(record.relation(), record.keptFor()),
                        record,
                        (first, second) -> new BuildRecord(first.relation(), first.keptFor(), "", "", Basis.UNKNOWN)));
    }

    /** The relations that some nodes build or read, and those behind the views among them. */
    private List<CompiledNode> touched(Set<Integer> planned) {
        return BreadthFirst.reach(planned, Integer.MAX_VALUE, index -> {
                    CompiledNode node = compilation.node(index);
                    boolean passesOn = planned.contains(index)
                            || node.spec() instanceof BuildSpec.View
                            || node.spec() instanceof BuildSpec.Ephemeral;
                    return passesOn
                            ? compilation.parents(node).stream()
                                    .map(parent -> holder(parent).index())
                            : Stream.empty();
                })
                .stream()
                .map(compilation::node)
                .filter(node -> (node.isBuilt() || node.kind() == Kind.SOURCE) && !isDeferred(node))
                .toList();
    }

    /** A sentence that says why a node or a test must run, or nothing if it is unchanged. */
    public Optional<String> reasonToRun(CompiledNode node) {
        Recipe recipe = recipe(node);
        if (recipe instanceof Recipe.Unknown unknown) {
            return Optional.of(unknown.reason());
        }
        if (options.fullRefresh()) {
            return Optional.of("This is a full refresh.");
        }
        Recipe.Known known = (Recipe.Known) recipe;
        return doubtOfInputs(known)
                .or(() -> doubtOfRecord(node, known))
                .or(() -> difference(requireNonNull(found.get(key(node))).basis(), known, node));
    }

    private Optional<String> doubtOfRecord(CompiledNode node, Recipe.Known recipe) {
        BuildRecord record = found.get(key(node));
        if (node.isTest()) {
            return Optional.of("There is no record that it has passed.").filter(any -> record == null);
        }
        if (records.isForgotten(node.relation())) {
            return Optional.of("A hook or a script of this run may have written to it.");
        }
        if (record == null) {
            return Optional.of(
                    "There is no record of its last build. That was without skipUnchanged, or other SQL may have written to it since.");
        }
        if (record.state().isEmpty()) {
            return Optional.of("Its last build did not end well.");
        }
        if (!record.state().equals(states.get(node.index()))) {
            return Optional.of(node.relation() + " has been changed or dropped since its last build.");
        }
        if (record.basis().equals(Basis.UNKNOWN)) {
            return Optional.of(
                    recipe.cumulative()
                            ? "The same inputs may give it more rows, until a run gives none."
                            : "What it was last built from is not known.");
        }
        return Optional.empty();
    }

    private Optional<String> doubtOfInputs(Recipe.Known recipe) {
        return recipe.inputs().stream()
                .flatMap(input ->
                        doubt(holder(input)).map(why -> "It reads " + input.name() + ", " + why + ".").stream())
                .findFirst();
    }

    /** Why an input's stamp does not stand for its rows. */
    private Optional<String> doubt(CompiledNode input) {
        if (isDeferred(input)) {
            return Optional.of("which is deferred to another environment");
        }
        if (input.isBuilt() && !RelationStates.isOnlyOursToWrite(input)) {
            return Optional.of("whose rows can change without a record");
        }
        if (!current.containsKey(input.index())) {
            return Optional.of(
                    input.isBuilt()
                            ? "which is missing, or is not in this target's ledger"
                            : "a source for which no loaded_at_field or loaded_at_query gives a time");
        }
        Optional<Set<RelationName>> read = relationsBehind(input);
        if (read.isEmpty()) {
            return Optional.of("a view that is out of date or reads something unknown");
        }
        return Optional.of("to which a hook or a script of this run may have written")
                .filter(any -> read.get().stream().anyMatch(records::isForgotten));
    }

    /** A view's rows are its inputs', so its stamp holds only while its own record is up to date. */
    private Optional<Set<RelationName>> relationsBehind(CompiledNode input) {
        if (!(input.spec() instanceof BuildSpec.View)) {
            return Optional.of(Set.of(input.relation()));
        }
        // computeIfAbsent cannot be used, because a view's answer asks this map for those of the views that it reads.
        if (!behindViews.containsKey(input.index())) {
            behindViews.put(input.index(), relationsBehindView(input));
        }
        return requireNonNull(behindViews.get(input.index()));
    }

    private Optional<Set<RelationName>> relationsBehindView(CompiledNode view) {
        Basis recorded = requireNonNull(current.get(view.index())).basis();
        if (recorded.equals(Basis.UNKNOWN) || !recorded.equals(basis(view))) {
            return Optional.empty();
        }
        Set<RelationName> behind = new HashSet<>(Set.of(view.relation()));
        ((Recipe.Known) recipe(view))
                .inputs()
                .forEach(input -> relationsBehind(holder(input)).ifPresent(behind::addAll));
        return Optional.of(behind);
    }

    private Optional<String> difference(Basis recorded, Recipe.Known recipe, CompiledNode node) {
        if (!recorded.sql().equals(recipe.sql())) {
            return Optional.of(node.kind() == Kind.SEED ? "Its file has changed." : "Its SQL has changed.");
        }
        if (!recorded.config().equals(recipe.config())) {
            return Optional.of("Its config has changed.");
        }
        if (recorded.inputs().equals(inputs(recipe))) {
            return Optional.empty();
        }
        String changed = recipe.inputs().stream()
                .filter(input -> !recorded.inputs().contains(digest(input)))
                .map(CompiledNode::name)
                .collect(joining(", "));
        return Optional.of(
                changed.isEmpty()
                        ? "It has fewer inputs."
                        : "Its input has changed: " + StringUtils.abbreviate(changed, 200) + ".");
    }

    /** Spoils a node's record, does its build, and notes what that was made from. */
    public Outcome build(Job job, CompiledNode node, Supplier<Outcome> build) {
        BuildRecord spoilt = record(node, run, "", Basis.UNKNOWN);
        if (!spoilt.equals(current.put(node.index(), spoilt))) {
            records.write(job.session(), List.of(spoilt));
        }
        Outcome outcome = build.get();
        built(node, outcome, job.remarks().notes().isEmpty());
        return outcome;
    }

    /** A build is {@code plain} unless it had something to remark on, as an append that is taken up again has. */
    private void built(CompiledNode node, Outcome outcome, boolean plain) {
        BuildRecord earlier = found.get(key(node));
        boolean leftAlone = outcome instanceof Outcome.LeftAlone;
        if (leftAlone && node.kind() == Kind.LOAD) {
            idleLoads.add(node.index());
        }
        if (idleLoads.contains(node.index())
                && earlier != null
                && earlier.state().equals(states.get(node.index()))) {
            // A load that found no file has the rows that its readers were built from.
            current.put(node.index(), earlier);
        } else {
            boolean gaveNoRows = plain && outcome.rows().equals(OptionalLong.of(0));
            boolean settled =
                    !leftAlone && recipe(node) instanceof Recipe.Known known && (!known.cumulative() || gaveNoRows);
            current.put(node.index(), record(node, run, "", settled ? basis(node) : Basis.UNKNOWN));
        }
        succeeded.add(node.index());
    }

    public void passed(CompiledNode test) {
        Basis basis = basis(test);
        if (!basis.equals(Basis.UNKNOWN)) {
            current.put(test.index(), record(test, run, "", basis));
            succeeded.add(test.index());
        }
    }

    /** Stores what this run has built and tested. It comes after the last of the ledger's entries. */
    public void end(Session session) {
        List<CompiledNode> ended = succeeded.stream()
                .sorted()
                .map(compilation::node)
                .filter(node -> !records.isForgotten(node.relation()))
                .toList();
        if (ended.isEmpty()) {
            return;
        }
        RelationStates survey = new RelationStates(compilation, warehouse, session);
        forgetSourcesThatMoved(survey, session);
        List<CompiledNode> published = ended.stream()
                .filter(node -> node.isBuilt() && isPublished(node))
                .toList();
        List<BuildRecord> completed = new ArrayList<>();
        survey.of(published).forEach((index, state) -> {
            BuildRecord record = requireNonNull(current.get(index));
            completed.add(record(compilation.node(index), record.stamp(), state, record.basis()));
        });
        records.complete(session, run, completed);
        records.write(
                session,
                ended.stream()
                        .filter(CompiledNode::isTest)
                        .map(test -> requireNonNull(current.get(test.index())))
                        .toList());
    }

    /** A source that is being reloaded may come back to the state that we saw, after a node has read half of it. */
    private void forgetSourcesThatMoved(RelationStates survey, Session session) {
        List<CompiledNode> sources = states.keySet().stream()
                .map(compilation::node)
                .filter(node -> !node.isBuilt())
                .toList();
        Map<Integer, String> now = survey.of(sources);
        records.forget(
                session,
                sources.stream()
                        .filter(source -> !Objects.equals(now.get(source.index()), states.get(source.index())))
                        .map(CompiledNode::relation)
                        .toList());
    }

    /** An atomic run may build a node and then publish nothing. */
    private boolean isPublished(CompiledNode node) {
        return idleLoads.contains(node.index())
                || warehouse
                        .ledger()
                        .of(node.relation(), node.project())
                        .filter(entry -> entry.runId().equals(run))
                        .isPresent();
    }

    private Basis basis(CompiledNode node) {
        return recipe(node) instanceof Recipe.Known known
                        && doubtOfInputs(known).isEmpty()
                ? new Basis(known.sql(), known.config(), inputs(known))
                : Basis.UNKNOWN;
    }

    /** Each input has a digest of its own, so that the one that changed can be named. */
    private String inputs(Recipe.Known recipe) {
        String each = recipe.inputs().stream().map(this::digest).collect(joining(" "));
        return each.length() <= BuildRecords.LONGEST_INPUTS ? each : Checksums.of(each);
    }

    private String digest(CompiledNode input) {
        BuildRecord record = requireNonNull(current.get(holder(input).index()));
        return Checksums.of(input.id() + "\n" + record.stamp()).substring(0, DIGITS_OF_AN_INPUT);
    }

    /** It is worked out once, before the node is built, while the ledger still says what that build will find. */
    private Recipe recipe(CompiledNode node) {
        if (!knownRecipes.containsKey(node.index())) {
            knownRecipes.put(node.index(), recipes.of(node, changesInPlace(node)));
        }
        return requireNonNull(knownRecipes.get(node.index()));
    }

    private boolean changesInPlace(CompiledNode node) {
        return node.spec().keepsRows()
                && states.containsKey(node.index())
                && !new Refresh(node, options).rebuilds()
                && warehouse
                        .ledger()
                        .of(node.relation(), node.project())
                        .filter(entry -> entry.kind() == node.spec().relationKind())
                        .isPresent();
    }

    /** The node whose record speaks for an input. That of a source which the project fills is the node that fills it. */
    private CompiledNode holder(CompiledNode input) {
        return input.kind() == Kind.SOURCE ? builders.getOrDefault(input.relation(), input) : input;
    }

    private boolean isDeferred(CompiledNode node) {
        return !compilation.renderer().relation(node.index()).equals(node.relation());
    }

    private static BuildRecord record(CompiledNode node, String stamp, String state, Basis basis) {
        return new BuildRecord(node.relation(), key(node).keptFor(), stamp, state, basis);
    }

    private static Key key(CompiledNode node) {
        return new Key(node.relation(), node.isBuilt() ? "" : StringUtils.right(node.id(), BuildRecords.LONGEST_KEY));
    }
}
