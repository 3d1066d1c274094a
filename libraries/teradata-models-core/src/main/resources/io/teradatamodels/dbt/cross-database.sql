dbt's cross-database macros. Where dbt-teradata's macro works on Teradata, ours gives its values and its types. Where that one
fails, ours is the Velocity macro of the same name.

{% macro type_string() %}LONG VARCHAR{% endmacro %}
{% macro type_int() %}integer{% endmacro %}
{% macro type_bigint() %}bigint{% endmacro %}
{% macro type_float() %}float{% endmacro %}
{% macro type_numeric() %}numeric(28,6){% endmacro %}
{% macro type_timestamp() %}timestamp{% endmacro %}
{% macro type_boolean() %}BYTEINT{% endmacro %}

{% macro current_timestamp() %}CURRENT_TIMESTAMP(6){% endmacro %}
{% macro current_timestamp_backcompat() %}{{ dbt.current_timestamp() }}{% endmacro %}
{% macro current_timestamp_in_utc_backcompat() %}CAST(({{ dbt.current_timestamp() }} AT TIME ZONE 0) AS TIMESTAMP(6)){% endmacro %}
{% macro snapshot_get_time() %}{{ dbt.current_timestamp() }}{% endmacro %}
{% macro date(year, month, day) %}DATE '{{ modules.datetime.date(year, month, day).isoformat() }}'{% endmacro %}

An interval keeps the type of what it is added to. Months go by ADD_MONTHS, which also takes the 31st.
{% macro dateadd(datepart, interval, from_date_or_timestamp) %}
    {%- set start = from_date_or_timestamp | string | trim -%}
    {%- if datepart | lower not in ['day', 'hour', 'minute', 'second'] -%}
        {{ velocity.dateadd(datepart, interval, start) }}
    {%- else -%}
        {%- if start.startswith("'") -%}
            {%- set start = 'CAST(%s AS %s)' % (start, 'TIMESTAMP(0)' if start | length > "'2024-01-31'" | length else 'DATE') -%}
        {%- endif -%}
        ({{ start }} + CAST(SIGN({{ interval }}) AS INTEGER) * CAST(ABS({{ interval }}) AS INTERVAL {{ datepart }}(4)))
    {%- endif -%}
{% endmacro %}

The result is an interval, where Teradata has one of that part.
{% macro datediff(first_date, second_date, datepart) %}
    {%- if datepart | lower in ['week', 'quarter'] -%}
        {{ velocity.datediff(first_date, second_date, datepart) }}
    {%- else -%}
        {%- set ends = [] -%}
        {%- for end in [second_date, first_date] | map('string') -%}
            {%- do ends.append('CAST(%s AS DATE)' % end if end.startswith("'") else end) -%}
        {%- endfor -%}
        ({{ ends | join(' - ') }}) {{ datepart }}(4)
    {%- endif -%}
{% endmacro %}

The part is a format of Teradata's TRUNC, where it has one of that name.
{% macro date_trunc(datepart, date) %}
    {%- if datepart | lower in ['week', 'quarter', 'hour', 'minute', 'second'] -%}
        {{ velocity.date_trunc(datepart, date) }}
    {%- else -%}
        TRUNC(CAST({{ date }} AS DATE), '{{ datepart }}')
    {%- endif -%}
{% endmacro %}

{% macro last_day(date, datepart) %}{{ default_last_day(date, datepart) }}{% endmacro %}
{% macro default_last_day(date, datepart) %}CAST({{ dbt.dateadd('day', -1, dbt.dateadd(datepart, 1, dbt.date_trunc(datepart, date))) }} AS DATE){% endmacro %}

{% macro generate_series(upper_bound) %}{{ velocity.generate_series(upper_bound | trim | int) }}{% endmacro %}
{% macro date_spine(datepart, start_date, end_date) %}{{ velocity.date_spine(datepart, start_date, end_date) }}{% endmacro %}
{% macro get_powers_of_two(upper_bound) %}
    {% for power in range(1, 100) if 2 ** power >= upper_bound %}{{ return(power) }}{% endfor %}
{% endmacro %}
{% macro get_intervals_between(start_date, end_date, datepart) %}
    {{ return(run_query('SELECT ' ~ velocity.datediff(start_date, end_date, datepart))[0][0] if execute else 1) }}
{% endmacro %}

{% macro hash(field) %}{{ var('md5_udf', 'GLOBAL_FUNCTIONS.hash_md5') }}(CAST({{ field }} AS {{ dbt.type_string() }})){% endmacro %}
{% macro concat(fields) %}{{ fields | join(' || ') }}{% endmacro %}
{% macro length(expression) %}LENGTH({{ expression }}){% endmacro %}
{% macro position(substring_text, string_text) %}POSITION({{ substring_text }} IN {{ string_text }}){% endmacro %}
{% macro right(string_text, length_expression) %}RIGHT({{ string_text }}, {{ length_expression }}){% endmacro %}
{% macro replace(field, old_chars, new_chars) %}OREPLACE({{ field }}, {{ old_chars }}, {{ new_chars }}){% endmacro %}
{% macro string_literal(value) %}'{{ value }}'{% endmacro %}
{% macro escape_single_quotes(expression) %}{{ expression | replace("'", "''") }}{% endmacro %}

STRTOK passes over empty fields. It splits at single characters, so a longer delimiter becomes one first.
{% macro split_part(string_text, delimiter_text, part_number) %}
    {%- if (part_number | string).startswith('-') -%}
        {{ velocity.split_part(string_text, delimiter_text, part_number) }}
    {%- elif modules.re.fullmatch("'.'", delimiter_text) -%}
        STRTOK({{ string_text }}, {{ delimiter_text }}, {{ part_number }})
    {%- else -%}
        STRTOK(OREPLACE({{ string_text }}, {{ delimiter_text }}, CHR(1)), CHR(1), {{ part_number }})
    {%- endif -%}
{% endmacro %}

{% macro cast(field, type) %}CAST({{ field }} AS {{ type }}){% endmacro %}
{% macro safe_cast(field, type) %}TRYCAST({{ dbt.string_literal(field) if field is number else field }} AS {{ type }}){% endmacro %}
{% macro cast_bool_to_text(field) %}{{ velocity.cast_bool_to_text(field) }}{% endmacro %}
{% macro equals(expr1, expr2) %}({{ expr1 }} = {{ expr2 }}){% endmacro %}
{% macro except() %}EXCEPT{% endmacro %}
{% macro intersect() %}INTERSECT{% endmacro %}
{% macro get_true_sql() %}1 = 1{% endmacro %}

{% macro any_value(expression) %}{{ velocity.any_value(expression) }}{% endmacro %}
{% macro bool_or(expression) %}{{ velocity.bool_or(expression) }}{% endmacro %}
{% macro listagg(measure, delimiter_text="','", order_by_clause=none, limit_num=none) %}
    {%- if limit_num %}{{ exceptions.raise_compiler_error('listagg takes no limit_num here. Number the rows, and filter them first.') }}{% endif -%}
    {{ velocity.listagg(measure, delimiter_text, order_by_clause or '') }}
{%- endmacro %}

For macros that build on dbt's generic tests.
{% macro test_unique(model, column_name) %}{{ velocity.test_unique(model, column_name, {}) }}{% endmacro %}
{% macro test_not_null(model, column_name) %}{{ velocity.test_not_null(model, column_name, {}) }}{% endmacro %}
{% macro test_accepted_values(model, column_name, values, quote=true) %}
    {{ velocity.test_accepted_values(model, column_name, {'values': values, 'quote': quote}) }}
{% endmacro %}
{% macro test_relationships(model, column_name, to, field) %}
    {{ velocity.test_relationships(model, column_name, {'to': to, 'field': field}) }}
{% endmacro %}
{% macro get_where_subquery(relation) %}
    {{ return('(SELECT * FROM %s WHERE %s) AS dbt_subquery' % (relation, config.get('where')) if config.get('where') else relation) }}
{% endmacro %}
{% macro should_store_failures() %}{{ return(config.get('store_failures', false)) }}{% endmacro %}
