package io.teradatamodels.compile;

import static java.util.Objects.requireNonNull;

import io.teradatamodels.artifact.Checksums;
import io.teradatamodels.compile.check.KnownRelations;
import io.teradatamodels.compile.memory.CompileMemory;
import io.teradatamodels.compile.memory.ContentKey;
import io.teradatamodels.compile.memory.Remembered;
import io.teradatamodels.compile.memory.ResourceKeys;
import io.teradatamodels.compile.memory.Storable;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.node.Once;
import io.teradatamodels.compile.node.RunFacts;
import io.teradatamodels.compile.render.NodeHost;
import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.render.Readings;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Project;
import io.teradatamodels.project.Resource;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.Collections;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;

/**
 * Runs the two passes over each node, or takes their results from a memory where all that went into them is as it was. A node that is taken so
 * has its config, its parents and its columns at once, and the rest of it is compiled only if a command asks for it.
 *
 * <p>The first pass rests on the node's own files, the project's surroundings, what it read of the run, and what its refs mean. The second rests
 * on those, on its parents' outlines, and on the columns of every relation that its SQL names. So an edit reaches other nodes only as far as it
 * changes an outline.
 */
final class Recall {
    private final Project project;
    private final RunFacts run;
    private final CompileMemory memory;
    private final Storable storable;
    private final long surroundings;
    private final NodeKeys keys;
    private final Map<String, Integer> indexes = new HashMap<>();
    private final Map<Integer, Readings> readings = new ConcurrentHashMap<>();
    private final Map<Integer, Draft> drafts = new ConcurrentHashMap<>();

    private final Set<Integer> storableDrafts = ConcurrentHashMap.newKeySet();
    private final Map<KnownRelations.Description, Long> ofDescriptions =
            Collections.synchronizedMap(new IdentityHashMap<>());

    /** Of the routines that are finished so far, which any SQL may call. */
    private final ContentKey routines = new ContentKey();

    Recall(Project project, RunFacts run, Compiler.Memory earlier) {
        this.project = project;
        this.run = run;
        this.memory = earlier.nodes();
        this.storable = new Storable(earlier.secrets());
        this.surroundings = new ContentKey()
                .add(ResourceKeys.ofSurroundings(
                        project,
                        earlier.product() + new TreeSet<>(earlier.secrets().values())))
                .value();
        this.keys = new NodeKeys(
                new ResourceKeys(project),
                new ConcurrentHashMap<>(),
                new ConcurrentHashMap<>(),
                ConcurrentHashMap.newKeySet(),
                new ConcurrentHashMap<>());
        for (int index = 0; index < project.resources().size(); index++) {
            indexes.put(project.resources().get(index).id(), index);
        }
    }

    NodeKeys keys() {
        return keys;
    }

    Draft draft(NodeTemplates templates, int index) {
        Resource resource = project.resources().get(index);
        Readings read = new Readings();
        Supplier<Draft> anew = () -> new Drafter(templates.noting(read), index, resource).draft();
        Optional<Draft> recalled = memory.drafted(resource.id()).flatMap(earlier -> recall(index, earlier, read, anew));
        Draft draft = recalled.orElseGet(anew);
        readings.put(index, read);
        drafts.put(index, draft);
        if (recalled.isPresent() || isStorable(draft)) {
            storableDrafts.add(index);
        }
        if (recalled.isEmpty()) {
            remember(index, Optional.empty());
        }
        return draft;
    }

    private Optional<Draft> recall(int index, Remembered.Drafted earlier, Readings read, Supplier<Draft> anew) {
        if (!indexes.keySet().containsAll(earlier.parents())
                || !indexes.keySet().containsAll(earlier.mentioned())) {
            return Optional.empty();
        }
        Resource resource = project.resources().get(index);
        Problems found = new Problems();
        Draft draft = new Draft(
                index,
                resource,
                NodeHost.configured(resource, earlier.configs(), found),
                earlier.configs(),
                indexesOf(earlier.parents()),
                indexesOf(earlier.mentioned()),
                new Once<>(() -> anew.get().sql()),
                earlier.dynamic(),
                false,
                earlier.warnings(),
                List.of());
        if (found.hasErrors() || key(draft, earlier.variables(), earlier.readsDate()) != earlier.key()) {
            return Optional.empty();
        }
        read.note(earlier.variables(), earlier.readsDate());
        return Optional.of(draft);
    }

    private Set<Integer> indexesOf(List<String> ids) {
        Set<Integer> found = new TreeSet<>();
        ids.forEach(id -> found.add(indexes.get(id)));
        return found;
    }

    /** {@code draft} has all the parents that linking gave it. */
    Finisher.Result finish(NodeTemplates templates, FinishedNodes finished, Draft draft) {
        int index = draft.index();
        Readings read = requireNonNull(readings.get(index));
        Function<KnownRelations, Finisher> finisher =
                known -> new Finisher(templates.noting(read), finished.nodes(), known, draft);
        Optional<Remembered.Finished> earlier = memory.finished(draft.resource().id())
                .filter(entry -> isStorable(index)
                        && entry.key() == key(draft, templates, entry.lookedUp(), finished.relations()));
        if (earlier.isPresent()) {
            KnownRelations known = finished.relations().only(earlier.get().lookedUp());
            keys.finished().put(index, earlier.get().key());
            keys.outlines().put(index, earlier.get().outline());
            keys.recalled().add(index);
            Supplier<Lineage> lineage = () ->
                    Workers.deep(() -> finisher.apply(known).finish().node().lineage());
            return finisher.apply(known)
                    .recall(
                            earlier.get(),
                            () -> Workers.deep(() -> finisher.apply(known).body(lineage)));
        }
        Finisher.Result result = finisher.apply(finished.relations()).finish();
        CompiledNode node = result.node();
        long outline = outline(result, draft);
        keys.outlines().put(index, outline);
        if (isStorable(index) && isStorable(result, draft)) {
            long key = key(draft, templates, result.lookedUp(), finished.relations());
            keys.finished().put(index, key);
            remember(
                    index,
                    Optional.of(new Remembered.Finished(
                            key,
                            result.lookedUp(),
                            node.dynamic(),
                            result.description(),
                            node.descriptions(),
                            outline,
                            result.problems())));
        }
        return result;
    }

    /** Between batches, takes note of a node that later ones may use without a ref. */
    void add(Finisher.Result result) {
        if (result.routine().isPresent()) {
            routines.add(result.node().relation().quoted())
                    .add(result.node().sql().map(Sql::text).orElse(""));
        }
    }

    private void remember(int index, Optional<Remembered.Finished> second) {
        if (isStorable(index)) {
            Draft draft = requireNonNull(drafts.get(index));
            Readings read = requireNonNull(readings.get(index));
            memory.remember(
                    draft.resource().id(),
                    new Remembered.Drafted(
                            key(draft),
                            read.variables(),
                            read.hasDate(),
                            draft.configs(),
                            project.ids(draft.parents()),
                            project.ids(draft.mentioned()),
                            draft.dynamic(),
                            draft.problems()),
                    second);
        }
    }

    private boolean isStorable(int index) {
        return storableDrafts.contains(index)
                && requireNonNull(readings.get(index)).isRepeatable();
    }

    /** A script, a routine and a unit test read files and other nodes in ways that no key follows. */
    private boolean isStorable(Draft draft) {
        Resource resource = draft.resource();
        return !resource.isOfDbt()
                && resource.scriptRole().isEmpty()
                && resource.kind() != Kind.ROUTINE
                && resource.kind() != Kind.UNIT_TEST
                && !draft.broken()
                && draft.config().get("external").isEmpty()
                && storable.warnings(resource, draft.problems())
                && draft.configs().stream().allMatch(storable::config);
    }

    private boolean isStorable(Finisher.Result result, Draft draft) {
        CompiledNode node = result.node();
        return node.config().equals(draft.config())
                && result.faults().isEmpty()
                && storable.warnings(node.resource(), result.problems())
                && storable.columns(result.description(), node.descriptions());
    }

    private long key(Draft draft) {
        Readings read = requireNonNull(readings.get(draft.index()));
        return key(draft, read.variables(), read.hasDate());
    }

    private long key(Draft draft, List<String> variables, boolean readsDate) {
        ContentKey key = new ContentKey().add(surroundings).add(keys.resources().of(draft.index()));
        variables.forEach(name -> key.add(
                Checksums.of(name + "=" + Optional.ofNullable(run.environment().get(name)))));
        key.add(readsDate ? run.date().toEpochDay() : Long.MIN_VALUE);
        // A hook in double quotes holds slots, whose numbers change as other nodes come and go.
        boolean hasSlots = false;
        for (Value config : draft.configs()) {
            hasSlots |= Sql.holdsSlot(config.unrendered());
        }
        key.add(hasSlots ? draft.index() : -1);
        for (Set<Integer> referred : List.of(draft.parents(), draft.mentioned())) {
            for (int other : inOrder(referred)) {
                key.add(keys.resources().asReferred(other)).add(hasSlots ? other : -1);
            }
        }
        return key.value();
    }

    private long key(Draft linked, NodeTemplates templates, List<RelationName> lookedUp, KnownRelations known) {
        ContentKey key = new ContentKey()
                .add(key(requireNonNull(drafts.get(linked.index()))))
                .add(templates.relation(linked.index()))
                .add(routines.value());
        addParents(key, linked);
        lookedUp.forEach(name -> key.add(known.relation(name).map(this::key).orElse(0L)));
        return key.value();
    }

    private static Set<Integer> inOrder(Set<Integer> nodes) {
        return nodes instanceof SortedSet || nodes.size() < 2 ? nodes : new TreeSet<>(nodes);
    }

    private void addParents(ContentKey key, Draft linked) {
        for (int parent : inOrder(linked.parents())) {
            key.add(project.resources().get(parent).id()).add(keys.outlines().getOrDefault(parent, 0L));
        }
    }

    private long outline(Finisher.Result result, Draft linked) {
        CompiledNode node = result.node();
        ContentKey key = new ContentKey()
                .add(node.relation())
                .add(node.materialization())
                .add(String.join("\n", node.config().texts("index")))
                .add(key(result.description()));
        node.descriptions().forEach((column, text) -> key.add(column.text()).add(text));
        if (node.spec() instanceof BuildSpec.Ephemeral) {
            addParents(key.add(node.sql().map(Sql::text).orElse("")), linked);
        }
        return key.value();
    }

    private long key(KnownRelations.Description description) {
        // It is worked out outside the map's lock, which all threads share.
        Long known = ofDescriptions.get(description);
        if (known == null) {
            ContentKey key = new ContentKey();
            add(key, description.likely());
            if (!description.sure().equals(description.likely())) {
                add(key, description.sure());
            }
            known = key.value();
            ofDescriptions.put(description, known);
        }
        return known;
    }

    private static void add(ContentKey key, Catalog.Table table) {
        StringBuilder text = new StringBuilder(256)
                .append(table.complete())
                .append(table.primaryIndex())
                .append(table.partitioning())
                .append(table.periods());
        for (Catalog.Column column : table.columns()) {
            text.append(column.name().quoted())
                    .append(column.type().sql())
                    .append(column.format().orElse(""))
                    .append(column.title().orElse(""));
        }
        key.add(text.toString());
    }
}
