package io.teradatamodels.migrate;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.diagnostic.DiagnosticException;
import io.teradatamodels.engine.TestProject;
import io.teradatamodels.engine.request.Selection;
import io.teradatamodels.migrate.command.ImportCommand;
import io.teradatamodels.sql.types.TransactionMode;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DbtImportTest {
    static final String MACROS = """
            {% macro cents(column, scale=100) %}{{ column }} * {{ scale }}{% endmacro %}
            """;

    /** Models that become Velocity. */
    static final Map<String, String> PLAIN = new TreeMap<>(Map.of(
            "orders", """
            {{ config(materialized='incremental', unique_key='id', post_hook="COLLECT STATISTICS COLUMN (id) ON {{ this }}") }}
            {# One row for each order. #}
            {% set ways = ['card', 'cash'] %}
            select id, {{ cents('amount') }} as cents, '{{ var('region', 'north') }}' as region,
              {%- for way in ways %}
              case when way = '{{ way }}' then 1 else 0 end as is_{{ way }}{{ ',' if not loop.last }}
              {%- endfor %}
            from {{ ref('payments') }}
            {% if is_incremental() %}
            where id > (select max(id) from {{ this }})
            {% endif %}
            """,
            "priced", "select id, '$' as sign_of from {{ ref('orders') }}"));

    @TempDir
    Path folder;

    static Imports shop(Path folder) {
        return new Imports(folder)
                .file("dbt_project.yml", """
                name: corner_shop
                profile: corner
                # Where the models are.
                model-paths: [transform]
                vars:
                  methods: [card, cash]
                  payments: "{{ ref('raw_payments') }}"
                on-run-start: "{{ log('starting ' ~ target.name, info=true) }}"
                models:
                  corner_shop:
                    +dist: even   # for another warehouse
                    marts:
                      +materialized: "{{ 'table' if target.type == 'teradata' else 'view' }}"
                      +post-hook:
                        - "COLLECT STATISTICS COLUMN (id) ON {{ this }}"
                seeds:
                  corner_shop:
                    raw_payments:
                      +column_types: {id: BIGINT}
                """)
                .file(
                        "profiles.yml",
                        "corner: {target: dev, outputs: {dev: {type: teradata, host: td.corp, user: etl, password: opensesame, schema: shop}, lake: {type: duckdb}}}")
                .file("packages.yml", "packages: [{package: dbt-labs/dbt_utils}, {local: ../tools}]")
                .file("dbt_packages/tools/dbt_project.yml", "name: tools")
                .file("dbt_packages/tools/macros/m.sql", """
                {% macro halve(x) %}{{ return(adapter.dispatch('halve', 'tools')(x)) }}{% endmacro %}
                {% macro default__halve(x) %}{{ x }} / 3{% endmacro %}
                {% macro teradata__halve(x) %}{{ x }} / 2{% endmacro %}
                {% macro unused() %}{{ graph.nodes }}{% endmacro %}
                {% test positive(model, column_name, floor=0) %}select * from {{ model }} where {{ column_name }} <= {{ floor }}{% endtest %}
                """)
                .file(
                        "seeds/raw_payments.csv",
                        "id,way,amount,zip,paid\n1,card,1.50,00501,02/03/2024\n2,cash,4.25,10001,03/03/2024\n")
                .file(
                        "transform/staging/stg.sql",
                        "-- one row for each payment\nselect {{ dbt_utils.star(var('payments'), except=['paid']) }}\nfrom {{ source('landing', 'raw_payments') }}\n")
                .file("transform/marts/totals.sql", """
                {{ config(materialized='incremental', unique_key='id', incremental_strategy='delete+insert', owner='finance',
                    pre_hook="DELETE FROM {{ source('landing', 'raw_payments') }} WHERE id < {{ var('lowest', 0) }}") }}
                {%- set found = run_query("select way, count(*) as n from " ~ ref('stg') ~ " group by 1 order by 1") %}
                {%- set methods = found.columns[0].values() if execute else [] %}
                {%- call statement('top', fetch_result=true) %}select max(id) from {{ ref('stg') }}{% endcall %}
                select id, '{{ config.get('owner') }}' as team, {{ tools.halve('amount') }} as half,
                  {%- for way in methods if way in var('methods') %}
                  case when way = '{{ way }}' then 1 else 0 end as is_{{ way }},
                  {%- endfor %}
                  {{ load_result('top')['data'][0][0] }} as top_id, {{ found.rows[0]['n'] }} as n,
                  {{ adapter.get_columns_in_relation(ref('stg')) | selectattr('name', 'equalto', 'amount') | map(attribute='name') | join('+') }} as reals,
                  {{ dbt.dateadd(datepart='day', interval=1, from_date_or_timestamp="DATE '2024-02-28'") }} as due
                from {{ ref('stg') }}
                {% if is_incremental() %}where id > (select max(id) from {{ this }}){% endif %}
                """)
                .file("transform/schema.yml", """
                version: 2
                sources:
                  - name: landing
                    schema: shop
                    tables: [{name: raw_payments}]
                models:
                  - name: totals  # the mart
                    description: '{{ doc("totals") }}'
                    time_spine: {standard_granularity_column: due}
                    columns:
                      - name: id
                        tests: [unique, {tools.positive: {floor: -1}}, small, {dbt_utils.accepted_range: {min_value: 1}}]
                metrics:
                  - name: revenue
                """)
                .file("transform/docs.md", "{% docs totals %}All payments.{% enddocs %}")
                .file(
                        "tests/generic/small.sql",
                        "{% test small(model, column_name) %}select * from {{ model }} where {{ column_name }} > 9{% endtest %}")
                .file("tests/no_refunds.sql", "select * from {{ ref('totals') }} where half < 0")
                .file(
                        "snapshots/all.sql",
                        "{% snapshot history %}\n{{ config(unique_key='id', strategy='check', check_cols='all', target_schema='shop') }}\nselect * from {{ ref('stg') }}\n{% endsnapshot %}");
    }

    @Test
    void aProjectBuildsWithNoEdit() throws SQLException {
        Imports imports = shop(folder).run(ImportCommand.Format.DBT);

        assertThat(imports.report()).doesNotContain("## Needs a person").contains("'dist' has no effect");
        try (TestProject project = imports.open(TransactionMode.ANSI)) {
            assertThat(project.build().build().rows("totals"))
                    .containsExactly(
                            "1|finance|0.75|1|0|2|1|1.5|2024-02-29", "2|finance|2.125|0|1|2|1|4.25|2024-02-29");
            assertThat(project.rows("SELECT zip, paid FROM raw_payments"))
                    .containsExactly("10001|03/03/2024", "501|02/03/2024");
            assertThat(project.rows("history")).hasSize(2);
            assertThat(project.attempt()).containsKey("no_refunds").hasSize(9);
        }
    }

    @Test
    void copiesWhatDbtReadsAndNoLogon() {
        Imports imports = shop(folder)
                .file(".dbtignore", "transform/old")
                .file("transform/old/retired.sql", "select {{ gone() }}")
                .file("transform/profiles.yml", "sources: [{name: web, tables: [{name: profiles}]}]")
                .file("seeds/profiles.yml", "other: {outputs: {dev: {password: opensesame}}}")
                .file("deploy.sh", "export PASSWORD=opensesame")
                .file("target/run/stg.sql", "select 1")
                .file("dependencies.yml", "packages: [{git: 'https://me:opensesame@git.corp/tools.git'}]")
                .file("dbt_packages/tools/integration_tests/profiles.yml", "password: opensesame")
                .run(ImportCommand.Format.DBT);

        assertThat(imports.everything())
                .contains("TERADATA_PASSWORD", "https://git.corp/tools.git")
                .doesNotContain("opensesame", "td.corp");
        assertThat(imports.read("project.yml")).contains("hash_case: upper");
        assertThat(imports.to.resolve("target/run")).doesNotExist();
        for (String path : List.of(
                "dbt_project.yml",
                ".dbtignore",
                "transform/profiles.yml",
                "transform/marts/totals.sql",
                "dbt_packages/tools/macros/m.sql")) {
            assertThat(imports.to.resolve(path)).hasSameBinaryContentAs(imports.from.resolve(path));
        }
        Originals.of(imports.from, UTF_8).names().stream()
                .filter(name -> !name.matches("(dbt_packages|target)/.*"))
                .forEach(name -> assertThat(imports.report()).contains("### " + name));
    }

    @Test
    void convertsWhatIsPlainAndSaysWhyTheRestStays() throws SQLException {
        Imports imports = new Imports(folder)
                .file("dbt_project.yml", "name: shop\nvars: {flag: true}\nmodels: {shop: {marts: {+tags: [mart]}}}")
                .file(
                        "selectors.yml",
                        "selectors: [{name: nightly, definition: {method: path, value: models/nightly}}]")
                .file("macros/all.sql", MACROS)
                .file("seeds/payments.csv", "id,way,amount\n1,card,2\n")
                .file(
                        "snapshots/all.sql",
                        "{% snapshot history %}\n{{ config(unique_key='id', strategy='check', check_cols='all') }}\nselect * from {{ ref('payments') }}\n{% endsnapshot %}")
                .file("tests/no_debt.sql", "select * from {{ ref('orders') }} where cents < 0")
                .file("models/nightly/selected.sql", "select 1 as a")
                .file("models/by_target.sql", "select 1 as a\n{% if target.name == 'prod' %}, 2 as b{% endif %}")
                .file("models/flagged.sql", "select '{{ var('flag') }}' as a")
                .file("models/joined.sql", "select 1 as a_\n{{- 'b' }}")
                .file("models/own_key.sql", "{{ config(owner='finance') }} select 1 as a")
                .file("models/elsewhere.sql", "{{ config(database='other') }} select 1 as a")
                .file("models/ordered.sql", "-- depends_on: {{ ref('orders') }}\nselect 1 as a")
                .file(
                        "models/unreached.sql",
                        "select 1 as a {% if is_incremental() %}from {{ ref('orders') }}{% endif %}")
                .file("models/filtered.sql", "select {{ ['1'] | join }} as a")
                .file("models/off.sql", "{{ config(enabled=false) }} select 1 as a");
        PLAIN.forEach((name, text) -> imports.file("models/marts/" + name + ".sql", text));
        imports.run(ImportCommand.Format.DBT);

        assertThat(Originals.of(imports.to.resolve("src"), UTF_8).names())
                .as(imports::report)
                .containsExactly(
                        "main/models/marts/orders.sql",
                        "main/models/marts/priced.sql",
                        "main/snapshots/history.sql",
                        "test/sql/no_debt.sql");
        assertThat(imports.to.resolve("models/marts")).doesNotExist();
        assertThat(imports.find("orders.sql")).isEqualTo("""
                #config({
                    'materialized': 'incremental',
                    'unique_key': 'id',
                    'post_hook': 'COLLECT STATISTICS COLUMN (id) ON $this'
                })
                #* One row for each order. *#
                #set($ways = ['card', 'cash'])
                select id, #cents('amount') as cents, '#var('region', 'north')' as region,
                  #foreach($way in $ways)
                  case when way = '$way' then 1 else 0 end as is_${way}#if(!$foreach.last),#end
                  #end
                from #ref('payments')
                #if($incremental)
                where id > (select max(id) from $this)
                #end
                """);
        assertThat(imports.report())
                .contains(
                        "selectors.yml selects it by its path.",
                        "| 2 | kept | It stays Jinja. It branches on target.name == 'prod'",
                        "As Velocity its SQL would differ.",
                        "As Velocity it would not compile. Unknown config key 'owner'.",
                        "dbt-teradata ignores its database",
                        "It has Jinja inside a SQL comment",
                        "Velocity has no plain form of",
                        "It is disabled");
        try (TestProject project = imports.open(TransactionMode.ANSI)) {
            assertThat(project.build().build().rows("orders")).containsExactly("1|200|north|1|0");
        }
    }

    @Test
    void bringsInWhatLiesOutsideTheProject() throws SQLException {
        Imports imports = new Imports(folder)
                .file("dbt_project.yml", "name: shop\nmacro-paths: [macros, ../shared]  # for every team")
                .file("packages.yml", "packages:\n  - local: ../tools")
                .file("../shared/m.sql", MACROS)
                .file("../tools/dbt_project.yml", "name: tools")
                .file("../tools/packages.yml", "packages: [{local: ../deep/base}]")
                .file("../tools/macros/m.sql", "{% macro two() %}{{ base.one() }} + 1{% endmacro %}")
                .file("../deep/base/dbt_project.yml", "name: base")
                .file("../deep/base/macros/m.sql", "{% macro one() %}1{% endmacro %}")
                .file("models/m.sql", "select {{ tools.two() }} as a, {{ cents(3) }} as b")
                .file(
                        "models/m.yml",
                        "unit_tests: [{name: t, model: m, overrides: {macros: {tools.two: 7}}, given: [], expect: {rows: [{a: 7}]}}]")
                .run(ImportCommand.Format.DBT);

        assertThat(imports.read("dbt_project.yml")).contains("[macros, outside/shared]  # for every team");
        assertThat(imports.find("m.sql")).isEqualTo("select $macros.tools.two() as a, #cents(3) as b\n");
        assertThat(imports.read("packages.yml")).contains("local: packages/tools");
        assertThat(imports.read("packages/tools/packages.yml")).contains("local: ../base");
        try (TestProject project = imports.open(TransactionMode.ANSI)) {
            assertThat(project.build().rows("m")).containsExactly("2|300");
            assertThat(project.models().unitTest(Selection.of("t")).nodes())
                    .map(node -> node.entry().status())
                    .containsExactly(Status.PASS);
        }
    }

    @Test
    void makesADependencyOfAnotherProject() {
        Imports imports = new Imports(folder)
                .file("dbt_project.yml", "name: shop")
                .file("dependencies.yml", "projects: [{name: up_stream}]")
                .file("dbt_loom.config.yml", "manifests: [{name: stock}]")
                .file("stock/dbt_project.yml", "name: stock")
                .file(
                        "models/m.sql",
                        "select id from {{ ref('up_stream', 'items') }}, {{ ref('up_stream', 'rates', v=2) }}")
                .run(ImportCommand.Format.DBT);

        assertThat(imports.find("m.sql"))
                .isEqualTo("select id from #ref('up_stream', 'items'), #ref('up_stream', 'rates', {'v': 2})\n");
        assertThat(imports.report())
                .contains("com.example:up-stream:1.0-SNAPSHOT", "stock:1: This is another dbt project.");
        assertThat(imports.read("pom.xml")).contains("""
                  <dependencies>
                    <dependency>
                      <groupId>com.example</groupId>
                      <artifactId>stock</artifactId>
                """);
    }

    @Test
    void convertsNothingOfAProjectThatDoesNotCompile() {
        Imports imports = new Imports(folder)
                .file("dbt_project.yml", "name: shop")
                .file("models/fine.sql", "select 1 as a")
                .file("models/broken.sql", "select {% if %}")
                .run(ImportCommand.Format.DBT);

        assertThat(imports.report()).contains("models/broken.sql:1: Every file stays Jinja");
        assertThat(imports.read("models/fine.sql")).isEqualTo("select 1 as a");
        assertThat(imports.to.resolve("src")).doesNotExist();
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "# to come\n", "shop", "- name: shop"})
    void refusesAProjectFileWithNoSettings(String text) {
        Imports imports = new Imports(folder).file("dbt_project.yml", text);

        assertThatThrownBy(() -> imports.run(ImportCommand.Format.DBT))
                .isInstanceOf(DiagnosticException.class)
                .hasMessageContainingAll("dbt_project.yml:1", "no settings");
        assertThat(imports.to).doesNotExist();
    }

    @Test
    void takesFilesThatAreEmptyOrCommentedOut() throws SQLException {
        Imports imports = new Imports(folder)
                .file("dbt_project.yml", "name: shop")
                .file("models/one.sql", "select 1 as a")
                .file("models/old.sql", "{# select 2 as a #}\n")
                .file("snapshots/old.sql", "{# {% snapshot old %} select 1 as a {% endsnapshot %} #}\n-- retired");
        List.of(
                        "profiles.yml",
                        "packages.yml",
                        "selectors.yml",
                        "models/schema.yml",
                        "macros/m.sql",
                        "snapshots/s.sql",
                        "models/m.sql",
                        "tests/t.sql",
                        "dbt_packages/p/dbt_project.yml")
                .forEach(name -> imports.file(name, ""));

        try (TestProject project = imports.run(ImportCommand.Format.DBT).open(TransactionMode.ANSI)) {
            assertThat(project.attempt()).containsEntry("one", Status.SUCCESS);
        }
    }
}
