{# The vars, checked: `names` (or ids; empty for all repositories), `first` and `last`. None if nothing is asked for. #}
{% macro archive_request() %}
    {%- set repositories, start, end = ghnet_var('repositories'), ghnet_var('from'), ghnet_var('to') -%}
    {%- if not execute or (repositories is none and start is none and end is none) -%}
        {{ return(none) }}
    {%- endif -%}
    {%- if not repositories or start is none or end is none -%}
        {{ exceptions.raise_compiler_error(
            "Give all three vars, since the dates decide the bill: "
            ~ "--vars '{ghnet_repositories: [owner/name], ghnet_from: 2016-01, ghnet_to: 2016-03}'"
        ) }}
    {%- endif -%}
    {%- set first, last = archive_days_of(start)[0], archive_days_of(end)[1] -%}
    {%- if first > last -%}
        {{ exceptions.raise_compiler_error("The period is backwards: from " ~ start ~ " is after to " ~ end ~ ".") }}
    {%- endif -%}
    {#- These tables hold Pacific days, so the first hours of a UTC day are in the table before. -#}
    {%- if '2012-03-11' <= first | string <= '2014-12-31' -%}
        {%- set first = first - modules.datetime.timedelta(days=1) -%}
    {%- endif -%}

    {%- set names = [] -%}
    {%- set listed = repositories.replace(',', ' ').split() if repositories is string else repositories -%}
    {%- for typed in listed if listed != ['all'] -%}
        {%- set match = modules.re.fullmatch(
            '(?a)(?:\\S*github\\.com[:/])?(\\w[\\w.-]*/[\\w.-]+?|^[0-9]+$)(?:\\.git)?/?', typed | string | trim | lower
        ) -%}
        {%- if not match or match[1].startswith('github.com/') -%}
            {{ exceptions.raise_compiler_error(typed ~ " is not a GitHub repository. Write owner/name.") }}
        {%- endif -%}
        {%- do names.append(match[1]) -%}
    {%- endfor -%}
    {{ return({'names': names | unique | list, 'first': first, 'last': last}) }}
{% endmacro %}


{# The first and last day of a year, a month or a day. #}
{% macro archive_days_of(typed) %}
    {%- set date, one_day = modules.datetime.date, modules.datetime.timedelta(days=1) -%}
    {%- set match = modules.re.fullmatch(
        '(20[0-9][0-9])(?:[-/](0?[1-9]|1[0-2])(?:[-/](0?[1-9]|[12][0-9]|3[01]))?)?', typed | string | trim
    ) -%}
    {%- if match -%}
        {%- set first = date(match[1] | int, (match[2] or 1) | int, 1) -%}
        {%- set last = (date(first.year, (match[2] or 12) | int, 1) + 31 * one_day).replace(day=1) - one_day -%}
        {%- if not match[3] -%}
            {{ return([first, last]) }}
        {%- elif match[3] | int <= last.day -%}
            {{ return([first.replace(day=match[3] | int)] * 2) }}
        {%- endif -%}
    {%- endif -%}
    {{ exceptions.raise_compiler_error(typed ~ " is not a date. Write the year first: 2021, 2021-03 or 2021-03-31.") }}
{% endmacro %}


{# Every day asked for. With no request, or under `dbt show`, one day that has no table and so costs nothing. #}
{% macro archive_days_requested() %}
    {%- set nothing = modules.datetime.date(2000, 1, 1) -%}
    {%- set request = (flags.WHICH != 'show' and archive_request()) or {'first': nothing, 'last': nothing} -%}
    {%- set days = [] -%}
    {%- for step in range((request.last - request.first).days + 1) -%}
        {%- set day = request.first + modules.datetime.timedelta(days=step) -%}
        {%- set suffix = (day | string | replace('-', ''))[2:] -%}
        {%- do days.append({'day': day, 'suffix': suffix, 'fingerprint': '', 'keeps_all': not request.get('names')}) -%}
    {%- endfor -%}
    {{ return(days) }}
{% endmacro %}


{#
    The days as rows. Keep it the first step of a query on the public tables, and keep the alias:
    without them the emulator loses the wildcard's STRUCT columns.
    A survey lists all days in one statement, whose length BigQuery limits, so it leaves out what only a reading needs.
#}
{% macro archive_days(days, for_reading=true) -%}
    select listed.suffix, listed.day{{ ', listed.fingerprint, listed.keeps_all' if for_reading }}
    from unnest([
        {%- for day in days %}
        struct('{{ day.suffix }}' as suffix, date '{{ day.day }}' as day
            {%- if for_reading %}, '{{ day.fingerprint }}' as fingerprint, {{ day.keeps_all | lower }} as keeps_all
            {%- endif %}){{ ',' if not loop.last }}
        {%- endfor %}
    ]) as listed
{%- endmacro %}


{% macro archive_suffixes(days) -%}
    '{{ days | map(attribute='suffix') | join("', '") }}'
{%- endmacro %}


{% macro archive_dates(days) -%}
    date '{{ days | map(attribute='day') | join("', date '") }}'
{%- endmacro %}


{# From this day on every event has its repository's id, so a read that knows the id misses nothing. #}
{% macro archive_ids_since() %}{{ return('2012-11-01') }}{% endmacro %}
