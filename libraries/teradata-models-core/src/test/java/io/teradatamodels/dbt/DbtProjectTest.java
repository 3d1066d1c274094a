package io.teradatamodels.dbt;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.compile.manifest.Fingerprints;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.Release;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.run.NodeResult;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbtProjectTest {
    private TestProject project;

    @BeforeEach
    void open(@TempDir Path root) {
        project = new TestProject(root).file("dbt_project.yml", "name: shop");
    }

    @AfterEach
    void close() throws SQLException {
        project.close();
    }

    @Test
    void deploysFunctionsBeforeTheModelsThatCallThem() {
        project.file("dbt_project.yml", "name: shop\nfunctions: {shop: {+volatility: deterministic}}")
                .file("functions/plus.sql", "RETURN a + {{ var('step', 2) }};")
                .file(
                        "functions/schema.yml",
                        "functions: [{name: plus, arguments: [{name: a, data_type: integer}], returns: {data_type: integer}}]")
                .file("models/m.sql", "select {{ function('plus') }}(1) as n");
        assertThat(project.warnings()).isEmpty();
        assertThat(project.list("resource_type:function+")).contains("plus", "m");
        assertThat(project.build().rows("m")).containsExactly("3");
        assertThat(project.compiled("plus")).contains("SQL DETERMINISTIC");

        project.file("functions/schema.yml", "version: 2");
        assertThat(project.errors()).anyMatch(error -> error.contains("does not say what it returns"));
    }

    @Test
    void readsPathsConfigsAndPropertiesAsDbtDoes() {
        project.file("dbt_project.yml", """
                        name: shop
                        model-paths: [sql]
                        seed-paths: [data]
                        clean-targets: [target]
                        vars: {least: 2, audited: no, of_orders: "{{ ref('orders') }}"}
                        models:
                          marts: {+materialized: ephemeral}
                          shop:
                            marts: {+materialized: table, +database: ignored, +owner: finance}
                        """)
                .file(".dbtignore", "drafts/\n*_old.sql\n")
                .file("sql/drafts/unfinished.sql", "{{ broken")
                .file("sql/marts/big_old.sql", "{{ broken")
                .file("data/orders.csv", "id,amount\n1,1\n2,5\n")
                .file("sql/marts/big.sql", """
                        select id, '{{ config.get("owner") }}' as keeper from {{ var('of_orders') }}
                        where amount >= {{ var('least') }} {% if var('audited') %} and 1 = 0 {% endif %}""")
                .file("sql/docs.md", "{% docs big %}Large orders{% enddocs %}")
                .file("sql/schema.yml", """
                        models:
                          - name: big
                            description: "{{ doc('big') }}"
                            columns:
                              - name: id
                                data_tests: [unique, {accepted_values: {arguments: {values: ["{{ var('least') }}"], quote: false}}}]
                        """)
                .build();

        assertThat(project.rows("SELECT * FROM big")).containsExactly("2|finance");
        assertThat(project.list("resource_type:test"))
                .isEqualTo("accepted_values_big_id__False___var_least_ unique_big_id");
        assertThat(project.models()
                        .compilation()
                        .named("big")
                        .orElseThrow()
                        .resource()
                        .details()
                        .description())
                .isEqualTo("Large orders");
        assertThat(project.warnings())
                .hasSize(2)
                .anyMatch(warning -> warning.contains("'database' has no effect"))
                .anyMatch(warning -> warning.contains("applies to nothing"));
    }

    @Test
    void aSeedHasDbtsTypesAndRows() {
        project.file(
                        "seeds/s.csv",
                        "code,price,wide,flag,at_time,full name\n007,$1.50,3000000000,TRUE,2024-01-31 08:00:00,\"Null\"\n,,,,,\n8,2,1,false,, Ann\n")
                .build();

        assertThat(project.rows("SELECT code, price, wide, flag, \"full name\" FROM s ORDER BY 1"))
                .containsExactly("null|null|null|null|null", "7|1.5|3000000000|1|null", "8|2.0|1|0| Ann");
        assertThat(project.described("s").toString())
                .contains("INTEGER", "FLOAT", "BIGINT", "BYTEINT", "TIMESTAMP(19)", "VARCHAR(32000)");
    }

    @Test
    void aSeedIsTheSampleOfASourceOfItsName() {
        project.file(
                        "models/s.yml",
                        "sources: [{name: crm, database: ignored, tables: [{name: people, identifier: raw_people}]}]")
                .file("models/a.sql", "select * from {{ source('crm', 'people') }}");
        assertThat(project.failure("a")).contains("Add src/test/sources/crm/people.csv.");

        project.file("seeds/raw_people.csv", "id\n007\n").build();
        assertThat(project.rows("SELECT * FROM crm.raw_people")).containsExactly("7");
    }

    @Test
    void anErrorPointsIntoTheJinjaAndFailsOnlyItsNode() {
        project.file("models/a.sql", "select 1 as id")
                .file("models/wrong.sql", "{% set n = 1 %}\nselect {{ n }} as n,\n  idd from {{ ref('a') }}")
                .file("models/child.sql", "select * from {{ ref('wrong') }}");

        assertThatThrownBy(() -> project.models().compile())
                .hasMessageStartingWith("models/wrong.sql:3:3")
                .hasMessageContaining("idd");
        assertThat(project.attempt())
                .containsEntry("a", Status.SUCCESS)
                .containsEntry("wrong", Status.ERROR)
                .containsEntry("child", Status.SKIPPED);
    }

    @Test
    void anErrorInAMacroNamesItsLineAndTheCall() {
        project.file("macros/m.sql", "{% macro m() %}\n{{ exceptions.raise_compiler_error('No.') }}{% endmacro %}")
                .file("models/a.sql", "select\n{{ m() }}");

        assertThat(project.errors())
                .singleElement()
                .asString()
                .startsWith("macros/m.sql:2:")
                .contains("No.", "It was called at models/a.sql:2:");
    }

    @Test
    void aMisspeltConfigIsReportedAndAWrongRefStopsAllButATest() {
        project.file("models/a.sql", "{{ config(materialized='incremental', uniqe_key='id') }} select 1 as id")
                .file("models/off.sql", "select * from {{ ref('gone') }} {{ config(enabled=false) }}")
                .file("tests/t.sql", "select * from {{ ref('gone') }}");
        assertThat(project.warnings())
                .hasSize(2)
                .anyMatch(warning -> warning.contains("'uniqe_key' has no effect") && warning.contains("unique_key"))
                .anyMatch(warning -> warning.contains("This test is left out"));

        project.file("models/b.sql", "select * from {{ ref('gone') }}");
        assertThat(project.errors()).singleElement().asString().startsWith("models/b.sql:1:");
    }

    @Test
    void aRefThatOnlyARunReachesIsRefused() {
        project.file("models/a.sql", "select 1 as id")
                .file(
                        "models/b.sql",
                        "select 1 as id {% if execute and run_query('select 1') %} from {{ ref('a') }} {% endif %}");

        assertThat(project.failure("b")).contains("-- depends_on: {{ ref('a') }}");
    }

    @Test
    void aFailingTestKeepsThePublishedRowsHoweverItNamesTheTable() {
        project.file("models/a.sql", "{{ config(materialized='table') }} select {{ var('n', 1) }} as n")
                .file("tests/generic/small.sql", """
                        {% test small(model, column_name) %}
                        select {{ adapter.get_columns_in_relation(model)[0].name }} from {{ model.schema }}.{{ model.identifier }} where {{ column_name }} > 1
                        {% endtest %}""")
                .file("models/a.yml", "models: [{name: a, columns: [{name: n, tests: [small]}]}]")
                .build();
        project.vars = "{n: 2}";

        assertThat(project.attempt()).containsEntry("small_a_n", Status.FAIL);
        assertThat(project.rows("SELECT * FROM a")).containsExactly("1");
    }

    @Test
    void aTestThatCannotRunHoldsBackOnlyATableThatIsThere() {
        project.file("models/a.sql", "{{ config(materialized='table') }} select {{ var('n', 1) }} as n")
                .file("models/child.sql", "select * from {{ ref('a') }}")
                .file("models/a.yml", "models: [{name: a, columns: [{name: renamed, tests: [unique]}]}]");
        assertThat(project.attempt())
                .containsEntry("unique_a_renamed", Status.ERROR)
                .containsEntry("child", Status.SKIPPED);
        project.vars = "{n: 2}";
        project.attempt();

        assertThat(project.rows("SELECT * FROM a")).containsExactly("1");
    }

    @Test
    void aProjectReplacesAPackagesNodeByDisablingIt() {
        project.file("dbt_project.yml", "name: shop\nmodels: {kit: {rates: {+enabled: false}}}")
                .file(
                        "dbt_packages/kit/dbt_project.yml",
                        "name: kit\nmodels: {kit: {+file_format: delta, +table_kind: ''}}")
                .file("dbt_packages/kit/models/rates.sql", "select 1 as n")
                .file("dbt_packages/kit/models/priced.sql", "select n from {{ ref('rates') }}")
                .file("models/rates.sql", "select 2 as n");

        assertThat(project.build().rows("SELECT * FROM priced")).containsExactly("2");
        assertThat(project.warnings()).isEmpty();
    }

    @Test
    void velocityAndJinjaShareOneGraphAndTheirMacros() {
        project.file("dbt_project.yml", "name: shop\nmodels: {shop: {+materialized: table}}")
                .file("packages.yml", "packages: [{local: libs/kit}]")
                .file("libs/kit/dbt_project.yml", "name: kit")
                .file("libs/kit/models/base.sql", "select 3 as n")
                .file("libs/kit/macros/m.sql", """
                        {% macro total(relation, factor=1) %}{{ adapter.get_columns_in_relation(relation)[0].quoted }} * {{ factor }}{% endmacro %}""")
                .file("macros/m.sql", "{% macro plus(a, b=1) %}{{ a }} + {{ b }}{% endmacro %}")
                .file("src/main/macros/m.vm", "#macro(twice $value)2 * $value#end")
                .model(
                        "moved",
                        "SELECT $macros.kit.total($project.ref('base'), $util.named({'factor': 10})) AS n, #plus('n') AS m FROM #ref('base') AS b")
                .file("models/last.sql", "select {{ twice('n') }} as n, m from {{ ref('moved') }}")
                .file("models/moved.yml", "models: [{name: moved, columns: [{name: n, tests: [not_null]}]}]")
                .build();

        assertThat(project.rows("SELECT * FROM \"last\"")).containsExactly("60|4");
        assertThat(project.models().compilation().named("moved").orElseThrow().materialization())
                .isEqualTo("table");
        assertThat(project.list("+last")).isEqualTo("base last moved not_null_moved_n");
    }

    @Test
    void aJarHoldsTheDbtFilesAndThePackagesButNoProfile(@TempDir Path elsewhere) throws Exception {
        project.file("packages.yml", "packages: [{local: libs/kit}]")
                .file("libs/kit/dbt_project.yml", "name: kit")
                .file("libs/kit/macros/m.sql", "{% macro five() %}5{% endmacro %}")
                .file("profiles.yml", "shop: {outputs: {local: {type: local}}}")
                .file("models/a.sql", "select {{ kit.five() }} as n");
        Path jar = elsewhere.resolve("shop.jar");
        project.models().packageTo(jar);

        try (ZipFile zip = new ZipFile(jar.toFile())) {
            assertThat(zip.stream().map(entry -> entry.getName().replace("META-INF/teradata-models/2/", "")))
                    .containsExactlyInAnyOrder(
                            "dbt_project.yml",
                            "models/a.sql",
                            "dbt_packages/kit/dbt_project.yml",
                            "dbt_packages/kit/macros/m.sql");
        }
        try (TestProject other = new TestProject(elsewhere.resolve("other"))) {
            other.file("dbt_project.yml", "name: other").file("models/b.sql", "select n from {{ ref('shop', 'a') }}");
            other.release = new Release(
                    "com.example:other:1", other.root, List.of(new Release("com.example:shop:1", jar, List.of())));
            assertThat(other.build().rows("SELECT * FROM other.b")).containsExactly("5");
        }
    }

    @Test
    void anUpstreamProjectsTablesAreOnlyRead(@TempDir Path elsewhere) throws SQLException {
        try (TestProject finance = new TestProject(elsewhere)) {
            finance.file("dbt_project.yml", "name: finance\non-run-start: 'not ours to run'")
                    .file("models/rates.sql", "{{ config(materialized='table') }} select 1 as n");
            project.release = new Release(
                    "com.example:shop:1",
                    project.root,
                    List.of(new Release("com.example:finance:1", elsewhere, List.of())));
            project.file("dependencies.yml", "projects: [{name: finance}]")
                    .file(
                            "macros/m.sql",
                            "{% macro generate_alias_name(custom, node) %}my_{{ node.name }}{% endmacro %}")
                    .file("models/a.sql", "select * from {{ ref('finance', 'rates') }}");
            assertThat(project.build().rows("SELECT * FROM finance.rates")).containsExactly("1");

            project.file("profiles.yml", "shop: {outputs: {local: {type: local, databases: {finance: theirs}}}}")
                    .execute(
                            "CREATE DATABASE theirs AS PERM = 1e6",
                            "CREATE TABLE theirs.rates AS (SELECT 500 AS n) WITH DATA");
            assertThat(project.build().rows("SELECT * FROM my_a")).containsExactly("500");
        }
    }

    @Test
    void anEditToAMacroModifiesTheModelsThatReachIt() {
        project.file(
                        "macros/m.sql",
                        "{% macro m() %}{{ adapter.dispatch('m')() }}{% endmacro %}{% macro default__m() %}1{% endmacro %}")
                .file("models/a.sql", "select {{ m() }} as n")
                .file("models/b.sql", "select 1 as n");
        Map<String, String> a = fingerprints("a");
        Map<String, String> b = fingerprints("b");
        project.file("macros/m.sql", project.read("macros/m.sql").replace("%}1{%", "%}2{%"));

        assertThat(fingerprints("a")).isNotEqualTo(a);
        assertThat(fingerprints("b")).isEqualTo(b);
    }

    private Map<String, String> fingerprints(String model) {
        Compilation compilation = project.models().compilation();
        return new Fingerprints(compilation).of(compilation.named(model).orElseThrow());
    }

    @Test
    void aUnitTestTakesFixturesAndOverrides() {
        project.file("macros/m.sql", "{% macro rate() %}2{% endmacro %}")
                .file("models/a.sql", "select 1 as n")
                .file("models/b.sql", "select n * {{ rate() }} + {{ var('more', 0) }} as n from {{ ref('a') }}")
                .file("tests/fixtures/deep/rows.csv", "n\n5\n")
                .file("models/b.yml", """
                        unit_tests:
                          - name: scales
                            model: b
                            overrides: {macros: {rate: 3}, vars: {more: 1}}
                            given: [{input: ref('a'), format: csv, fixture: rows}]
                            expect: {rows: [{n: 16}]}
                        """);

        assertThat(project.models().unitTest(Selection.ALL).nodes())
                .singleElement()
                .extracting(NodeResult::status)
                .isEqualTo(Status.PASS);
    }
}
