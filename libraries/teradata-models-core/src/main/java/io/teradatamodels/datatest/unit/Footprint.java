package io.teradatamodels.datatest.unit;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.BteqScript;
import io.teradatamodels.bteq.TableUses;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.text.Script;
import io.teradatamodels.materialize.job.Scripts;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Reference;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.BuildSpec;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.script.Part;
import io.teradatamodels.sql.syntax.Statement;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** The tables around the node that a unit test runs. */
record Footprint(Compilation compilation, CompiledNode subject) {

    /** A table, and its node if the project has one. */
    record Place(RelationName table, Optional<CompiledNode> node) {
        static Place of(CompiledNode node) {
            return new Place(node.relation(), Optional.of(node));
        }

        /** A node holds too much to be compared whole. */
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Place place && table.equals(place.table);
        }

        @Override
        public int hashCode() {
            return table.hashCode();
        }

        Catalog.Table columns() {
            return node.map(CompiledNode::columns).orElse(new Catalog.Table(table, List.of(), false));
        }

        String name() {
            return node.map(CompiledNode::name).orElse(table.toString());
        }
    }

    static boolean isTableOfScripts(CompiledNode node) {
        return node.spec() instanceof BuildSpec.Bteq bteq && bteq.role().isImplied();
    }

    /** Reads {@code this}, a ref, a source, or a table's name. */
    Place find(Value written, CompiledNode asker) {
        String text = written.text().strip();
        if (text.equals("this")) {
            return Place.of(subject);
        }
        Optional<Reference> reference = Reference.parse(text);
        if (reference.isPresent()) {
            return Place.of(compilation.renderer().find(reference.get(), asker));
        }
        return place(new RelationName(
                compilation.project().target().database(StringUtils.substringBefore(text, '.')),
                new Name(StringUtils.substringAfter(text, '.'))));
    }

    /**
     * The nodes that the subject refers to, each after its own parents. The search goes on through routines, and through the
     * nodes that {@code seenThrough} picks.
     */
    List<CompiledNode> reached(Predicate<CompiledNode> seenThrough) {
        Set<Integer> found = new HashSet<>();
        for (Deque<CompiledNode> pending = new ArrayDeque<>(List.of(subject)); !pending.isEmpty(); ) {
            compilation.parents(pending.remove()).stream()
                    .filter(parent ->
                            found.add(parent.index()) && (parent.kind() == Kind.ROUTINE || seenThrough.test(parent)))
                    .forEach(pending::add);
        }
        return compilation.nodes().values().stream()
                .filter(node -> found.contains(node.index()))
                .toList();
    }

    /** The tables that the text of the subject, or of a routine that it calls, reads or changes. Those that it creates are left out. */
    List<Place> named() {
        Stream<RelationName> ofRoutines = accesses()
                .filter(access -> !access.writes() || access.changesRows())
                .map(Access::object);
        Stream<RelationName> ofScript = uses().flatMap(
                        uses -> uses.relations().stream().filter(table -> !uses.has(table, TableUses.Use.CREATES)));
        return Stream.concat(ofRoutines, ofScript)
                .distinct()
                .map(this::place)
                .filter(place -> !(subject.spec() instanceof BuildSpec.Script
                        && place.table().equals(subject.relation())))
                .toList();
    }

    /** Whether a table's name stands in the text of the subject or of a node that it reaches, in any branch or string. */
    boolean mentions(RelationName table) {
        Set<Name> words = Stream.concat(Stream.of(subject), reached(node -> true).stream())
                .flatMap(node ->
                        Stream.concat(Stream.of(node.resource().text().content()), node.sql().map(Sql::text).stream()))
                .flatMap(text -> Stream.of(text.split("[^\\p{L}\\p{N}_$#]+")))
                .map(Name::new)
                .collect(toSet());
        boolean inKnownDatabase = words.contains(table.database())
                || table.database().equals(compilation.project().target().schema());
        return (inKnownDatabase && words.contains(table.name())) || named().contains(place(table));
    }

    /** Those whose rows it changes, as far as its text shows. */
    List<Place> written() {
        Stream<RelationName> ofRoutines = accesses().filter(Access::changesRows).map(Access::object);
        return Stream.concat(ofRoutines, uses().flatMap(uses -> uses.lasting().stream()))
                .distinct()
                .map(this::place)
                .toList();
    }

    private Stream<Access> accesses() {
        Name database = compilation.project().target().schema();
        Stream<Access> ofRoutines = Stream.concat(Stream.of(subject), reached(node -> false).stream())
                .flatMap(node -> compilation.renderer().foreseenRoutine(node).stream())
                .flatMap(routine -> routine.accesses(database).stream());
        Stream<Access> ofScript = subject.sql().filter(sql -> subject.spec() instanceof BuildSpec.Script).stream()
                .flatMap(sql -> statements(Script.of(sql.resolve(compilation.renderer()::relation))))
                .flatMap(statement -> Access.of(statement, database).stream());
        return Stream.concat(ofRoutines, ofScript)
                .filter(access -> !access.object().database().key().matches("dbc|sys_calendar"));
    }

    private static Stream<Statement> statements(Script script) {
        return script.parts().stream()
                .map(Script::action)
                .filter(Part.Request.class::isInstance)
                .flatMap(request -> Scripts.parse(script.text((Part.Request) request)).orElse(List.of()).stream());
    }

    private Stream<TableUses> uses() {
        return subject.resource().script().stream().map(BteqScript::uses);
    }

    private Place place(RelationName table) {
        return new Place(
                table,
                compilation.nodes().values().stream()
                        .filter(node ->
                                node.kind().isRelation() && node.relation().equals(table))
                        .max(Comparator.comparing(CompiledNode::isBuilt)));
    }
}
