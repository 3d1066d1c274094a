package io.teradatamodels.compile;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.compile.render.NodeTemplates;
import io.teradatamodels.compile.text.RoutineText;
import io.teradatamodels.diagnostic.Problems;
import io.teradatamodels.graph.BreadthFirst;
import io.teradatamodels.project.Kind;
import io.teradatamodels.sql.analysis.Access;
import io.teradatamodels.sql.types.RelationName;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Puts what reads a table after the nodes that call a routine which changes that table's rows, unless that would close a cycle. */
final class CallerLinker {
    private final List<Draft> drafts;
    private final NodeTemplates templates;
    private final Dependencies edges;
    private final Map<Integer, List<Access>> routines = new HashMap<>();

    CallerLinker(List<Draft> drafts, NodeTemplates templates) {
        this.drafts = drafts;
        this.templates = templates;
        this.edges = new Dependencies(drafts);
    }

    List<Draft> link() {
        List<Draft> enabled = drafts.stream().filter(Draft::isSwitchedOn).toList();
        enabled.stream()
                .filter(draft -> draft.resource().kind() == Kind.ROUTINE)
                .forEach(routine -> routines.put(routine.index(), accesses(routine)));
        if (routines.values().stream().flatMap(List::stream).noneMatch(Access::changesRows)) {
            return drafts;
        }
        List<Draft> running = enabled.stream().filter(CallerLinker::readsRows).toList();
        Map<RelationName, List<Integer>> callers = new LinkedHashMap<>();
        for (Draft caller : running) {
            changedBy(caller)
                    .forEach(table -> callers.computeIfAbsent(table, absent -> new ArrayList<>())
                            .add(caller.index()));
        }
        for (Draft reader : running) {
            Set<RelationName> own = changedBy(reader);
            readBy(reader)
                    .filter(table -> !own.contains(table))
                    .flatMap(table -> callers.getOrDefault(table, List.of()).stream())
                    .distinct()
                    .toList()
                    .forEach(caller -> edges.prefer(reader.index(), caller));
        }
        return edges.drafts();
    }

    /** A routine is only deployed by its own node. */
    private static boolean readsRows(Draft draft) {
        Kind kind = draft.resource().kind();
        return kind != Kind.ROUTINE && kind != Kind.SOURCE && (kind.isRelation() || kind == Kind.TEST);
    }

    /** The second pass reports a routine that cannot be read. */
    private List<Access> accesses(Draft routine) {
        return routine.sql()
                .flatMap(sql -> new Problems().attempt(() -> RoutineText.of(sql, routine.index(), templates::relation)))
                .map(text -> text.accesses(templates.project().target().schema()))
                .orElse(List.of());
    }

    private Set<RelationName> changedBy(Draft caller) {
        return throughCalls(caller)
                .filter(Access::changesRows)
                .map(Access::object)
                .collect(toSet());
    }

    /** A test of a built table guards its publication, and so cannot wait for what comes after that. */
    private Stream<RelationName> readBy(Draft reader) {
        boolean isTest = reader.resource().kind() == Kind.TEST;
        return Stream.of(
                        Stream.concat(reader.parents().stream(), reader.mentioned().stream())
                                .map(drafts::get)
                                .filter(parent -> parent.isSwitchedOn()
                                        && (isTest
                                                ? parent.resource().kind() == Kind.SOURCE
                                                : parent.resource().kind().isRelation()))
                                .map(parent -> templates.relation(parent.index())),
                        throughCalls(reader).filter(access -> !access.writes()).map(Access::object))
                .flatMap(tables -> tables);
    }

    /** What the routines that a node refers to read and write, and the routines that those refer to. */
    private Stream<Access> throughCalls(Draft caller) {
        return BreadthFirst.reach(
                        List.of(caller.index()),
                        Integer.MAX_VALUE,
                        node -> edges.parents(node).filter(routines::containsKey))
                .stream()
                .flatMap(node -> routines.getOrDefault(node, List.of()).stream());
    }
}
