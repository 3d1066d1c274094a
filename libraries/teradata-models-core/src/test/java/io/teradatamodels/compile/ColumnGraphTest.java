package io.teradatamodels.compile;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.compile.node.ColumnGraph;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.sql.analysis.Lineage;
import io.teradatamodels.sql.types.Name;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnGraphTest {
    @TempDir
    Path root;

    private TestProject project;

    @BeforeEach
    void describe() {
        project = new TestProject(root).seed("a", "id,x,y", "1,2,3").seed("b", "id,z", "1,2");
    }

    /** Each column as its name, = if it is copied, ~ if derived or ? if unknown, and its origins. After the bar come the conditions. */
    private String lineage(String name) {
        Compilation compilation = project.models().compilation();
        ColumnGraph graph = compilation.lineage();
        int node = compilation.named(name).orElseThrow().index();
        Function<List<ColumnGraph.Key>, String> names = keys -> keys.stream()
                .map(key -> compilation.node(key.node()).name() + "." + key.column())
                .sorted()
                .collect(joining(","));
        return (graph.columns(node).entrySet().stream()
                                .map(column -> column.getKey()
                                        + Map.of(
                                                        Lineage.Way.COPIED,
                                                        "=",
                                                        Lineage.Way.DERIVED,
                                                        "~",
                                                        Lineage.Way.UNKNOWN,
                                                        "?")
                                                .get(column.getValue().way())
                                        + names.apply(column.getValue().origins()))
                                .collect(joining(" "))
                        + " | " + names.apply(graph.conditions(node)))
                .strip();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        WITH w AS (SELECT * FROM A) SELECT d.* FROM (SELECT x AS p, y + 1 AS q FROM w) d; p=a.x q~a.y |
        SELECT l.x, r.z FROM A l JOIN B r ON l.id = r.id WHERE y > 0;                     x=a.x z=b.z | a.id,a.y,b.id
        SELECT x FROM A UNION ALL SELECT z FROM B;                                        x=a.x,b.z |
        SELECT x FROM A EXCEPT SELECT z FROM B;                                           x=a.x | a.x,b.z
        SELECT id, SUM(x) AS s, COUNT(*) AS n FROM A GROUP BY 1 HAVING MAX(y) > 0;        id=a.id s~a.x n~ | a.id,a.y
        SELECT SUM(x) OVER (PARTITION BY id) AS s FROM A QUALIFY RANK() OVER (ORDER BY y) = 1; s~a.id,a.x | a.y
        SELECT x + 1 AS p, p * y AS q FROM A;                                             p~a.x q~a.x,a.y |
        SELECT (SELECT MAX(z) FROM B) AS top_z FROM A WHERE x IN (SELECT id FROM B);      top_z~b.z | a.x,b.id
        SELECT x FROM A l WHERE EXISTS (SELECT * FROM B r WHERE r.id = l.id);             x=a.x | a.id,b.id
        WITH RECURSIVE r (p, q) AS (SELECT x, y FROM A UNION ALL SELECT q, p FROM r WHERE 1 = 0) SELECT p FROM r; p=a.x,a.y |
        SELECT l.x, u.v FROM A l CROSS JOIN elsewhere.t u;                                x=a.x v? |
        SELECT x, site_udf(y) AS u, COUNT(*) OVER () AS n FROM A WHERE id > 0;            x=a.x u?a.y n~ | a.id
        WITH w AS (SELECT id, tools.mask(SUM(l.y)) AS u FROM A l GROUP BY id) SELECT id, u || 'x' AS v FROM w; id=a.id v?a.y | a.id
        SELECT x, y + 1 AS q FROM A WHERE site_udf(id) = 1;                               x=a.x q~a.y |
        SELECT x FROM A UNION ALL SELECT * FROM elsewhere.t;                              x?a.x |
        """)
    void followsAColumn(String query, String expected) {
        project.model("m", query.replaceAll("\\bA\\b", "#ref('a')").replaceAll("\\bB\\b", "#ref('b')"));
        assertThat(lineage("m")).isEqualTo(expected);
    }

    @Test
    void crossesEveryKindOfNode() {
        project.file(
                        "src/main/loads/l.yml",
                        "loads: [{name: l, files: l.csv, columns: [{name: id, data_type: INTEGER, description: The key.}, {name: seen, data_type: DATE}]}]")
                .model("e", "#config({'materialized': 'ephemeral'})SELECT id, id + 1 AS next_id, seen FROM #ref('l')")
                .file(
                        "src/main/snapshots/h.sql",
                        "#config({'strategy': 'timestamp', 'updated_at': 'seen', 'unique_key': 'id'})SELECT * FROM #ref('e')")
                .model(
                        "x",
                        "#config({'materialized': 'external', 'location': '/s3/store.example/', 'file_format': 'json'})SELECT CAST(payload.id AS INTEGER) AS id FROM $files")
                .model("m", "SELECT id FROM #ref('x')");
        assertThat(lineage("h"))
                .startsWith("id=e.id next_id=e.next_id seen=e.seen dbt_scd_id~e.id,e.seen dbt_updated_at~e.seen");
        assertThat(lineage("x")).startsWith("id~ ");
        assertThat(project.list("+column:m.id")).isEqualTo("m x");
        Compilation compilation = project.models().compilation();
        int snapshot = compilation.named("h").orElseThrow().index();
        assertThat(Stream.of("id", "next_id")
                        .map(name -> compilation.lineage().description(new ColumnGraph.Key(snapshot, new Name(name)))))
                .containsExactly("The key.", "");
    }

    @ParameterizedTest
    @CsvSource({
        "column:a.x+, a m n unread",
        "column:A.Y+, a f g m unread",
        "column:a.y+1, a f m unread",
        "column:b.z+, b",
        "+column:n.p, a m n",
        "+column:f.z, f",
        "column:m.q, m"
    })
    void selectsByColumn(String select, String names) {
        project.model("m", "SELECT x AS p, y AS q FROM #ref('a')")
                .model("n", "SELECT p FROM #ref('m')")
                .model("f", "SELECT 1 AS z FROM #ref('a') WHERE y > 0")
                .model("g", "SELECT z FROM #ref('f')")
                .model("unread", "#config({'offline_check': false})SELECT id FROM #ref('a')");
        assertThat(project.list(select)).isEqualTo(names);
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', textBlock = """
        WITH p AS (SELECT x + 1 AS total FROM A), q AS (SELECT z * 2 AS total FROM B) SELECT p.total AS v, q.total AS w FROM p CROSS JOIN q; x + 1 AS total
        SELECT x + 1 AS v FROM A UNION ALL SELECT z * 2 FROM B UNION ALL SELECT -z AS other FROM B; x + 1 AS v|z * 2|-z AS other
        SELECT x AS v FROM A UNION ALL SELECT z * 2 FROM B;                  z * 2
        WITH w (v) AS (SELECT x + y FROM A) SELECT v FROM w;                 x + y
        SELECT v * 2 AS v FROM (SELECT MAX(x) FROM A) d (v);                 MAX(x)|v * 2 AS v
        SELECT x + 1 (NAMED v) FROM A;                                       x + 1 (NAMED v)
        SELECT site_udf(x) AS v, y + 1 AS w FROM A;                          site_udf(x) AS v
        """)
    void showsAColumnsOwnExpressions(String query, String expected) {
        project.model("m", query.replaceAll("\\bA\\b", "#ref('a')").replaceAll("\\bB\\b", "#ref('b')"));
        Compilation compilation = project.models().compilation();
        int node = compilation.named("m").orElseThrow().index();
        assertThat(compilation.lineage().columns(node).get(new Name("v")).expressions())
                .containsExactly(expected.split("\\|"));
    }

    @Test
    void aUnionInheritsOnlyWhatAllItsBranchesSay() {
        project.properties("""
                seeds:
                  - {name: a, columns: [{name: id, description: The key.}, {name: x, description: Of a alone.}]}
                  - {name: b, columns: [{name: id, description: The key.}]}
                """)
                .model("m", "SELECT id, x FROM #ref('a') UNION ALL SELECT id, z FROM #ref('b')")
                .model("n", "SELECT x FROM #ref('a') UNION ALL SELECT z FROM shop.b");
        Compilation compilation = project.models().compilation();
        assertThat(compilation.named("m").orElseThrow().descriptions()).isEqualTo(Map.of(new Name("id"), "The key."));
        assertThat(compilation.named("n").orElseThrow().descriptions()).isEmpty();
    }

    @Test
    void aDeclaredColumnOfUnreadSqlIsNoConstant() {
        project.model("m", "#config({'offline_check': false})SELECT id FROM #ref('a')")
                .properties("models: [{name: m, columns: [{name: id, data_type: INTEGER}]}]");
        assertThat(lineage("m")).isEqualTo("id? |");
    }

    @Test
    void anUnknownFunctionReachesOnlyTheReadersOfItsColumn() {
        project.model("m", "SELECT id, site_udf(x) AS u FROM #ref('a')")
                .model("of_id", "SELECT id FROM #ref('m')")
                .model("of_u", "SELECT u FROM #ref('m')")
                .model("filtered", "SELECT id FROM #ref('b') WHERE site_udf(z) = 1")
                .model("below", "SELECT id FROM #ref('filtered')");
        assertThat(project.list("column:a.x+")).isEqualTo("a m of_u");
        assertThat(project.list("column:b.z+")).isEqualTo("b below filtered");
    }

    @Test
    void aSnapshotThatChecksAllColumnsGetsRowsFromEach() {
        project.file(
                        "src/main/snapshots/h.sql",
                        "#config({'strategy': 'check', 'check_cols': 'all', 'unique_key': 'id'})SELECT id, x FROM #ref('a')")
                .model("m", "SELECT id FROM #ref('h')");
        assertThat(project.list("column:a.x+")).isEqualTo("a h m");
    }
}
