{#
  Paths and their patterns, as text for `like`: a path matches where `likeable_path(path) like like_pattern(pattern)`.
  A pattern names a file or a folder at any depth, or with a leading slash at the top. With a trailing slash it names
  only a folder. `*` stands for any text and `?` for one character, and case does not matter.
#}

{% macro likeable_path(path) -%}
    '/' || {{ without_wildcards(path) }} || '/'
{%- endmacro %}


{% macro like_pattern(pattern) -%}
    case when {{ pattern }} like '/%' then '/' else '%/' end
    || replace(replace(trim(replace({{ without_wildcards(pattern) }}, '**/', ''), '/'), '*', '%'), '?', '_')
    || case when {{ pattern }} like '%/' then '/_%' else '/%' end
{%- endmacro %}


{# Control characters stand in for the three that `like` gives a meaning, as the warehouses escape those differently. #}
{% macro without_wildcards(text) -%}
    replace(replace(replace(lower({{ text }}), '_', chr(1)), '%', chr(2)), chr(92), chr(3))
{%- endmacro %}
