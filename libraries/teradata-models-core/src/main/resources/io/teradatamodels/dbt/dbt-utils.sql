The common macros of dbt_utils, under its names and with its arguments, for a project that has not installed it.

{% macro generate_surrogate_key(field_list) %}
    {%- set null = '' if var('surrogate_key_treat_nulls_as_empty_strings', false) else '_dbt_utils_surrogate_key_null_' -%}
    {%- set parts = [] -%}
    {%- for field in field_list %}{% do parts.append("COALESCE(CAST(%s AS VARCHAR(4000)), '%s')" % (field, null)) %}{% endfor -%}
    {{ dbt.hash(parts | join(" || '-' || ")) }}
{%- endmacro %}

{% macro star(from, relation_alias=false, except=[], prefix='', suffix='', quote_identifiers=true) %}
    {{ return(velocity.star(from, except, relation_alias or '', prefix, suffix) if execute else '*') }}
{% endmacro %}
{% macro get_filtered_columns_in_relation(from, except=[]) %}{{ return(velocity.get_filtered_columns_in_relation(from, except)) }}{% endmacro %}
{% macro get_column_values(table, column, order_by='count(*) desc', max_records=none, default=none, where=none) %}
    {% if not execute or (default is not none and not load_relation(table)) %}{{ return(default or []) }}{% endif %}
    {{ return(velocity.get_column_values(table, column, order_by, max_records or 0, where or '1 = 1') or default or []) }}
{% endmacro %}
{% macro get_single_value(query, default=none) %}
    {% set rows = run_query(query) if execute else [] %}
    {{ return(rows[0][0] if rows | length else default) }}
{% endmacro %}
{% macro get_query_results_as_dict(query) %}
    {% set values = {} %}
    {% for column in (run_query(query).columns if execute else []) %}{% do values.update({column.name: column.values()}) %}{% endfor %}
    {{ return(values) }}
{% endmacro %}

{% macro pivot(column, values, alias=true, agg='sum', cmp='=', prefix='', suffix='', then_value=1, else_value=0, quote_identifiers=true, distinct=false) %}
    {%- for value in values -%}
        {{ agg }}({{ 'DISTINCT ' if distinct }}CASE WHEN {{ column }} {{ cmp }} '{{ dbt.escape_single_quotes(value) }}' THEN {{ then_value }} ELSE {{ else_value }} END)
        {%- set name = prefix ~ value ~ suffix -%}
        {%- if alias %} AS {{ adapter.quote(name) if quote_identifiers else velocity.slugify(name) }}{% endif -%}
        {{ ', ' if not loop.last }}
    {%- endfor -%}
{% endmacro %}
{% macro unpivot(relation=none, cast_to='VARCHAR(4000)', exclude=none, remove=none, field_name='field_name', value_name='value', quote_identifiers=false) %}
    {{ velocity.unpivot(relation, cast_to, exclude or [], remove or [], field_name, value_name) }}
{% endmacro %}
{% macro deduplicate(relation, partition_by, order_by) %}{{ velocity.deduplicate(relation, partition_by, order_by) }}{% endmacro %}
{% macro date_spine(datepart, start_date, end_date) %}{{ dbt.date_spine(datepart, start_date, end_date) }}{% endmacro %}
{% macro generate_series(upper_bound) %}{{ dbt.generate_series(upper_bound) }}{% endmacro %}
{% macro group_by(n) %}{{ velocity.group_by(n) }}{% endmacro %}
{% macro slugify(string) %}{{ return(velocity.slugify(string)) }}{% endmacro %}
{% macro safe_add(field_list) %}{{ velocity.safe_add(field_list) }}{% endmacro %}
{% macro safe_subtract(field_list) %}{{ velocity.safe_subtract(field_list) }}{% endmacro %}
{% macro safe_divide(numerator, denominator) %}({{ numerator }}) / NULLIF(({{ denominator }}), 0){% endmacro %}
