dbt's macros, and the methods of its adapter, that name, find and change relations.

{% macro generate_schema_name(custom_schema_name=none, node=none) %}
    {{- target.schema ~ ('_' ~ custom_schema_name | trim if custom_schema_name is not none else '') -}}
{% endmacro %}
{% macro generate_schema_name_for_env(custom_schema_name, node) %}
    {{- custom_schema_name | trim if custom_schema_name is not none and target.name == 'prod' else target.schema -}}
{% endmacro %}
{% macro generate_alias_name(custom_alias_name=none, node=none) %}
    {{- custom_alias_name | trim if custom_alias_name else node.name ~ ('_v' ~ node.version | replace('.', '_') if node.version else '') -}}
{% endmacro %}
{% macro generate_database_name(custom_database_name=none, node=none) %}{{ return(none) }}{% endmacro %}
{% macro information_schema_name(database) %}DBC{% endmacro %}

{% macro make_temp_relation(base_relation, suffix='__dbt_tmp') %}
    {{ return(base_relation.replace_path(identifier=base_relation.identifier ~ suffix)) }}
{% endmacro %}
{% macro make_intermediate_relation(base_relation, suffix='__dbt_tmp') %}{{ return(dbt.make_temp_relation(base_relation, suffix)) }}{% endmacro %}
{% macro make_backup_relation(base_relation, backup_relation_type, suffix='__dbt_backup') %}
    {{ return(dbt.make_temp_relation(base_relation, suffix).incorporate(type=backup_relation_type)) }}
{% endmacro %}

{% macro load_relation(relation) %}{{ return(adapter.get_relation(none, relation.schema, relation.identifier)) }}{% endmacro %}
{% macro load_cached_relation(relation) %}{{ return(dbt.load_relation(relation)) }}{% endmacro %}
{% macro get_or_create_relation(database, schema, identifier, type) %}
    {% set found = adapter.get_relation(database, schema, identifier) %}
    {{ return([found is not none, found or api.Relation.create(database, schema, identifier, type)]) }}
{% endmacro %}

{% macro list_schemas(database=none) %}
    {{ return(run_query('SELECT TRIM(DatabaseName) FROM DBC.DatabasesV').columns[0].values() | list if execute else []) }}
{% endmacro %}
{% macro check_schema_exists(database, schema) %}{{ return(schema | lower in dbt.list_schemas() | map('lower')) }}{% endmacro %}
{% macro list_relations(database, schema) %}
    {% set query %}
        SELECT TRIM(TableName), CASE WHEN TableKind = 'V' THEN 'view' ELSE 'table' END FROM DBC.TablesV
        WHERE UPPER(DatabaseName) = UPPER('{{ dbt.escape_single_quotes(schema) }}') AND TableKind IN ('T', 'O', 'V') ORDER BY 1
    {% endset %}
    {% set found = [] %}
    {% for name, type in (run_query(query) if execute else []) %}{% do found.append(api.Relation.create(none, schema, name, type)) %}{% endfor %}
    {{ return(found) }}
{% endmacro %}

{% macro get_columns_in_relation(relation) %}{{ return(adapter.get_columns_in_relation(relation)) }}{% endmacro %}
{% macro get_column_schema_from_query(select_sql, select_sql_header=none) %}{{ return(adapter.get_column_schema_from_query(select_sql)) }}{% endmacro %}
{% macro get_columns_in_query(select_sql) %}{{ return(adapter.get_column_schema_from_query(select_sql) | map(attribute='name') | list) }}{% endmacro %}
{% macro get_empty_subquery_sql(select_sql, select_sql_header=none) %}SELECT * FROM ({{ select_sql }}
) AS no_rows WHERE 1 = 0{% endmacro %}
{% macro get_limit_subquery_sql(sql, limit) %}SELECT TOP {{ limit }} * FROM ({{ sql }}
) AS first_rows{% endmacro %}
{% macro get_quoted_csv(column_names) %}
    {%- for name in column_names %}{{ adapter.quote(name) }}{{ ', ' if not loop.last }}{% endfor -%}
{% endmacro %}
{% macro sql_convert_columns_in_relation(table) %}
    {% set columns = [] %}
    {% for row in table %}{% do columns.append(api.Column(*row)) %}{% endfor %}
    {{ return(columns) }}
{% endmacro %}
{% macro diff_columns(source_columns, target_columns) %}
    {% set present = target_columns | map(attribute='name') | map('lower') | list %}
    {% set missing = [] %}
    {% for column in source_columns if column.name | lower not in present %}{% do missing.append(column) %}{% endfor %}
    {{ return(missing) }}
{% endmacro %}
{% macro get_missing_columns(from_relation, to_relation) %}
    {{ return(dbt.diff_columns(adapter.get_columns_in_relation(from_relation), adapter.get_columns_in_relation(to_relation))) }}
{% endmacro %}

A macro that changes a relation gives no text.
{% macro create_schema(relation) %}
    {% if execute and not dbt.check_schema_exists(none, relation.schema) %}
        {% do run_query('CREATE DATABASE %s AS PERMANENT = 60e6, SPOOL = 120e6' % adapter.quote(relation.schema)) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
As in dbt-teradata, only the target's own database can be dropped.
{% macro drop_schema(relation) %}
    {% if relation.schema | lower != target.schema | lower %}
        {{ exceptions.raise_compiler_error("drop_schema drops only the target's own database, and not %s." % relation.schema) }}
    {% endif %}
    {% if dbt.check_schema_exists(none, relation.schema) %}
        {% do run_query('DELETE DATABASE %s ALL' % adapter.quote(relation.schema)) %}
        {% do run_query('DROP DATABASE ' ~ adapter.quote(relation.schema)) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}
{% macro drop_relation(relation) %}
    {% set found = dbt.load_relation(relation) %}
    {% if found and relation.type in [none, found.type] %}{% do run_query('DROP %s %s' % (found.type | upper, found)) %}{% endif %}
    {{ return('') }}
{% endmacro %}
{% macro drop_relation_if_exists(relation) %}{{ return(adapter.drop_relation(relation) if relation is not none else '') }}{% endmacro %}
{% macro truncate_relation(relation) %}{% do run_query('DELETE FROM %s ALL' % relation.render()) %}{{ return('') }}{% endmacro %}
{% macro rename_relation(from_relation, to_relation) %}
    {% set found = dbt.load_relation(from_relation) %}
    {% if execute and not found %}{{ exceptions.raise_compiler_error('There is no ' ~ from_relation ~ ' to rename.') }}{% endif %}
    {% if found %}
        {% do adapter.drop_relation(to_relation) %}
        {% do run_query('RENAME %s %s TO %s' % (found.type | upper, found, to_relation)) %}
    {% endif %}
    {{ return('') }}
{% endmacro %}

{% macro alter_relation_add_remove_columns(relation, add_columns=none, remove_columns=none) %}
    {% for column in add_columns or [] %}{% do run_query('ALTER TABLE %s ADD %s %s' % (relation, column.quoted, column.data_type)) %}{% endfor %}
    {% for column in remove_columns or [] %}{% do run_query('ALTER TABLE %s DROP %s' % (relation, column.quoted)) %}{% endfor %}
    {{ return('') }}
{% endmacro %}
Teradata changes a type in place where no value can be lost, and refuses any other change.
{% macro alter_column_type(relation, column_name, new_column_type) %}
    {% do run_query('ALTER TABLE %s ADD %s %s' % (relation, adapter.quote(column_name), new_column_type)) %}
    {{ return('') }}
{% endmacro %}
{% macro expand_target_column_types(from_relation, to_relation) %}
    {% set given = adapter.get_columns_in_relation(from_relation) %}
    {% for column in adapter.get_columns_in_relation(to_relation) %}
        {% for wider in given if wider.name | lower == column.name | lower and column.can_expand_to(wider) %}
            {% do dbt.alter_column_type(to_relation, column.name, wider.data_type) %}
        {% endfor %}
    {% endfor %}
    {{ return('') }}
{% endmacro %}
