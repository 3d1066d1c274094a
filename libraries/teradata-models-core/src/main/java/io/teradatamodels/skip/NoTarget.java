package io.teradatamodels.skip;

import io.teradatamodels.compile.render.Introspection;
import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.ObjectKind;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Renders a template that must not ask the target, since a record could not hold the answer. */
record NoTarget() implements Introspection {
    @Override
    public List<Catalog.Column> columns(String query) {
        throw new Deferred();
    }

    @Override
    public List<Map<String, @Nullable Object>> query(String sql) {
        throw new Deferred();
    }

    @Override
    public DbtHost.Rows rows(String sql) {
        throw new Deferred();
    }

    @Override
    public Optional<ObjectKind> kind(RelationName relation) {
        throw new Deferred();
    }

    @Override
    public long execute(String sql) {
        throw new Deferred();
    }

    @Override
    public Map<Integer, String> standIns() {
        return Map.of();
    }
}
