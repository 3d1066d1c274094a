package io.teradatamodels.datatest.unit;

import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.node.CompiledNode;
import io.teradatamodels.compile.render.Renderer;
import io.teradatamodels.diagnostic.SourceText;
import io.teradatamodels.materialize.job.SessionIntrospection;
import io.teradatamodels.project.Value;
import io.teradatamodels.spec.TableSpec;
import io.teradatamodels.sql.analysis.Catalog;
import io.teradatamodels.sql.types.Name;
import io.teradatamodels.sql.types.RelationName;
import io.teradatamodels.sql.types.SqlTemplate;
import io.teradatamodels.warehouse.Ddl;
import io.teradatamodels.warehouse.ObjectKind;
import io.teradatamodels.warehouse.Session;
import io.teradatamodels.warehouse.TemporalStandIn;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.apache.commons.lang3.StringUtils;

/** Gives the tables of a test's database their rows. */
record GivenTables(Compilation compilation, Bench bench, Session session, Path scratch) {
    static final Name DATABASE = new Name("tdm_unit_test");
    private static final RelationName STAGED = new RelationName(DATABASE, new Name("given"));

    /** Makes a table that is only read. It takes any rows, so that a fixture may leave out even a key. */
    List<Name> create(RelationName table, Catalog.Table known, Value rows) {
        return create(table, known, rows, Optional.empty());
    }

    private List<Name> create(RelationName table, Catalog.Table known, Value rows, Optional<TableSpec> design) {
        Ddl.createDatabaseIfMissing(session, table.database(), Ddl.SANDBOX_SIZE);
        Fixture fixture = new Fixture(rows, compilation.project(), scratch);
        String kind = design.flatMap(TableSpec::kind).orElse("MULTISET");
        String index = design.map(spec -> StringUtils.defaultIfEmpty(spec.index(), spec.indexByKey()))
                .filter(StringUtils::isNotEmpty)
                .orElse("NO PRIMARY INDEX");
        Optional<SourceText> query = fixture.query();
        if (query.isEmpty()) {
            return fixture.create(session, table, known, kind, index);
        }
        Renderer renderer = compilation.renderer();
        session.execute(SqlTemplate.of("""
                CREATE ${kind} TABLE ${table} AS (
                ${query}
                ) WITH DATA ${index}""")
                .with("kind", kind)
                .with("table", table)
                .with(
                        "query",
                        renderer.resolve(
                                renderer.query(query.get(), new SessionIntrospection(session, bench.dictionary()))
                                        .body()))
                .with("index", index)
                .sql());
        return session.describe(table).stream().map(Catalog.Column::name).toList();
    }

    /** Gives a table just these rows. One that is to be {@code changed} gets its real keys, as a MERGE and a duplicate need. */
    void put(Footprint.Place place, Value rows, boolean changed) {
        RelationName table = place.table();
        if (changed && existsByDdl(table)) {
            refill(table, rows);
            return;
        }
        if (exists(table)) {
            session.execute("DROP " + bench.dictionary().kind(session, table).orElseThrow() + " " + table.quoted());
        }
        create(
                table,
                place.columns(),
                rows,
                place.node().filter(node -> changed && node.spec().holdsRows()).map(CompiledNode::table));
    }

    /** Makes an empty table where there is none, if its DDL or its columns are known. */
    void supply(Footprint.Place place, boolean changed) {
        if (!existsByDdl(place.table()) && !place.columns().columns().isEmpty()) {
            put(place, Value.of(place.node().orElseThrow().position(), Map.of()), changed);
        }
    }

    /** Whether a table is there, once it has been made from its DDL if the project has that. */
    boolean existsByDdl(RelationName table) {
        if (exists(table)) {
            return true;
        }
        Ddl.createDatabaseIfMissing(session, table.database(), Ddl.SANDBOX_SIZE);
        bench.createFromDdl(session, table);
        return exists(table);
    }

    boolean exists(RelationName table) {
        bench.dictionary().forget();
        return bench.dictionary().kind(session, table).isPresent();
    }

    private Set<Name> dimensions(RelationName table) {
        boolean isTable = bench.dictionary().kind(session, table).equals(Optional.of(ObjectKind.TABLE));
        return isTable ? TemporalStandIn.dimensions(session, table).keySet() : Set.of();
    }

    /** Columns that the rows leave out take their defaults. */
    private void refill(RelationName table, Value rows) {
        Set<Name> periods = dimensions(table);
        List<Catalog.Column> columns = periods.isEmpty()
                ? session.describe(table)
                : session.describe(TemporalStandIn.allTimes(session, table) + " SELECT * FROM " + table.quoted());
        new Fixture(rows, compilation.project(), scratch).requireRoom(columns);
        List<Name> named = create(STAGED, new Catalog.Table(table, columns, true), rows);
        session.execute((periods.isEmpty() ? "DELETE FROM " : "NONTEMPORAL DELETE FROM ") + table.quoted());
        if (session.hasRows(STAGED)) {
            session.execute(SqlTemplate.of("${insert} INTO ${table} (${columns}) SELECT ${columns} FROM ${staged}")
                    .with("insert", !periods.isEmpty() && named.containsAll(periods) ? "NONTEMPORAL INSERT" : "INSERT")
                    .with("table", table)
                    .with(
                            "columns",
                            named.isEmpty() ? Answer.of(session, STAGED).names() : named)
                    .with("staged", STAGED)
                    .sql());
        }
        session.execute("DROP TABLE " + STAGED.quoted());
    }
}
