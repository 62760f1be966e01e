{# ghnet has macros of these names. Each of these would break a model, hook or test that called it. #}
{% macro create_landing_tables() %}{{ exceptions.raise_compiler_error('The wrong macro ran.') }}{% endmacro %}
{% macro start_run() %}{{ exceptions.raise_compiler_error('The wrong macro ran.') }}{% endmacro %}
{% macro column_definitions(columns) %}not sql{% endmacro %}
{% macro joined_key(expressions) %}not sql{% endmacro %}
{% macro default__to_integer(expression) %}not sql{% endmacro %}
{% test is_key(model, columns) %}select 'always fails' as reason{% endtest %}
