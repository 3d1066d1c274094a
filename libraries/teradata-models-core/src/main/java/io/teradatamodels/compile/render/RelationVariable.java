package io.teradatamodels.compile.render;

import io.teradatamodels.project.Resource;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.template.Sql;
import java.util.Map;
import java.util.function.Supplier;

/** A relation in a template. It prints as its slot. */
public final class RelationVariable {
    private final int index;

    private final Resource resource;
    private final Supplier<RelationName> name;

    RelationVariable(int index, Resource resource, Supplier<RelationName> name) {
        this.resource = resource;
        this.index = index;
        this.name = name;
    }

    int index() {
        return index;
    }

    public Map<String, Object> getNode() {
        return NodeVariable.of(resource);
    }

    public String getName() {
        return name.get().name().text();
    }

    public String getIdentifier() {
        return getName();
    }

    public String getTable() {
        return getName();
    }

    public String getSchema() {
        return name.get().database().text();
    }

    public String getDatabase() {
        return getSchema();
    }

    @Override
    public String toString() {
        return Sql.slot(index);
    }
}
