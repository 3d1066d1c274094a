package io.teradatamodels.dbt;

import static org.assertj.core.api.Assertions.assertThat;

import io.teradatamodels.artifact.Status;
import io.teradatamodels.compile.Compilation;
import io.teradatamodels.engine.TestProject;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DbtContextTest {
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
    void givesDbtsValues() {
        Map<String, String> expected = new LinkedHashMap<>();
        expected.put(
                "{{ target.type }} {{ target.database }} {{ project_name }} {{ flags.WHICH }}",
                "teradata None shop build");
        expected.put(
                "{{ ref('a') | replace('\"', '') }} {{ ref('a').include(schema=false) }} {{ ref('a') is mapping }}",
                "shop.a \"a\" True");
        expected.put(
                "{{ api.Relation.create(schema='x', identifier='y').incorporate(path={'identifier': 'z'}) }}",
                "\"x\".\"z\"");
        expected.put(
                "{% for c in adapter.get_columns_in_relation(ref('a')) %}{{ c.data_type }}/{{ c.is_string() }} {% endfor %}",
                "DECIMAL(9,2)/False character varying(5)/True ");
        expected.put(
                "{{ model.name[:4] }} {{ model.config.materialized }} {{ model.fqn[0] }} {{ invocation_args_dict.get('which') }}",
                "case view shop build");
        expected.put(
                "{{ graph.nodes.values() | selectattr('name', 'eq', 'a') | map(attribute='config.meta.tier') | join if execute }}",
                "gold");
        expected.put(
                "{{ var('list') | length }} {{ var('rate') }} {{ var.has_var('none') }} {{ env_var('NOT_SET', 'x') }}",
                "2 1.5 False x");
        expected.put("{{ kit.pick() }} {{ kit.other() }} {{ dbt.type_bigint() }}", "shim kit DECIMAL(19)");
        project.file("dbt_project.yml", """
                        name: shop
                        vars: {list: [1, 2], rate: 1.50}
                        dispatch: [{macro_namespace: kit, search_order: [shim, kit]}]
                        """)
                .file("dbt_packages/kit/dbt_project.yml", "name: kit")
                .file("dbt_packages/kit/macros/m.sql", """
                        {% macro pick() %}{{ return(adapter.dispatch('pick', 'kit')()) }}{% endmacro %}
                        {% macro teradata__pick() %}kit{% endmacro %}
                        {% macro other() %}{{ adapter.dispatch('other', macro_namespace='kit')() }}{% endmacro %}
                        {% macro default__other() %}kit{% endmacro %}""")
                .file("dbt_packages/shim/dbt_project.yml", "name: shim")
                .file("dbt_packages/shim/macros/m.sql", "{% macro default__pick() %}shim{% endmacro %}")
                .file("macros/m.sql", "{% macro teradata__type_bigint() %}DECIMAL(19){% endmacro %}")
                .file(
                        "models/a.sql",
                        "{{ config(meta={'tier': 'gold'}) }} select cast(1 as decimal(9,2)) as n, cast('a' as varchar(5)) as t");
        List<String> templates = List.copyOf(expected.keySet());
        IntStream.range(0, templates.size())
                .forEach(i -> project.file("models/case" + i + ".sql", "select '" + templates.get(i) + "' as t"));

        Compilation compilation = project.models().compilation();
        assertThat(compilation.errors()).isEmpty();
        IntStream.range(0, templates.size())
                .forEach(i -> assertThat(compilation
                                .renderer()
                                .compiled(compilation.named("case" + i).orElseThrow()))
                        .contains("select '" + expected.get(templates.get(i)) + "' as t"));
    }

    @Test
    void builtInMacrosGiveDbtTeradatasValues() {
        project.file("dbt_project.yml", "name: shop\nvars: {surrogate_key_treat_nulls_as_empty_strings: true}")
                .file("models/a.sql", """
                        select {{ dbt.split_part("'a,,c'", "','", 2) }} as part,
                          {{ dbt.hash("'a'") }} as hashed,
                          {{ dbt_utils.generate_surrogate_key(['cast(null as varchar(1))']) }} as of_null,
                          {{ dbt.dateadd('hour', -3, "'2024-01-31 01:00:00'") }} as earlier,
                          {{ dbt.last_day("date '2024-02-10'", 'month') }} as month_end,
                          cast({{ dbt.datediff("'2024-01-01'", "'2024-03-01'", 'day') }} as integer) as days""")
                .build();

        assertThat(project.rows("SELECT * FROM a"))
                .containsExactly(
                        "c|0CC175B9C0F1B6A831C399E269772661|D41D8CD98F00B204E9800998ECF8427E|2024-01-30 22:00:00|2024-02-29|60");
    }

    @Test
    void oursStandsInWhereTeradataRefusesAPackagesOwnSql() {
        project.file("dbt_packages/dbt_utils/dbt_project.yml", "name: dbt_utils")
                .file("dbt_packages/dbt_utils/macros/m.sql", """
                        {% macro generate_series(n) %}{{ adapter.dispatch('generate_series', 'dbt_utils')(n) }}{% endmacro %}
                        {% macro default__generate_series(n) %}select true{% endmacro %}
                        {% test at_least_one(model, column_name) %}select true{% endtest %}""")
                .file("models/a.sql", "{{ dbt_utils.generate_series(2) }}")
                .file(
                        "models/a.yml",
                        "models: [{name: a, columns: [{name: generated_number, tests: [dbt_utils.at_least_one]}]}]");
        assertThat(project.build().rows("SELECT * FROM a ORDER BY 1")).containsExactly("1", "2");

        project.file(
                "macros/m.sql", "{% macro teradata__generate_series(n) %}select 7 as generated_number{% endmacro %}");
        assertThat(project.build().rows("SELECT * FROM a")).containsExactly("7");
    }

    @Test
    void velocityHashesInTheCaseThatTheProjectStates() {
        project.model("a", "SELECT #generate_surrogate_key([\"'a'\"]) AS k");
        assertThat(project.errors()).singleElement().asString().contains("hash_case: upper");

        assertThat(project.file("project.yml", "hash_case: upper").build().rows("SELECT * FROM a"))
                .containsExactly("0CC175B9C0F1B6A831C399E269772661");
        assertThat(project.file("project.yml", "hash_case: lower").build().rows("SELECT * FROM a"))
                .containsExactly("0cc175b9c0f1b6a831c399e269772661");
    }

    @Test
    void hooksAndQueriesRunOnceEachAndOnlyInARun() {
        project.file("dbt_project.yml", """
                        name: shop
                        on-run-start: ["DROP table /*+ IF EXISTS */ {{ target.schema }}.scratch", "{{ note('start') }}"]
                        on-run-end: "{% for r in results if r.node.name == 'a' %}{{ note(r.node.alias ~ ' ' ~ r.status ~ ' ' ~ schemas[0]) }}{% endfor %}"
                        """)
                .file("macros/m.sql", """
                        {% macro note(text) %}insert into shop.notes values ('{{ text }}'){% endmacro %}
                        {% macro operate(text) %}{% do run_query(note(text)) %}this text is not run{% endmacro %}""")
                .file("models/a.sql", """
                        {{ config(materialized='table', alias='b', post_hook="{{ note('" ~ 'built' ~ " ' ~ this.name) }}") }}
                        {% do run_query(note('model')) %}
                        {% call statement('day', fetch_result=true) %} select date '2024-01-31' {% endcall %}
                        select {{ load_result('day').data[0][0].strftime('%d') if execute }} as n""")
                .execute("CREATE TABLE notes (t VARCHAR(40))");
        project.models().compile();
        assertThat(project.rows("SELECT * FROM notes")).isEmpty();

        project.build().models().runOperation("operate", "{text: operation}");
        assertThat(project.rows("SELECT * FROM b")).containsExactly("31");
        assertThat(project.rows("SELECT * FROM notes"))
                .containsExactlyInAnyOrder("start", "model", "built b", "b success shop", "operation");
    }

    @Test
    void aProjectHasItsOwnMaterializationAndNames() {
        project.file("macros/m.sql", """
                        {% macro generate_alias_name(custom_alias_name, node) %} {{ node.config.meta.area }}_{{ node.name }} {% endmacro %}
                        {% materialization growing, adapter='teradata' %}
                          {% set old = load_relation(this) %}
                          {{ run_hooks(pre_hooks) }}
                          {% call statement('main') %}
                            {{ 'insert into ' ~ this ~ ' ' ~ sql if old else create_table_as(false, this, sql) }}
                          {% endcall %}
                          {{ return({'relations': [this]}) }}
                        {% endmaterialization %}""")
                .file(
                        "models/a.sql",
                        "{{ config(materialized='growing', meta={'area': 'x'}, post_hook='update {{ this }} set n = n + 1') }} select 1 as n")
                .build()
                .build();

        assertThat(project.rows("SELECT n FROM x_a ORDER BY 1")).containsExactly("2", "3");
    }

    @Test
    void aKeyMayBeAnExpressionAndAPredicateIsAboutTheStoredRow() {
        String query = " select * from shop.incoming";
        project.file(
                        "models/replaced.sql",
                        "{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='upper(a) || b') }}"
                                + query)
                .file(
                        "models/merged.sql",
                        "{{ config(materialized='incremental', incremental_strategy='merge', unique_key=\"concat(upper(a), b)\") }}"
                                + query)
                .file(
                        "models/spared.sql",
                        "{{ config(materialized='incremental', incremental_strategy='delete+insert', unique_key='b', predicates=['n > 1']) }}"
                                + query)
                .file("snapshots/all.sql", """
                        {% snapshot history %}{{ config(strategy='timestamp', updated_at='coalesce(d, d + 1)', unique_key='upper(a) || b') }} select * from shop.incoming {% endsnapshot %}""")
                .execute(
                        "CREATE TABLE incoming (a VARCHAR(2), b VARCHAR(2), n INTEGER, d DATE)",
                        "INSERT INTO incoming VALUES ('x', 'yz', 1, DATE '2024-01-01'); INSERT INTO incoming VALUES (NULL, 'p', 2, DATE '2024-01-01')")
                .build()
                .execute(
                        "DELETE FROM incoming",
                        "INSERT INTO incoming VALUES ('X', 'yz', 3, DATE '2024-01-02'); INSERT INTO incoming VALUES (NULL, 'q', 4, DATE '2024-01-02')")
                .build()
                .build();

        assertThat(project.rows("SELECT n FROM replaced ORDER BY 1")).containsExactly("2", "3", "4");
        assertThat(project.rows("SELECT n FROM merged ORDER BY 1")).containsExactly("2", "3", "4");
        assertThat(project.rows("SELECT n FROM spared ORDER BY 1")).containsExactly("1", "2", "3", "4");
        assertThat(project.rows("SELECT n, CAST(dbt_valid_to AS DATE) FROM history ORDER BY 1"))
                .containsExactly("1|2024-01-02", "2|null", "3|null", "4|null");
    }

    @Test
    void aSnapshotCarriesOnWhereDbtLeftTwoCurrentVersionsOfAKey() {
        project.file(
                        "snapshots/s.yml",
                        "snapshots: [{name: s, relation: \"ref('a')\", config: {strategy: check, check_cols: all, unique_key: id, hard_deletes: new_record}}]")
                .file("models/a.sql", "select 1 as id, 'back' as t")
                .execute("""
                        CREATE MULTISET TABLE s (id INTEGER, t VARCHAR(4), dbt_scd_id BYTE(4), dbt_updated_at TIMESTAMP, dbt_valid_from TIMESTAMP,
                            dbt_valid_to TIMESTAMP, dbt_is_deleted VARCHAR(5))""");
        for (String version : List.of(
                "1, 'a', '01', 'False'", "1, 'a', '02', 'True'", "2, 'b', '01', 'False'", "2, 'b', '02', 'True'")) {
            project.execute("INSERT INTO s (id, t, dbt_valid_from, dbt_is_deleted) VALUES ("
                    + version.replaceAll("'(0\\d)'", "TIMESTAMP '2024-01-$1 00:00:00'") + ")");
        }
        project.build().build();

        assertThat(project.rows("SELECT id, t, dbt_is_deleted FROM s WHERE dbt_valid_to IS NULL ORDER BY 1, 3"))
                .containsExactly("1|back|False", "2|b|False", "2|b|True");
        assertThat(project.rows("SELECT COUNT(*) FROM s")).containsExactly("5");
    }

    @Test
    void aBuildAfterAFailureAppendsOnlyTheRowsThatAreNew() {
        project.file("models/days.sql", "{{ config(materialized='incremental') }} select n from shop.control")
                .file(
                        "models/stamped.sql",
                        "{{ config(materialized='incremental') }} select n, current_timestamp as loaded from shop.control")
                .file("models/other.sql", "{{ config(materialized='table') }} select 1 / n as n from shop.control")
                .execute("CREATE TABLE control (n INTEGER)", "INSERT INTO control VALUES (0)");
        project.attempt();
        project.execute("INSERT INTO control VALUES (2)");

        assertThat(project.failure("stamped")).contains("teradata:retry");
        assertThat(project.rows("SELECT n FROM days ORDER BY 1")).containsExactly("0", "2");
        assertThat(project.rows("SELECT n FROM stamped")).containsExactly("0");
    }

    @Test
    void testsSeeWhatAPostHookDidToTheRows() {
        project.file(
                        "models/a.sql",
                        "{{ config(materialized='table', post_hook='insert into {{ this }} values (1)') }} select 1 as id")
                .file("models/a.yml", "models: [{name: a, columns: [{name: id, tests: [unique]}]}]");

        assertThat(project.attempt()).containsEntry("unique_a_id", Status.FAIL);
    }

    @Test
    void aMicrobatchKnowsItsBatchAndVelocityReadsAVarThatHoldsJinja() {
        project.runDate = Optional.of(LocalDate.of(2024, 1, 2));
        project.file(
                        "dbt_project.yml",
                        "name: shop\nvars: {input: \"{{ ref('a') }}\", today: \"{{ invocation_args_dict.run_date }}\"}")
                .file("models/a.sql", """
                        {{ config(materialized='incremental', incremental_strategy='microbatch', event_time='d', batch_size='day', begin='2024-01-01') }}
                        select date '{{ model.batch.event_time_start.date() if model.batch else '2000-01-01' }}' as d""")
                .model("b", "SELECT COUNT(*) AS n, '$vars.today' AS t FROM #var('input')")
                .build();

        assertThat(project.rows("SELECT * FROM b")).containsExactly("2|2024-01-02");
    }

    @Test
    void onErrorContinueLetsTheChildRun() {
        project.file(
                        "models/a.sql",
                        "{{ config(materialized='table', on_error='continue') }} select 1 / {{ var('n', 1) }} as n")
                .file("models/b.sql", "{{ config(materialized='table') }} select * from {{ ref('a') }}")
                .build();
        project.vars = "{n: 0}";

        assertThat(project.attempt()).containsEntry("a", Status.ERROR).containsEntry("b", Status.SUCCESS);
    }
}
