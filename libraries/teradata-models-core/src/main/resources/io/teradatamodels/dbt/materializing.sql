dbt's macros for hooks and for a project's own materializations.

{% macro should_full_refresh() %}{{ return(config.get('full_refresh', flags.FULL_REFRESH)) }}{% endmacro %}
{% macro adds_to_its_table() %}
    {% set found = dbt.load_relation(this) %}
    {{ return(found is not none and found.is_table and config.get('materialized') == 'incremental' and not should_full_refresh()) }}
{% endmacro %}
{% macro set_sql_header(config) %}{{ config.set('sql_header', caller()) }}{% endmacro %}

Every request commits by itself, so a hook is the same on either side of a transaction.
{% macro make_hook_config(sql, inside_transaction) %}{{ return(sql) }}{% endmacro %}
{% macro before_begin(sql) %}{{ return(sql) }}{% endmacro %}
{% macro in_transaction(sql) %}{{ return(sql) }}{% endmacro %}
{% macro after_commit(sql) %}{{ return(sql) }}{% endmacro %}
{% macro run_hooks(hooks, inside_transaction=true) %}
    {% for hook in hooks if hook.get('transaction', true) == inside_transaction %}{% do run_query(render(hook.sql)) %}{% endfor %}
    {{ return('') }}
{% endmacro %}

The query band, grants and comments of every node are applied around its materialization, which leaves these nothing to do.
{% macro set_query_band() %}{% endmacro %}
{% macro apply_grants(relation, grant_config, should_revoke=true) %}{% endmacro %}
{% macro persist_docs(relation, model, for_relation=true, for_columns=true) %}{% endmacro %}
{% macro create_indexes(relation) %}{% endmacro %}
{% macro should_revoke(existing_relation, full_refresh_mode=true) %}{{ return(true if existing_relation else false) }}{% endmacro %}
{% macro write(text) %}{% endmacro %}

{% macro noop_statement(name=none, message=none, code=none, rows_affected=none, res=none) %}
    {% do caller() %}{{ return(store_raw_result(name, message, code, rows_affected, res)) }}
{% endmacro %}
{% macro store_raw_result(name, message=none, code=none, rows_affected=none, agate_table=none) %}
    {{ return(store_result(name, {'_message': message, 'code': code, 'rows_affected': rows_affected}, agate_table)) }}
{% endmacro %}

As in dbt-teradata, this makes the table at once, and gives the statement that fills it.
{% macro create_table_as(temporary, relation, compiled_code, language='sql') %}
    {% call statement() %}
        CREATE {{ config.get('table_kind', '') }} TABLE {{ relation }}{{ ', ' ~ config.get('table_option') if config.get('table_option') }} AS (
        {{ compiled_code }}
        ) WITH NO DATA {{ 'AND STATISTICS' if config.get('with_statistics') | as_bool }}
        {{ config.get('index', '') if config.get('index', '') is string else config.get('index') | join(' ') }}
    {% endcall %}
    INSERT INTO {{ relation }}
    {{ compiled_code }}
{% endmacro %}
{% macro get_create_table_as_sql(temporary, relation, sql) %}{{ dbt.create_table_as(temporary, relation, sql) }}{% endmacro %}
{% macro create_view_as(relation, sql) %}
    REPLACE VIEW {{ relation }} AS
    {{ sql }}
{% endmacro %}
{% macro get_create_view_as_sql(relation, sql) %}{{ dbt.create_view_as(relation, sql) }}{% endmacro %}

{% macro get_insert_into_sql(target_relation, temp_relation, dest_columns) %}
    {% set names = dest_columns | map(attribute='quoted') | join(', ') %}
    INSERT INTO {{ target_relation }} ({{ names }}) SELECT {{ names }} FROM {{ temp_relation }}
{% endmacro %}
{% macro keys_match(unique_key, incremental_predicates) %}
    {%- for key in ([unique_key] if unique_key is string else unique_key) -%}
        {{ ' AND ' if not loop.first }}DBT_INTERNAL_DEST.{{ key }} = DBT_INTERNAL_SOURCE.{{ key }}
    {%- endfor -%}
    {%- for predicate in incremental_predicates or [] %} AND ({{ predicate }}){% endfor -%}
{% endmacro %}
{% macro get_delete_insert_merge_sql(target, source, unique_key, dest_columns, incremental_predicates=none) %}
    {% if unique_key %}
        DELETE FROM {{ target }} AS DBT_INTERNAL_DEST
        WHERE EXISTS (SELECT 1 FROM {{ source }} AS DBT_INTERNAL_SOURCE WHERE {{ dbt.keys_match(unique_key, none) }})
        {%- for predicate in incremental_predicates or [] %} AND ({{ predicate }}){% endfor %};
    {% endif %}
    {{ dbt.get_insert_into_sql(target, source, dest_columns) }}
{% endmacro %}
{% macro get_merge_update_columns(merge_update_columns, merge_exclude_columns, dest_columns) %}
    {% set spared = (merge_exclude_columns or []) | map('lower') | list %}
    {% set others = [] %}
    {% for column in dest_columns if column.name | lower not in spared %}{% do others.append(column.quoted) %}{% endfor %}
    {{ return(merge_update_columns or others) }}
{% endmacro %}
{% macro get_merge_sql(target, source, unique_key, dest_columns, incremental_predicates=none) %}
    {% if not unique_key %}{{ return(dbt.get_insert_into_sql(target, source, dest_columns)) }}{% endif %}
    {% set keys = ([unique_key] if unique_key is string else unique_key) | map('lower') | list %}
    {% set updated = dbt.get_merge_update_columns(config.get('merge_update_columns'), config.get('merge_exclude_columns'), dest_columns) %}
    MERGE INTO {{ target }} AS DBT_INTERNAL_DEST USING {{ source }} AS DBT_INTERNAL_SOURCE
    ON {{ dbt.keys_match(unique_key, incremental_predicates) }}
    {% for name in updated if name.strip('"') | lower not in keys %}
        {{ 'WHEN MATCHED THEN UPDATE SET' if loop.first else ',' }} {{ name }} = DBT_INTERNAL_SOURCE.{{ name }}
    {% endfor %}
    WHEN NOT MATCHED THEN INSERT ({{ dest_columns | map(attribute='quoted') | join(', ') }})
    VALUES (DBT_INTERNAL_SOURCE.{{ dest_columns | map(attribute='quoted') | join(', DBT_INTERNAL_SOURCE.') }})
{% endmacro %}

{% macro incremental_validate_on_schema_change(on_schema_change, default='ignore') %}
    {{ return(on_schema_change if on_schema_change in ['ignore', 'fail', 'append_new_columns', 'sync_all_columns'] else default) }}
{% endmacro %}
{% macro process_schema_changes(on_schema_change, source_relation, target_relation) %}
    {% if on_schema_change == 'ignore' %}{{ return({}) }}{% endif %}
    {% set added = adapter.get_missing_columns(source_relation, target_relation) %}
    {% set removed = adapter.get_missing_columns(target_relation, source_relation) %}
    {% if on_schema_change == 'fail' and (added or removed) %}
        {% set names = (added + removed) | map(attribute='name') | join(', ') %}
        {{ exceptions.raise_compiler_error('The query and %s differ in the columns %s, and on_schema_change is fail.' % (target_relation, names)) }}
    {% endif %}
    {% do dbt.alter_relation_add_remove_columns(target_relation, added, removed if on_schema_change == 'sync_all_columns' else none) %}
    {{ return(adapter.get_columns_in_relation(source_relation)) }}
{% endmacro %}
