package io.teradatamodels.migrate.batch.node;

import static java.util.stream.Collectors.toSet;

import io.teradatamodels.bteq.ScriptRole;
import io.teradatamodels.bteq.TableUses;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.diagnostic.Position;
import io.teradatamodels.migrate.EarlierImports;
import io.teradatamodels.migrate.batch.input.ImportedScript;
import io.teradatamodels.migrate.batch.input.ScriptVariables;
import io.teradatamodels.migrate.batch.step.ParsedScript;
import io.teradatamodels.migrate.batch.step.ScriptTable;
import io.teradatamodels.project.Kind;
import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes of the project that an import adds to, in the terms of scripts. */
public final class EarlierNodes {
    private final EarlierImports earlier;
    private final ScriptVariables vars;
    private final Map<ScriptTable, PlannedNode> owners = new HashMap<>();
    private final Map<ScriptTable, Resource> sources = new HashMap<>();
    private final Set<ScriptTable> writtenByScripts = new HashSet<>();
    private final Set<ScriptTable> loadTables = new HashSet<>();
    private final Set<Name> names = new HashSet<>();

    public EarlierNodes(EarlierImports earlier, ScriptVariables vars) {
        this.earlier = earlier;
        this.vars = vars;
        earlier.nodes().stream().filter(node -> node.kind().isRelation()).forEach(this::add);
    }

    private void add(CompiledNode node) {
        Resource resource = node.resource();
        // The node of a table that scripts write gives way to one that builds that table.
        if (!resource.isImplied()) {
            names.add(new Name(node.name()));
        }
        resource.script()
                .ifPresent(script -> script.uses().written().stream()
                        .filter(table -> !script.uses().onlyDefines(table)
                                || script.uses().has(table, TableUses.Use.DROPS))
                        .forEach(table -> writtenByScripts.add(table(table))));
        if (resource.scriptRole().flatMap(ScriptRole::script).isPresent()
                && resource.scriptRole().get().table().isEmpty()) {
            return;
        }
        if (node.kind() == Kind.SOURCE && !resource.isImplied()) {
            sources.put(table(node.relation()), resource);
        } else if (node.isBuilt() && !resource.isImplied()) {
            PlannedNode owner = new PlannedNode(
                    ImportedScript.job(node.name(), node.position(), List.of()), Optional.of(table(node.relation())));
            owner.name = node.name();
            owners.put(table(node.relation()), owner);
        }
        if (node.kind() == Kind.LOAD) {
            LoadTableNames.of(node.config().plain(), earlier.database(node.relation()), vars)
                    .values()
                    .forEach(loadTables::add);
        }
    }

    private ScriptTable table(RelationName relation) {
        return ScriptTable.of(earlier.database(relation), relation.name().text(), vars);
    }

    /** The node that builds each table. */
    public Map<ScriptTable, PlannedNode> owners() {
        return owners;
    }

    /** The declared source of each table that has one. */
    public Map<ScriptTable, Resource> sources() {
        return sources;
    }

    /** The tables whose rows the project already changes. */
    public Set<ScriptTable> written() {
        return Stream.concat(owners.keySet().stream(), writtenByScripts.stream())
                .collect(toSet());
    }

    /** The log, error and work tables that its loads name. */
    public Set<ScriptTable> loadTables() {
        return loadTables;
    }

    public Set<Name> names() {
        return names;
    }

    /** Refuses a file that the project seems to hold already, since its work would then be done twice. */
    public void refuseRepeat(ParsedScript parsed) {
        List<ScriptTable> tables = parsed.steps().stream()
                .filter(step -> !step.isUpkeep())
                .flatMap(step -> step.target().stream())
                .filter(table -> !table.isVolatile())
                .toList();
        Position start = parsed.script.start();
        boolean overlaps = !Collections.disjoint(tables, written())
                || (tables.isEmpty() && names.contains(new Name(parsed.script.name())));
        if (earlier.included(start.file()) && overlaps) {
            throw new DiagnosticException(
                    start,
                    "An earlier import has put this file's work into the project. Nothing was written.",
                    "Leave the file out, or take its nodes out of the project first. If it is another script, give it another name.");
        }
    }
}
