package io.teradatamodels.engine.execution;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.datatest.unit.Bench;
import io.teradatamodels.engine.access.Logons;
import io.teradatamodels.engine.access.Preparation;
import io.teradatamodels.run.RequestLog;
import io.teradatamodels.run.SoloBuild;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.warehouse.DataDictionary;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.Warehouse;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.function.Function;

/** Gives each unit test a local database of its own. */
record Sandboxes(Logons logons) {
    /** The database lasts until {@code work} ends. */
    <T> T with(Compilation compilation, CompiledNode subject, RequestLog log, Function<Bench.Opener, T> work) {
        String location = "memory:" + UUID.randomUUID();
        try (Warehouse keeper = logons.sandbox(location, Optional.empty())) {
            return keeper.with(subject.name(), subject.mode(keeper.target()), Optional.empty(), log, session -> {
                new Preparation(compilation, keeper, session).prepare(List.of(), false);
                return work.apply(
                        (varied, now) -> new LocalBench(new SoloBuild(varied, logons.sandbox(location, now), log)));
            });
        }
    }

    private record LocalBench(SoloBuild solo) implements Bench {
        @Override
        public DataDictionary dictionary() {
            return solo.warehouse().dictionary();
        }

        @Override
        public <T> T with(CompiledNode node, Function<Session, T> work) {
            return solo.with(node, work);
        }

        @Override
        public void build(CompiledNode node) {
            dictionary().forget();
            with(node, session -> preparation(session).prepareWithoutSamples(node));
            solo.build(node);
        }

        @Override
        public void createFromDdl(Session session, RelationName table) {
            preparation(session).createFromDdl(table);
        }

        private Preparation preparation(Session session) {
            return new Preparation(solo.compilation(), solo.warehouse(), session);
        }

        @Override
        public void close() {
            solo.warehouse().close();
        }
    }
}
