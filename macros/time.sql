{% macro epoch_seconds(timestamp) -%}
    {{ return(adapter.dispatch('epoch_seconds', 'ghnet')(timestamp)) }}
{%- endmacro %}

{% macro duckdb__epoch_seconds(timestamp) -%}
    (epoch_us({{ timestamp }}) // 1000000)
{%- endmacro %}

{% macro bigquery__epoch_seconds(timestamp) -%}
    unix_seconds({{ timestamp }})
{%- endmacro %}


{% macro from_epoch_seconds(seconds) -%}
    {{ return(adapter.dispatch('from_epoch_seconds', 'ghnet')(seconds)) }}
{%- endmacro %}

{% macro duckdb__from_epoch_seconds(seconds) -%}
    make_timestamp(({{ seconds }}) * 1000000)
{%- endmacro %}

{% macro bigquery__from_epoch_seconds(seconds) -%}
    timestamp_seconds({{ seconds }})
{%- endmacro %}


{# Whole hours since 1970, which both warehouses can count and subtract alike. #}
{% macro hour_number(timestamp) -%}
    cast(floor({{ epoch_seconds(timestamp) }} / 3600) as int64)
{%- endmacro %}


{# The UTC time of `2012-06-14T15:01:39-07:00`, `...Z` or `2012/04/11 15:01:33 -0700`, or NULL. #}
{% macro parse_instant(text) -%}
    {{ return(adapter.dispatch('parse_instant', 'ghnet')(text)) }}
{%- endmacro %}

{% macro duckdb__parse_instant(text) -%}
    timezone('UTC', try_cast(replace(replace(replace({{ text }}, '/', '-'), ' -', '-'), ' +', '+') as timestamptz))
{%- endmacro %}

{% macro bigquery__parse_instant(text) -%}
    coalesce(safe_cast({{ text }} as timestamp), safe.parse_timestamp('%Y/%m/%d %H:%M:%S %z', {{ text }}))
{%- endmacro %}


{# The UTC time at which clocks in a zone showed this time. #}
{% macro from_time_zone(timestamp, zone) -%}
    {{ return(adapter.dispatch('from_time_zone', 'ghnet')(timestamp, zone)) }}
{%- endmacro %}

{% macro duckdb__from_time_zone(timestamp, zone) -%}
    timezone('UTC', timezone('{{ zone }}', {{ timestamp }}))
{%- endmacro %}

{% macro bigquery__from_time_zone(timestamp, zone) -%}
    timestamp(datetime({{ timestamp }}), '{{ zone }}')
{%- endmacro %}


{# The first day of a date's week (a Monday), month, quarter or year. #}
{% macro start_of(unit, day) -%}
    {{ return(adapter.dispatch('start_of', 'ghnet')(unit, day)) }}
{%- endmacro %}

{% macro duckdb__start_of(unit, day) -%}
    cast(date_trunc('{{ unit }}', {{ day }}) as date)
{%- endmacro %}

{% macro bigquery__start_of(unit, day) -%}
    cast(date_trunc({{ day }}, {{ 'week(monday)' if unit == 'week' else unit }}) as date)
{%- endmacro %}


{# The first day of the month that is numbered 12 * year + month - 1. #}
{% macro month_start(number) -%}
    {{ return(adapter.dispatch('month_start', 'ghnet')(number)) }}
{%- endmacro %}

{% macro duckdb__month_start(number) -%}
    make_date(({{ number }}) // 12, ({{ number }}) % 12 + 1, 1)
{%- endmacro %}

{% macro bigquery__month_start(number) -%}
    date(cast(floor(({{ number }}) / 12) as int64), mod({{ number }}, 12) + 1, 1)
{%- endmacro %}


{% macro first_hour_of(day) -%}
    {{ hour_number('cast(' ~ day ~ ' as timestamp)') }}
{%- endmacro %}


{% macro day_of_hour(hour) -%}
    cast({{ from_epoch_seconds('cast(' ~ hour ~ ' as int64) * 3600') }} as date)
{%- endmacro %}
