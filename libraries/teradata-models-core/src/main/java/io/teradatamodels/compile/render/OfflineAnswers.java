package io.teradatamodels.compile.render;

import io.teradatamodels.dbt.DbtHost;
import io.teradatamodels.sql.analysis.Catalog;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Answers {@code $db} with no target.
 *
 * @param known gives a relation's columns, if they can be told offline
 * @param guessing true in the first pass, where every answer is empty. Otherwise a question that only the target can
 *     answer defers the node to the run.
 */
public record OfflineAnswers(Function<String, Optional<List<Catalog.Column>>> known, boolean guessing)
        implements DatabaseVariable.Answers {
    public static final OfflineAnswers GUESSING = new OfflineAnswers(relation -> Optional.of(List.of()), true);
    static final OfflineAnswers DEFERRING = new OfflineAnswers(relation -> Optional.empty(), false);

    @Override
    public List<Catalog.Column> columns(String relation) {
        return known.apply(relation).orElseThrow(Introspection.Deferred::new);
    }

    @Override
    public List<Map<String, @Nullable Object>> query(String sql) {
        return guess(new ArrayList<>());
    }

    @Override
    public boolean exists(String relation) {
        return guess(false);
    }

    @Override
    public long execute(String sql) {
        return guess(0L);
    }

    @Override
    public List<String> labels(String query) {
        return guess(List.of());
    }

    @Override
    public boolean ready() {
        return !guessing;
    }

    @Override
    public void unfinished(String reason) {
        guess(reason);
    }

    @Override
    public List<Catalog.Column> columnsOfQuery(String query) {
        return guess(List.of());
    }

    @Override
    public List<Catalog.Column> columnsOfRelation(String relation) {
        return columns(relation);
    }

    @Override
    public Optional<String> typeOf(String relation) {
        return guess(Optional.empty());
    }

    @Override
    public DbtHost.Rows rows(String query) {
        return guess(new DbtHost.Rows(List.of(), List.of()));
    }

    private <T> T guess(T empty) {
        if (!guessing) {
            throw new Introspection.Deferred();
        }
        return empty;
    }
}
